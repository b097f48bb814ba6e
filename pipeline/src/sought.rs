//! What a knowledge base asks of the corpus besides its terms: what is said of two participants
//! together, and what a kind of actor does.

use framewright_core::fold::fold;
use rkyv::{Archive, Deserialize, Serialize};

use crate::TermId;

/// Pairs of terms, and nouns for actors. Both lists are sorted and free of repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Sought {
    pairs: Vec<[TermId; 2]>,
    actors: Vec<String>,
}

impl Sought {
    /// A pair is two entity terms, or an event term and an entity term, in either order. An actor is
    /// a noun, such as "ligase", or a noun with one of its modifiers, such as "DNA ligase".
    pub fn new(
        pairs: impl IntoIterator<Item = [TermId; 2]>,
        actors: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Sought {
        let pairs = pairs.into_iter().filter(|[one, other]| one != other);
        let mut pairs: Vec<_> = pairs.map(|[one, other]| ordered(one, other)).collect();
        let mut actors: Vec<_> = actors.into_iter().map(|actor| fold(actor.as_ref())).collect();
        pairs.sort_unstable();
        pairs.dedup();
        actors.sort_unstable();
        actors.dedup();
        Sought { pairs, actors }
    }

    /// Whether nothing is sought.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty() && self.actors.is_empty()
    }

    pub(crate) fn pairs(&self) -> &[[TermId; 2]] {
        &self.pairs
    }

    pub(crate) fn has_pair(&self, one: TermId, other: TermId) -> bool {
        self.pairs.binary_search(&ordered(one, other)).is_ok()
    }

    pub(crate) fn actors(&self) -> &[String] {
        &self.actors
    }

    pub(crate) fn has_actor(&self, actor: &str) -> bool {
        self.actors.binary_search_by(|own| own.as_str().cmp(actor)).is_ok()
    }
}

/// Two terms in the order that pairs are kept in. An event term comes before every entity term.
pub(crate) fn ordered(one: TermId, other: TermId) -> [TermId; 2] {
    [one.min(other), one.max(other)]
}
