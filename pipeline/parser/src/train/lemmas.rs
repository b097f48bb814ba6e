//! Learns the lemmatiser's rules.
//!
//! The treebanks' lemmas were made by programs, which leave a word that they do not know as it is
//! ("isoforms") and cut some wrongly ("specie"). So they only propose, as do the regular endings, and the
//! lemma is the proposal that the corpus uses most as a word of its own.

use std::collections::BTreeMap;

use crate::lemmas::{Edit, Lemmatiser, endings, is_inflected};
use crate::names::Tag;

/// A regular ending, and what the lemma has in its place.
#[rustfmt::skip]
const REGULAR: [(&str, &str); 13] = [
    ("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("hes", "h"), ("oes", "o"),
    ("ses", "sis"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"),
];

#[derive(Default)]
pub struct Examples {
    /// For each inflected form with its tag, how often the treebanks gave it each lemma.
    lemmas: BTreeMap<(String, Tag), BTreeMap<String, u32>>,
    /// How often each word was a singular noun, and how often a bare verb.
    bases: BTreeMap<String, [u32; 2]>,
}

/// The lemmas that a form would have if it were regular.
fn regular_lemmas(form: &str, tag: Tag) -> impl Iterator<Item = String> {
    let last_letter = match tag {
        Tag::Nns | Tag::Nnps | Tag::Vbz => "s",
        Tag::Vbd | Tag::Vbn => "d",
        Tag::Vbg => "g",
        _ => " ",
    };
    REGULAR.iter().filter(move |(ending, _)| ending.ends_with(last_letter)).flat_map(
        |(ending, added)| {
            let stem = form.strip_suffix(ending);
            // "stopped"
            let single = stem.filter(|_| added.is_empty() && ending.len() > 1).and_then(|stem| {
                let last = stem.chars().next_back()?;
                stem.strip_suffix(last).filter(|rest| rest.ends_with(last))
            });
            stem.into_iter().chain(single).map(move |stem| format!("{stem}{added}"))
        },
    )
}

impl Examples {
    /// The lemma is `_` where the treebank has none.
    pub fn add(&mut self, form: &str, lemma: &str, tag: Tag) {
        let is_spelt = |word: &str| word.chars().all(|c| c.is_alphabetic() || "-'’".contains(c));
        if !is_spelt(form) {
            return;
        }
        if is_inflected(tag) {
            let lemmas = self.lemmas.entry((form.to_lowercase(), tag)).or_default();
            if is_spelt(lemma) {
                *lemmas.entry(lemma.to_lowercase()).or_default() += 1;
            }
        } else if matches!(tag, Tag::Nn | Tag::Vb) {
            self.bases.entry(form.to_lowercase()).or_default()[usize::from(tag.is_verb())] += 1;
        }
    }

    fn lemma(&self, form: &str, tag: Tag, given: &BTreeMap<String, u32>) -> Option<String> {
        let regular: Vec<String> = regular_lemmas(form, tag).collect();
        let support = |lemma: &String| {
            let uses = self.bases.get(lemma).map_or(0, |uses| uses[usize::from(tag.is_verb())]);
            let is_untouched = lemma == form && !regular.is_empty();
            (uses, given.get(lemma).copied().filter(|_| !is_untouched).unwrap_or(0))
        };
        let best = given.keys().chain(&regular).max_by_key(|lemma| support(lemma));
        best.filter(|lemma| support(lemma) > (0, 0)).cloned()
    }

    fn edits(&self) -> impl Iterator<Item = (&str, Tag, Edit)> {
        self.lemmas.iter().filter_map(|((form, tag), given)| {
            let lemma = self.lemma(form, *tag, given)?;
            let same = form.chars().zip(lemma.chars()).take_while(|(one, other)| one == other);
            let stem: usize = same.map(|(c, _)| c.len_utf8()).sum();
            let cut = (form.len() - stem).try_into().ok()?;
            Some((form.as_str(), *tag, Edit { cut, add: lemma[stem..].into() }))
        })
    }

    /// Each ending gets the edit that most forms with it have. A rule is kept where it corrects that of
    /// a shorter ending.
    pub fn lemmatiser(&self) -> Lemmatiser {
        let mut votes: BTreeMap<u32, BTreeMap<Edit, u32>> = BTreeMap::new();
        for (form, tag, edit) in self.edits() {
            for ending in endings(form, tag) {
                *votes.entry(ending).or_default().entry(edit.clone()).or_default() += 1;
            }
        }
        let mut lemmatiser = Lemmatiser::default();
        for (form, tag, _) in self.edits() {
            let mut applied = &Edit::default();
            for (ending, length) in endings(form, tag).zip(1..) {
                let votes = &votes[&ending];
                let Some((edit, &most)) = votes.iter().max_by_key(|(_, count)| **count) else {
                    continue;
                };
                // One form may be irregular, or wrong. It makes a rule for itself alone.
                let is_attested = most > 1 || length > form.len();
                let is_better = votes.get(applied).is_none_or(|&count| count < most);
                if is_attested && is_better && usize::from(edit.cut) <= length {
                    lemmatiser.rules.insert(ending, edit.clone());
                    applied = edit;
                }
            }
        }
        lemmatiser
    }
}
