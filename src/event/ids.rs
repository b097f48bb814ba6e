//! Names that are ids, and the ways in which one id may be written.

/// The type of an entity that is shown by its id.
pub const IDENTIFIER: &str = "identifier";
/// The type of an entity whose name is said exactly as it is given.
pub const NAME: &str = "name";
/// What parts the ids of several events in one cell of a table.
pub const SEPARATOR: &str = " | ";
/// The start of an id that is made of an event's content.
pub const CONTENT_PREFIX: &str = "event:";
/// So many digits in a row are a serial number. "P700" is a name.
const SERIAL_DIGITS: usize = 4;

pub fn has_serial_number(name: &str) -> bool {
    name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= SERIAL_DIGITS)
}

/// Whether a name is a CURIE or an IRI that ends in a serial number, and so is no word.
pub fn is_code(name: &str) -> bool {
    let local = name.rsplit_once(':').map(|(_, local)| local);
    !name.contains(' ') && local.is_some_and(has_serial_number)
}

/// A name, and what a model may have in its place: the last part of an IRI, and the CURIE of that.
pub fn spellings(name: &str) -> Vec<String> {
    let local = name.rsplit(['/', '#']).next().unwrap_or(name);
    let mut spellings = vec![name.to_owned(), local.to_owned(), local.replacen('_', ":", 1)];
    spellings.dedup();
    spellings
}
