//! Role profiles: what a role means, as a thematic class with a prior over slots.
//!
//! A role's profile is the first of: a row of the user's `--roles` table, a shipped row, and a hint
//! in its label. A role with none of these is learnt from the corpus when the model is built.

mod hints;
#[cfg(feature = "mining")]
mod load;

pub use hints::{class_of_slot, derived_from_verb, hinted};
#[cfg(feature = "mining")]
pub use load::{Described, load};

use std::sync::LazyLock;

use foldhash::HashMap;
use framewright_core::Slot;
use framewright_core::fold::fold;
use rkyv::{Archive, Deserialize, Serialize};

use crate::kb::Arg;
use crate::table;

/// A thematic class. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub enum Class {
    /// It performs the event.
    Actor,
    /// It brings the event about.
    Cause,
    /// The event happens to it.
    Undergoer,
    /// The second of two that act on each other.
    Partner,
    /// It takes part, in no stated way.
    Participant,
    Instrument,
    Place,
    /// The whole that the place is a part of: a cell, an organism.
    Setting,
    Source,
    Goal,
    Path,
    Input,
    Output,
    Beneficiary,
    Time,
    /// It is worded with the role's own label.
    Other,
}

impl Class {
    pub const ALL: [Class; 16] = {
        use Class::*;
        [
            Actor,
            Cause,
            Undergoer,
            Partner,
            Participant,
            Instrument,
            Place,
            Setting,
            Source,
            Goal,
            Path,
            Input,
            Output,
            Beneficiary,
            Time,
            Other,
        ]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn named(name: &str) -> Option<Class> {
        Class::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(name))
    }

    /// The class's own profile.
    pub fn profile(self) -> &'static Profile {
        &SHIPPED.classes[self as usize]
    }

    pub fn acts(self) -> bool {
        matches!(self, Class::Actor | Class::Cause)
    }

    pub fn is_location(self) -> bool {
        matches!(self, Class::Place | Class::Setting | Class::Source | Class::Goal | Class::Path)
    }
}

#[derive(Clone, Debug, PartialEq, Archive, Serialize, Deserialize)]
pub struct Profile {
    pub class: Class,
    /// Voice-neutral slots with their probabilities.
    pub slots: Vec<(Slot, f64)>,
}

impl Profile {
    pub fn new(class: Class, mut slots: Vec<(Slot, f64)>) -> Profile {
        let total: f64 = slots.iter().map(|(_, weight)| weight).sum();
        slots.iter_mut().for_each(|(_, weight)| *weight /= total);
        Profile { class, slots }
    }

    pub fn probability(&self, slot: Slot) -> f64 {
        self.slots.iter().filter(|(own, _)| *own == slot).map(|(_, probability)| probability).sum()
    }
}

/// Where a role's profile came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    User,
    Shipped,
    Label,
    Corpus,
    /// Nothing is known of the role.
    Unknown,
}

struct Shipped {
    /// By the order of [`Class`].
    classes: Vec<Profile>,
    exact: HashMap<&'static str, usize>,
    by_key: HashMap<String, usize>,
    roles: Vec<Role>,
}

/// A row of the shipped table.
pub struct Role {
    pub profile: Profile,
    /// For a link, the words that say it.
    pub clause: Option<&'static str>,
    /// Whether only events have this role.
    pub marks_event: bool,
    /// Whether it is a link to another event.
    pub leads_to_event: bool,
}

static SHIPPED: LazyLock<Shipped> = LazyLock::new(|| {
    const CHECKED: &str = "a test reads the shipped profiles";
    let profile = |class, slots| {
        Profile::new(Class::named(class).expect(CHECKED), parse_slots(slots).expect(CHECKED))
    };
    let classes = table::built_in(include_str!("data/classes.tsv"))
        .map(|[class, slots]| profile(class, slots));
    let mut shipped = Shipped {
        classes: classes.collect(),
        exact: HashMap::default(),
        by_key: HashMap::default(),
        roles: Vec::new(),
    };
    for [names, class, slots, clause, notes] in table::built_in(include_str!("data/roles.tsv")) {
        for name in names.split('|') {
            shipped.exact.insert(name, shipped.roles.len());
            shipped.by_key.entry(key(name)).or_insert(shipped.roles.len());
        }
        let profile = profile(class, slots);
        let profile = if profile.slots.is_empty() {
            shipped.classes[profile.class as usize].clone()
        } else {
            profile
        };
        let clause = Some(clause).filter(|clause| !clause.is_empty());
        shipped.roles.push(Role {
            profile,
            clause,
            marks_event: !notes.contains("any"),
            leads_to_event: clause.is_some() && !notes.contains("thing"),
        });
    }
    shipped
});

