//! What the spelling of a name tells: its namespace, and whether it is only a code.

use std::sync::LazyLock;

use crate::event::ids::has_serial_number;
use crate::input::table;

static NAMESPACES: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("data/namespaces.tsv")).collect());

/// What follows the namespace of an IRI or the prefix of a CURIE.
pub fn local_part(name: &str) -> &str {
    let marks: &[char] = if name.contains("://") { &['/', '#'] } else { &[':'] };
    name.trim_end_matches(marks).rsplit(marks).next().unwrap_or(name)
}

pub fn namespace_type(name: &str) -> Option<&'static str> {
    let (prefix, _) = name.split_once(':')?;
    let row = NAMESPACES.iter().find(|[_, prefixes]| prefixes.split(' ').any(|own| own == prefix));
    row.map(|[class, _]| *class)
}

/// Whether a name is a code, from which no words can be made.
pub fn is_opaque(name: &str) -> bool {
    let local = local_part(name);
    let is_words = local.contains('_') && local.chars().all(|c| c.is_lowercase() || c == '_');
    !is_words
        && (namespace_type(name).is_some()
            || name.starts_with("_:")
            || !local.contains(char::is_alphabetic)
            || has_serial_number(local))
}

/// The CURIE of an opaque name: `XY:0001` for `http://example.org/XY_0001`.
pub fn curie(name: &str) -> String {
    match name.strip_prefix("gomodel:") {
        // A model that was made from Reactome has that database's classes in its own namespace.
        Some(id) if id.starts_with("R-") => format!("Reactome:{id}"),
        _ if name.contains("://") => local_part(name).replacen('_', ":", 1),
        _ => name.to_owned(),
    }
}
