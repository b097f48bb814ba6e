//! Cuts a label into its head, the words before that, and its phrases.

use std::sync::LazyLock;

use framewright_core::Slot;

use crate::english::{is_preposition, leading_preposition, verbs};
use crate::input::table;

static HEADS: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("../data/heads.tsv")).collect());

/// A label in its parts: "[mitotic nuclear membrane] [disassembly] [in yeast]".
pub struct Label<'l> {
    pub before: Vec<&'l str>,
    /// The head's action noun, with any "positive" or "negative".
    pub head: String,
    /// What `data/heads.tsv` says of the head.
    pub kind: &'static str,
    pub phrases: Vec<(Slot, String, Vec<&'l str>)>,
}

impl<'l> Label<'l> {
    pub fn of(text: &'l str) -> Label<'l> {
        let words: Vec<&str> =
            text.split(' ').filter(|word| !matches!(*word, "the" | "a" | "an")).collect();
        let ends_head = |&end: &usize| words.get(end).is_none_or(|word| is_preposition(word));
        let mut ends = (1..=words.len()).filter(ends_head);
        let first = ends.clone().next().unwrap_or(0);
        // In "Golgi to endosome transport", the head follows a preposition.
        let is_head = |&end: &usize| {
            verbs::of_noun(words[end - 1]).is_some()
                || HEADS.iter().any(|[head, ..]| head.ends_with(words[end - 1]))
        };
        let end = ends.find(is_head).filter(|_| words.get(first) == Some(&"to")).unwrap_or(first);
        let mut label = Label {
            before: words[..end].to_vec(),
            head: String::new(),
            kind: "",
            phrases: Vec::new(),
        };
        let ends_with = |head: &str| label.before.ends_with(&head.split(' ').collect::<Vec<_>>());
        let [head, noun, kind] =
            HEADS.iter().copied().find(|[head, ..]| ends_with(head)).unwrap_or_default();
        let last = label.before.pop().unwrap_or_default();
        label.before.truncate(label.before.len() - head.matches(' ').count());
        (label.head, label.kind) = (if noun.is_empty() { last } else { noun }.to_owned(), kind);
        if let Some(polarity) = label.before.pop_if(|word| matches!(*word, "positive" | "negative"))
        {
            label.head = format!("{polarity} {}", label.head);
        }
        let mut rest = &words[end..];
        while !rest.is_empty() {
            let (slot, length) = leading_preposition(rest).unwrap_or((Slot::Modifier, 1));
            let (preposition, after) = rest.split_at(length);
            // What is regulated has prepositions of its own.
            let is_cut = slot != Slot::PrepOf || !label.head.ends_with("regulation");
            let object =
                after.iter().position(|word| is_cut && is_preposition(word)).unwrap_or(after.len());
            label.phrases.push((slot, preposition.join(" "), after[..object].to_vec()));
            rest = &after[object..];
        }
        label
    }
}
