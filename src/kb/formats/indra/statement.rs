//! Makes a fact of a statement of any type.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::agent::{self, ANY_ACTIVITY, Agent, text};
use super::evidence::Evidence;
use crate::event::{Event, OBJECT, SUBJECT, State};
use crate::input::Fault;
use crate::kb::formats::{cells, terms};

/// INDRA's modifications. Each also has a type with "De" before it.
const MODIFICATIONS: [&str; 12] = [
    "acetylation",
    "farnesylation",
    "geranylgeranylation",
    "glycosylation",
    "hydroxylation",
    "methylation",
    "myristoylation",
    "palmitoylation",
    "phosphorylation",
    "ribosylation",
    "sumoylation",
    "ubiquitination",
];

struct Statement<'v> {
    fields: &'v Map<String, Value>,
    evidence: Evidence<'v>,
    event: Event,
}

pub fn event(value: Value) -> Result<Event, String> {
    let fields = value.as_object().ok_or("it is no object; write it with `stmts_to_json`")?;
    let kind = fields.get("type").and_then(Value::as_str);
    let kind = kind.ok_or("it has no \"type\"; give one, such as Phosphorylation")?;
    let evidence = Evidence::of(fields.get("evidence"))?;
    let mut statement = Statement { fields, evidence, event: Event::default() };
    let predicate = statement.read(kind)?;
    let Statement { evidence, mut event, .. } = statement;
    event.event = predicate;
    event.id = fields.get("id").and_then(text);
    if let Some(belief) = fields.get("belief").and_then(Value::as_f64).filter(|&own| own < 1.0) {
        event.unsaid.push(format!("belief: {belief}"));
    }
    evidence.apply(&mut event);
    Ok(event)
}

