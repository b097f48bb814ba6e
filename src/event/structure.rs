//! An event with its roles and participants.

use framewright_core::fold::hash;
use serde::{Deserialize, Serialize};

use super::ids::CONTENT_PREFIX;
use super::words::SharedWords;
use super::{ArgWords, Aspect, Modality, State, Tense, TypeWords};
use crate::input::composed;

/// The roles of a fact.
pub const SUBJECT: &str = "subject";
pub const OBJECT: &str = "object";

/// Something that happens, with its participants.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The caller's name for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its type, such as `Phosphorylation`. For [`Scorer::Cases`](crate::Scorer::Cases) it may be empty.
    pub event: String,
    /// Its participants. A role may be repeated.
    pub args: Vec<Arg>,
    /// Whether it does not happen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub negated: bool,
    /// The verb that the sentence must use, in its base form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verb: Option<String>,
    /// Pairs of entities, of which the first has the second as a part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) parts: Vec<(String, String)>,
    /// What its source said of it that no sentence can.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unsaid: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) words: Option<Box<TypeWords>>,
    /// Its aspect, if it annotates a gene with a term.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) aspect: Option<Aspect>,
    /// The name of the group that it came in, such as its GO-CAM model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The title of that group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) group_title: Option<String>,
    /// When it happens. Without one it has the generator's tense.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tense: Option<Tense>,
    /// Without one it is stated as a fact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modality: Option<Modality>,
    /// The sources that support it, such as `PMID:7`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<String>,
    /// The reasons to read any sentence for it, which its reader found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) review: Vec<String>,
    /// The ids of the events that follow it in a pathway. They make edges, and its sentence does not say them.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) next: Box<[String]>,
}

/// A participant in its role.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arg {
    /// The role, such as `agent`.
    pub role: String,
    /// The participant.
    #[serde(flatten)]
    pub filler: Filler,
    /// The participant's class, such as `Protein`.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// What holds of the participant as it takes part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub state: Vec<State>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub(crate) words: SharedWords,
    /// The ids of the events that its filler is a mention of. Two events may have one description.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) targets: Vec<String>,
}

fn is_blank(words: &ArgWords) -> bool {
    *words == ArgWords::default()
}

/// What fills a role.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Filler {
    /// An entity, by its name.
    #[serde(rename = "entity")]
    Entity(String),
    /// A nested event.
    #[serde(rename = "event_arg")]
    Event(Box<Event>),
}

impl Event {
    /// An event of this type, with no participant yet.
    pub fn new(event: impl Into<String>) -> Event {
        Event { event: composed(&event.into()), ..Event::default() }
    }

    /// A fact, which is worded from the name of its predicate.
    pub fn fact(
        subject: impl Into<Filler>,
        predicate: impl Into<String>,
        object: impl Into<Filler>,
    ) -> Event {
        Event::new(predicate).with(SUBJECT, subject).with(OBJECT, object)
    }

    /// This event with one more participant: an entity's name, or an event.
    #[must_use]
    pub fn with(mut self, role: impl Into<String>, filler: impl Into<Filler>) -> Event {
        self.args.push(Arg::new(role, filler));
        self
    }

    /// The label of its type, or else that type's name.
    pub(crate) fn label(&self) -> &str {
        self.words.as_ref().map_or(&self.event, |words| &words.label)
    }

    /// Whether its type is known by a label, as a class of an ontology is, and not by its name alone.
    /// A label is written by curators to a pattern, so more can be read from it than from a name.
    pub(crate) fn is_labelled(&self) -> bool {
        self.words.is_some()
    }

    /// Its distinct roles in order of first mention, each with the indices of its arguments.
    pub(crate) fn roles(&self) -> Vec<(&str, Vec<usize>)> {
        let mut roles: Vec<(&str, Vec<usize>)> = Vec::new();
        for (index, arg) in self.args.iter().enumerate() {
            match roles.iter_mut().find(|(role, _)| *role == arg.role) {
                Some((_, args)) => args.push(index),
                None => roles.push((&arg.role, vec![index])),
            }
        }
        roles
    }

