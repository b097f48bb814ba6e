//! What is known of English words apart from any corpus. The knowledge is in the tables of `data/`.

pub mod action;
mod article;
pub mod forms;
mod inflection;
pub mod literals;
pub mod names;
pub mod nouns;
pub mod phrases;
pub mod predicate;
pub mod proper;
pub mod residues;
pub mod verb_table;
pub mod verbs;
pub mod vocabulary;
mod word_classes;
mod words;

pub use article::indefinite_article;
pub use word_classes::WordClass;
pub use words::{counted, is_plain, is_preposition, leading_preposition, slot_words, spaced};
