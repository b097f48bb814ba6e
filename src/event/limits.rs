//! The limits on the size of an event, and the check that an event is whole and within them.

use super::{Event, Filler};

/// The most distinct roles of one event. KB Bio 101 has up to 8.
pub const MAX_ROLES: usize = 32;
/// The most participants of an event, those of nested events included.
pub const MAX_PARTICIPANTS: usize = 1000;
/// The most levels of events inside an event.
pub const MAX_NESTING: usize = 16;

/// The most bytes in a name. Systematic names of chemicals reach a few hundred.
pub const MAX_NAME_BYTES: usize = 10_000;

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
    pub(crate) fn check(&self) -> Result<(), InvalidEvent> {
        self.check_with(Typing::Required)
    }

    pub(crate) fn check_with(&self, typing: Typing) -> Result<(), InvalidEvent> {
        self.check_at(typing, 0, &mut 0)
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
