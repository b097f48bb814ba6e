//! Reads a knowledge base with its words, roles and pinned sentences.

use std::collections::BTreeMap;
use std::path::PathBuf;

use framewright_pipeline::Options;

use super::log::Log;
use super::overrides::Overrides;
use super::report::KbReport;
use super::role_table::{self, Described};
use super::sections::Inputs;
use crate::english::counted;
use crate::error::Error;
use crate::kb::knowledge_base::Kb;
use crate::kb::ontology::EventCriteria;
use crate::lexicon::merge::Lexicon;
use crate::lexicon::merge::wordnet::{self, WordNet};

/// How many bad events are named.
const NAMED_EVENTS: usize = 20;

/// The settings that name a knowledge base and its words.
#[derive(Default)]
pub struct Knowledge {
    pub kb: Vec<PathBuf>,
    pub event_roots: Vec<String>,
    pub facts: bool,
    pub lexicon: Vec<PathBuf>,
    pub wordnet: Option<PathBuf>,
    pub no_wordnet: bool,
    pub roles: Vec<PathBuf>,
    pub overrides: Vec<PathBuf>,
    pub definitions: bool,
}

impl Knowledge {
    /// Every file and folder that is read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        [&self.kb, &self.lexicon, &self.roles, &self.overrides].into_iter().flatten()
    }

    /// Reads them all, and adds the definitions that are to be mined to `options`. Overrides change no
    /// count, but a fault in them is better found before a night of mining.
    pub fn read(&self, options: &mut Options, log: &mut Log) -> Result<Inputs, Error> {
        if let Some(folder) = &self.wordnet {
            WordNet::check(folder)?;
        }
        let roles = role_table::load(&self.roles)?;
        let kb = self.kb_with(&roles, options, log)?;
        let pins = Overrides::read(&self.overrides, &kb, log)?;
        let wordnet =
            self.wordnet.clone().or_else(|| wordnet::installed().filter(|_| !self.no_wordnet));
        let lexicon = Lexicon::load(&kb, &self.lexicon, wordnet.as_deref(), &options.stop)?;
        lexicon.notes.iter().for_each(|note| log.note(note));
        if self.definitions {
            options.definitions = kb.ontology.definitions();
            if options.definitions.is_empty() {
                log.warn("--definitions adds nothing, because the KB has none");
            }
        }
        log.report.kb = Some(report_of(&kb));
        Ok(Inputs { kb, lexicon, roles, roots: self.roots(), pins, wordnet })
    }

    /// Reads the events alone.
    pub fn read_kb(&self, options: &Options, log: &mut Log) -> Result<Kb, Error> {
        let kb = self.kb_with(&role_table::load(&self.roles)?, options, log)?;
        log.report.kb = Some(report_of(&kb));
        Ok(kb)
    }

    fn roots(&self) -> Vec<String> {
        let mut roots = self.event_roots.clone();
        roots.sort_unstable();
        roots
    }

    fn kb_with(
        &self,
        roles: &BTreeMap<String, Described>,
        options: &Options,
        log: &mut Log,
    ) -> Result<Kb, Error> {
        if self.kb.is_empty() {
            return Ok(Kb::default());
        }
        let described = (roles.iter())
            .map(|(key, role)| (key.clone(), (role.profile.class, role.clause.is_some())));
        let criteria = EventCriteria { roots: self.roots(), roles: described.collect() };
        let Options { strict, keep_going, stop, .. } = options;
        let kb = Kb::load(&self.kb, &criteria, self.facts, *strict, *keep_going, stop)?;
        kb.warnings.iter().for_each(|warning| log.warn(warning));
        for error in kb.left_out.iter().take(NAMED_EVENTS) {
            log.warn(format_args!("{error} (left out)"));
        }
        if kb.left_out.len() > NAMED_EVENTS {
            let parts = counted(kb.left_out.len(), "part");
            log.warn(format_args!("left out {parts} of the KB in all"));
        }
        if kb.without_roles > 0 {
            let events = counted(kb.without_roles, "event");
            log.note(format_args!("passed over {events} with no role"));
        }
        if kb.passed_over > 0 {
            log.note(format_args!("passed over {} beside the KB", counted(kb.passed_over, "file")));
        }
        Ok(kb)
    }
}

fn report_of(kb: &Kb) -> KbReport {
    let left_out = kb.left_out.iter().map(ToString::to_string).collect();
    KbReport { events: kb.graph.events().len(), left_out }
}
