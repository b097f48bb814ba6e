//! The terms to look for. The list is sorted and free of repeats, so the same terms get the same
//! ids and the same fingerprint in whatever order they were given.

use framewright_core::fold::term_key;
use rkyv::{Archive, Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::{Sought, TermId};

/// Whether a term heads frames or fills their slots.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub enum TermKind {
    /// Its frames are counted.
    Event,
    /// The slots that it fills are counted.
    Entity,
}

/// A word or phrase with its inflected forms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub struct Term {
    pub(crate) kind: TermKind,
    pub(crate) key: String,
    /// Empty unless the term is a verb; then the key is among them. Likewise `noun_forms`.
    pub(crate) verb_forms: Vec<String>,
    pub(crate) noun_forms: Vec<String>,
}

impl Term {
    /// An event's verb, perhaps with a particle ("take up").
    pub fn verb(text: &str, forms: impl IntoIterator<Item = impl AsRef<str>>) -> Term {
        let mut term = Term::noun(TermKind::Event, text, forms);
        std::mem::swap(&mut term.verb_forms, &mut term.noun_forms);
        term
    }

    /// An event's or an entity's noun.
    pub fn noun(
        kind: TermKind,
        text: &str,
        forms: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Term {
        let key = term_key(text);
        let forms = forms.into_iter().map(|form| term_key(form.as_ref()));
        let noun_forms = forms.chain([key.clone()]).filter(|form| !form.is_empty()).collect();
        Term { kind, key, verb_forms: Vec::new(), noun_forms }
    }

    /// Whether it is an event or an entity term.
    pub fn kind(&self) -> TermKind {
        self.kind
    }

    /// Its text, as [`term_key`] gives it.
    pub fn key(&self) -> &str {
        &self.key
    }
}

/// A set of terms. Terms of one kind and one text are one term, with the forms of all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Terms {
    list: Vec<Term>,
    /// It is stored in a section of its own.
    #[rkyv(with = rkyv::with::Skip)]
    sought: Sought,
}

impl Terms {
    /// Sorts and merges the terms, and drops those without a word.
    pub fn new(terms: impl IntoIterator<Item = Term>) -> Terms {
        let mut terms: Vec<Term> = terms.into_iter().filter(|term| !term.key.is_empty()).collect();
        terms.sort_unstable();
        terms.dedup_by(|later, kept| {
            let same = (later.kind, &later.key) == (kept.kind, &kept.key);
            if same {
                kept.verb_forms.append(&mut later.verb_forms);
                kept.noun_forms.append(&mut later.noun_forms);
            }
            same
        });
        for forms in terms.iter_mut().flat_map(|term| [&mut term.verb_forms, &mut term.noun_forms])
        {
            forms.sort_unstable();
            forms.dedup();
        }
        Terms { list: terms, sought: Sought::default() }
    }

    /// These terms, with the pairs of them and the actors whose clauses are to be counted.
    #[must_use]
    pub fn seeking(self, sought: Sought) -> Terms {
        Terms { sought, ..self }
    }

    pub(crate) fn sought(&self) -> &Sought {
        &self.sought
    }

    /// The id of the term with this kind and text.
    pub fn id(&self, kind: TermKind, text: &str) -> Option<TermId> {
        let key = term_key(text);
        let found = self.list.binary_search_by(|term| (term.kind, &term.key).cmp(&(kind, &key)));
        found.ok().map(|index| TermId(index as u32))
    }

    /// The id of this very term, with the same forms.
    pub(crate) fn id_of(&self, term: &Term) -> Option<TermId> {
        self.list.binary_search(term).ok().map(|index| TermId(index as u32))
    }

    /// Every term, in the order of its id.
    pub fn iter(&self) -> impl Iterator<Item = (TermId, &Term)> {
        (0..).map(TermId).zip(&self.list)
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there is no term.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// A hash of every term and form.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        for term in &self.list {
            hash.update(&[b'0' + term.kind as u8, b'\n']);
            for line in [std::slice::from_ref(&term.key), &term.verb_forms, &term.noun_forms] {
                for (index, word) in line.iter().enumerate() {
                    hash.update(if index == 0 { b"" } else { b"\t" });
                    hash.update(word.as_bytes());
                }
                hash.update(b"\n");
            }
        }
        hash.digest()
    }

    /// The same, with what is sought.
    pub(crate) fn whole_fingerprint(&self) -> u64 {
        if self.sought.is_empty() {
            return self.fingerprint();
        }
        let mut hash = Xxh3::with_seed(self.fingerprint());
        self.sought.pairs().as_flattened().iter().for_each(|id| hash.update(&id.0.to_le_bytes()));
        hash.update(self.sought.actors().join("\n").as_bytes());
        hash.digest()
    }

    /// Names one way in which these terms differ from those that were `mined`.
    pub(crate) fn difference(&self, mined: &Terms) -> String {
        let only_in = |a: &Terms, b: &Terms| {
            a.list
                .iter()
                .find(|term| b.list.binary_search(term).is_err())
                .map(|term| term.key.clone())
        };
        match (only_in(self, mined), only_in(mined, self)) {
            (Some(new), _) => format!("\"{new}\" is new or has changed"),
            (None, gone) => format!("\"{}\" is gone", gone.unwrap_or_default()),
        }
    }
}

impl std::ops::Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.list[id.index()]
    }
}
