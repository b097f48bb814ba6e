//! Takes each group of a graph through the steps from its events to its text.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use framewright_core::stop::Stop;

use super::content::{Content, vocabulary};
use super::description::{Description, Sentence, joined};
use super::drafting::{Drafted, draft};
use super::hierarchy::Hierarchy;
use super::outline::Outline;
use super::passages::{self, Passage, Pin};
use super::referents::Referents;
use super::writing::Writer;
use super::{aggregate, loops, paragraphs, sentences};
use crate::error::Error;
use crate::event::{Edge, EventGraph, Group, Tense};
use crate::generate::pinned::{self, Scope};
use crate::generate::tree::distinct;
use crate::generate::{Candidate, Generator, Scorer};
use crate::model::Model;
use crate::model::taxonomy::Taxonomy;

/// Writes a text for each group of events. It may be shared among threads.
///
/// ```
/// use framewright::{Event, EventGraph, Model};
///
/// let graph = EventGraph::new(vec![
///     Event::fact("MYD88", "activates", "IRAK4"),
///     Event::fact("TIRAP", "recruits", "MYD88"),
/// ]);
/// let model = Model::priors()?;
/// let texts: Vec<_> = model.describer()?.describe(&graph).collect::<Result<_, _>>()?;
/// assert_eq!(texts[0].text, "TIRAP recruits MYD88, which activates IRAK4.");
/// # Ok::<(), framewright::Error>(())
/// ```
pub struct Describer<'m> {
    model: &'m Model,
    generator: Generator<'m>,
    cites: bool,
    /// It is read when the first gene is described.
    hierarchy: OnceLock<Hierarchy>,
    stop: Stop,
}

/// The sentences of a group before its pinned passages take their places.
pub struct Draft<'m> {
    pub description: Description,
    pins: Vec<Pin<'m>>,
}

impl<'m> Draft<'m> {
    /// Its passages, each with the pin that takes its place.
    pub fn passages(&self) -> impl Iterator<Item = (Passage, Option<&Pin<'m>>)> {
        let all = passages::passages(&self.description.sentences, &self.pins);
        let pairs = passages::pairs(&all, &self.pins);
        all.into_iter()
            .zip(0..)
            .map(move |(own, at)| (own, pairs.get(&at).map(|&pin| &self.pins[pin])))
    }
}

/// The groups that are described, each with the edges inside it.
pub fn groups(graph: &EventGraph) -> Vec<(Group, Vec<Edge>)> {
    let passed_over = HashSet::from_iter(vocabulary(graph));
    let mut groups = graph.groups();
    let mut group_of = vec![None; graph.events().len()];
    for (index, group) in groups.iter_mut().enumerate() {
        group.events.retain(|place| !passed_over.contains(place));
        group.events.iter().for_each(|&place| group_of[place] = Some(index));
    }
    let mut edges = vec![Vec::new(); groups.len()];
    for edge in graph.edges().iter().filter(|edge| group_of[edge.from] == group_of[edge.to]) {
        if let Some(index) = group_of[edge.from] {
            edges[index].push(*edge);
        }
    }
    groups.into_iter().zip(edges).filter(|(group, _)| !group.events.is_empty()).collect()
}

impl Model {
    /// Checks the sections that a description needs, and returns a describer that reads them.
    pub fn describer(&self) -> Result<Describer<'_>, Error> {
        let generator = self.generator(Scorer::Blend)?;
        let (hierarchy, stop) = Default::default();
        Ok(Describer { model: self, generator, cites: false, hierarchy, stop })
    }
}

