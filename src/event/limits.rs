//! The limits on the size of an event, and the check that an event is whole and within them.

use super::{Event, Filler, State};

/// The most distinct roles of one event. KB Bio 101 has up to 8.
pub const MAX_ROLES: usize = 32;
/// The most participants of an event, those of nested events included.
pub const MAX_PARTICIPANTS: usize = 1000;
/// The most levels of events inside an event.
pub const MAX_NESTING: usize = 16;
/// The most states of one participant. A histone's tail has some tens of marks.
pub const MAX_STATES: usize = 100;
/// The most references of one event. GO has about a thousand for one gene's "protein binding".
pub const MAX_REFERENCES: usize = 10_000;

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
    /// A participant has more states than the limit.
    #[error("a participant has more than {MAX_STATES} states, which is the limit; give fewer")]
    States,
    /// It has more references than the limit.
    #[error("the event has more than {MAX_REFERENCES} references, which is the limit; give fewer")]
    References,
}

fn named(field: &'static str, name: &str) -> Result<(), InvalidEvent> {
    let is_visible = |c: char| !c.is_whitespace() && !c.is_control();
    match name.len() {
        _ if !name.contains(is_visible) => Err(InvalidEvent::Empty(field)),
        0..=MAX_NAME_BYTES => Ok(()),
        _ => Err(InvalidEvent::Long(field)),
    }
}

impl State {
    fn check(&self) -> Result<(), InvalidEvent> {
        match self {
            State::Modified { modification, site, .. } => {
                named("modification", modification)?;
                site.iter().try_for_each(|site| named("site", site))
            }
            State::Mutated { mutation } if mutation.is_empty() => Ok(()),
            State::Mutated { mutation } => named("mutation", mutation),
            State::Bound { bound, .. } => named("bound", bound),
            State::Active { activity, .. } => {
                activity.iter().try_for_each(|activity| named("activity", activity))
            }
            State::Located { location } => named("location", location),
            State::Described(words) => named("state", words),
        }
    }
}

impl Event {
    /// One more than the limit is enough for the event to be refused, so a reader can stop there.
    pub(crate) fn has_room_for_reference(&self) -> bool {
        self.references.len() <= MAX_REFERENCES
    }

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
        *participants += self.args.len();
        if depth > MAX_NESTING {
            return Err(InvalidEvent::Nesting);
        } else if *participants > MAX_PARTICIPANTS {
            return Err(InvalidEvent::Participants);
        } else if self.args.len() > MAX_ROLES && self.roles().len() > MAX_ROLES {
            return Err(InvalidEvent::Roles);
        } else if self.references.len() > MAX_REFERENCES {
            return Err(InvalidEvent::References);
        }
        let has_content = !self.args.is_empty() || self.verb.is_some();
        if !(typing == Typing::Optional && self.event.is_empty() && has_content) {
            named("event", &self.event)?;
        }
        self.verb.iter().try_for_each(|verb| named("verb", verb))?;
        self.group.iter().try_for_each(|group| named("group", group))?;
        self.references.iter().try_for_each(|reference| named("references", reference))?;
        self.args.iter().try_for_each(|arg| {
            named("role", &arg.role)?;
            if arg.state.len() > MAX_STATES {
                return Err(InvalidEvent::States);
            }
            arg.state.iter().try_for_each(State::check)?;
            match &arg.filler {
                Filler::Entity(name) => named("entity", name),
                Filler::Event(nested) => nested.check_at(typing, depth + 1, participants),
            }
        })
    }
}
