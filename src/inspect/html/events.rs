//! An event's row: its participants, its sentences and their evidence.

use framewright_core::fold::term_key;
use serde::Serialize;

use super::evidence::{Evidence, attestation};
use super::roles::Roles;
use super::strings::{Strings, Text};
use super::types::Types;
use super::unlabelled;
use crate::generate::LearntWord;
use crate::{Arg, Attestation, Candidate, Error, Event, Factor, Filler, Generator, Link, Source};

/// The best sentence and two alternatives, which is as many as an open row shows at a glance.
const SENTENCES: usize = 3;

#[derive(Serialize)]
pub struct EventRow(
    /// Its id, or nothing.
    Text,
    /// The id that a table of overrides calls it by, which is its own wherever that will do.
    Text,
    /// The place of its type.
    usize,
    /// 1 if it is negated.
    u8,
    /// 1 if it is only possible or predicted.
    u8,
    /// How often the corpus has its words.
    u64,
    Vec<ArgRow>,
    /// What it has if nothing is pinned to it, best first.
    Vec<SentenceRow>,
    /// The corpus sentence that is most like the first, if none has its frame.
    Option<ExampleRow>,
    /// The factors of the first score.
    Vec<FactorRow>,
    /// The ids that the first sentence shows for want of a label.
    Vec<Text>,
    Option<LearntRow>,
);

/// A learnt word, 1 if it is a noun, its counts unless it is a correction, and the notes of its row.
#[derive(Serialize)]
struct LearntRow(Text, u8, Option<Text>, Vec<Text>);

/// The place of its role, its name, its label and, for a nested event, whether that is negated and its
/// participants.
#[derive(Serialize)]
struct ArgRow(usize, Text, Text, u8, Vec<ArgRow>);

#[derive(Serialize)]
struct SentenceRow(
    Text,
    /// Its frame.
    Text,
    /// Its score.
    f64,
    Vec<LinkRow>,
    /// What it leaves unsaid.
    Vec<Text>,
    Option<ExampleRow>,
    /// The reasons to review it.
    Vec<Text>,
);

/// The place of its role, its entity, its slot, its start and end in Unicode characters, and the links inside it.
#[derive(Serialize)]
pub struct LinkRow(usize, Text, Text, usize, usize, Vec<LinkRow>);

/// A corpus sentence, its document, the event's word in it, that word's frame, and the spans that it shares with the event.
#[derive(Serialize)]
struct ExampleRow(Text, Text, Text, Text, Vec<[usize; 2]>);

/// Its name, its logarithm, and 1 if it comes from the corpus.
#[derive(Serialize)]
struct FactorRow(Text, f64, u8);

/// Makes the rows of events, and gathers what they refer to.
pub struct Rows<'m> {
    pub generator: &'m Generator<'m>,
    pub strings: Strings,
    pub roles: Roles<'m>,
    pub types: Types<'m>,
    pub evidence: Evidence<'m>,
}

impl Rows<'_> {
    pub fn event(&mut self, event: &Event, address: &str) -> Result<EventRow, Error> {
        let candidates = self.generator.unpinned(event, SENTENCES, true)?;
        let best = candidates.first();
        let learnt = self.generator.learnt_word(event);
        let mut words = self.evidence.words(event);
        words.splice(0..0, learnt.iter().map(|own| term_key(&own.lemma)));
        let nearest = best
            .filter(|best| attestation(best, &words).is_none())
            .and_then(|best| self.evidence.nearest(best, &words));
        let factors = best.iter().flat_map(|best| &best.explain).flat_map(|why| &why.factors);
        let ids = best.iter().flat_map(|best| unlabelled::ids(event, &best.text));
        Ok(EventRow(
            self.strings.add(event.id.as_deref().unwrap_or_default()),
            self.strings.add(address),
            self.types.place(event, &mut self.strings),
            event.negated.into(),
            event.modality.is_some().into(),
            self.evidence.uses(event),
            self.args(&event.args),
            candidates.iter().map(|candidate| self.sentence(candidate, &words)).collect(),
            nearest.map(|example| self.example(&example)),
            factors.map(|factor| self.factor(factor)).collect(),
            ids.map(|id| self.strings.add(id)).collect(),
            learnt.map(|word| self.learnt(&word)),
        ))
    }

    fn learnt(&mut self, word: &LearntWord) -> LearntRow {
        LearntRow(
            self.strings.add(&word.words),
            word.is_noun.into(),
            word.evidence.as_ref().map(|counts| self.strings.add(counts)),
            self.strings.add_all(&word.notes),
        )
    }

    fn args(&mut self, args: &[Arg]) -> Vec<ArgRow> {
        let row = |arg: &Arg| {
            let role = self.roles.place(arg);
            let (negated, nested) = match &arg.filler {
                Filler::Event(nested) => (nested.negated, self.args(&nested.args)),
                Filler::Entity(_) => (false, Vec::new()),
            };
            let [name, label] = [arg.filler.name(), arg.label()].map(|text| self.strings.add(text));
            ArgRow(role, name, label, negated.into(), nested)
        };
        args.iter().map(row).collect()
    }

    fn sentence(&mut self, candidate: &Candidate, words: &[String]) -> SentenceRow {
        SentenceRow(
            self.strings.add(&candidate.text),
            self.strings.add(&candidate.frame),
            rounded(candidate.score),
            self.links(&candidate.links),
            self.strings.add_all(&candidate.unsaid),
            attestation(candidate, words).map(|example| self.example(example)),
            self.strings.add_all(&candidate.review),
        )
    }

    fn example(&mut self, example: &Attestation) -> ExampleRow {
        ExampleRow(
            self.strings.add(&example.text),
            self.strings.add(example.document.as_deref().unwrap_or_default()),
            self.strings.add(&example.head),
            self.strings.add(&example.frame),
            example.marks.clone(),
        )
    }

    pub fn links(&mut self, links: &[Link]) -> Vec<LinkRow> {
        let row = |link: &Link| {
            let [start, end] = link.span;
            let role = self.roles.place_of_name(&link.role);
            let [entity, slot] = [&*link.entity, link.slot].map(|text| self.strings.add(text));
            LinkRow(role, entity, slot, start, end, self.links(&link.links))
        };
        links.iter().map(row).collect()
    }

    fn factor(&mut self, factor: &Factor) -> FactorRow {
        let is_corpus = factor.source == Source::Corpus;
        FactorRow(self.strings.add(&factor.name), rounded(factor.log), is_corpus.into())
    }
}

/// To the two places that the page shows.
fn rounded(log: f64) -> f64 {
    (log * 100.0).round() / 100.0
}
