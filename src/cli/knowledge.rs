//! The options that name a knowledge base and its words.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::corpus::Reading;
use super::{counted, note, warn};
use crate::kb::{Kb, overrides};
use crate::lexicon::Lexicon;
use crate::lexicon::wordnet::{self, WordNet};
use crate::model::build::Inputs;
use crate::ontology::Marks;
use crate::roles;

/// How many bad events are named.
const NAMED_EVENTS: usize = 20;

#[derive(Args)]
#[command(next_help_heading = "Knowledge base")]
pub struct Knowledge {
    /// Ontologies (OWL, RDF, OBO) and events (JSON Lines, KBGen, CSV); files or folders
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub kb: Vec<PathBuf>,
    /// A class whose subclasses are events, by its IRI, CURIE or label
    #[arg(long, value_name = "CLASS", num_args = 1..)]
    event_root: Vec<String>,
    /// Tables of words (earlier rows are preferred), MeSH descriptors, and lists of synonyms
    #[arg(long, value_name = "PATH", num_args = 1..)]
    lexicon: Vec<PathBuf>,
    /// WordNet's database, for the verbs behind nouns and the similarity of cases [default: the installed one]
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    /// Do without WordNet even where it is installed
    #[arg(long, conflicts_with = "wordnet")]
    pub no_wordnet: bool,
    /// Tables of role profiles, in TSV or CSV
    #[arg(long, value_name = "FILE", num_args = 1..)]
    roles: Vec<PathBuf>,
    /// Tables with the columns id and sentence, which pin the sentences of single events
    #[arg(long, value_name = "FILE", num_args = 1..)]
    overrides: Vec<PathBuf>,
    /// Add the sentences of the KB's own definitions to the corpus
    #[arg(long, requires = "kb")]
    pub definitions: bool,
}

impl Knowledge {
    /// Every file and folder that is read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.kb, &self.lexicon, &self.roles, &self.overrides].into_iter().flatten()
    }

    /// The definitions that are to be mined.
    pub fn definitions_of(&self, kb: &Kb) -> Vec<String> {
        let definitions = if self.definitions { kb.ontology.definitions() } else { Vec::new() };
        if self.definitions && definitions.is_empty() {
            warn("--definitions adds nothing, because the KB has none");
        }
        definitions
    }

    /// Overrides change no count, but a fault in them is better found before a night of mining.
    pub fn read(&self, reading: &Reading) -> Result<Inputs> {
        self.wordnet.iter().try_for_each(|folder| WordNet::check(folder))?;
        let roles = roles::load(&self.roles)?;
        let mut roots = self.event_root.clone();
        roots.sort_unstable();
        let described = roles
            .iter()
            .map(|(key, role)| (key.clone(), (role.profile.class, role.clause.is_some())));
        let marks = Marks { roots, roles: described.collect() };
        let kb = match &self.kb[..] {
            [] => Kb::default(),
            paths => Kb::load(paths, &marks, reading.strict, reading.keep_going)?,
        };
        kb.warnings.iter().for_each(warn);
        kb.left_out
            .iter()
            .take(NAMED_EVENTS)
            .for_each(|error| warn(format_args!("{error} (left out)")));
        if kb.left_out.len() > NAMED_EVENTS {
            warn(format_args!("left out {} of the KB in all", counted(kb.left_out.len(), "part")));
        }
        if kb.without_roles > 0 {
            note(format_args!("passed over {} with no role", counted(kb.without_roles, "event")));
        }
        if kb.passed_over > 0 {
            note(format_args!("passed over {} beside the KB", counted(kb.passed_over, "file")));
        }
        let (pins, unused) = overrides::load(&self.overrides, &kb)?;
        unused.iter().for_each(warn);
        let wordnet =
            self.wordnet.clone().or_else(|| wordnet::installed().filter(|_| !self.no_wordnet));
        let lexicon = Lexicon::load(&kb, &self.lexicon, wordnet.as_deref())?;
        lexicon.notes.iter().for_each(note);
        Ok(Inputs { kb, lexicon, roles, roots: marks.roots, pins, wordnet })
    }
}
