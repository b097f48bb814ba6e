//! Finds each concept's direct parents and siblings in the taxonomy.

use std::collections::{BTreeMap, BTreeSet};

use super::own_rows;
use crate::kb::ontology::Ontology;
use crate::model::lexicon::{ConceptKind, Family, MergedConcept, siblings};

/// The families of the concepts, each of which learns its places in them.
pub fn find(concepts: &mut [&mut MergedConcept], ontology: &Ontology) -> Vec<Family> {
    let is_live = |name: &str| ontology.node(name).is_some_and(|node| !node.is_obsolete);
    // By parent, its children that are concepts.
    let mut members: BTreeMap<(&String, ConceptKind), BTreeMap<&String, usize>> = BTreeMap::new();
    for (index, concept) in concepts.iter().enumerate() {
        let Some((name, node)) =
            ontology.identify(&concept.name).and_then(|name| ontology.get(name))
        else {
            continue;
        };
        for parent in
            node.parents.iter().filter(|parent| is_live(parent) && !ontology.is_top(parent))
        {
            members.entry((parent, concept.kind)).or_default().insert(name, index);
        }
    }
    let mut families = Vec::new();
    for ((parent, kind), members) in members {
        let all = ontology
            .node(parent)
            .into_iter()
            .flat_map(|node| &node.children)
            .filter(|child| is_live(child));
        let mut children: Vec<(String, &String)> =
            all.map(|child| (ontology.words(child).unwrap_or_default(), child)).collect();
        children.retain(|(words, child)| !words.is_empty() || members.contains_key(child));
        // Names that end alike have the same head.
        children
            .sort_by_cached_key(|(words, child)| (words.chars().rev().collect::<String>(), *child));
        let places = (0..children.len()).filter(|&place| members.contains_key(children[place].1));
        let kept: BTreeSet<usize> =
            places.flat_map(|place| siblings(place, children.len()).chain([place])).collect();
        for (place, &index) in kept
            .iter()
            .zip(0..)
            .filter_map(|(&old, new)| Some((new, members.get(children[old].1)?)))
        {
            concepts[index].places.push((families.len() as u32, place));
        }
        families.push(Family {
            kind,
            parent: own_rows::of_relative(&ontology.words(parent).unwrap_or_default(), kind),
            children: kept
                .into_iter()
                .map(|place| own_rows::of_relative(&children[place].0, kind))
                .collect(),
        });
    }
    families
}
