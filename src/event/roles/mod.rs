//! Role profiles: what a role means, as a thematic class with a prior over slots.
//!
//! A role's profile is the first of: a row of the user's `--roles` table, a shipped row, and a hint
//! in its label. A role with none of these is learnt from the corpus when the model is built.
//!
//! A discourse role ("regulates", "part of") relates the event to another one, or to a thing, and is
//! said outside the event's own frame.

mod discourse;
mod hints;
mod names;
pub mod profile;
pub mod shipped;

pub use discourse::{CONVERSE, DiscourseWords, Relation, Sign};
pub use hints::{class_of_slot, clause_of, derived_from_verb, hinted, named_role};
pub use names::{key, keys_for, label};
pub use profile::{ArchivedProfile, Class, Origin, Profile, is_oblique};
pub use shipped::{in_company, inverse_of, is_enabler, shipped_for, shipped_names, shipped_role};
