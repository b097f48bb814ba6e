//! Every number by which words are learnt.
//!
//! They are round figures, set by reading what is learnt for all of the Gene Ontology and for tables of
//! facts. None was fitted by search.

/// A verb that the KB proposes is confirmed by this share of its actor's clauses. Below it lie the
/// parser's mistakes.
pub const CONFIRMING_SHARE: f64 = 0.03;
/// One that the KB does not propose needs so many clauses, this share of them, and this lift over the
/// clauses of all other actors.
pub const LEADING_CLAUSES: u64 = 8;
pub const LEADING_SHARE: f64 = 0.1;
pub const LEADING_LIFT: f64 = 12.0;
/// A verb that this share of the other actors do, and at least so many of them, tells nothing of one.
pub const GENERAL_SHARE: f64 = 0.15;
pub const GENERAL_ACTORS: usize = 3;
/// A winner has this many times the evidence of the next best.
pub const CLEAR_LEAD: f64 = 1.5;
/// A shorter stem is shared by chance: a nuclease does not nucleate.
pub const TELLING_STEM: usize = 6;
/// A verb with "to", "into" or "from" in this share of its clauses moves its object.
pub const MOVING_SHARE: f64 = 0.25;
/// A word that no table has is a verb once the corpus has given it so many objects.
pub const LEAST_CLAUSES: u64 = 2;
/// What this share of all reactions uses, and at least so many of them, is a cofactor.
pub const COFACTOR_SHARE: f64 = 0.005;
pub const COFACTOR_REACTIONS: usize = 10;

/// Words that a type's name does not propose need so many distinct pairs.
pub const SEVERAL_PAIRS: usize = 3;
/// Where no name says what a type means, they are a guess below so many, or below this share of its
/// evidence. With fewer than several pairs they need that share, and so many clauses, even for a guess.
pub const GUESSING_CLAUSES: u64 = 3;
pub const SURE_PAIRS: usize = 5;
pub const SURE_SHARE: f64 = 0.25;
/// Words tell a type from the others if they have this many times the share that they have there.
pub const TELLING_LIFT: f64 = 2.0;
/// A verb with a sign is ruled out where the opposite sign has this much of its evidence.
pub const OPPOSED_SHARE: f64 = 0.2;
/// The past is the usual tense from this share of the clauses that have a tense.
pub const PAST_SHARE: f64 = 0.7;
/// A verb sets its slots where this share of the evidence agrees.
pub const LINKING_SHARE: f64 = 0.8;
/// A pair that is in several types shares its clauses among them over so many rounds.
pub const ROUNDS: usize = 4;
