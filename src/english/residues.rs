//! The names of the amino acids.

use std::sync::LazyLock;

use crate::input::table;

/// Each row has a letter and a name.
pub static RESIDUES: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("data/residues.tsv")).collect());
