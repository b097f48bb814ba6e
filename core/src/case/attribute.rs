//! The attributes of a case: its actor, its object, and one for each preposition.
//!
//! An attribute's code is stored, so new ones go last.

use crate::Slot;

/// What a value is to the verb of its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attribute(u8);

macro_rules! prepositions {
    ($($word:literal)*) => {
        /// By code, the slot that each attribute has in an active clause.
        const SLOTS: &[&str] = &["nsubj", "dobj", "ccomp", $(concat!("prep_", $word),)*];

        /// A `match` is a jump by length, which is far quicker than a search of the names.
        fn code_of(word: &str) -> Option<usize> {
            match word {
                $($word => Some(const { position(concat!("prep_", $word)) }),)*
                _ => None,
            }
        }
    };
}

prepositions! {
    "to" "of" "from" "into" "for" "with" "by" "in" "on" "at" "as" "about" "above" "according_to"
    "across" "after" "against" "along" "alongside" "amid" "among" "amongst" "around" "away_from"
    "because_of" "before" "behind" "below" "beneath" "beside" "besides" "between" "beyond"
    "concerning" "despite" "down" "due_to" "during" "except" "following" "inside" "instead_of" "like"
    "near" "next_to" "off" "onto" "out_of" "outside" "over" "past" "per" "prior_to" "regarding" "since"
    "through" "throughout" "toward" "towards" "under" "underneath" "unlike" "until" "up" "upon"
    "using" "versus" "via" "within" "without"
}

const fn position(slot: &str) -> usize {
    let mut code = 0;
    while !SLOTS[code].as_bytes().eq_ignore_ascii_case(slot.as_bytes()) {
        code += 1;
    }
    code
}

const PREFIX: &str = "prep_";
/// The codes up to that of "with" are of the attributes in "persuade A to go", "accuse A of going".
const LAST_OBJECT_CONTROL: u8 = 8;

impl Attribute {
    /// Who or what does it, in either voice.
    pub const ACTOR: Attribute = Attribute(0);
    /// What it is done to, in either voice.
    pub const OBJECT: Attribute = Attribute(1);
    /// A clause beside an object: "tells A that B left".
    pub const THAT: Attribute = Attribute(2);
    /// The preposition "to", which an indirect object and an infinitive have too.
    pub const TO: Attribute = Attribute(3);
    /// The preposition "by", where it marks no actor.
    pub const BY: Attribute = Attribute(9);

    /// Its stored code, which is below 128.
    pub fn code(self) -> u8 {
        self.0
    }

    /// The attribute with this code.
    pub fn from_code(code: u8) -> Option<Attribute> {
        (usize::from(code) < SLOTS.len()).then_some(Attribute(code))
    }

    /// The attribute of a preposition in lower case, with `_` between its words.
    pub fn of_preposition(word: &[u8]) -> Option<Attribute> {
        code_of(str::from_utf8(word).ok()?).map(|code| Attribute(code as u8))
    }

    /// The attribute that a role is the name of: `ACTOR`, `OBJECT`, `of`, `OUT OF` or `prep_in`.
    pub fn named(role: &str) -> Option<Attribute> {
        let name = role.trim().to_ascii_lowercase().replace([' ', '-'], "_");
        match name.as_str() {
            "actor" => Some(Attribute::ACTOR),
            "object" => Some(Attribute::OBJECT),
            "that" => Some(Attribute::THAT),
            name => Attribute::of_preposition(name.strip_prefix(PREFIX).unwrap_or(name).as_bytes()),
        }
    }

    /// The attribute of a slot of a verb, if it has one.
    pub fn of_slot(slot: Slot) -> Option<Attribute> {
        match slot.voice_neutral() {
            Slot::Nsubj => Some(Attribute::ACTOR),
            Slot::Dobj => Some(Attribute::OBJECT),
            Slot::VmodUsing => Attribute::of_preposition(b"using"),
            slot => Attribute::of_preposition(slot.name().strip_prefix(PREFIX)?.as_bytes()),
        }
    }

    /// The name of its slot in an active clause: `nsubj`, `prep_like`.
    pub fn slot_name(self) -> &'static str {
        SLOTS[usize::from(self.0)]
    }

    /// The words that introduce it, which the actor and the object lack.
    pub fn introduction(self) -> Option<String> {
        match self {
            Attribute::THAT => Some("that".into()),
            _ => self.slot_name().strip_prefix(PREFIX).map(|words| words.replace('_', " ")),
        }
    }

    /// Its name in a case: `ACTOR`, `OUT_OF`.
    pub fn name(self) -> String {
        match self.introduction() {
            Some(words) => words.to_ascii_uppercase().replace(' ', "_"),
            None if self == Attribute::ACTOR => "ACTOR".into(),
            None => "OBJECT".into(),
        }
    }

    /// Whether it is the actor or the object.
    pub fn is_core(self) -> bool {
        self <= Attribute::OBJECT
    }

    /// Whether the unspoken subject of a clause here is the verb's object, if it has one. In "beats
    /// A by cheating" it is the verb's subject.
    pub fn has_object_control(self) -> bool {
        (Attribute::TO.0..=LAST_OBJECT_CONTROL).contains(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_codes_and_slots_agree() {
        for attribute in (0..u8::MAX).filter_map(Attribute::from_code) {
            assert_eq!(Attribute::named(&attribute.name()), Some(attribute));
            assert!(attribute.code() < 128 - b'!');
        }
        for &slot in Slot::ALL.iter().filter(|slot| slot.is_prepositional()) {
            assert_eq!(Attribute::of_slot(slot).map(Attribute::slot_name), Some(slot.name()));
        }
        assert_eq!(Attribute::named("by"), Some(Attribute::BY));
        let controls = |name| Attribute::named(name).unwrap().has_object_control();
        assert!(controls("to") && controls("with") && !controls("by") && !controls("ACTOR"));
    }
}
