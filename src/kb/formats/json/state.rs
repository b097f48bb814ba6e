//! Reads the `state` of an argument: words, an object, or a list of those.

use serde_json::{Map, Value};

use crate::event::State;
use crate::input::composed;
use crate::kb::formats::cells;

/// Each key, then its other spellings. Case and marks do not count.
const KEYS: [&[&str]; 10] = [
    &["modification", "modified", "mod", "modtype", "ptm"],
    &["site", "at", "on"],
    &["residue"],
    &["position"],
    &["mutation", "mutated", "mutant", "variant"],
    &["bound", "boundto", "partner", "boundpartner", "binding"],
    &["active", "isactive"],
    &["activity", "activitytype"],
    &["location", "located", "locatedin", "in", "compartment"],
    &["negated", "not"],
];
const REMEDY: &str = "give words, or an object with \"modification\" and \"site\", \"mutation\", \
                      \"bound\", \"active\" or \"location\"";

pub fn states(value: &Value) -> Result<Vec<State>, String> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::String(words) => Ok(cells::states(words)),
        Value::Array(members) => {
            Ok(members.iter().map(states).collect::<Result<Vec<_>, _>>()?.concat())
        }
        Value::Object(fields) => of_object(fields),
        _ => Err(format!("a \"state\" is {value}; {REMEDY}")),
    }
}

/// One object may hold several states.
fn of_object(fields: &Map<String, Value>) -> Result<Vec<State>, String> {
    let mut values = [None; KEYS.len()];
    for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        let letters = key.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let place = KEYS.iter().position(|spellings| spellings.contains(&letters.as_str()));
        let unknown = || format!("a \"state\" has the key {}; {REMEDY}", cells::quoted(key));
        if values[place.ok_or_else(unknown)?].replace((key.as_str(), value)).is_some() {
            return Err(format!("a \"state\" gives {key:?} twice; make it a list of two states"));
        }
    }
    let [modification, site, residue, position, mutation, bound, active, activity, location, not] =
        values;
    let place = words(residue)?.unwrap_or_default() + &words(position)?.unwrap_or_default();
    let site = Some(words(site)?.unwrap_or_default() + &place).filter(|site| !site.is_empty());
    let negated = truth(not)?.unwrap_or(false);
    let mut states = Vec::new();
    match words(modification)? {
        Some(modification) => states.push(State::Modified { modification, site, negated }),
        None if site.is_some() => return Err("a \"site\" needs a \"modification\"; add it".into()),
        None => {}
    }
    states.extend(words(bound)?.map(|bound| State::Bound { bound, negated }));
    let negatable = states.len();
    let mutation = match mutation {
        Some((_, Value::Bool(true))) => Some(String::new()),
        mutation => words(mutation)?,
    };
    states.extend(mutation.map(|mutation| State::Mutated { mutation }));
    states.extend(words(location)?.map(|location| State::Located { location }));
    match (truth(active)?, words(activity)?) {
        (None, None) => {}
        (None, Some(word)) if ["active", "inactive"].contains(&word.as_str()) => {
            states.extend(cells::states(&word));
        }
        (active, activity) => {
            states.push(State::Active { active: active != Some(false), activity })
        }
    }
    if negated && (negatable, states.len()) != (1, 1) {
        return Err("\"negated\" in a state goes with one \"modification\" or one \"bound\"; \
                    give any other state in words"
            .into());
    }
    Ok(states)
}

fn words(field: Option<(&str, &Value)>) -> Result<Option<String>, String> {
    let words = field.map(|(key, value)| match value {
        Value::String(words) => Ok(composed(words.trim())),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(format!("{key:?} in a state must be a string")),
    });
    words.transpose()
}

fn truth(field: Option<(&str, &Value)>) -> Result<Option<bool>, String> {
    let truth = field.map(|(key, value)| {
        value.as_bool().ok_or_else(|| format!("{key:?} must be true or false, without quotes"))
    });
    truth.transpose()
}
