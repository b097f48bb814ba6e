//! A sentence's tree, with each word's label and children at hand.

use framewright_core::fold::fold_into;

use super::labels::{Label, Labels};
use crate::conllu::Word;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    first_child: u32,
    next_sibling: u32,
    label: Label,
}

/// What one tree leaves for the next to reuse.
#[derive(Default)]
pub struct Space {
    nodes: Vec<Node>,
    labels: Labels,
}

#[derive(Clone, Copy)]
pub struct Tree<'s> {
    pub words: &'s [Word<'s>],
    nodes: &'s [Node],
}

impl<'s> Tree<'s> {
    pub fn new(words: &'s [Word<'s>], space: &'s mut Space) -> Tree<'s> {
        let Space { nodes, labels } = space;
        let node = |label| Node { first_child: NONE, next_sibling: NONE, label };
        nodes.clear();
        // One node more stands for the parent of roots, which spares the loop a branch.
        nodes.extend(words.iter().map(|word| node(labels.of(word))).chain([node(Label::Other)]));
        for (index, word) in words.iter().enumerate().rev() {
            let parent = word.parent().unwrap_or(words.len());
            nodes[index].next_sibling =
                std::mem::replace(&mut nodes[parent].first_child, index as u32);
        }
        Tree { words, nodes }
    }

    pub fn label(self, index: usize) -> Label {
        self.nodes[index].label
    }

    /// A word's children, in sentence order.
    pub fn children(self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let link = |link: u32| (link != NONE).then_some(link as usize);
        std::iter::successors(link(self.nodes[index].first_child), move |&child| {
            link(self.nodes[child].next_sibling)
        })
    }

    /// The first child with this label.
    pub fn child(self, index: usize, label: Label) -> Option<usize> {
        self.children(index).find(|&child| self.label(child) == label)
    }

    /// A verb's folded lemma, with its particle.
    pub fn verb_name(self, verb: usize, name: &mut String) -> &str {
        name.clear();
        for index in std::iter::once(verb).chain(self.child(verb, Label::Particle)) {
            fold_into(str::from_utf8(self.words[index].lemma_or_form()).unwrap_or_default(), name);
        }
        name
    }

    pub fn has_lemma(self, index: usize, lemma: &str) -> bool {
        self.words[index].lemma_or_form().eq_ignore_ascii_case(lemma.as_bytes())
    }

    /// Whether a word is `text`, ignoring case.
    #[inline(always)]
    pub fn is(self, index: usize, text: &str) -> bool {
        self.words.get(index).is_some_and(|word| word.form.eq_ignore_ascii_case(text.as_bytes()))
    }
}
