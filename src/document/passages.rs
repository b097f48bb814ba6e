//! Puts the curator's own text in place of some sentences of a paragraph.
//!
//! A sentence may tell several events, and an event may take several sentences. What is corrected is
//! therefore a passage: the shortest run of sentences that tells all of each of its events. The text is
//! planned as if nothing were pinned, and a pin then takes the place of its passage, so the sentences
//! around it stay as the curator saw them. A pin whose events no longer make a passage is set apart:
//! they share a sentence with no others, and the rest is planned around them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use foldhash::HashMap;

use super::description::Sentence;
use crate::event::{EventGraph, Group};
use crate::generate::Link;
use crate::generate::pinned::{Pins, relink};
use crate::generate::tree::distinct;

const STALE: &str = "the wording that this pinned sentence replaced has changed since";

/// A pinned passage whose events are all in one group.
pub struct Pin<'m> {
    /// Its place among the model's.
    pub index: usize,
    pub text: &'m str,
    replaces: &'m str,
    pub places: BTreeSet<usize>,
    pub is_apart: bool,
}

/// Some sentences as they were generated, or a pin that is set apart.
pub struct Passage {
    range: Range<usize>,
    /// The places of its events in their graph, in the order in which they are told.
    pub places: Vec<usize>,
    pub paragraph: usize,
    pub text: String,
    pub links: Vec<Link>,
    pub review: Vec<String>,
    /// Whether it is already the curator's text, so that no generated wording is known.
    pub is_pinned: bool,
}

/// The pins of a group.
pub fn pins<'m>(all: Pins<'m>, graph: &EventGraph, group: &Group) -> Vec<Pin<'m>> {
    let mut found: BTreeMap<usize, (BTreeSet<usize>, BTreeSet<usize>)> = BTreeMap::new();
    for &place in &group.events {
        if let Some((index, id)) = all.passage_of(&graph.events()[place]) {
            let (ids, places) = found.entry(index).or_default();
            ids.insert(id);
            places.insert(place);
        }
    }
    let pin = |(index, (ids, places)): (usize, (BTreeSet<usize>, _))| {
        let stored = &all.passages()[index];
        // A text that also tells a missing event would say what the source no longer does.
        (ids.len() == stored.events.len()).then(|| Pin {
            index,
            text: &stored.text,
            replaces: &stored.replaces,
            places,
            is_apart: false,
        })
    };
    found.into_iter().filter_map(pin).collect()
}

/// The passages of a text. The events of a pin are always in one.
pub fn passages(sentences: &[Sentence], pins: &[Pin]) -> Vec<Passage> {
    let mut last: HashMap<usize, usize> = HashMap::default();
    for (index, sentence) in sentences.iter().enumerate() {
        last.extend(sentence.places.iter().map(|&place| (place, index)));
    }
    for pin in pins {
        let end = pin.places.iter().filter_map(|place| last.get(place)).copied().max();
        last.extend(pin.places.iter().filter_map(|&place| Some((place, end?))));
    }
    let (mut all, mut start, mut end) = (Vec::new(), 0, 0);
    for (index, sentence) in sentences.iter().enumerate() {
        end = sentence.places.iter().map(|place| last[place]).fold(end.max(index), usize::max);
        if end == index {
            all.push(Passage::new(sentences, start..index + 1));
            start = index + 1;
        }
    }
    all
}

impl Passage {
    fn new(all: &[Sentence], range: Range<usize>) -> Passage {
        let sentences = &all[range.clone()];
        let (mut text, mut links, mut seen) = (String::new(), Vec::new(), BTreeSet::new());
        for sentence in sentences {
            text.push_str(if text.is_empty() { "" } else { " " });
            let offset = text.chars().count();
            links.extend(sentence.links.iter().map(|link| moved(link, offset)));
            text.push_str(&sentence.text);
        }
        let places = sentences.iter().flat_map(|own| &own.places).copied();
        Passage {
            range,
            places: places.filter(|&place| seen.insert(place)).collect(),
            paragraph: sentences[0].paragraph,
            text,
            links,
            review: distinct(sentences.iter().flat_map(|own| own.review.clone()).collect()),
            is_pinned: sentences.iter().all(|own| own.pinned),
        }
    }
}

