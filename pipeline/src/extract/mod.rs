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
use crate::matcher::{Found, Matcher, Mention, Search};
use dependents::Dependent;
use labels::{Label, is_noun, is_verb};
use tree::{Space, Tree};

/// The most conjuncts and appositions of one filler that are counted.
const MAX_CONJUNCTS: usize = 8;

/// One worker's extractor. It reuses its buffers from sentence to sentence.
pub struct Extractor<'m> {
    terms: &'m Terms,
    search: Search<'m>,
    space: Space,
    dependents: Vec<Dependent>,
    heads: Vec<usize>,
    name: String,
}

impl<'m> Extractor<'m> {
    pub fn new(terms: &'m Terms, matcher: &'m Matcher<'m>) -> Extractor<'m> {
        Extractor {
            terms,
            search: Search::new(matcher),
            space: Space::default(),
            dependents: Vec::new(),
            heads: Vec::new(),
            name: String::new(),
        }
    }

    /// Counts a sentence of the document with this id.
    pub fn count(&mut self, sentence: &Sentence, document: &str, tally: &mut Tally) {
        tally.totals.sentences += 1;
        let Some(found) = self.search.find(sentence.words) else { return };
        tally.totals.matched += 1;
        let tree = Tree::new(sentence.words, &mut self.space);

        for entity in found.entities() {
            nouns::count(
                tree,
                entity.first as usize,
                entity.head as usize,
                tally.nouns.entry(entity.term).or_default(),
            );
        }
        // The words that head a frame, gathered without a branch for each word.
        self.heads.resize(sentence.words.len(), 0);
        let mut count = 0;
        for (index, word) in sentence.words.iter().enumerate() {
            self.heads[count] = index;
            count += usize::from(is_verb(word) | is_noun(word) & found.event(index).is_some());
        }
        for &index in &self.heads[..count] {
            let head = if is_verb(&sentence.words[index]) { Head::Verb } else { Head::Noun };
            dependents::read(tree, index, &mut self.dependents);
            let event = found.event(index);
            // "Carry out" matches the term "carry", but is another verb.
            let is_whole_term = event.is_some_and(|event| {
                event.pieces() > 1 || tree.child(index, Label::Particle).is_none()
            });
            if let Some(event) = event {
                count_event(event, (index, head), &self.dependents, found, tally);
                let frame = || {
                    dependents::frame(&self.dependents, index, head, |slot| slot != Slot::Compound)
                };
                if is_whole_term {
                    tally.examples.entry(event.term).or_default().offer(sentence, document, frame);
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
            let count = tally.frames.entry(PredicateFrame { predicate, slots }).or_default();
            if *count == 0 {
                name.clone_into(tally.words.entry(predicate.word).or_default());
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
    *tally.event_frames.entry(EventFrame { event, frame }).or_default() += 1;
    for &Dependent { slot, filler, .. } in dependents {
        if let Some(entity) = found.entity(filler)
            && slot.is_in_paper()
            && slot != Slot::Auxpass
        {
            *tally
                .event_fillers
                .entry(EventFiller { event, frame, slot, entity: entity.term })
                .or_default() += 1;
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
            if let Some(entity) = found.entity(noun) {
                *tally
                    .links
                    .entry(Link { predicate, transitive, slot, entity: entity.term })
                    .or_default() += 1;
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
