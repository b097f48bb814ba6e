//! Turns a sentence into counts. Only a sentence that matches an event term adds anything.

mod clause;
mod dependents;
pub mod labels;
mod nouns;
mod tree;

use framewright_core::fold::fold_into;
use framewright_core::{Head, Slot, SlotSet};

use crate::Terms;
use crate::conllu::Sentence;
use crate::counts::{EventFiller, EventFrame, Link, Predicate, PredicateFrame, Tally, WordKey};
use crate::matcher::{Found, Matcher, Mention};
use dependents::Dependent;
use labels::{Label, Tag};
use tree::{Space, Tree};

/// The most conjuncts and appositions of one filler that are counted.
const MAX_CONJUNCTS: usize = 8;

/// One worker's extractor. It reuses its buffers from sentence to sentence.
pub struct Extractor<'m> {
    terms: &'m Terms,
    matcher: &'m Matcher<'m>,
    found: Found,
    space: Space,
    dependents: Vec<Dependent>,
    name: String,
}

impl<'m> Extractor<'m> {
    pub fn new(terms: &'m Terms, matcher: &'m Matcher<'m>) -> Extractor<'m> {
        Extractor {
            terms,
            matcher,
            found: Found::default(),
            space: Space::default(),
            dependents: Vec::new(),
            name: String::new(),
        }
    }

    /// Counts a sentence of the document with this id.
    pub fn count(&mut self, sentence: &Sentence, document: &str, tally: &mut Tally) {
        tally.totals.sentences += 1;
        self.matcher.find(sentence.words, &mut self.found);
        if !self.found.has_event {
            return;
        }
        tally.totals.matched += 1;
        let tree = Tree::new(sentence.words, &mut self.space);
        let found = &self.found;
        for (index, word) in sentence.words.iter().enumerate() {
            let mentions = &found.mentions[index];
            if let Some(entity) = &mentions.entity {
                nouns::count(tree, entity.first as usize, index, tally.nouns.entry(entity.term));
            }
            let head = match Tag::of(word) {
                Tag::Verb => Head::Verb,
                Tag::Noun if mentions.event.is_some() => Head::Noun,
                _ => continue,
            };
            dependents::read(tree, index, &mut self.dependents);
            let event = mentions.event.as_ref();
            // "Carry out" matches the term "carry", but is another verb.
            let is_whole_term = event.is_some_and(|event| {
                event.pieces() > 1 || tree.child(index, Label::Particle).is_none()
            });
            if let Some(event) = event {
                count_event(event, (index, head), &self.dependents, found, tally);
                let is_spoken = |slot| slot != Slot::Compound;
                if is_whole_term
                    && let Some(frame) = dependents::frame(&self.dependents, index, head, is_spoken)
                {
                    tally.examples.entry(event.term).offer(frame, sentence, document);
                }
            }
            let slots = match head {
                Head::Verb => clause::complete(tree, index, &mut self.dependents),
                Head::Noun => {
                    Some(self.dependents.iter().map(|dependent| dependent.slot).collect())
                }
            };
            let Some(slots) = slots else { continue };
            let name = match event {
                Some(event) if event.is_verb && is_whole_term || head == Head::Noun => {
                    self.terms[event.term].key()
                }
                _ => verb_name(tree, index, &mut self.name),
            };
            let predicate = Predicate { word: WordKey::of(name), is_noun: head == Head::Noun };
            let count = tally.frames.entry(PredicateFrame { predicate, slots });
            if *count == 0 {
                name.clone_into(tally.words.entry(predicate.word));
            }
            *count += 1;
            count_links(tree, predicate, slots, &self.dependents, found, tally);
        }
    }
}

/// The observations of the paper's Algorithm 1.
fn count_event(
    event: &Mention,
    (at, head): (usize, Head),
    dependents: &[Dependent],
    found: &Found,
    tally: &mut Tally,
) {
    let Some(frame) = dependents::frame(dependents, at, head, Slot::is_in_paper) else {
        tally.totals.oversized_frames += 1;
        return;
    };
    let event = event.term;
    *tally.event_frames.entry(EventFrame { event, frame }) += 1;
    for &Dependent { slot, filler, .. } in dependents {
        if let Some(entity) = &found.mentions[filler].entity
            && slot.is_in_paper()
            && slot != Slot::Auxpass
        {
            *tally.event_fillers.entry(EventFiller { event, frame, slot, entity: entity.term }) +=
                1;
        }
    }
}

fn count_links(
    tree: Tree,
    predicate: Predicate,
    slots: SlotSet,
    dependents: &[Dependent],
    found: &Found,
    tally: &mut Tally,
) {
    let transitive = slots.has_any(SlotSet::of(&[Slot::Dobj, Slot::Auxpass, Slot::Complement]));
    for &Dependent { slot, filler, .. } in dependents {
        if matches!(slot, Slot::Auxpass | Slot::Complement) {
            continue;
        }
        // UD hangs every conjunct on the first, ClearNLP each on the one before.
        let (mut nouns, mut length, mut next) = ([filler; MAX_CONJUNCTS], 1, 0);
        while next < length {
            let noun = nouns[next];
            next += 1;
            if let Some(entity) = &found.mentions[noun].entity {
                *tally.links.entry(Link { predicate, transitive, slot, entity: entity.term }) += 1;
            }
            for child in tree.children(noun) {
                if length < MAX_CONJUNCTS
                    && matches!(tree.label(child), Label::Conjunct | Label::Apposition)
                {
                    nouns[length] = child;
                    length += 1;
                }
            }
        }
    }
}

/// A verb's folded lemma, with its particle.
fn verb_name<'n>(tree: Tree, verb: usize, name: &'n mut String) -> &'n str {
    name.clear();
    for index in std::iter::once(verb).chain(tree.child(verb, Label::Particle)) {
        fold_into(str::from_utf8(tree.words[index].lemma_or_form()).unwrap_or_default(), name);
    }
    name
}
