//! Biolink's qualifiers, which turn "X affects Y" into "X increases the expression of Y".

use super::node::{self, PREFIX};
use crate::event::{Arg, Event};
use crate::kb::formats::facts::Fields;
use crate::kb::formats::terms;
use crate::kb::names::Names;

/// The predicates that say no more than that there is an effect.
const EFFECTS: [&str; 3] = ["affects", "causes", "regulates"];
const DIRECTIONS: [(&str, &str); 4] = [
    ("increased", "increases"),
    ("decreased", "decreases"),
    ("upregulated", "upregulates"),
    ("downregulated", "downregulates"),
];
/// The qualifiers that say where a statement holds.
const CONTEXTS: [&str; 3] =
    ["anatomical_context_qualifier", "disease_context_qualifier", "species_context_qualifier"];

/// Says the qualifiers that have words. The others stay among the fields, with a reason for review.
pub fn apply(event: &mut Event, fields: &mut Fields, names: &Names) {
    if !fields.keys().any(|key| key.contains("qualifie")) {
        return;
    }
    if let Some(predicate) = fields.take("qualified_predicate") {
        event.event = format!("{PREFIX}{}", predicate.trim_start_matches(PREFIX));
    }
    let [subject, mut object] = [0, 1].map(|end| Qualified::of(&event.args[end].role, fields));
    let predicate = event.event.trim_start_matches(PREFIX);
    if EFFECTS.contains(&predicate) {
        let direction =
            DIRECTIONS.iter().find(|(own, _)| Some(*own) == object.direction.as_deref());
        if direction.is_some() || object.direction.is_none() {
            let verb = direction.map_or(predicate, |(_, verb)| verb);
            object.direction = None;
            event.event = match object.aspect.take() {
                Some(aspect) => format!("{verb} the {aspect} of"),
                None => verb.to_owned(),
            };
        }
    }
    for (arg, qualified) in event.args.iter_mut().zip([subject, object]) {
        qualified.apply(arg);
    }
    // Two would be read as a list of places, where they are one place inside the other.
    let context = CONTEXTS.iter().find_map(|key| Some((key, fields.take(key)?)));
    if let Some((key, id)) = context {
        match node::participant("in", id, None, names) {
            arg if !terms::is_id(arg.label()) && !id.contains('|') => event.args.push(arg),
            _ => {
                event.unsaid.push(format!("{key}: {id}"));
                event.review.push(format!("the {key} is left out"));
            }
        }
    }
    let left_out = fields.keys().filter(|key| key.trim_end_matches('s').ends_with("qualifier"));
    event.review.extend(left_out.map(|key| format!("the {key} is left out")));
}

/// The qualifiers of one end of an edge, as words.
struct Qualified {
    direction: Option<String>,
    aspect: Option<String>,
    /// Its derivative, part and form, each of which is "of" the next.
    wholes: Vec<String>,
}

impl Qualified {
    fn of(end: &str, fields: &mut Fields) -> Qualified {
        let mut words = |kind: &str| {
            let key = format!("{end}_{kind}_qualifier");
            fields.take_if(&key, |value| !terms::is_id(value)).map(|value| value.replace('_', " "))
        };
        Qualified {
            direction: words("direction"),
            aspect: words("aspect"),
            wholes: ["derivative", "part", "form_or_variant"]
                .into_iter()
                .filter_map(words)
                .collect(),
        }
    }

    /// "Decreased abundance of methionine" is another thing than methionine, and so has its own name.
    fn apply(self, arg: &mut Arg) {
        let mut words = Vec::from_iter(self.direction.clone());
        if let Some(aspect) = self.aspect {
            let article = if self.direction.is_some() { "" } else { "the " };
            words.push(format!("{article}{aspect} of"));
        }
        for whole in self.wholes {
            words.push(format!("{} {whole} of", terms::article(&whole)));
        }
        if !words.is_empty() {
            words.extend(arg.words.determiner.take());
            *arg = terms::name(&arg.role, &format!("{} {}", words.join(" "), arg.label()));
        }
    }
}
