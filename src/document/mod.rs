//! In what order events are told, which share a sentence, and how a thing is called the second time.
//!
//! A [`Describer`] takes each group of an event graph through these steps:
//!
//! 1. `content` chooses the events to tell, and `genes` sums up the annotations of a gene.
//! 2. `outline` puts them in order, by the graph algorithm of `order`.
//! 3. `drafting` makes a `statement` of the generator's tree for each event, and `aggregate` merges those
//!    that differ in one participant.
//! 4. `sentences` joins statements, and `paragraphs` decides where their settings are said.
//! 5. `reference` gives each mention its form, by what `referents` knows of it, and `writing` has the
//!    trees written.
//! 6. `passages` puts the curator's own text in place of the sentences that it corrects.
//!
//! Nothing is written before the fifth step. No step adds a fact: where a merge
//! could be read as saying more than its parts, they stay apart.

mod aggregate;
mod animacy;
mod brevity;
mod content;
mod describer;
mod description;
mod drafting;
mod genes;
mod hierarchy;
mod joining;
mod loops;
mod markdown;
mod order;
mod outline;
mod paragraphs;
mod passages;
mod pin_list;
mod plan;
mod predicates;
mod reference;
mod referents;
mod sentences;
mod statement;
mod writing;

pub use content::vocabulary;
pub use describer::{Describer, groups};
pub use description::{Description, Sentence};
pub use pin_list::ListedPin;