/// Reads `slot:weight` pairs. A slot alone has the weight 1.
fn parse_slots(text: &str) -> Result<Vec<(Slot, f64)>, String> {
    let pairs = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let read = |pair: &str| {
        let (name, weight) = pair.split_once([':', '=']).unwrap_or((pair, "1"));
        let slot = Slot::from_name(&name.to_lowercase()).map(Slot::voice_neutral);
        let slot =
            slot.filter(|&slot| matches!(slot, Slot::Nsubj | Slot::Dobj) || is_oblique(slot));
        let weight = weight.parse().ok().filter(|weight| (1e-9..1e9).contains(weight));
        let remedy = "write such as nsubj:3 prep_in:0.5";
        slot.zip(weight)
            .ok_or_else(|| format!("{pair:?} is not a slot with a positive weight; {remedy}"))
    };
    pairs.filter(|pair| !pair.is_empty()).map(read).collect()
}

/// Whether a preposition or a participle introduces the slot.
pub fn is_oblique(slot: Slot) -> bool {
    slot.is_prepositional() || slot.is_participial()
}

/// The words of a role's label, in lower case, without the namespace of an IRI.
pub fn label(role: &str) -> String {
    let local = role.trim_end_matches(['>', '/', '#']).rsplit(['/', '#']).next().unwrap_or(role);
    let local = match local.split_once(':') {
        Some((_, name)) if name.contains(char::is_alphabetic) => name,
        _ => local,
    };
    let mut spaced = String::with_capacity(local.len() + 4);
    for (c, previous) in local.chars().zip(std::iter::once(' ').chain(local.chars())) {
        spaced.extend((c == ':' || c.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.extend((c != ':').then_some(c));
    }
    fold(&spaced)
}

/// The text by which a role is found, the same for an IRI, a CURIE and any style of name.
pub fn key(role: &str) -> String {
    label(role).replace(' ', "")
}

/// The names of the shipped roles, sorted.
pub fn shipped_names() -> Vec<&'static str> {
    let mut names: Vec<&str> = SHIPPED.exact.keys().copied().collect();
    names.sort_unstable();
    names
}

/// The shipped profile of a role.
pub fn shipped(role: &str) -> Option<&'static Profile> {
    shipped_role(role).map(|role| &role.profile)
}

/// The shipped row of a role. `Theme2` is a second `Theme`.
pub fn shipped_role(role: &str) -> Option<&'static Role> {
    let find = |name: &str| SHIPPED.exact.get(name).or_else(|| SHIPPED.by_key.get(&key(name)));
    let index = find(role).or_else(|| find(role.trim_end_matches(|c: char| c.is_ascii_digit())))?;
    SHIPPED.roles.get(*index)
}

/// The shipped row of an argument's role, or of the role that it is worded as.
pub fn shipped_for(arg: &Arg) -> Option<&'static Role> {
    shipped_role(arg.words.role_like.as_deref().unwrap_or(&arg.role))
}

/// The keys under which a user may have described an argument's role.
pub fn keys_for(arg: &Arg) -> impl Iterator<Item = String> {
    [&arg.role].into_iter().chain(&arg.words.role_label).map(|name| key(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_class_has_its_own_prior() {
        for class in Class::ALL {
            assert_eq!(class.profile().class, class);
            assert!((class.profile().slots.iter().map(|(_, p)| p).sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn a_relation_has_one_profile_however_it_is_spelt() {
        for role in [
            "RO:0002333",
            "http://purl.obolibrary.org/obo/RO_0002333",
            "obo:RO_0002333",
            "enabled_by",
            "enabledBy",
        ] {
            assert_eq!(shipped(role).unwrap().class, Class::Actor, "{role}");
        }
        assert_eq!(shipped("Theme2"), shipped("Theme"));
        assert_eq!(shipped("r2"), None);
    }
}
