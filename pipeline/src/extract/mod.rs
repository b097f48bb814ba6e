//! Turns a sentence into counts. Only a sentence that matches an event term adds frames and cases,
//! unless there are no terms: then every sentence gives its cases. Any sentence may add statements.

mod cases;
mod clause;
mod dependents;
pub mod labels;
mod nouns;
mod pending;
mod statements;
mod tree;

use framewright_core::{Frame, Head, Slot, SlotSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Terms;
use crate::conllu::Sentence;
use crate::counts::{
    CaseSampler, EventFiller, EventFrame, Example, Lemma, Link, Predicate, PredicateFrame,
    Statement, Tally, Topic, WordKey,
};
use crate::matcher::{Found, Matcher, Search, SoughtIndex};
use cases::CaseMaker;
use dependents::Dependent;
use labels::{Label, is_noun, is_verb};
use pending::Pending;
use statements::StatementFinder;
use statements::assertion::is_asserted;
use tree::{Space, Tree};

/// The most conjuncts and appositions of one filler that are counted.
const MAX_CONJUNCTS: usize = 8;

/// One worker's extractor. It reuses its buffers from sentence to sentence.
pub struct Extractor<'m> {
    terms: &'m Terms,
    search: Search<'m>,
    sought: &'m SoughtIndex<'m>,
    finder: StatementFinder<'m>,
    /// Those of the sentence, each with the head of its clause.
    statements: Vec<(Statement, usize)>,
    space: Space,
    dependents: Vec<Dependent>,
    heads: Vec<usize>,
    name: String,
    pending: Pending,
    cases: CaseMaker,
    /// Whether the counts may be edited later, for which they need spares and lemmas.
    pub is_for_editing: bool,
}

impl<'m> Extractor<'m> {
    pub fn new(terms: &'m Terms, matcher: &'m Matcher<'m>) -> Extractor<'m> {
        Extractor {
            terms,
            search: Search::new(matcher),
            sought: &matcher.sought,
            finder: StatementFinder::new(terms.sought(), &matcher.sought),
            statements: Vec::new(),
            space: Space::default(),
            dependents: Vec::new(),
            heads: Vec::new(),
            name: String::new(),
            pending: Pending::default(),
            cases: CaseMaker::default(),
            is_for_editing: false,
        }
    }

    /// Counts a sentence of the document with this id. A part of that waits for [`finish`](Self::finish).
    pub fn count(
        &mut self,
        sentence: &Sentence,
        document: &str,
        tally: &mut Tally,
        sampler: Option<&CaseSampler>,
    ) {
        tally.totals.sentences += 1;
        let is_drawn = sampler.is_some_and(|sampler| sentence.hash <= sampler.ceiling());
        if self.terms.is_empty() {
            if is_drawn {
                self.cases.draw(
                    sentence,
                    document,
                    Tree::new(sentence.words, &mut self.space),
                    None,
                );
            }
            return;
        }
        if self.is_for_editing {
            note_lemmas(sentence, tally);
        }
        let Some(found) = self.search.find(sentence.words) else { return };
        let tree = Tree::new(sentence.words, &mut self.space);
        let source = Source { sentence, document, tree, is_for_editing: self.is_for_editing };
        if found.has_sought() {
            self.finder.find(tree, found, &mut self.statements);
            source.count(&mut self.statements, &mut self.dependents, tally);
        }
        if !found.has_event() {
            return;
        }
        tally.totals.matched += 1;
        if is_drawn {
            self.cases.draw(sentence, document, tree, Some((self.terms, found)));
        }

        for entity in found.entities() {
            let usage = nouns::usage(tree, entity.first as usize, entity.head as usize);
            self.pending.nouns.push((entity.term, usage));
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
                match dependents::frame(&self.dependents, index, head, Slot::is_in_paper) {
                    Some(frame) => observe_event(
                        EventFrame { event: event.term, frame },
                        &self.dependents,
                        found,
                        &mut self.pending,
                    ),
                    None => tally.totals.oversized_frames += 1,
                }
                let frame = || {
                    dependents::frame(&self.dependents, index, head, |slot| slot != Slot::Compound)
                };
                if is_whole_term && !self.is_for_editing {
                    tally.examples.entry(event.term).or_default().offer(sentence, document, frame);
                } else if is_whole_term && let Some(frame) = frame() {
                    let (key, rank) =
                        (EventFrame { event: event.term, frame }, Example::rank_of(sentence));
                    let example = || Example::new(rank, document, sentence.text(), frame);
                    tally.spares.entry(key).or_default().offer(rank, example);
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
                _ => tree.verb_name(index, &mut self.name),
            };
            let predicate = Predicate { word: WordKey::of(name), is_noun: head == Head::Noun };
            self.pending.push_frame(PredicateFrame { predicate, slots }, name);
            let links = self.pending.links.len();
            observe_links(tree, predicate, slots, &self.dependents, found, &mut self.pending.links);
            if let Some(event) = event.filter(|_| is_whole_term) {
                let entities = self.pending.links[links..].iter().map(|link| link.entity);
                let sought = entities.filter(|&entity| self.sought.has_pair(event.term, entity));
                self.statements.extend(sought.filter(|_| is_asserted(tree, index)).map(|entity| {
                    let topic = Topic::Filler(event.term, entity);
                    (Statement { topic, phrasing: Default::default() }, index)
                }));
            }
        }
        source.count(&mut self.statements, &mut self.dependents, tally);
    }

    /// Completes the tally of the sentences since the last call.
    pub fn finish(&mut self, tally: &mut Tally, sampler: Option<&CaseSampler>) {
        self.pending.count(tally);
        tally.thin();
        if let Some(sampler) = sampler {
            sampler.add(&mut self.cases.drawn);
        }
    }
}

/// The sentence that some statements come from.
struct Source<'s> {
    sentence: &'s Sentence<'s, 's>,
    document: &'s str,
    tree: Tree<'s>,
    is_for_editing: bool,
}

