//! The model: one file whose sections are used as they are stored, without being decoded.

pub mod cases;
pub mod corrections;
mod file;
mod lazy;
pub mod learnt;
pub mod lexicon;
mod priors;
pub mod sections;
pub mod taxonomy;
mod voice;

pub use file::Model;
pub use lazy::LazySection;
pub use voice::Voice;