fn moved(link: &Link, offset: usize) -> Link {
    let links = link.links.iter().map(|own| moved(own, offset)).collect();
    Link { span: link.span.map(|at| at + offset), links, ..link.clone() }
}

/// By the place of each passage that has the first event of a pin, the place of that pin.
pub fn pairs(passages: &[Passage], pins: &[Pin]) -> BTreeMap<usize, usize> {
    let starts: HashMap<usize, usize> =
        pins.iter().zip(0..).filter_map(|(pin, at)| Some((*pin.places.first()?, at))).collect();
    let pin_of = |passage: &Passage| {
        let mut found = passage.places.iter().filter_map(|place| starts.get(place).copied());
        found.find(|&at| pins[at].is_apart || pins[at].fits(passage))
    };
    passages.iter().zip(0..).filter_map(|(own, at)| Some((at, pin_of(own)?))).collect()
}

/// Sets apart the pins that have no passage of their own, and tells whether there were any.
pub fn set_apart(sentences: &[Sentence], pins: &mut [Pin]) -> bool {
    let fitted = BTreeSet::from_iter(pairs(&passages(sentences, pins), pins).into_values());
    let mut has_changed = false;
    for (_, pin) in pins.iter_mut().enumerate().filter(|(at, _)| !fitted.contains(at)) {
        has_changed |= !std::mem::replace(&mut pin.is_apart, true);
    }
    has_changed
}

impl Pin<'_> {
    fn fits(&self, passage: &Passage) -> bool {
        passage.places.len() == self.places.len()
            && passage.places.iter().all(|place| self.places.contains(place))
    }

    /// The reason to read it again, if the text was planned otherwise when it was written.
    pub fn review(&self, passage: &Passage) -> Option<&'static str> {
        let is_same = !self.is_apart && [self.replaces, self.text].contains(&&*passage.text);
        (!self.replaces.is_empty() && !is_same).then_some(STALE)
    }

    /// Its links, and the participants of its passage that it leaves out.
    pub fn relink(&self, passage: &Passage, graph: &EventGraph) -> (Vec<Link>, Vec<String>) {
        let events = Vec::from_iter(passage.places.iter().map(|&place| &graph.events()[place]));
        relink(self.text, &passage.text, &passage.links, &events)
    }
}

/// Puts each pin in place of its passage, and returns what the pins leave out.
pub fn apply(sentences: &mut Vec<Sentence>, pins: &[Pin], graph: &EventGraph) -> Vec<String> {
    let (passages, mut unsaid) = (passages(sentences, pins), Vec::new());
    for (passage, pin) in pairs(&passages, pins).into_iter().rev() {
        let (passage, pin) = (&passages[passage], &pins[pin]);
        let review = Vec::from_iter(pin.review(passage).map(String::from));
        let old = &mut sentences[passage.range.clone()];
        if pin.is_apart || pin.text == passage.text {
            let is_own = |own: &&mut Sentence| own.places.iter().any(|at| pin.places.contains(at));
            for sentence in old.iter_mut().filter(is_own) {
                (sentence.pinned, sentence.review) = (true, review.clone());
            }
            continue;
        }
        let (links, left_out) = pin.relink(passage, graph);
        let first = &graph.events()[passage.places[0]];
        unsaid.splice(0..0, left_out.iter().map(|what| first.with_id(what)));
        let own = Sentence {
            text: pin.text.to_owned(),
            events: distinct(old.iter().flat_map(|own| own.events.clone()).collect()),
            places: passage.places.clone(),
            links,
            references: distinct(old.iter().flat_map(|own| own.references.clone()).collect()),
            review,
            paragraph: passage.paragraph,
            pinned: true,
            end: pin.text.strip_suffix('.').unwrap_or(pin.text).len(),
            citation: None,
        };
        sentences.splice(passage.range.clone(), [own]);
    }
    unsaid
}
