//! The tables once they are counted: sorted lists of rows.

use super::cases::Cases;
use super::examples::Example;
use super::rows::{
    Document, EventFiller, EventFrame, Lemma, Link, NounUse, PredicateFrame, Totals, WordKey,
};
use super::spares::Candidates;
use super::statements::{Sightings, Statement};
use super::thinning::{Thinning, thin_examples, thin_rows};
use crate::TermId;

/// What mining found. Each table is sorted by its key.
#[derive(Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How much was read.
    pub totals: Totals,
    /// The documents that were read, if they were to be [listed](crate::Options::list_documents).
    pub documents: Vec<Document>,
    /// The number of the others.
    pub(crate) unlisted_documents: u64,
    /// Frames of event terms.
    pub event_frames: Vec<(EventFrame, u64)>,
    /// Entity terms in those frames.
    pub event_fillers: Vec<(EventFiller, u64)>,
    /// Whole frames of every verb, and of event nouns.
    pub frames: Vec<(PredicateFrame, u64)>,
    /// Entity terms in those frames.
    pub links: Vec<(Link, u64)>,
    /// The text of each predicate.
    pub words: Vec<(WordKey, String)>,
    /// Number, articles and case of entity terms.
    pub nouns: Vec<(TermId, NounUse)>,
    /// Sentences that attest the frames of event terms, best first.
    pub examples: Vec<(TermId, Vec<Example>)>,
    /// What is stated of the participants and the actors that were [sought](crate::Sought).
    pub statements: Vec<(Statement, Sightings)>,
    /// The sample of cases, if [they were wanted](crate::Options::cases).
    pub cases: Option<Cases>,
    pub(crate) thinning: Thinning,
    /// For counts that may be edited: the candidates for the examples, and by their hashes the lemmas
    /// that are no part of their forms.
    pub(crate) spares: Vec<(EventFrame, Candidates)>,
    pub(crate) spare_statements: Vec<(Statement, Candidates)>,
    pub(crate) lemmas: Vec<(u64, Lemma)>,
}

impl Counts {
    /// The number of documents that were read.
    pub fn document_count(&self) -> u64 {
        self.documents.len() as u64 + self.unlisted_documents
    }

    /// Whether [`links`](Counts::links), [`event_fillers`](Counts::event_fillers) or
    /// [`statements`](Counts::statements) has grown so large that it holds only a sample of its pairs.
    pub fn is_thinned(&self) -> bool {
        self.thinning != Thinning::default()
    }

    /// Drops every sentence of the corpus, and keeps what was counted in them.
    pub fn drop_sentences(&mut self) {
        self.examples.clear();
        for example in self.statements.iter_mut().filter_map(|(_, own)| own.example.as_mut()) {
            (example.document, example.text) = Default::default();
        }
        if let Some(cases) = &mut self.cases {
            cases.drop_text();
        }
    }

    pub(super) fn thinned(mut self) -> Counts {
        thin_rows(&mut self.event_fillers, &mut self.thinning.event_fillers);
        thin_rows(&mut self.links, &mut self.thinning.links);
        thin_rows(&mut self.statements, &mut self.thinning.statements);
        thin_examples(&mut self.examples);
        self
    }
}
