//! An event with its roles and participants, and the limits on its size.

use framewright_core::fold::hash;
use serde::{Deserialize, Serialize};

use super::{ArgWords, TypeWords};
use crate::input::composed;

/// The most distinct roles of one event. KB Bio 101 has up to 8.
pub const MAX_ROLES: usize = 32;
/// The most participants of an event, those of nested events included.
pub const MAX_PARTICIPANTS: usize = 1000;
/// The most levels of events inside an event.
pub const MAX_NESTING: usize = 16;

/// The most bytes in a name. Systematic names of chemicals reach a few hundred.
pub const MAX_NAME_BYTES: usize = 10_000;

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
    #[serde(default, skip_serializing_if = "is_blank")]
    pub(crate) words: Box<ArgWords>,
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

/// Whether an event must have a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    Required,
    /// A participant or a verb will do.
    Optional,
}

/// Why an event cannot be worded.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidEvent {
    /// A name has nothing in it.
    #[error("\"{0}\" is empty; give a name")]
    Empty(&'static str),
    /// A name is longer than the limit.
    #[error("\"{0}\" is longer than the limit of {MAX_NAME_BYTES} bytes; shorten it")]
    Long(&'static str),
    /// It has more distinct roles than the limit.
    #[error("the event has more than {MAX_ROLES} distinct roles, which is the limit; split it")]
    Roles,
    /// It has more participants than the limit.
    #[error(
        "the event has more than {MAX_PARTICIPANTS} participants, which is the limit; split it"
    )]
    Participants,
    /// It is nested deeper than the limit.
    #[error("events are nested more than {MAX_NESTING} deep, which is the limit; split them")]
    Nesting,
}

impl Event {
    /// An event of this type, with no participant yet.
    pub fn new(event: impl Into<String>) -> Event {
        Event { event: composed(&event.into()), ..Event::default() }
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

    pub(crate) fn check(&self) -> Result<(), InvalidEvent> {
        self.check_with(Typing::Required)
    }

    pub(crate) fn check_with(&self, typing: Typing) -> Result<(), InvalidEvent> {
        self.check_at(typing, 0, &mut 0)
    }

    /// Whether it has neither a type nor a verb.
    pub(crate) fn lacks_verb(&self) -> bool {
        self.event.is_empty() && self.verb.is_none()
    }

    fn check_at(
        &self,
        typing: Typing,
        depth: usize,
        participants: &mut usize,
    ) -> Result<(), InvalidEvent> {
        let named = |field, name: &str| {
            let is_visible = |c: char| !c.is_whitespace() && !c.is_control();
            match name.len() {
                _ if !name.contains(is_visible) => Err(InvalidEvent::Empty(field)),
                0..=MAX_NAME_BYTES => Ok(()),
                _ => Err(InvalidEvent::Long(field)),
            }
        };
        *participants += self.args.len();
        if depth > MAX_NESTING {
            return Err(InvalidEvent::Nesting);
        } else if *participants > MAX_PARTICIPANTS {
            return Err(InvalidEvent::Participants);
        } else if self.args.len() > MAX_ROLES && self.roles().len() > MAX_ROLES {
            return Err(InvalidEvent::Roles);
        }
        let has_content = !self.args.is_empty() || self.verb.is_some();
        if !(typing == Typing::Optional && self.event.is_empty() && has_content) {
            named("event", &self.event)?;
        }
        self.verb.iter().try_for_each(|verb| named("verb", verb))?;
        self.args.iter().try_for_each(|arg| {
            named("role", &arg.role)?;
            match &arg.filler {
                Filler::Entity(name) => named("entity", name),
                Filler::Event(nested) => nested.check_at(typing, depth + 1, participants),
            }
        })
    }
}

impl Arg {
    pub(crate) fn new(role: impl Into<String>, filler: impl Into<Filler>) -> Arg {
        Arg {
            role: composed(&role.into()),
            filler: filler.into(),
            class: None,
            words: Box::default(),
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
