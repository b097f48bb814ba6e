//! What a model file holds. Each struct with a name is one section, read in place.
//!
//! These layouts are stored, so none may change: a new need gets a new section. Every map is a list
//! of pairs sorted by key, and nothing here depends on paths, times or the order of mining.

use framewright_core::store::Section;
use framewright_core::{Frame, Slot, SlotSet};
use rkyv::string::ArchivedString;
use rkyv::tuple::ArchivedTuple2;
use rkyv::vec::ArchivedVec;
use rkyv::{Archive, Deserialize, Serialize};

use super::lexicon::{Concept, Entries};
use crate::event::roles::Profile;

/// The value for a key in a stored map.
pub fn find<'m, T>(map: &'m [ArchivedTuple2<ArchivedString, T>], key: &str) -> Option<&'m T> {
    find_entry(map, key).map(|(_, value)| value)
}

/// The same with the key as it is stored.
pub fn find_entry<'m, T>(
    map: &'m [ArchivedTuple2<ArchivedString, T>],
    key: &str,
) -> Option<(&'m str, &'m T)> {
    let entry = &map[map.binary_search_by(|entry| entry.0.as_str().cmp(key)).ok()?];
    Some((&entry.0, &entry.1))
}

/// The same in a section that the model may lack.
pub fn find_in<'m, T>(
    map: Option<&'m ArchivedVec<ArchivedTuple2<ArchivedString, T>>>,
    key: &str,
) -> Option<&'m T> {
    find(map?, key)
}

macro_rules! name_sections {
    ($($name:literal $section:ty,)*) => {
        $(impl Section for $section {
            const NAME: &'static str = $name;
        })*
    };
}

name_sections! {
    "summary" Summary,
    "events" Events,
    "lexicon" Words,
    "named" NamedWords,
    "parts" Parts,
    "paper" Paper,
    "roles" Roles,
    "verbs" Verbs,
    "nouns" Nouns,
    "examples" Examples,
    "entries" Entries,
    "labels" Labels,
    "derived" DerivedVerbs,
    "clauses" Clauses,
    "roots" Roots,
    "pinned" Pinned,
}

/// What the model was built from.
#[derive(Archive, Serialize, Deserialize, serde::Serialize)]
pub struct Summary {
    pub sentences: u64,
    pub documents: u64,
    pub matched_sentences: u64,
    pub broken_sentences: u64,
    pub oversized_frames: u64,
    pub events: u64,
    pub terms: u64,
}

/// The KB's events as JSON, which lets an event gain fields.
#[derive(Archive, Serialize)]
pub struct Events(pub Vec<String>);

/// The concepts of the user's lexicon, by key.
#[derive(Archive, Serialize, Deserialize)]
pub struct Words {
    pub events: Vec<(String, Concept)>,
    pub entities: Vec<(String, Concept)>,
}

/// The KB's other concepts, with the words that their names gave. Only version 1 has this section,
/// in place of [`Entries`].
#[derive(Archive, Serialize, Deserialize)]
pub struct NamedWords(pub Words);

/// The labels of the KB's concepts and roles, by name.
#[derive(Archive, Serialize, Deserialize)]
pub struct Labels(pub Vec<(String, Label)>);

#[derive(Archive, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub class: Option<String>,
}

/// The verbs that `build` found for head words which the table of verbs lacks, by head word.
#[derive(Archive, Serialize)]
pub struct DerivedVerbs(pub Vec<(String, String)>);

/// The words that say each of the user's discourse roles, by role key.
#[derive(Archive, Serialize)]
pub struct Clauses(pub Vec<(String, String)>);

/// The classes that the user named as roots of events.
#[derive(Archive, Serialize, Deserialize)]
pub struct Roots(pub Vec<String>);

/// The curator's own sentences, by event id.
#[derive(Archive, Serialize)]
pub struct Pinned(pub Vec<(String, Pin)>);

#[derive(Archive, Serialize)]
pub struct Pin {
    pub text: String,
    /// The [`signature`](crate::Event::signature) of each event of the KB with that id.
    pub events: Vec<u64>,
}

/// The parts of each entity that has some, by name.
#[derive(Archive, Serialize)]
pub struct Parts(pub Vec<(String, Vec<String>)>);

