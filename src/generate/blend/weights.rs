//! Every number of the `blend` scorer, apart from the role profiles.
//!
//! They are round figures, set by reasoning about English and by reading output. None was fitted by
//! search. A "weight" is the number of observations that a prior is worth.

use std::ops::Range;

/// Transitive, passive and intransitive clauses of a verb of which nothing is known.
pub const VOICE_PRIOR: [f64; 3] = [0.5, 0.38, 0.12];
/// The same for a verb that is listed as having no passive.
pub const INTRANSITIVE_VOICE_PRIOR: [f64; 3] = [0.02, 0.02, 0.96];
/// The share of passives that name their agent.
pub const AGENT_SHARE: f64 = 0.25;
/// A verb that is transitive or passive less often than this takes no object. It is well above zero,
/// because a parser gives even "proliferate" an object now and then.
pub const LEAST_TRANSITIVE: f64 = 0.15;
/// The corpus must outvote the table of verbs to give one of its intransitive verbs an object.
pub const OVERRULING_SHARE: f64 = 0.5;
/// A verb that is intransitive less often than this only lost its object to the parser.
pub const LEAST_INTRANSITIVE: f64 = 0.2;
/// A verb with an object has a passive, seen or not: at least this share of its active clauses.
pub const PASSIVE_FROM_ACTIVE: f64 = 0.3;
/// Intransitive subjects that undergo the verb less often than the start of this range act ("animals
/// eat"), and from its end they undergo ("water moves").
pub const UNDERGOING_RANGE: Range<f64> = 0.3..0.6;

/// How often a verb has a given preposition, before any corpus.
pub const SLOT_RATE_PRIOR: f64 = 0.02;
/// Rarer slots are taken to be this rare, so that two sightings of one do not outweigh a prior.
pub const LEAST_SLOT_RATE: f64 = 0.005;
pub const ALL_VERBS_WEIGHT: f64 = 200.0;
pub const CLASS_WEIGHT: f64 = 20.0;
pub const VERB_WEIGHT: f64 = 10.0;
pub const VOICE_WEIGHT: f64 = 4.0;
pub const FRAME_WEIGHT: f64 = 4.0;
pub const FILLER_WEIGHT: f64 = 6.0;
pub const NOUN_WEIGHT: f64 = 20.0;
/// Taken from each count of a preposition.
pub const DISCOUNT: f64 = 0.7;
/// From this lift on, a verb selects a phrase. Below it, the phrase is one that any verb may have.
pub const SELECTING_LIFT: f64 = 2.0;
/// A verb mostly lacks a preposition because its sentences lack the role, which this event has.
pub const LEAST_LIFT: f64 = 0.3;
/// The power of the fillers' lift. It rests on the same sentences as the slot's own lift.
pub const FILLER_POWER: f64 = 0.5;

/// A preposition that this share of a verb's clauses have is a part of the verb ("lead to").
pub const GOVERNED_SHARE: f64 = 0.5;
/// From this share on, it marks the object even of the event's own verb ("interact with"), and is
/// not merely where the subject goes ("migrate to").
pub const OBJECT_MARKER_SHARE: f64 = 0.75;
/// Sightings of an entity in a slot that license a wording which the table of verbs does not.
pub const LICENSING_SIGHTINGS: f64 = 2.0;
/// The odds by which the kinds of filler must speak for it, before a verb takes another role as its subject.
pub const TURNING_ODDS: f64 = 4.0;
/// The prior of a slot that the event's name, the participant's noun or the verb's class asks for.
pub const ASKED_FOR: f64 = 4.0;
/// The prior of a wording that is likely to be false, kept only as a last alternative.
pub const DOUBTFUL: f64 = 0.02;
/// The prior of a wording that needs the corpus to speak for it.
pub const UNLIKELY: f64 = 0.1;
/// A slot with no more than this prior is not one that the role asks for.
pub const STRAY_PRIOR: f64 = 0.02;
/// Two roles in one slot: "in the nucleus in yeast".
pub const SHARED_SLOT: f64 = 0.2;
/// A setting is worded as the whole of the place ("of cells") rather than as a phrase of its own.
pub const MODIFIER_SHARE: f64 = 0.85;
/// A noun phrase with "occurs", where the event has a verb.
pub const NOMINAL: f64 = 0.06;
/// "Carries out" and the like, where the event has a verb.
pub const SUPPORTED: f64 = 0.1;
/// The partial assignments that the search keeps for each choice of subject and object.
pub const BEAM: usize = 4;
/// The roles that are tried as subject, and as object.
pub const CORE_CANDIDATES: usize = 4;
