//! The table of verbs: their action nouns, and the few facts of meaning that counts cannot show.

use std::sync::LazyLock;

use foldhash::HashMap;
use framewright_core::Slot;

use crate::input::table;

/// What the table says of a verb.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// It has no passive.
    pub intransitive: bool,
    /// Its object can be what it brings into being.
    pub creates: bool,
    /// Its "to" or "into" can name what something becomes.
    pub changes: bool,
    /// It joins or parts two things, and this is the usual slot of the second.
    pub partner: Option<Slot>,
    /// Its object is the place that this slot would mark: "enters the cell".
    pub object: Option<Slot>,
    /// The preposition of its goal, where only one will do: "imports into".
    pub goal: Option<Slot>,
    /// With no actor, its undergoer does it: "cells divide".
    pub spontaneous: bool,
    /// With no actor, the one who gets its object is the subject: "cells inherit mitochondria".
    pub receives: bool,
    /// Its object comes out of its subject.
    pub emits: bool,
    /// Its subject is the effect, and the cause has this slot: "apoptosis depends on p53".
    pub cause: Option<Slot>,
    /// Its subject raises (1), lowers (-1) or otherwise controls (0) its object.
    pub control: Option<i8>,
}

#[derive(Default)]
struct Verbs {
    /// The nouns, parted by commas, and the traits.
    listed: HashMap<&'static str, (&'static str, Traits)>,
    by_noun: HashMap<&'static str, &'static str>,
}

static VERBS: LazyLock<Verbs> = LazyLock::new(|| {
    let mut verbs = Verbs::default();
    for [verb, nouns, notes] in table::built_in(include_str!("data/verbs.tsv")) {
        let has = |note| notes.split(',').any(|found| found == note);
        let slot =
            |prefix| notes.split(',').find_map(|note| Slot::from_name(note.strip_prefix(prefix)?));
        let traits = Traits {
            intransitive: has("intransitive"),
            creates: has("creates"),
            changes: has("changes"),
            partner: slot("partner:"),
            object: slot("object:"),
            goal: slot("goal:"),
            spontaneous: has("spontaneous"),
            receives: has("receives"),
            emits: has("emits"),
            cause: slot("cause:"),
            control: ["lowers", "controls", "raises"]
                .into_iter()
                .zip(-1..)
                .find(|(note, _)| has(note))
                .map(|(_, sign)| sign),
        };
        verbs.listed.insert(verb, (nouns, traits));
        verbs.by_noun.extend(nouns.split_terminator(',').map(|noun| (noun, verb)));
    }
    verbs
});

/// The traits of a verb, if it is listed.
pub fn traits(verb: &str) -> Option<Traits> {
    listed().get(verb).map(|&(_, traits)| traits)
}

/// Every verb of the table, with its nouns and its traits.
pub fn listed() -> &'static HashMap<&'static str, (&'static str, Traits)> {
    &VERBS.listed
}

pub fn verb_of_listed_noun(noun: &str) -> Option<&'static str> {
    VERBS.by_noun.get(noun).copied()
}

/// The first of a verb's action nouns.
pub fn listed_noun(verb: &str) -> Option<&'static str> {
    listed().get(verb).and_then(|(nouns, _)| nouns.split_terminator(',').next())
}