/// The counts behind the three distributions of the paper's Algorithm 1.
#[derive(Archive, Serialize)]
pub struct Paper {
    /// Every frame seen for any event, sorted by name.
    pub frames: Vec<Frame>,
    /// Every slot of those frames.
    pub slots: SlotSet,
    /// By event key, an index into `event_frames`. A key may be repeated, and its counts are the sum.
    pub events: Vec<(String, u32)>,
    pub event_frames: Vec<FrameCounts>,
    /// Every role of the KB, by name.
    pub roles: Vec<(String, RoleCounts)>,
    /// The lowest M2 score that `m2-ling` keeps, in the scorer's fixed-point units.
    pub m2_threshold: Option<i64>,
}

#[derive(Default, Archive, Serialize)]
pub struct FrameCounts {
    pub total: u64,
    /// By index into [`Paper::frames`].
    pub counts: Vec<(u32, u64)>,
}

#[derive(Default, Archive, Serialize)]
pub struct RoleCounts {
    pub frames: FrameCounts,
    pub slots: Vec<(Slot, u64)>,
}

#[derive(Archive, Serialize)]
pub struct Roles {
    /// The user's profiles, by role key.
    pub user: Vec<(String, Profile)>,
    /// The KB's roles that nothing describes, by name.
    pub learnt: Vec<(String, LearntRole)>,
}

#[derive(Archive, Serialize)]
pub struct LearntRole {
    pub profile: Profile,
    /// Its profile with each event type for which the corpus has evidence, by event key.
    pub by_event: Vec<(String, Profile)>,
}

/// How verbs are used: each by itself, those of an event type together, and all together.
#[derive(Archive, Serialize)]
pub struct Verbs {
    /// By folded lemma.
    pub verbs: Vec<(String, Usage)>,
    /// By event key, an index into `classes`.
    pub events: Vec<(String, u32)>,
    pub classes: Vec<Usage>,
    pub all: Usage,
}

#[derive(Default, Archive, Serialize)]
pub struct Usage {
    /// The number of active transitive, passive and intransitive clauses.
    pub clauses: [u64; 3],
    /// The number of clauses and noun phrases that `obliques` were counted in.
    pub heads: u64,
    pub obliques: Vec<(Slot, u64)>,
    /// The commonest frames, without their subjects: `dobj` marks an active transitive one and
    /// `auxpass` a passive one.
    pub frames: Vec<(SlotSet, u64)>,
    /// The share of its intransitive subjects that undergo the event, as in "water moves".
    pub undergoing_subjects: f64,
    /// How often each kind is the subject of an intransitive clause, and of a passive one.
    pub subjects: Vec<(u64, [u64; 2])>,
    /// Entities and entity types by voice-neutral slot, sorted by kind.
    pub fillers: Vec<FillerCount>,
    /// The entities of all kinds in each slot.
    pub filled: Vec<(Slot, u64)>,
}

#[derive(Archive, Serialize)]
pub struct FillerCount {
    /// [`entity_kind`] or [`type_kind`].
    pub kind: u64,
    pub slot: Slot,
    pub count: u32,
}

/// Stands for every entity of the KB.
pub const ANY_KIND: u64 = 0;

/// Stands for the entity term with this key.
pub fn entity_kind(term_key: &str) -> u64 {
    framewright_core::fold::hash(term_key)
}

/// Stands for all entities of this type.
pub fn type_kind(class: &str) -> u64 {
    !framewright_core::fold::hash(class)
}

/// How entity nouns are used, by term key.
#[derive(Archive, Serialize)]
pub struct Nouns {
    pub terms: Vec<(String, NounCounts)>,
    /// All terms with this head, together.
    pub heads: Vec<(String, NounCounts)>,
}

/// The fields of the pipeline's `NounUse`.
#[derive(Archive, Serialize)]
pub struct NounCounts {
    pub bare: u64,
    pub indefinite: u64,
    pub definite: u64,
    pub plural: u64,
    pub adjective: u64,
    pub lower_case: u64,
    pub capitalised: u64,
}

/// Sentences that attest the frames of each event term, by term key, best first.
#[derive(Archive, Serialize)]
pub struct Examples(pub Vec<(String, Vec<Example>)>);

#[derive(Archive, Serialize)]
pub struct Example {
    pub frame: Frame,
    pub document: String,
    pub text: String,
}
