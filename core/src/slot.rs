//! The syntactic positions that a dependent can hold.
//!
//! A slot's code is written to models and counts, so a code is never changed or reused.

use std::fmt;

macro_rules! slots {
    ($($code:literal $variant:ident $name:literal,)*) => {
        /// A dependent's position, named as in collapsed Stanford dependencies.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Slot {
            $(#[doc = concat!("`", $name, "`")] $variant = $code,)*
        }

        impl Slot {
            /// Every slot, in the order of its code.
            pub const ALL: &[Slot] = &[$(Slot::$variant,)*];

            /// The name used in frames and in output.
            pub fn name(self) -> &'static str {
                match self {
                    $(Slot::$variant => $name,)*
                }
            }

            /// The slot with this name.
            pub fn from_name(name: &str) -> Option<Slot> {
                match name {
                    $($name => Some(Slot::$variant),)*
                    _ => None,
                }
            }
        }

        impl From<&ArchivedSlot> for Slot {
            fn from(slot: &ArchivedSlot) -> Slot {
                match slot {
                    $(ArchivedSlot::$variant => Slot::$variant,)*
                }
            }
        }
    };
}

slots! {
    // Section 3.4 of Gyawali, Gardent and Cerisara (2015).
    1 Nsubj "nsubj",
    2 Nsubjpass "nsubjpass",
    3 Auxpass "auxpass",
    4 Amod "amod",
    5 Dobj "dobj",
    6 Agent "agent",
    7 PrepOf "prep_of",
    8 PrepFrom "prep_from",
    9 PrepOutOf "prep_out_of",
    10 PrepAwayFrom "prep_away_from",
    11 PrepTo "prep_to",
    12 PrepInto "prep_into",
    13 PrepToward "prep_toward",
    14 PrepTowards "prep_towards",
    15 PrepAcross "prep_across",
    16 PrepAlong "prep_along",
    17 PrepDown "prep_down",
    18 PrepThrough "prep_through",
    19 PrepVia "prep_via",
    20 PrepWith "prep_with",
    21 PrepFor "prep_for",
    22 PrepAt "prep_at",
    23 PrepIn "prep_in",
    24 PrepInside "prep_inside",
    25 XcompUsing "xcomp_using",
    26 VmodUsing "vmod_using",
    27 VmodCreating "vmod_creating",
    28 VmodForming "vmod_forming",
    29 VmodProducing "vmod_producing",
    30 VmodResulting "vmod_resulting",
    // Slots that the paper's scorers never see.
    31 PrepOn "prep_on",
    32 PrepOnto "prep_onto",
    33 PrepBy "prep_by",
    34 PrepWithin "prep_within",
    35 PrepBetween "prep_between",
    36 PrepAmong "prep_among",
    37 PrepAs "prep_as",
    38 PrepAgainst "prep_against",
    39 PrepOver "prep_over",
    40 PrepUnder "prep_under",
    41 PrepUpon "prep_upon",
    42 PrepAround "prep_around",
    43 PrepNear "prep_near",
    44 PrepOutside "prep_outside",
    45 PrepDuring "prep_during",
    46 PrepAfter "prep_after",
    47 PrepBefore "prep_before",
    48 PrepWithout "prep_without",
    49 PrepAbout "prep_about",
    50 Compound "compound",
    51 Complement "comp",
    52 Modifier "modifier",
}

impl Slot {
    /// One more than the highest code: the length of an array indexed by `slot as usize`.
    pub const CODES: usize = Slot::ALL.len() + 1;

    pub(crate) fn from_code(code: u8) -> Option<Slot> {
        Slot::ALL.get(usize::from(code).checked_sub(1)?).copied()
    }

    /// Whether the paper's frames hold this slot.
    pub fn is_in_paper(self) -> bool {
        self <= Slot::VmodResulting
    }

    /// The slot of a preposition in lower case, with `_` between its words (`out_of`).
    pub fn of_preposition(word: &[u8]) -> Option<Slot> {
        const PREFIX: &[u8] = b"prep_";
        let mut name = [0; 16];
        name[..PREFIX.len()].copy_from_slice(PREFIX);
        let name = name.get_mut(..PREFIX.len() + word.len())?;
        name[PREFIX.len()..].copy_from_slice(word);
        Slot::from_name(str::from_utf8(name).ok()?)
    }

    /// Whether a preposition introduces this slot.
    pub fn is_prepositional(self) -> bool {
        (Slot::PrepOf..=Slot::PrepInside).contains(&self)
            || (Slot::PrepOn..=Slot::PrepAbout).contains(&self)
    }

    /// Whether a participle ("using", "producing") introduces this slot.
    pub fn is_participial(self) -> bool {
        (Slot::XcompUsing..=Slot::VmodResulting).contains(&self)
    }

    /// The slot that this one answers to in an active clause.
    pub fn voice_neutral(self) -> Slot {
        match self {
            Slot::Nsubjpass => Slot::Dobj,
            Slot::Agent => Slot::Nsubj,
            Slot::XcompUsing => Slot::VmodUsing,
            other => other,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_names_and_kinds_agree() {
        for &slot in Slot::ALL {
            assert_eq!(Slot::from_code(slot as u8), Some(slot));
            assert_eq!(Slot::from_name(slot.name()), Some(slot));
            let preposition = slot.name().strip_prefix("prep_");
            assert_eq!(slot.is_prepositional(), preposition.is_some());
            if let Some(word) = preposition {
                assert_eq!(Slot::of_preposition(word.as_bytes()), Some(slot));
            }
        }
        assert_eq!(Slot::ALL.iter().filter(|s| s.is_in_paper()).count(), 30);
    }
}
