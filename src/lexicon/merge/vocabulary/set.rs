//! A set of synonyms, as it is being read.

use crate::input::one_line;

/// Adds a name to a set, with single spaces, unless it is empty or there already.
pub fn add(set: &mut Vec<String>, name: &str) {
    let name = one_line(name);
    if !name.is_empty() && !set.contains(&name) {
        set.push(name);
    }
}
