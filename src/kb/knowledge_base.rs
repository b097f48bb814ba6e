//! A whole knowledge base, as `mine` and `build` need it.

use std::path::PathBuf;

use foldhash::HashSet;
use framewright_core::stop::Stop;

use super::format::Start;
use super::{Item, Reader, formats};
use crate::error::Error;
use crate::event::words::SharedWords;
use crate::event::{Event, EventGraph, Typing};
use crate::input::{InputError, Text};
use crate::kb::ontology::{self, EventCriteria, Ontology, Statements};

#[derive(Default)]
pub struct Kb {
    /// Its events are in the order of each file, and the same in whatever order the files were given. Those of
    /// ontologies come last, by id.
    pub graph: EventGraph,
    /// The names and the taxonomy, from all the files.
    pub ontology: Ontology,
    /// Events and files that could not be read.
    pub left_out: Vec<InputError>,
    pub warnings: Vec<String>,
    /// The number of events that have no role.
    pub without_roles: usize,
    /// The number of files that hold no events.
    pub passed_over: usize,
}

impl Kb {
    /// A bad event is left out, unless the run is `strict`. A bad file is an error, unless the run
    /// is to `keep_going`.
    pub fn load(
        paths: &[PathBuf],
        criteria: &EventCriteria,
        reads_facts: bool,
        strict: bool,
        keep_going: bool,
        stop: &Stop,
    ) -> Result<Kb, Error> {
        let (mut kb, mut statements) = (Kb::default(), Statements::default());
        let (mut files, mut file, mut taxonomy) = (Vec::new(), Vec::new(), Vec::new());
        let mut pool = HashSet::default();
        for item in Reader::new(paths).reading_facts(reads_facts).stopped_by(stop) {
            match item {
                Item::File => files.push(std::mem::take(&mut file)),
                Item::Event(event, _) if event.args.is_empty() => kb.without_roles += 1,
                Item::Event(event, _) => file.push(compact(event, &mut pool)),
                Item::Ontology(more) => statements.add_file(more),
                Item::Taxonomy(pairs) => taxonomy.extend(pairs),
                Item::BadEvent(error) if strict => return Err(error.into()),
                Item::BadFile(error) if !keep_going => return Err(error.into()),
                Item::BadEvent(error) | Item::BadFile(error) => kb.left_out.push(error),
                Item::PassedOver => kb.passed_over += 1,
            }
        }
        stop.check()?;
        drop(pool);
        files.push(file);
        files.sort();
        files.dedup();
        kb.ontology = statements.into_ontology();
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let names = names.join(", ");
        if let Some(root) = criteria.roots.iter().find(|root| kb.ontology.resolve(root).is_empty())
        {
            let cause =
                format!("no class is called {root:?}; give --event-root its IRI, CURIE or label");
            return Err(InputError::new(names, cause).into());
        }
        let found = ontology::events(&kb.ontology, criteria, files.into_iter().flatten(), stop)?;
        if let Some(error) = found.left_out.first().filter(|_| strict) {
            return Err(error.clone().into());
        }
        kb.ontology.add_parents(taxonomy);
        (kb.graph, kb.warnings) = (EventGraph::new(found.events), found.warnings);
        kb.without_roles += found.without_roles;
        kb.left_out.extend(found.left_out);
        if kb.graph.events().is_empty() {
            let cause = ontology::nothing_found(kb.without_roles);
            return Err(kb
                .left_out
                .into_iter()
                .next()
                .unwrap_or_else(|| InputError::new(names, cause))
                .into());
        }
        Ok(kb)
    }

    /// Every event, the nested ones too.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.graph.events().iter().flat_map(Event::and_nested)
    }
}

/// An event in the least memory. `pool` has one copy of the words of each argument so far.
fn compact(mut event: Event, pool: &mut HashSet<SharedWords>) -> Event {
    for arg in &mut event.args {
        if let Some(same) = pool.get(&arg.words) {
            arg.words = same.clone();
        } else {
            pool.insert(arg.words.clone());
        }
    }
    event.unsaid.shrink_to_fit();
    event.references.shrink_to_fit();
    event
}

/// Whether a file is plainly a knowledge base.
pub fn holds_events(text: &Text) -> bool {
    formats::recognised(&Start::of(text, false, Typing::Required)).is_some()
}
