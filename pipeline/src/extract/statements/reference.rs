//! The words of a sentence that stand for one thing.

use crate::conllu::Word;
use crate::extract::labels::{Label, is_verb};
use crate::extract::tree::Tree;

/// A list is seldom longer.
const MOST_WORDS: usize = 8;
/// Nouns that add nothing to the name before them: "the p53 protein".
const DESCRIPTORS: [&str; 2] = ["protein", "gene"];

/// A noun, then each noun that it is listed with or in apposition to. What is said of one of those is
/// said of it.
#[derive(Clone, Copy)]
pub struct Reference {
    words: [usize; MOST_WORDS],
    length: usize,
}

impl Reference {
    pub fn of(tree: Tree, noun: usize) -> Reference {
        let mut reference = Reference { words: [noun; MOST_WORDS], length: 1 };
        while let Some(parent) = tree.words[reference.anchor()].parent()
            && reference.length < MOST_WORDS
            && is_same_as_parent(tree, reference.anchor(), parent)
        {
            reference.words[reference.length] = parent;
            reference.length += 1;
        }
        reference
    }

    /// The word that hangs in the clause.
    pub fn anchor(&self) -> usize {
        self.words[self.length - 1]
    }

    pub fn words(&self) -> &[usize] {
        &self.words[..self.length]
    }

    pub fn has(&self, word: usize) -> bool {
        self.words().contains(&word)
    }
}

fn is_same_as_parent(tree: Tree, noun: usize, parent: usize) -> bool {
    match tree.label(noun) {
        Label::Conjunct | Label::Apposition => !is_verb(&tree.words[parent]),
        // "The kinase ATM", and "the ATM protein"
        Label::Slot(framewright_core::Slot::Compound) if parent == noun + 1 => {
            is_plain(&tree.words[noun]) && !is_plain(&tree.words[parent])
                || DESCRIPTORS.iter().any(|descriptor| tree.is(parent, descriptor))
        }
        _ => false,
    }
}

/// Whether a word is all small letters, as no name, number or mark is.
pub fn is_plain(word: &Word) -> bool {
    word.form.iter().all(u8::is_ascii_lowercase)
}
