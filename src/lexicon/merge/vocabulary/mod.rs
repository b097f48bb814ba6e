//! Reads the files that hold sets of synonyms: MeSH descriptors and plain lists.

mod descriptor;
mod detect;
mod format;
mod lists;
mod mesh_ascii;
mod mesh_xml;
mod set;
#[cfg(test)]
mod tests;

pub use detect::Content;
pub use format::{Format, read};