    /// A hash of its type, roles and participants, in whatever order they come.
    pub(crate) fn signature(&self) -> u64 {
        let args = self.args.iter().map(|arg| format!("{}\t{}", arg.role, arg.filler.name()));
        let mut args: Vec<String> = args.collect();
        args.sort_unstable();
        hash(&format!("{}\n{}\n{}", self.event, self.negated, args.join("\n")))
    }

    /// An id made of what it says, for an event that has none or shares its own with another.
    pub(crate) fn content_id(&self) -> String {
        format!(
            "{CONTENT_PREFIX}{:016x}",
            hash(&serde_json::json!([self.id, self.group, self.content()]).to_string())
        )
    }

    fn content(&self) -> String {
        let arg = |arg: &Arg| {
            let filler = match &arg.filler {
                Filler::Entity(name) => name.clone(),
                Filler::Event(nested) => format!("({})", nested.content()),
            };
            format!("{}\t{filler}\t{}", arg.role, serde_json::json!(arg.state))
        };
        let mut args = Vec::from_iter(self.args.iter().map(arg));
        args.sort_unstable();
        let features = serde_json::json!([self.negated, self.modality, self.tense, self.verb]);
        format!("{}\n{features}\n{}", self.event, args.join("\n"))
    }

    /// This event, then every event inside it.
    pub(crate) fn and_nested(&self) -> Vec<&Event> {
        let mut events = vec![self];
        for arg in &self.args {
            if let Filler::Event(nested) = &arg.filler {
                events.extend(nested.and_nested());
            }
        }
        events
    }

    /// Whether it is a subject with a predicate.
    pub(crate) fn is_fact(&self) -> bool {
        self.args.iter().any(|arg| arg.role.eq_ignore_ascii_case(SUBJECT))
    }

    /// A note on it, after its id if it has one.
    pub(crate) fn with_id(&self, note: &str) -> String {
        self.id.as_ref().map_or_else(|| note.to_owned(), |id| format!("{id}: {note}"))
    }

    /// Whether it has neither a type nor a verb.
    pub(crate) fn lacks_verb(&self) -> bool {
        self.event.is_empty() && self.verb.is_none()
    }
}

impl Arg {
    pub(crate) fn new(role: impl Into<String>, filler: impl Into<Filler>) -> Arg {
        Arg {
            role: composed(&role.into()),
            filler: filler.into(),
            class: None,
            state: Vec::new(),
            words: SharedWords::default(),
            targets: Vec::new(),
        }
    }

    /// The role's label, or else its name.
    pub(crate) fn role_label(&self) -> &str {
        self.words.role_label.as_deref().unwrap_or(&self.role)
    }

    /// The participant's label, or else its name.
    pub(crate) fn label(&self) -> &str {
        match &self.filler {
            Filler::Entity(name) => self.words.label.as_deref().unwrap_or(name),
            Filler::Event(event) => event.label(),
        }
    }
}

impl Filler {
    /// The entity's name, or the nested event's type.
    pub fn name(&self) -> &str {
        match self {
            Filler::Entity(name) => name,
            Filler::Event(event) => &event.event,
        }
    }

    pub(crate) fn entity(&self) -> Option<&str> {
        if let Filler::Entity(name) = self { Some(name) } else { None }
    }
}

impl From<&str> for Filler {
    fn from(name: &str) -> Filler {
        Filler::Entity(composed(name))
    }
}

impl From<String> for Filler {
    fn from(name: String) -> Filler {
        Filler::Entity(if name.is_ascii() { name } else { composed(&name) })
    }
}

impl From<Event> for Filler {
    fn from(event: Event) -> Filler {
        Filler::Event(Box::new(event))
    }
}
