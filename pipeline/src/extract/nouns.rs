//! The number, article and case of one mention of an entity.

use framewright_core::Slot;

use super::labels::{Label, Tag, is_plural};
use super::tree::Tree;
use crate::counts::NounUse;

/// Adds the mention that starts at `first` and is headed by `head`.
pub fn count(tree: Tree, first: usize, head: usize, usage: &mut NounUse) {
    // A sentence's first word has a capital whatever it is.
    match tree.words[first].form {
        _ if first == 0 => {}
        [b'a'..=b'z', ..] => usage.lower_case += 1,
        _ => usage.capitalised += 1,
    }
    let word = &tree.words[head];
    match (Tag::of(word), tree.label(head)) {
        (Tag::Adjective, _) => usage.adjective += 1,
        (Tag::Noun, label) if !heads_phrase(tree, head, label) => {}
        (Tag::Noun, _) if is_plural(word) => usage.plural += 1,
        (Tag::Noun, _) => match tree.child(head, Label::Determiner) {
            Some(article) if tree.is(article, "the") => usage.definite += 1,
            Some(article)
                if ["a", "an", "each", "every", "another"]
                    .iter()
                    .any(|text| tree.is(article, text)) =>
            {
                usage.indefinite += 1;
            }
            None if tree.child(head, Label::Specifier).is_none() => usage.bare += 1,
            _ => {}
        },
        _ => {}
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
