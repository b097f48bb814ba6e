//! A clause as a subject and what is said of it, whether by a verb, a copula or an apposition.

use framewright_core::Slot;

use super::assertion::is_asserted;
use crate::extract::clause;
use crate::extract::dependents::{self, Dependent};
use crate::extract::labels::{Label, is_noun, is_past, is_verb};
use crate::extract::tree::Tree;

pub struct Predication {
    /// The word that the rest of the clause hangs on.
    pub head: usize,
    /// The verb or the copula. In an apposition it is the comma that stands for one.
    pub verb: usize,
    pub is_copular: bool,
    pub is_passive: bool,
    pub subject: usize,
    pub object: Option<usize>,
    pub agent: Option<usize>,
}

impl Predication {
    /// That of a word, if the word heads a clause which has a subject and asserts something of it.
    pub fn of(tree: Tree, head: usize, dependents: &mut Vec<Dependent>) -> Option<Predication> {
        let is_be = |&word: &usize| tree.has_lemma(word, "be");
        let verb = if is_verb(&tree.words[head]) || is_be(&head) {
            head
        } else {
            let mut copulas =
                tree.children(head).filter(|&own| tree.label(own) == Label::Auxiliary);
            match copulas.find(is_be) {
                Some(copula) => copula,
                None => return Predication::of_apposition(tree, head),
            }
        };
        dependents::read(tree, head, dependents);
        let slots = clause::complete(tree, head, dependents)?;
        let filler = |slot| dependents.iter().find(|own| own.slot == slot).map(|own| own.filler);
        let subject = filler(Slot::Nsubj).or_else(|| filler(Slot::Nsubjpass))?;
        is_asserted(tree, head).then(|| Predication {
            head,
            verb,
            is_copular: is_be(&verb),
            is_passive: slots.has(Slot::Auxpass) && !is_be(&verb),
            subject,
            object: filler(Slot::Dobj),
            agent: filler(Slot::Agent),
        })
    }

    /// "Lima, the capital of Peru"
    fn of_apposition(tree: Tree, head: usize) -> Option<Predication> {
        let subject =
            tree.words[head].parent().filter(|_| tree.label(head) == Label::Apposition)?;
        let comma = tree.child(head, Label::Determiner)?.checked_sub(1)?;
        (is_noun(&tree.words[head]) && tree.is(comma, ",")).then_some(Predication {
            head,
            verb: comma,
            is_copular: true,
            is_passive: false,
            subject,
            object: None,
            agent: None,
        })
    }

    /// Whether it is in the past, if it has a tense. What has happened counts as past.
    pub fn is_past(&self, tree: Tree) -> Option<bool> {
        let is_auxiliary = |&word: &usize| {
            matches!(tree.label(word), Label::Auxiliary | Label::Slot(Slot::Auxpass))
        };
        let finite = tree.children(self.head).find(is_auxiliary).unwrap_or(self.verb);
        if finite != self.verb && tree.has_lemma(finite, "have") {
            return Some(true);
        }
        is_past(&tree.words[finite])
    }
}
