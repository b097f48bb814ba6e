//! The numbers of the scorer `cases`. Activations and costs are whole numbers of [`UNIT`]s, so that
//! their sums tie exactly.
//!
//! Those marked *tried* were the best of a few round values on one tenth of the reference corpus, with
//! cases from eight others. The tenth that `docs/accuracy.md` reports on had no part in that.

/// An activation of 1.
pub const UNIT: i32 = 10_000;
/// The weight of every arc from a node to a case, as in the paper.
pub const RELEVANCE: f64 = 0.5;
/// The distance at which the paper's similarity is 0.
pub const LONGEST_PATH: f64 = 20.0;
/// The power of the ratio of depths, *tried*. At 1, distant cousins are nearly as alike as synonyms.
pub const DEPTH_POWER: i32 = 4;

/// The cost of an attribute of the query that a case lacks. It is high so that cases are combined only
/// where no fair one covers the query: "uses glucose into glycogen" comes of a low cost.
pub const MISSING: i32 = 8000;
/// The cost of an actor or an object that the query lacks, for which a general word may stand, *tried*.
pub const SPARE_CORE: i32 = 3000;
/// The cost of a phrase that the query lacks, *tried*. It is only dropped, but may have chosen the verb.
pub const SPARE_PHRASE: i32 = 1000;
/// The cost of a noun in the place of a clause, or the reverse. NC matches any concept, so without this
/// every "suggests that" would be as good as a perfect match.
pub const OTHER_FORM: i32 = 7000;

/// How many of the best cases vote for their wording, *tried*. One alone is too often a parser's error
/// or a writer's whim.
pub const NEIGHBOURS: usize = 200;
/// The logarithm of a vote falls by so much for an activation of 1, *tried*.
pub const SHARPNESS: f64 = 10.0;
/// The weight of a verb that no dictionary has. Most are a tagger's errors.
pub const UNLISTED_VERB: f64 = 0.3;
/// The weight of a wording that needs a nested event to have an actor of its own where it has none
/// ("helps that something digests"), or the reverse.
pub const OTHER_SUBJECT: f64 = 0.1;

/// How many of `blend`'s plans are tried as readings of a KB's roles.
pub const READINGS: usize = 6;
/// The least logarithm of such a plan against the best. Similar cases must not change what a role means.
pub const LEAST_PRIOR: f64 = -3.0;
/// A verb that no case has with these very participants. The votes of all the neighbours together do
/// not make up for it.
pub const OTHER_PARTICIPANTS: f64 = 1.0 / NEIGHBOURS as f64;
/// Such a verb, if it also raises or lowers its object, and so may say the opposite of what is true.
pub const GUESSED_SIGN: f64 = 0.3;
