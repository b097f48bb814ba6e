//! What words a concept has: from the user's tables, its own names, vocabularies and its relatives.

mod columns;
pub mod entity_noun;
mod entity_type;
mod event_name;
pub mod fact_name;
pub mod faculty;
mod key;
#[cfg(feature = "mining")]
pub mod merge;
mod noun_usage;
mod role_lexicon;

pub use columns::{COLUMNS, CORRECTED, FIRST, IN_REACTIONS, LEARNT, PAST, as_written};
pub use entity_type::{EntityType, Sort};
pub use event_name::{Derive, EventName};
pub use key::{key, look_up};
pub use role_lexicon::RoleLexicon;
