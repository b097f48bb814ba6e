//! Which terms of an ontology imply which, for the summary of a gene.

use foldhash::HashMap;

use super::graph::Ontology;
use super::relations::{PART_OF, id_of};
use super::statement::{Expression, Name};
use crate::event::ids::is_code;
use crate::model::taxonomy::{Taxonomy, Term};

impl Ontology {
    /// The labelled classes that go by a CURIE and have a parent or a child.
    pub fn taxonomy(&self) -> Taxonomy {
        let is_related = |name: &Name| {
            let has_family = self.node(name).is_some_and(|node| {
                !node.is_obsolete && node.parents.len() + node.children.len() > 0
            });
            has_family && is_code(name) && !name.contains('/')
        };
        let mut nodes: Vec<_> = (self.nodes().filter(|(name, _)| is_related(name)))
            .filter_map(|(name, node)| Some((name, node, self.label(name)?)))
            .collect();
        nodes.sort_unstable_by_key(|&(name, ..)| name);
        let places: HashMap<&Name, u32> = nodes.iter().map(|&(name, ..)| name).zip(0..).collect();
        let whole = |expression: &Expression| match expression {
            Expression::Some(relation, whole)
                if [PART_OF, "part_of"].contains(&id_of(relation, self)) =>
            {
                places.get(whole.classes().next()?).copied()
            }
            _ => None,
        };
        let terms = nodes.iter().map(|&(name, node, label)| {
            let said = node.superclasses.iter().chain(&node.equivalents);
            Term {
                id: name.clone(),
                label: label.to_owned(),
                parents: node
                    .parents
                    .iter()
                    .filter_map(|parent| places.get(parent))
                    .copied()
                    .collect(),
                wholes: said.flat_map(Expression::conjuncts).filter_map(whole).collect(),
            }
        });
        Taxonomy(terms.collect())
    }
}
