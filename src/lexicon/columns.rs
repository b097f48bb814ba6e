//! The rows of the lexicon as a user's table has them.

use super::entity_noun::{EntityNoun, Given};
use crate::model::lexicon::{ConceptKind, MergedConcept, Row, WordSource};
use crate::model::sections::ArchivedNouns;

/// The columns of a lexicon table.
pub const COLUMNS: [&str; 7] = ["concept", "kind", "verb", "noun", "plural", "use", "source"];

/// The source of a row that the corpus chose. Its counts follow in the same cell.
pub const LEARNT: &str = "corpus: ";
/// The notes after the counts, which commas part: what follows the role that comes first, and the tense.
pub const FIRST: &str = " first";
pub const PAST: &str = "in the past";
/// The note on a verb that is also to say what a function makes of its inputs.
pub const IN_REACTIONS: &str = "in reactions";
/// What stands in place of the counts of a word that the user has corrected.
pub const CORRECTED: &str = "a correction";

/// A row as a table must have it. There an empty plural marks a mass noun, so a count noun that is
/// said shows its own.
pub fn as_written(
    concept: &MergedConcept,
    row: &Row,
    source: WordSource,
    nouns: &ArchivedNouns,
) -> Row {
    let needs_plural =
        row.plural.is_empty() && !row.is_mass && (row.is_said || source == WordSource::Table);
    if concept.kind == ConceptKind::Event || !needs_plural {
        return row.clone();
    }
    let given = (source == WordSource::Table).then_some(Given {
        noun: &row.noun,
        plural: "",
        is_mass: false,
    });
    let name = concept.label.as_ref().unwrap_or(&concept.name);
    let noun = EntityNoun::new(name, concept.class.as_deref(), given, nouns);
    Row { noun: noun.singular, plural: noun.plural.unwrap_or_default(), ..row.clone() }
}
