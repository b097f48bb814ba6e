//! Reads the events that `generate` and `describe` are given, and reports what cannot be read.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::terminal::{note, warn};
use crate::english::counted;
use crate::event::Typing;
use crate::generate::TypoWarnings;
use crate::kb::{Item, Reader};
use crate::model::taxonomy::Taxonomy;
use crate::{Event, Generator, Model};

/// What a command does with its input.
pub trait Sink {
    /// Takes an event. Those of ontologies come last, and `position` rises with the place in the input.
    fn event(&mut self, event: Event, position: usize) -> Result<()>;

    /// The next event may have to wait for more input.
    fn pause(&mut self) -> Result<()> {
        Ok(())
    }

    /// Offers the taxonomy of the ontologies that were given.
    #[allow(dead_code, reason = "only the full build reads ontologies")]
    fn taxonomy(&mut self, _: &dyn Fn() -> Taxonomy) {}
}

pub struct Reading<'r, 'm> {
    pub model: &'m Model,
    pub generator: &'r Generator<'m>,
    /// With none, the model's own events are read.
    pub paths: &'r [PathBuf],
    pub typing: Typing,
    pub reads_facts: bool,
}

#[derive(Default)]
pub struct Counts {
    pub events: usize,
    pub left_out: usize,
    passed_over: usize,
}

impl Counts {
    pub fn note_passed_over(&self) {
        if self.passed_over > 0 {
            note(format_args!("passed over {}", counted(self.passed_over, "file")));
        }
    }
}

impl Reading<'_, '_> {
    pub fn read(&self, sink: &mut dyn Sink) -> Result<Counts> {
        let (model, mut counts) = (self.model, Counts::default());
        if self.paths.is_empty() {
            for event in model.events()? {
                counts.events += 1;
                sink.event(event?, 0)?;
            }
            if counts.events == 0 {
                bail!(
                    "{}: this model has no events of its own; give a file of events, or - for standard input",
                    model.store.path().display()
                );
            }
            return Ok(counts);
        }
        let mut typos = TypoWarnings::new(model, self.generator);
        let mut reader = Reader::with_typing(self.paths, self.typing)
            .reading_facts(self.reads_facts)
            .with_labels(model.labels()?);
        #[cfg(feature = "mining")]
        let mut ontologies = Vec::new();
        for position in 0.. {
            match reader.next() {
                Some(Item::Event(event, _)) => {
                    typos.of(&event)?.iter().for_each(warn);
                    counts.events += 1;
                    sink.event(event, position)?;
                }
                Some(Item::BadEvent(error) | Item::BadFile(error)) => {
                    counts.left_out += 1;
                    note(format_args!("error: {error}"));
                }
                Some(Item::PassedOver) => counts.passed_over += 1,
                #[cfg(feature = "mining")]
                Some(Item::Ontology(more)) => ontologies.push((position, more)),
                Some(Item::File | Item::Taxonomy(_)) => {}
                None => break,
            }
            if reader.may_block() {
                sink.pause()?;
            }
        }
        #[cfg(feature = "mining")]
        if ontologies.iter().any(|(_, statements)| !statements.is_empty()) {
            use crate::kb::ontology::{Statement, nothing_found};
            let mut positions = foldhash::HashMap::<String, usize>::default();
            for (position, statements) in &ontologies {
                for statement in statements {
                    if let Statement::Instance(individual, _) = statement {
                        positions.entry(individual.clone()).or_insert(*position);
                    }
                }
            }
            let (found, ontology) =
                model.events_of(ontologies.into_iter().map(|own| own.1).collect())?;
            found.warnings.iter().for_each(warn);
            found.left_out.iter().for_each(|error| note(format_args!("error: {error}")));
            counts.left_out += found.left_out.len();
            counts.events += found.events.len();
            for event in found.events {
                let position = event.id.as_ref().and_then(|id| positions.get(id)).copied();
                sink.event(event, position.unwrap_or(usize::MAX))?;
            }
            sink.taxonomy(&|| ontology.taxonomy());
            if counts.events == 0 {
                bail!("{}", nothing_found(found.without_roles));
            }
        }
        if counts.events == 0 && counts.left_out + counts.passed_over > 0 {
            bail!("no event could be read");
        }
        Ok(counts)
    }
}