impl<'m> Describer<'m> {
    /// This describer with another tense for the events that have none of their own.
    #[must_use]
    pub fn with_tense(self, tense: Tense) -> Describer<'m> {
        Describer { generator: self.generator.with_tense(tense), ..self }
    }

    /// Sets whether each sentence ends with its references, in brackets.
    #[must_use]
    pub fn with_citations(self, cites: bool) -> Describer<'m> {
        Describer { cites, ..self }
    }

    /// This describer with a taxonomy in place of the model's, unless it is empty.
    pub(crate) fn with_taxonomy(self, taxonomy: Taxonomy) -> Describer<'m> {
        if taxonomy.0.is_empty() {
            self
        } else {
            Describer { hierarchy: Hierarchy::new(taxonomy).into(), ..self }
        }
    }

    /// This describer with an error for every group once `stop` is requested.
    pub(crate) fn stopped_by(self, stop: &Stop) -> Describer<'m> {
        Describer { stop: stop.clone(), ..self }
    }

    pub(crate) fn model(&self) -> &'m Model {
        self.model
    }

    pub(crate) fn generator(&self) -> &Generator<'m> {
        &self.generator
    }

    /// The description of each of the graph's [groups](EventGraph::groups), in their order. The
    /// classes of an ontology are not described if it only gives names to annotations or models.
    pub fn describe<'d>(
        &'d self,
        graph: &'d EventGraph,
    ) -> impl Iterator<Item = Result<Description, Error>> + 'd {
        groups(graph).into_iter().map(move |(group, edges)| {
            let Draft { mut description, pins } = self.draft(graph, &group, &edges)?;
            let Description { sentences, unsaid, .. } = &mut description;
            if !pins.is_empty() {
                unsaid.extend(passages::apply(sentences, &pins, graph));
            }
            if self.cites {
                sentences.iter_mut().for_each(Sentence::cite);
            }
            description.text = joined(sentences, |sentence| &sentence.text);
            Ok(description)
        })
    }

    /// The sentences of a group, planned so that each of its pinned passages has a place.
    pub(crate) fn draft(
        &self,
        graph: &EventGraph,
        group: &Group,
        edges: &[Edge],
    ) -> Result<Draft<'m>, Error> {
        let mut pins = passages::pins(self.generator.pins(), graph, group);
        loop {
            let description = self.write(graph, group, edges, self.pinned(graph, group, &pins)?)?;
            if pins.is_empty() || !passages::set_apart(&description.sentences, &mut pins) {
                return Ok(Draft { description, pins });
            }
        }
    }

    /// By place, the sentences of the events that the planner must leave to themselves.
    fn pinned(
        &self,
        graph: &EventGraph,
        group: &Group,
        pins: &[Pin],
    ) -> Result<HashMap<usize, Candidate>, Error> {
        let apart = pins.iter().filter(|pin| pin.is_apart);
        let apart: HashMap<usize, &str> =
            apart.flat_map(|pin| pin.places.iter().map(|&place| (place, pin.text))).collect();
        let mut all = HashMap::default();
        for &place in &group.events {
            let event = &graph.events()[place];
            let own = self.generator.pin(event)?.filter(|pin| pin.scope == Scope::Both);
            if let Some(text) = apart.get(&place).copied().or(own.map(|pin| pin.text)) {
                self.stop.check()?;
                let best = self.generator.unpinned(event, 1, false)?;
                all.insert(place, pinned::candidate(text, event, best.first(), false));
            }
        }
        Ok(all)
    }

    /// The description of a group, but for its `text`.
    fn write(
        &self,
        graph: &EventGraph,
        group: &Group,
        edges: &[Edge],
        pinned: HashMap<usize, Candidate>,
    ) -> Result<Description, Error> {
        let events = || group.events.iter().map(|&place| &graph.events()[place]);
        events().try_for_each(|event| event.check())?;
        let has_annotations = events().any(|event| event.aspect.is_some());
        let hierarchy = has_annotations.then(|| self.hierarchy()).transpose()?;
        let content = Content::new(graph, group, edges, pinned, hierarchy);
        self.stop.check()?;
        let outline = Outline::new(&content);
        let mut referents = Referents::new(&content);
        let Drafted { blocks, records } =
            draft(&content, &outline, &self.generator, &mut referents, &self.stop)?;
        let mut passages = aggregate::merge(blocks);
        loops::close_loops_of_facts(&mut passages, &content);
        self.stop.check()?;
        let mut plans = sentences::plan(passages, &content, &referents);
        paragraphs::arrange(&mut plans, &content);
        let writer = Writer { graph, content: &content, records: &records };
        let sentences = writer.write(plans, &mut referents, &self.stop);
        self.stop.check()?;
        let mut unsaid = content.unsaid.clone();
        for (item, record) in content.items.iter().zip(&records) {
            unsaid.extend(record.notes.unsaid.iter().map(|what| item.event.with_id(what)));
        }
        unsaid.extend(referents.shortened().map(|name| format!("name: {name}")));
        Ok(Description {
            title: events().filter_map(|event| event.group_title.as_ref()).min().cloned(),
            id: group.name.clone(),
            text: String::new(),
            unsaid: distinct(unsaid),
            sentences,
        })
    }

    fn hierarchy(&self) -> Result<&Hierarchy, Error> {
        if let Some(hierarchy) = self.hierarchy.get() {
            return Ok(hierarchy);
        }
        let store = &self.model.store;
        let taxonomy = if store.has::<Taxonomy>() { store.load()? } else { Taxonomy::default() };
        Ok(self.hierarchy.get_or_init(|| Hierarchy::new(taxonomy)))
    }
}
