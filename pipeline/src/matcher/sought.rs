//! The pairs and the actors that are sought, in the form that a search needs.

use foldhash::{HashMap, HashSet};

use crate::sought::ordered;
use crate::{TermId, TermKind, Terms};

pub struct SoughtIndex<'t> {
    pairs: HashSet<[TermId; 2]>,
    /// By term, whether it is in a pair with another entity term.
    has_partner: Vec<bool>,
    /// The noun for each actor, by its singular and by its plural.
    actors: HashMap<Vec<u8>, &'t str>,
}

impl<'t> SoughtIndex<'t> {
    pub fn new(terms: &'t Terms) -> SoughtIndex<'t> {
        let (sought, mut has_partner) = (terms.sought(), vec![false; terms.len()]);
        let of_entities =
            sought.pairs().iter().filter(|pair| terms[pair[0]].kind == TermKind::Entity);
        of_entities.flatten().for_each(|term| has_partner[term.index()] = true);
        let nouns = sought.actors().iter().filter(|actor| !actor.contains(' '));
        let plurals = nouns.clone().map(|noun| (format!("{noun}s").into_bytes(), noun.as_str()));
        let actors = plurals.chain(nouns.map(|noun| (noun.clone().into_bytes(), noun.as_str())));
        let pairs = sought.pairs().iter().copied().collect();
        SoughtIndex { pairs, has_partner, actors: actors.collect() }
    }

    pub fn has_pairs(&self) -> bool {
        !self.pairs.is_empty()
    }

    #[inline]
    pub fn has_pair(&self, one: TermId, other: TermId) -> bool {
        self.pairs.contains(&ordered(one, other))
    }

    #[inline]
    pub fn has_partner(&self, term: TermId) -> bool {
        self.has_partner[term.index()]
    }

    /// The actor's noun of which this is a form in lower case.
    pub fn actor(&self, form: &[u8]) -> Option<&'t str> {
        self.actors.get(form).copied()
    }

    pub fn actor_forms(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.actors.keys().map(Vec::as_slice)
    }
}
