//! The modification features of an entity, as its states.

use std::sync::LazyLock;

use super::elements::Element;
use super::notes::Notes;
use crate::english::residues::RESIDUES;
use crate::event::State;
use crate::input::table;

static MODIFICATIONS: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("data/modifications.tsv")).collect());

/// The words of a term that say nothing of the kind of modification.
const FILLERS: [&str; 4] = ["residue", "acid", "modification", "site"];

/// The states of an entity that its `name` does not show. The other features go to `notes`.
pub fn states(entity: Element, name: &str, notes: &mut Notes) -> Vec<State> {
    let mut states = Vec::new();
    for (property, negated) in [("feature", false), ("notFeature", true)] {
        for feature in entity.links(property).filter(|f| f.class() == "ModificationFeature") {
            let position = position(feature);
            let term = feature.term("modificationType");
            let state = term.and_then(|term| state(term, position, negated));
            let is_named = !negated && state.as_ref().is_some_and(|state| shows(name, state));
            if state.is_none() || is_named && position.is_some_and(|at| !name.contains(at)) {
                let lacks = if negated { "lacks" } else { "has" };
                let at = position.map(|at| format!(" at position {at}")).unwrap_or_default();
                notes
                    .unsaid
                    .push(format!("{name} {lacks}: {}{at}", term.unwrap_or("a modification")));
            }
            match state {
                Some(state) if !is_named => states.push((position.map(str::len), position, state)),
                Some(_) => {}
                None => notes.review.push(format!("a modification of {name} is left out")),
            }
        }
    }
    states.sort();
    states.dedup();
    states.into_iter().map(|(.., state)| state).collect()
}

/// The position of a feature, if that is one residue and is exactly known.
fn position(feature: Element<'_>) -> Option<&str> {
    let site = feature.link("featureLocation")?;
    let is_exact = site.keyword("positionStatus").is_none_or(|status| status == "EQUAL");
    // Paxtools writes the least integer for an unknown position.
    site.text("sequencePosition").filter(|at| is_exact && at.parse::<u32>().is_ok_and(|at| at > 0))
}

/// `None` unless every word of the term is accounted for: "phosphopantetheine" is no phosphate.
fn state(term: &str, position: Option<&str>, negated: bool) -> Option<State> {
    let term = term.to_lowercase();
    let words = term.split(|c: char| !c.is_alphabetic());
    let (mut residue, mut kinds) = (None, Vec::new());
    for word in words.filter(|word| word.len() > 1 && !FILLERS.contains(word)) {
        // "Phosphoserine" is one word.
        let stems = RESIDUES.iter().filter_map(|row @ [_, name]| {
            Some((word.strip_suffix(name.trim_end_matches(" acid"))?, row))
        });
        let (stem, found) = stems.min_by_key(|(stem, _)| stem.len()).unzip();
        residue = found.or(residue);
        kinds.push(stem.unwrap_or(word));
    }
    kinds.retain(|kind| !kind.is_empty());
    let [kind] = kinds[..] else { return None };
    if matches!(kind, "active" | "inactive") {
        return Some(State::Active { active: (kind == "active") != negated, activity: None });
    }
    let [modification, _] =
        MODIFICATIONS.iter().find(|[_, words]| words.split(' ').any(|word| word == kind))?;
    let site = match (residue, position) {
        (Some([letter, _]), Some(position)) => Some(format!("{letter}{position}")),
        (Some([_, name]), None) => Some((*name).to_owned()),
        (None, position) => position.map(|position| format!("residue {position}")),
    };
    Some(State::Modified { modification: (*modification).to_owned(), site, negated })
}

/// Whether a name has the state in it, as Reactome's "p-T308-AKT1" has.
fn shows(name: &str, state: &State) -> bool {
    let name = name.to_lowercase();
    match state {
        State::Modified { modification, .. } if modification == "phosphorylation" => {
            ["p-", "phospho-", "phosphorylated "].iter().any(|start| name.starts_with(start))
        }
        State::Active { active, .. } => {
            name.starts_with(if *active { "active " } else { "inactive " })
        }
        _ => false,
    }
}