impl Source<'_> {
    /// Counts each of its statements once, and takes them out of the list.
    fn count(
        &self,
        statements: &mut Vec<(Statement, usize)>,
        dependents: &mut Vec<Dependent>,
        tally: &mut Tally,
    ) {
        statements.sort_unstable();
        statements.dedup_by(|later, kept| later.0 == kept.0);
        let rank = Example::rank_of(self.sentence);
        for (statement, at) in statements.drain(..) {
            let example = || {
                let head = if is_noun(&self.tree.words[at]) { Head::Noun } else { Head::Verb };
                dependents::read(self.tree, at, dependents);
                let frame = dependents::frame(dependents, at, head, |slot| slot != Slot::Compound);
                let frame = frame.or(Frame::new([], head, [])).expect("a head alone is a frame");
                Example::new(rank, self.document, self.sentence.text(), frame)
            };
            if self.is_for_editing {
                tally.spare_statements.entry(statement).or_default().offer(rank, example);
            } else {
                tally.statements.entry(statement).or_default().offer(rank, example);
            }
        }
    }
}

fn note_lemmas(sentence: &Sentence, tally: &mut Tally) {
    for word in sentence.words {
        let (form, lemma) = (word.form, word.lemma_or_form());
        if !form.get(..lemma.len()).is_some_and(|start| start.eq_ignore_ascii_case(lemma)) {
            let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
            let entry = tally.lemmas.entry(xxh3_64_with_seed(form, xxh3_64(lemma)));
            entry.or_insert_with(|| Lemma { form: text(form), lemma: text(lemma) });
        }
    }
}

/// The observations of the paper's Algorithm 1.
fn observe_event(key: EventFrame, dependents: &[Dependent], found: &Found, pending: &mut Pending) {
    let EventFrame { event, frame } = key;
    pending.event_frames.push(key);
    for &Dependent { slot, filler, .. } in dependents {
        if let Some(entity) = found.entity(filler)
            && slot.is_in_paper()
            && slot != Slot::Auxpass
        {
            pending.event_fillers.push(EventFiller { event, frame, slot, entity: entity.term });
        }
    }
}

fn observe_links(
    tree: Tree,
    predicate: Predicate,
    slots: SlotSet,
    dependents: &[Dependent],
    found: &Found,
    links: &mut Vec<Link>,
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
                links.push(Link { predicate, transitive, slot, entity: entity.term });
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
