//! An agent with its conditions, and a site on one.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::english::residues::RESIDUES;
use crate::event::{Arg, Event, State};
use crate::input::one_line;
use crate::kb::formats::terms;

/// INDRA's word for an activity of no particular kind.
pub const ANY_ACTIVITY: &str = "activity";

/// The databases that have only chemicals.
const CHEMICAL_DATABASES: [&str; 4] = ["CHEBI", "PUBCHEM", "CHEMBL", "DRUGBANK"];

#[derive(Deserialize)]
#[serde(expecting = "an agent, which is an object with a \"name\"")]
pub struct Agent {
    pub name: String,
    db_refs: Option<Map<String, Value>>,
    mods: Option<Vec<Modification>>,
    mutations: Option<Vec<Mutation>>,
    bound_conditions: Option<Vec<Bond>>,
    activity: Option<Activity>,
    location: Option<String>,
}

#[derive(Deserialize)]
struct Modification {
    mod_type: String,
    is_modified: Option<bool>,
    #[serde(flatten)]
    site: Map<String, Value>,
}

#[derive(Deserialize)]
struct Mutation {
    position: Option<Value>,
    residue_from: Option<String>,
    residue_to: Option<String>,
}

#[derive(Deserialize)]
struct Bond {
    agent: Agent,
    is_bound: Option<bool>,
}

#[derive(Deserialize)]
struct Activity {
    activity_type: Option<String>,
    is_active: Option<bool>,
}

impl Agent {
    /// Adds it to an event in this role.
    pub fn join(&self, event: &mut Event, role: &str) {
        for Bond { agent, .. } in self.bonds().filter(|bond| !bond.agent.states().is_empty()) {
            let (name, states) = (&agent.name, serde_json::json!(agent.states()));
            event.unsaid.push(format!("state of {name}: {states}"));
            event.review.push(format!("the state of the bound partner {name} is left out"));
        }
        if let Some(id) = self.location.as_ref().filter(|location| terms::is_id(location)) {
            event.review.push(format!("the location {id} has no name"));
        }
        let mut arg = Arg { state: self.states(), ..terms::name(role, &one_line(&self.name)) };
        if self.is_common_chemical() {
            arg.class = Some("chemical".into());
        }
        event.args.push(arg);
    }

    /// Unlike a gene's symbol, the name "ixazomib" takes a capital at the start of a sentence.
    fn is_common_chemical(&self) -> bool {
        let mut databases = self.db_refs.iter().flat_map(Map::keys);
        self.name.bytes().all(|byte| byte.is_ascii_lowercase())
            && databases.any(|database| CHEMICAL_DATABASES.contains(&database.as_str()))
    }

    /// The first agent that it is bound to.
    pub fn partner(&self) -> Option<&Agent> {
        self.bonds().find(|bond| bond.is_bound != Some(false)).map(|bond| &bond.agent)
    }

    fn bonds(&self) -> impl Iterator<Item = &Bond> {
        self.bound_conditions.iter().flatten()
    }

    fn states(&self) -> Vec<State> {
        let activity = self.activity.iter().map(|own| State::Active {
            active: own.is_active != Some(false),
            activity: own.activity_type.clone().filter(|kind| kind != ANY_ACTIVITY),
        });
        let modifications = self.mods.iter().flatten().map(|own| State::Modified {
            modification: own.mod_type.clone(),
            site: site(&own.site),
            negated: own.is_modified == Some(false),
        });
        let bonds = self.bonds().map(|own| State::Bound {
            bound: one_line(&own.agent.name),
            negated: own.is_bound == Some(false),
        });
        let location = self.location.iter().map(|name| State::Located { location: one_line(name) });
        let mutations = self.mutations.iter().flatten().map(Mutation::state);
        activity.chain(mutations).chain(modifications).chain(bonds).chain(location).collect()
    }
}

impl Mutation {
    fn state(&self) -> State {
        let position = self.position.as_ref().and_then(text);
        match (self.residue_from.as_deref(), position, self.residue_to.as_deref()) {
            (Some(from), Some(at), Some(to)) => {
                State::Mutated { mutation: format!("{from}{at}{to}") }
            }
            (None, None, None) => State::Mutated { mutation: String::new() },
            (from, at, to) => {
                let at = place(from, at).map(|site| format!(" at {site}")).unwrap_or_default();
                let to = to.map(|to| format!(" to {}", residue_name(to))).unwrap_or_default();
                State::Described(format!("mutated{at}{to}"))
            }
        }
    }
}

/// The site that the fields `residue` and `position` give: "T185", "threonine" or "residue 185".
pub fn site(fields: &Map<String, Value>) -> Option<String> {
    let [residue, position] = ["residue", "position"].map(|key| fields.get(key).and_then(text));
    place(residue.as_deref(), position)
}

fn place(residue: Option<&str>, position: Option<String>) -> Option<String> {
    match (residue, position) {
        (Some(letter), Some(position)) if letter.len() == 1 => Some(format!("{letter}{position}")),
        (Some(name), Some(position)) => Some(format!("{name} {position}")),
        (Some(residue), None) => Some(residue_name(residue).to_owned()),
        (None, position) => Some(format!("residue {}", position?)),
    }
}

fn residue_name(residue: &str) -> &str {
    RESIDUES.iter().find(|[letter, _]| *letter == residue).map_or(residue, |[_, name]| name)
}

/// A string that is not blank, or a number.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(one_line(text)).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
