//! The number, article and case of one mention of an entity.

use framewright_core::Slot;

use super::labels::{Label, is_adjective, is_noun, is_plural};
use super::tree::Tree;
use crate::counts::NounUse;

const INDEFINITE: [&str; 5] = ["a", "an", "each", "every", "another"];

/// The counts of the mention that starts at `first` and is headed by `head`.
pub fn usage(tree: Tree, first: usize, head: usize) -> NounUse {
    let mut usage = NounUse::default();
    // A sentence's first word has a capital whatever it is.
    match tree.words[first].form {
        _ if first == 0 => {}
        [b'a'..=b'z', ..] => usage.lower_case += 1,
        _ => usage.capitalised += 1,
    }
    let word = &tree.words[head];
    if !is_noun(word) || !heads_phrase(tree, head, tree.label(head)) {
        usage.adjective += u64::from(is_adjective(word));
    } else if is_plural(word) {
        usage.plural += 1;
    } else {
        match article(tree, head) {
            Some(Article::Definite) => usage.definite += 1,
            Some(Article::Indefinite) => usage.indefinite += 1,
            Some(Article::None) => usage.bare += 1,
            None => {}
        }
    }
    usage
}

pub enum Article {
    Definite,
    Indefinite,
    None,
}

/// The article of a noun, unless another word stands in its place.
pub fn article(tree: Tree, noun: usize) -> Option<Article> {
    match tree.child(noun, Label::Determiner) {
        Some(word) if tree.is(word, "the") => Some(Article::Definite),
        Some(word) => {
            INDEFINITE.iter().any(|text| tree.is(word, text)).then_some(Article::Indefinite)
        }
        None => tree.child(noun, Label::Specifier).is_none().then_some(Article::None),
    }
}

/// Whether the noun has an article of its own where it needs one. A modifier has none, a conjunct
/// may share one, and a heading drops it.
fn heads_phrase(tree: Tree, noun: usize, label: Label) -> bool {
    match label {
        Label::Slot(slot) => !matches!(slot, Slot::Compound | Slot::Amod),
        Label::Oblique => tree.child(noun, Label::Case).is_some(),
        _ => matches!(label, Label::PrepositionObject | Label::Agent | Label::Complement),
    }
}
