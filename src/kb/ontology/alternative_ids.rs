//! Makes an id that was merged into another term stand for that term, whichever file uses it.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::graph::Node;
use super::statement::Name;

/// A term is seldom merged twice. A longer chain is taken for a cycle.
const LONGEST_CHAIN: usize = 16;

/// Each alternative id, with the terms that claim it.
pub type Claims = HashMap<Name, BTreeSet<Name>>;

/// Puts the primary id in the place of each alternative one, and returns the primary id of each.
pub fn resolve(nodes: &mut HashMap<Name, Node>, claims: &Claims) -> HashMap<Name, Name> {
    // A file may list a current term among the alternative ids of another by mistake.
    let is_defined = |id: &&Name| {
        nodes.get(*id).is_some_and(|own| !own.is_obsolete && !own.definitions.is_empty())
    };
    let primary_ids: HashMap<Name, Name> = (claims.keys().filter(|id| !is_defined(id)))
        .filter_map(|id| Some((id.clone(), primary_id(id, nodes, claims)?.clone())))
        .collect();
    if primary_ids.is_empty() {
        return primary_ids;
    }
    let mut merged: Vec<(&Name, &Name)> = primary_ids.iter().collect();
    merged.sort_unstable();
    for (id, primary) in merged {
        if let Some(old) = nodes.remove(id) {
            absorb(nodes.entry(primary.clone()).or_default(), old);
        }
    }
    let rename = |name: &mut Name| {
        if let Some(primary) = primary_ids.get(name) {
            name.clone_from(primary);
        }
    };
    for node in nodes.values_mut() {
        let expressions = [&mut node.superclasses, &mut node.equivalents, &mut node.types];
        expressions.into_iter().flatten().for_each(|expression| expression.rename(&rename));
        let names = [&mut node.parents, &mut node.inverses, &mut node.aliases];
        names.into_iter().flatten().for_each(rename);
        for fact in &mut node.facts {
            rename(&mut fact.relation);
            rename(&mut fact.object);
        }
    }
    primary_ids
}

/// `None` where the claims run in a circle, or where several current terms claim one id.
fn primary_id<'c>(
    mut id: &'c Name,
    nodes: &HashMap<Name, Node>,
    claims: &'c Claims,
) -> Option<&'c Name> {
    for _ in 0..LONGEST_CHAIN {
        let Some(terms) = claims.get(id) else { return Some(id) };
        let is_current = |term: &&Name| nodes.get(*term).is_none_or(|node| !node.is_obsolete);
        let mut candidates = terms.iter().filter(|term| terms.len() == 1 || is_current(term));
        id = candidates.next().filter(|_| candidates.next().is_none())?;
    }
    None
}

/// A release in OWL marks a merged id as deprecated, and its label is out of date. Neither says
/// anything of the term that it now stands for.
fn absorb(term: &mut Node, old: Node) {
    if old.is_obsolete {
        return;
    }
    if term.labels.is_empty() {
        term.labels = old.labels;
    }
    term.superclasses.extend(old.superclasses);
    term.equivalents.extend(old.equivalents);
    term.types.extend(old.types);
    term.facts.extend(old.facts);
    term.parents.extend(old.parents);
    term.inverses.extend(old.inverses);
    term.aliases.extend(old.aliases);
}
