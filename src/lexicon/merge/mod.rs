//! Makes the lexicon of a knowledge base, by merging all the sources of words.

mod derivation;
mod families;
mod files;
mod load;
mod own_rows;
pub mod sought;
mod synonyms;
mod terms;
mod vocabulary;
pub mod wordnet;

pub use files::Correction;
pub use load::Lexicon;
