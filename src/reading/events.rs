//! Streams the events of files, of texts in memory, or of the model itself.

use std::sync::{Mutex, PoisonError};

use framewright_core::stop::Stop;

use super::sink::EventSink;
use crate::error::Error;
use crate::event::Typing;
use crate::generate::{Generator, TypoWarnings};
use crate::input::{Input, InputError};
use crate::kb::{Item, Reader};
use crate::model::Model;
use crate::model::sections::{ArchivedLabels, Labels};
use crate::model::taxonomy::Taxonomy;

/// What is to be read, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// They may be in any format of knowledge bases. With none, the model's own events are read.
    pub inputs: Vec<Input>,
    /// Whether RDF is read as plain facts, and not as an ontology.
    pub facts: bool,
    /// Ends the work early, with [`Error::Stopped`].
    pub stop: Stop,
}

impl Reading {
    /// A reading of these inputs, with the default settings.
    pub fn of(inputs: impl IntoIterator<Item: Into<Input>>) -> Reading {
        Reading { inputs: inputs.into_iter().map(Into::into).collect(), ..Reading::default() }
    }
}

/// What a [`Reading`] came to.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadingReport {
    /// The number of events that were read.
    pub events: usize,
    /// The number of events and files that could not be read.
    pub left_out: usize,
    /// The number of files in folders that hold no events.
    pub passed_over: usize,
    /// The number of an ontology's events that were not described, as they only name the others.
    pub undescribed: usize,
}

/// Reads events with the labels and roles of a model. It may be shared among threads, and warns of
/// each mistyped name once.
pub struct EventReader<'m> {
    model: &'m Model,
    typing: Typing,
    labels: Option<&'m ArchivedLabels>,
    typos: Mutex<TypoWarnings<'m>>,
}

/// Makes the taxonomy of the ontologies that were read. Few callers need it.
pub(super) type LazyTaxonomy = Box<dyn FnOnce() -> Taxonomy>;

impl<'m> EventReader<'m> {
    /// A reader of events for `generator`, which is one of this model's.
    pub fn new(model: &'m Model, generator: &Generator<'m>) -> Result<EventReader<'m>, Error> {
        Ok(EventReader {
            model,
            typing: generator.typing(),
            labels: model.store.optional_section::<Labels>()?,
            typos: Mutex::new(TypoWarnings::new(model, generator)),
        })
    }

    /// Hands each event to the sink. It fails if there were faults and no event.
    pub fn read<S: EventSink>(
        &self,
        reading: &Reading,
        sink: &mut S,
    ) -> Result<ReadingReport, S::Error> {
        self.read_with_taxonomy(reading, sink).map(|(report, _)| report)
    }

    pub(super) fn read_with_taxonomy<S: EventSink>(
        &self,
        reading: &Reading,
        sink: &mut S,
    ) -> Result<(ReadingReport, Option<LazyTaxonomy>), S::Error> {
        if reading.inputs.is_empty() {
            return Ok((self.read_own(&reading.stop, sink)?, None));
        }
        let labels = self.labels.into_iter().flat_map(|all| all.0.iter());
        let mut reader = Reader::of_inputs(&reading.inputs, self.typing)
            .reading_facts(reading.facts)
            .with_labels(labels.map(|own| (own.0.as_str(), own.1.text.as_str())))
            .stopped_by(&reading.stop);
        let mut report = ReadingReport::default();
        #[cfg(feature = "mining")]
        let mut ontologies = Vec::new();
        for position in 0.. {
            match reader.next() {
                Some(Item::Event(event, _)) => {
                    let typos =
                        self.typos.lock().unwrap_or_else(PoisonError::into_inner).of(&event)?;
                    typos.iter().try_for_each(|typo| sink.warning(&typo.to_string()))?;
                    report.events += 1;
                    sink.event(event, position)?;
                }
                Some(Item::BadEvent(error) | Item::BadFile(error)) => {
                    report.left_out += 1;
                    sink.left_out(error)?;
                }
                Some(Item::PassedOver) => report.passed_over += 1,
                #[cfg(feature = "mining")]
                Some(Item::Ontology(more)) => ontologies.push((position, more)),
                Some(Item::File | Item::Taxonomy(_)) => {}
                None => break,
            }
            if reader.may_block() {
                sink.pause()?;
            }
        }
        reading.stop.check().map_err(Error::from)?;
        #[cfg(feature = "mining")]
        let taxonomy = self.read_ontologies(ontologies, &reading.stop, &mut report, sink)?;
        #[cfg(not(feature = "mining"))]
        let taxonomy = None;
        if report.events == 0 && report.left_out + report.passed_over > 0 {
            return Err(Error::NoEvents("no event could be read".into()).into());
        }
        Ok((report, taxonomy))
    }

    fn read_own<S: EventSink>(&self, stop: &Stop, sink: &mut S) -> Result<ReadingReport, S::Error> {
        let mut report = ReadingReport::default();
        for event in self.model.events()? {
            stop.check().map_err(Error::from)?;
            report.events += 1;
            sink.event(event?, 0)?;
        }
        if report.events == 0 {
            let cause = "this model has no events of its own; give a file of events, or - for standard input";
            let error = InputError::new(self.model.store.path().display(), cause);
            return Err(Error::from(error).into());
        }
        Ok(report)
    }

    /// Each ontology comes with its position in the input.
    #[cfg(feature = "mining")]
    fn read_ontologies<S: EventSink>(
        &self,
        ontologies: Vec<(usize, Vec<crate::kb::ontology::Statement>)>,
        stop: &Stop,
        report: &mut ReadingReport,
        sink: &mut S,
    ) -> Result<Option<LazyTaxonomy>, S::Error> {
        use crate::kb::ontology::{Statement, nothing_found};
        if ontologies.iter().all(|(_, statements)| statements.is_empty()) {
            return Ok(None);
        }
        let mut positions = foldhash::HashMap::<String, usize>::default();
        for (position, statements) in &ontologies {
            for statement in statements {
                if let Statement::Instance(individual, _) = statement {
                    positions.entry(individual.clone()).or_insert(*position);
                }
            }
        }
        let (found, ontology) =
            self.model.events_of(ontologies.into_iter().map(|own| own.1).collect(), stop)?;
        report.left_out += found.left_out.len();
        report.events += found.events.len();
        found.warnings.iter().try_for_each(|warning| sink.warning(warning))?;
        found.left_out.into_iter().try_for_each(|error| sink.left_out(error))?;
        for event in found.events {
            stop.check().map_err(Error::from)?;
            let position = event.id.as_ref().and_then(|id| positions.get(id)).copied();
            sink.event(event, position.unwrap_or(usize::MAX))?;
        }
        if report.events == 0 {
            return Err(Error::NoEvents(nothing_found(found.without_roles)).into());
        }
        Ok(Some(Box::new(move || ontology.taxonomy())))
    }
}
