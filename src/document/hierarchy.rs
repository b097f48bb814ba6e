//! Which terms of an ontology a term implies, and how general each is.

use foldhash::{HashMap, HashSet};

use crate::model::taxonomy::{Taxonomy, Term};

/// Terms seldom have so many ancestors. Without a limit, a deep taxonomy would take square time.
const MOST_ANCESTORS: usize = 200;

/// A term, by its place in the taxonomy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(usize);

pub struct Hierarchy {
    terms: Vec<Term>,
    /// For each term, the number of terms that are kinds of it.
    kinds: Vec<usize>,
    by_label: HashMap<String, TermId>,
}

impl Hierarchy {
    pub fn new(Taxonomy(terms): Taxonomy) -> Hierarchy {
        let by_label = terms
            .iter()
            .enumerate()
            .map(|(place, term)| (term.label.clone(), TermId(place)))
            .collect();
        let mut hierarchy = Hierarchy { kinds: vec![0; terms.len()], by_label, terms };
        for term in 0..hierarchy.terms.len() {
            for TermId(ancestor) in hierarchy.ancestors(TermId(term), false) {
                hierarchy.kinds[ancestor] += 1;
            }
        }
        hierarchy
    }

    /// An id that was merged into another of its ontology is known by the label of that.
    pub fn find(&self, id: &str, label: &str) -> Option<TermId> {
        let is_of_ontology =
            |&term: &TermId| self.term(term).id.split(':').next() == id.split(':').next();
        let own = self.terms.binary_search_by(|term| term.id.as_str().cmp(id)).ok().map(TermId);
        own.or_else(|| self.by_label.get(label).copied().filter(is_of_ontology))
    }

    pub fn term(&self, TermId(place): TermId) -> &Term {
        &self.terms[place]
    }

    pub fn kinds(&self, TermId(place): TermId) -> usize {
        self.kinds[place]
    }

    /// The terms above one, the nearest first. With `has_wholes`, those that it is a part of count too.
    pub fn ancestors(&self, term: TermId, has_wholes: bool) -> Vec<TermId> {
        let (mut found, mut seen, mut next) = (vec![term], HashSet::from_iter([term]), 0);
        while let Some(&term) = found.get(next).filter(|_| found.len() < MOST_ANCESTORS) {
            let Term { parents, wholes, .. } = self.term(term);
            let above = parents
                .iter()
                .chain(wholes.iter().filter(|_| has_wholes))
                .map(|&place| TermId(place as usize));
            found.extend(above.filter(|&above| above.0 < self.terms.len() && seen.insert(above)));
            next += 1;
        }
        found.split_off(1)
    }
}
