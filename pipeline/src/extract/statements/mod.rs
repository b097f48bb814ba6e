//! Finds what a sentence states of the pairs and the actors that are sought. A clause that is denied,
//! hedged or asked states nothing.

pub mod assertion;
mod phrasing;
mod predication;
mod reference;
#[cfg(test)]
mod tests;

use framewright_core::Slot;
use framewright_core::fold::fold;

use super::dependents::Dependent;
use super::labels::{Label, is_verb};
use super::tree::Tree;
use crate::Sought;
use crate::counts::{Phrasing, Statement, Topic};
use crate::matcher::{Found, SoughtIndex};
use assertion::is_doubted;
use predication::Predication;
use reference::Reference;

/// How far above a noun the head of its clause is looked for.
const MOST_STEPS: usize = 7;

/// One worker's finder. It reuses its buffers from sentence to sentence.
pub struct StatementFinder<'m> {
    sought: &'m Sought,
    index: &'m SoughtIndex<'m>,
    heads: Vec<usize>,
    dependents: Vec<Dependent>,
}

impl<'m> StatementFinder<'m> {
    pub fn new(sought: &'m Sought, index: &'m SoughtIndex<'m>) -> StatementFinder<'m> {
        StatementFinder { sought, index, heads: Vec::new(), dependents: Vec::new() }
    }

    /// Adds each statement, with the word that heads its clause.
    pub fn find(&mut self, tree: Tree, found: &Found, statements: &mut Vec<(Statement, usize)>) {
        self.heads.clear();
        for &noun in found.pairs.as_flattened() {
            self.note_heads(tree, noun, MOST_STEPS);
        }
        for &noun in &found.actors {
            self.note_heads(tree, noun, 2);
        }
        self.heads.sort_unstable();
        self.heads.dedup();
        for &head in &self.heads {
            let Some(clause) = Predication::of(tree, head, &mut self.dependents) else { continue };
            let mut add = |topic, phrasing| statements.push((Statement { topic, phrasing }, head));
            for pair in found.pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]) {
                if let [Some(first), Some(second)] = pair.map(|head| found.entity(head))
                    && let Some(phrasing) = phrasing::between(tree, &clause, first, second)
                {
                    add(Topic::Pair(first.term, second.term), phrasing);
                }
            }
            for &noun in found.actors.iter().filter(|&&noun| acts(tree, &clause, noun)) {
                let mut phrasing = Phrasing::default();
                tree.verb_name(clause.verb, &mut phrasing.verb);
                for actor in self.actors_at(tree, noun) {
                    add(Topic::Actor(actor), phrasing.clone());
                }
            }
        }
    }

    /// Notes the words that may head a clause about a noun: those above it, the clauses that hang on it,
    /// and the verbs that share their subjects with those.
    fn note_heads(&mut self, tree: Tree, noun: usize, steps: usize) {
        let (reference, start) = (Reference::of(tree, noun), self.heads.len());
        let above =
            std::iter::successors(Some(reference.anchor()), |&own| tree.words[own].parent());
        self.heads.extend(above.take(steps + 1));
        let is_clause =
            |&word: &usize| matches!(tree.label(word), Label::RelativeClause | Label::NounClause);
        self.heads
            .extend(reference.words().iter().flat_map(|&own| tree.children(own)).filter(is_clause));
        let mut next = start;
        while let Some(&head) = self.heads.get(next) {
            let shares = |&word: &usize| {
                matches!(tree.label(word), Label::Conjunct | Label::OpenComplement)
                    && is_verb(&tree.words[word])
            };
            for verb in tree.children(head).filter(shares) {
                if !self.heads[start..].contains(&verb) {
                    self.heads.push(verb);
                }
            }
            next += 1;
        }
    }

    /// The actor's noun, and that noun with each of its modifiers that is sought with it.
    fn actors_at(&self, tree: Tree, noun: usize) -> Vec<String> {
        let Some(head) = self.index.actor(tree.words[noun].form) else { return Vec::new() };
        let modifies =
            |&word: &usize| matches!(tree.label(word), Label::Slot(Slot::Compound | Slot::Amod));
        let modifiers = (0..noun).rev().take_while(|word| modifies(word) || tree.is(*word, "-"));
        let words = modifiers.map(|word| fold(&String::from_utf8_lossy(tree.words[word].form)));
        let mut actors = vec![head.to_owned()];
        for words in words {
            actors.extend(words.split(' ').map(|word| format!("{word} {head}")));
        }
        actors.retain(|actor| self.sought.has_actor(actor));
        actors.sort_unstable();
        actors.dedup();
        actors
    }
}

/// Whether a noun does something to an object in a clause, in either voice.
fn acts(tree: Tree, clause: &Predication, noun: usize) -> bool {
    let (doer, done) = match clause.is_passive {
        true => (clause.agent, Some(clause.subject)),
        false => (Some(clause.subject), clause.object),
    };
    doer.zip(done).is_some_and(|(doer, done)| {
        Reference::of(tree, noun).has(doer) && !is_doubted(tree, doer) && !is_doubted(tree, done)
    })
}