impl Statement<'_> {
    /// Adds the participants, and gives the predicate.
    fn read(&mut self, kind: &str) -> Result<String, String> {
        let noun = kind.to_lowercase();
        let predicate = match noun.as_str() {
            "activation" | "inhibition" | "gtpactivation" => return self.regulation(&noun),
            "activeform" => return self.activity("is_active"),
            "hasactivity" => return self.activity("has_activity"),
            "increaseamount" => {
                self.action("subj", "obj", "increases the amount of", "is produced")?
            }
            "decreaseamount" => {
                self.action("subj", "obj", "decreases the amount of", "is degraded")?
            }
            "gef" => self.pair("gef", "is a GEF for")?,
            "gap" => self.pair("gap", "is a GAP for")?,
            "complex" => self.complex()?,
            "autophosphorylation" | "transphosphorylation" => self.self_modification(&noun)?,
            "translocation" => self.translocation()?,
            "conversion" => self.conversion()?,
            "influence" => self.influence()?,
            "association" => self.association()?,
            "event" | "migration" => self.change()?,
            _ if MODIFICATIONS.contains(&noun.strip_prefix("de").unwrap_or(&noun)) => {
                let stem = noun.trim_end_matches("ion");
                return self.modification(&noun, &format!("{stem}es"), &format!("is {stem}ed"));
            }
            "modification" => return self.modification(&noun, "modifies", "is modified"),
            _ => {
                let kind = cells::quoted(kind);
                return Err(format!("INDRA has no type {kind}; correct it, or take it out"));
            }
        };
        Ok(predicate.to_owned())
    }

    fn field(&self, key: &str) -> &Value {
        self.fields.get(key).unwrap_or(&Value::Null)
    }

    fn parsed<'s, T: Deserialize<'s>>(&'s self, key: &str) -> Result<Option<T>, String> {
        Option::deserialize(self.field(key)).map_err(|error| {
            let error = Fault::shortened(&error.to_string(), 3 * Fault::EXCERPT);
            format!("{key:?} is not as INDRA writes it ({error}); correct it")
        })
    }

    fn required(&self, key: &str) -> Result<Agent, String> {
        self.parsed(key)?.ok_or_else(|| format!("it has no {key:?}; add that agent"))
    }

    fn add(&mut self, key: &str, role: &str) -> Result<(), String> {
        self.required(key)?.join(&mut self.event, role);
        Ok(())
    }

    /// One agent acts on another. Where the first is unknown, the second is the subject.
    fn action<'p>(
        &mut self,
        actor: &str,
        undergoer: &str,
        active: &'p str,
        passive: &'p str,
    ) -> Result<&'p str, String> {
        if self.field(actor).is_null() {
            self.add(undergoer, SUBJECT)?;
            return Ok(passive);
        }
        self.add(actor, SUBJECT)?;
        self.add(undergoer, OBJECT)?;
        Ok(active)
    }

    fn pair(&mut self, regulator: &str, predicate: &'static str) -> Result<&'static str, String> {
        self.add(regulator, SUBJECT)?;
        self.add("ras", OBJECT)?;
        Ok(predicate)
    }

    fn add_site(&mut self) {
        self.event.args.extend(agent::site(self.fields).map(|site| terms::name("on", &site)));
    }

    fn modification(&mut self, noun: &str, active: &str, passive: &str) -> Result<String, String> {
        let indirect = format!("leads to the {noun} of");
        let active = if self.evidence.is_indirect() { &indirect } else { active };
        let predicate = self.action("enz", "sub", active, passive)?;
        self.add_site();
        Ok(predicate.to_owned())
    }

    /// In transphosphorylation, the substrate is the agent that the kinase is bound to.
    fn self_modification(&mut self, noun: &str) -> Result<&'static str, String> {
        let kinase = self.required("enz")?;
        kinase.join(&mut self.event, SUBJECT);
        let (predicate, object) = match (noun, kinase.partner()) {
            ("autophosphorylation", _) => ("phosphorylates", "itself"),
            (_, Some(partner)) => ("transphosphorylates", partner.name.as_str()),
            (_, None) => ("transphosphorylates", "its bound partner"),
        };
        self.event.args.push(terms::name(OBJECT, object));
        self.add_site();
        Ok(predicate)
    }

    fn regulation(&mut self, noun: &str) -> Result<String, String> {
        let (plain, of_activity, passive) = match noun {
            "inhibition" => ("inhibits", "inhibits", "is inhibited"),
            _ => ("activates", "stimulates", "is activated"),
        };
        let activity = self.activity_kind("obj_activity");
        let active = match &activity {
            Some(activity) => format!("{of_activity} the {activity} of"),
            None => plain.to_owned(),
        };
        let predicate = self.action("subj", "obj", &active, passive)?;
        if predicate == passive {
            self.event.unsaid.extend(activity.map(|activity| format!("activity: {activity}")));
        } else if noun == "gtpactivation" {
            let (subject, bound) = (&mut self.event.args[0].state, "GTP".to_owned());
            let says_so = |state: &State| match state {
                State::Active { activity, .. } => activity.as_deref() == Some("gtpbound"),
                state => matches!(state, State::Bound { bound, .. } if bound == "GTP"),
            };
            if !subject.iter().any(says_so) {
                subject.push(State::Bound { bound, negated: false });
            }
        }
        Ok(predicate.to_owned())
    }

    /// The words for an activity of a particular kind: "kinase activity".
    fn activity_kind(&self, key: &str) -> Option<String> {
        let kind = text(self.field(key)).filter(|kind| kind != ANY_ACTIVITY)?;
        let words = match kind.as_str() {
            "transcription" => "transcriptional",
            "gtpbound" => "GTP-bound",
            "gef" => "GEF",
            "gap" => "GAP",
            other => other,
        };
        Some(format!("{words} activity"))
    }

    fn activity(&mut self, flag: &str) -> Result<String, String> {
        self.add("agent", SUBJECT)?;
        let is_active = self.parsed::<bool>(flag)?.unwrap_or(true);
        let Some(activity) = self.activity_kind("activity") else {
            return Ok(if is_active { "is active" } else { "is inactive" }.to_owned());
        };
        self.event.args.push(terms::name(OBJECT, &activity));
        Ok(if is_active { "has" } else { "lacks" }.to_owned())
    }

    fn complex(&mut self) -> Result<&'static str, String> {
        let members: Vec<Agent> = self.parsed("members")?.unwrap_or_default();
        for (place, member) in members.iter().enumerate() {
            member.join(&mut self.event, if place == 0 { SUBJECT } else { OBJECT });
        }
        match members.len() {
            0 => Err("it has no \"members\"; add them".into()),
            1 => Ok("is in a complex"),
            2 => Ok("binds"),
            // Not every member need touch the first.
            _ => Ok("forms a complex with"),
        }
    }

    fn translocation(&mut self) -> Result<&'static str, String> {
        self.add("agent", SUBJECT)?;
        for (key, role) in [("from_location", "from"), ("to_location", "to")] {
            if let Some(location) = text(self.field(key)) {
                if terms::is_id(&location) {
                    self.event.review.push(format!("the location {location} has no name"));
                }
                self.event.args.push(terms::place(terms::name(role, &location)));
            }
        }
        Ok("translocates")
    }

    fn conversion(&mut self) -> Result<&'static str, String> {
        let inputs: Vec<Agent> = self.parsed("obj_from")?.unwrap_or_default();
        let outputs: Vec<Agent> = self.parsed("obj_to")?.unwrap_or_default();
        let has_actor = !self.field("subj").is_null();
        if has_actor {
            self.add("subj", SUBJECT)?;
        }
        let (active, passive) = match (inputs.is_empty(), outputs.is_empty()) {
            (true, true) => return Err("it has no \"obj_from\" or \"obj_to\"; add them".into()),
            (true, false) => ("produces", "is produced"),
            (false, true) => ("consumes", "is consumed"),
            (false, false) => ("converts", "is converted"),
        };
        let (predicate, role) = if has_actor { (active, OBJECT) } else { (passive, SUBJECT) };
        inputs.iter().for_each(|input| input.join(&mut self.event, role));
        let role = if inputs.is_empty() { role } else { "into" };
        outputs.iter().for_each(|output| output.join(&mut self.event, role));
        Ok(predicate)
    }

    fn influence(&mut self) -> Result<&'static str, String> {
        let fields = self.fields;
        let mut has_direction = false;
        for (key, role) in [("subj", SUBJECT), ("obj", OBJECT)] {
            let side = fields.get(key).unwrap_or(&Value::Null);
            // Older files have the change beside the concept.
            let delta = fields.get(&format!("{key}_delta")).unwrap_or(&side["delta"]);
            has_direction = self.add_change(side, delta, role)?;
        }
        Ok(if has_direction { "causes" } else { "influences" })
    }

    fn association(&mut self) -> Result<&'static str, String> {
        let members = self.fields.get("members").and_then(Value::as_array);
        let members = members.filter(|members| members.len() > 1);
        for (place, member) in
            members.ok_or("it needs two \"members\"; add them")?.iter().enumerate()
        {
            self.add_change(member, &member["delta"], if place == 0 { SUBJECT } else { OBJECT })?;
        }
        Ok("is associated with")
    }

    fn change(&mut self) -> Result<&'static str, String> {
        self.add("concept", SUBJECT)?;
        let (delta, context) = (self.field("delta").clone(), self.field("context").clone());
        self.leave_out(&delta, &context);
        Ok(match delta["polarity"].as_i64() {
            Some(1) => "increases",
            Some(-1) => "decreases",
            _ => "occurs",
        })
    }

    /// Adds a concept, or a change in one, and says whether it has a direction.
    fn add_change(&mut self, side: &Value, delta: &Value, role: &str) -> Result<bool, String> {
        let name = text(&side.get("concept").unwrap_or(side)["name"]);
        let name = name.ok_or_else(|| format!("its {role} has no concept with a name; add one"))?;
        let change = match delta["polarity"].as_i64() {
            Some(1) => "an increase in ",
            Some(-1) => "a decrease in ",
            _ => "",
        };
        self.leave_out(delta, &side["context"]);
        self.event.args.push(terms::name(role, &format!("{change}{name}")));
        Ok(!change.is_empty())
    }

    /// Lists the size, the time and the place of a change.
    fn leave_out(&mut self, delta: &Value, context: &Value) {
        let parts = [
            ("adjectives", &delta["adjectives"]),
            ("value", &delta["value"]),
            ("context", context),
        ];
        for (key, value) in parts {
            if !value.is_null() && value.as_array().is_none_or(|members| !members.is_empty()) {
                self.event.unsaid.push(format!("{key}: {value}"));
                self.event.review.push(format!("the field {key} of a change is left out"));
            }
        }
    }
}
