//! What text or cells a file of the user's has, however it was saved.
//!
//! Every file but the corpus comes in here, so no reader knows of gzip, UTF-16, byte order marks or
//! any line end but LF.

#[cfg_attr(not(feature = "mining"), path = "no_archive.rs")]
pub mod archive;
mod error;
mod fault;
mod files;
pub mod formulas;
#[cfg_attr(not(feature = "mining"), path = "no_gzip.rs")]
mod gzip;
mod lines;
pub mod stream;
mod strings;
pub mod suggest;
pub mod table;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "mining")]
pub mod whole;

pub use error::InputError;
pub use fault::Fault;
pub use files::{Input, InputFile};
pub use lines::{Counted, line_ends};
pub use strings::{composed, one_line};
pub use text::Text;
