//! Reads all the input, since the events of a group may stand anywhere in it, and describes each group.

use super::events::{EventReader, Reading, ReadingReport};
use super::sink::{DescriptionSink, EventSink, Remarks};
use crate::document::{Describer, vocabulary};
use crate::event::{Event, EventGraph};
use crate::input::InputError;

/// Keeps each event with its position, and passes the remarks on.
struct Collector<'s, S> {
    events: Vec<(usize, Event)>,
    remarks: &'s mut S,
}

impl<S: Remarks> Remarks for Collector<'_, S> {
    type Error = S::Error;

    fn warning(&mut self, text: &str) -> Result<(), S::Error> {
        self.remarks.warning(text)
    }

    fn left_out(&mut self, error: InputError) -> Result<(), S::Error> {
        self.remarks.left_out(error)
    }
}

impl<S: Remarks> EventSink for Collector<'_, S> {
    fn event(&mut self, event: Event, position: usize) -> Result<(), S::Error> {
        self.events.push((position, event));
        Ok(())
    }
}

impl Describer<'_> {
    /// Does what `framewright describe` does: reads the events, and hands the description of each
    /// group to the sink.
    pub fn read_and_describe<S: DescriptionSink>(
        self,
        reading: &Reading,
        sink: &mut S,
    ) -> Result<ReadingReport, S::Error> {
        let mut collector = Collector { events: Vec::new(), remarks: sink };
        let (report, taxonomy) = EventReader::new(self.model(), self.generator())?
            .read_with_taxonomy(reading, &mut collector)?;
        let mut events = collector.events;
        events.sort_by_cached_key(|&(position, _)| position);
        let has_annotations = events.iter().any(|(_, event)| event.aspect.is_some());
        let taxonomy = taxonomy.filter(|_| has_annotations).map(|make| make()).unwrap_or_default();
        let graph = EventGraph::new(events.into_iter().map(|(_, event)| event).collect());
        let describer = self.with_taxonomy(taxonomy).stopped_by(&reading.stop);
        let mut descriptions = describer.describe(&graph).enumerate().peekable();
        while let Some((index, description)) = descriptions.next() {
            sink.description(description?, index == 0 && descriptions.peek().is_none())?;
        }
        Ok(ReadingReport { undescribed: vocabulary(&graph).len(), ..report })
    }
}
