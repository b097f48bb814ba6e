//! The terms that the corpus is searched for.

use std::collections::BTreeSet;

use framewright_pipeline::{Term, TermId, TermKind, Terms};

use super::Lexicon;
use crate::english::verbs::{self, VerbForm};
use crate::english::{names, nouns};
use crate::kb::knowledge_base::Kb;
use crate::model::lexicon::{ConceptKind, Row};

impl ConceptKind {
    fn of_terms(self) -> TermKind {
        if self == ConceptKind::Event { TermKind::Event } else { TermKind::Entity }
    }
}

impl Row {
    /// Those of its words that are among the terms.
    pub fn term_ids<'r>(
        &'r self,
        kind: ConceptKind,
        terms: &'r Terms,
    ) -> impl Iterator<Item = TermId> + 'r {
        let words = [&self.verb, &self.noun].into_iter().filter(|word| !word.is_empty());
        words.filter_map(move |word| terms.id(kind.of_terms(), word))
    }
}

impl Lexicon {
    pub fn terms(&self, kb: &Kb) -> Terms {
        let own = self.entries.concepts.iter().flat_map(|(_, concept)| {
            concept.entries.iter().map(|entry| (&entry.row, concept.kind))
        });
        let passed_back = self
            .passed_back
            .iter()
            .flat_map(|((kind, _), rows)| rows.iter().map(|row| (row, *kind)));
        let (mut verbs, mut heads, mut terms) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        let relatives = self.entries.families.iter().flat_map(|family| {
            family.children.iter().chain([&family.parent]).map(|row| (row, family.kind))
        });
        for (row, kind) in own.chain(passed_back).chain(relatives) {
            verbs.insert(row.verb.as_str());
            if !row.noun.is_empty() {
                let plural = if row.plural.is_empty() {
                    nouns::plural(&row.noun)
                } else {
                    row.plural.clone()
                };
                terms.push(Term::noun(kind.of_terms(), &row.noun, [plural]));
            }
            // A phrase that the corpus lacks takes its number and article from its head.
            let head = &row.noun[nouns::head(&row.noun)];
            if kind == ConceptKind::Entity
                && row.is_said
                && head != row.noun
                && head.len() > 2
                && head.chars().all(char::is_lowercase)
            {
                heads.insert((TermKind::Entity, head));
            }
        }
        for (head, verb) in self.candidates.pairs() {
            verbs.insert(verb);
            heads.insert((TermKind::Event, head));
        }
        terms.extend(
            heads.into_iter().map(|(kind, head)| Term::noun(kind, head, [nouns::plural(head)])),
        );
        let forms = [VerbForm::Singular, VerbForm::Past, VerbForm::Participle, VerbForm::Gerund];
        let verbs = verbs.into_iter().filter(|verb| !verb.is_empty());
        terms.extend(
            verbs.map(|verb| Term::verb(verb, forms.map(|form| verbs::inflect(verb, form)))),
        );
        let terms = Terms::new(terms);
        let sought = self.sought(kb, &terms);
        terms.seeking(sought)
    }

    /// Whether an earlier release may have made `terms` of the same KB and tables. Its rules found
    /// other words, but it had a word for every concept.
    pub fn is_covered_by(&self, terms: &Terms) -> bool {
        self.entries.concepts.iter().all(|(_, concept)| {
            let mut rows = concept.entries.iter().map(|entry| &entry.row);
            let name = Row { noun: names::phrase(&concept.name), ..Row::default() };
            concept.entries.is_empty()
                || rows.any(|row| row.term_ids(concept.kind, terms).next().is_some())
                || name.term_ids(concept.kind, terms).next().is_some()
        })
    }
}
