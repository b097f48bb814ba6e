//! The small closed classes of words that rules refer to.

use std::sync::LazyLock;

use crate::input::table;

/// Each class with its words.
static CLASSES: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
    let rows = table::built_in(include_str!("data/word_classes.tsv"));
    rows.map(|[class, words]| (class, words.split(' ').collect())).collect()
});

/// A row of `data/word_classes.tsv`, which says what each class means.
#[derive(Clone, Copy)]
pub struct WordClass(&'static str);

impl WordClass {
    pub const PERSON: WordClass = WordClass("person");
    pub const PRONOUN: WordClass = WordClass("pronoun");
    pub const DETERMINER: WordClass = WordClass("determiner");
    pub const TITLE: WordClass = WordClass("title");
    pub const NUMERAL: WordClass = WordClass("numeral");
    pub const PARTICLE: WordClass = WordClass("particle");
    pub const FUNCTION_WORD: WordClass = WordClass("function word");
    pub const POLARITY: WordClass = WordClass("polarity");
    pub const VAGUE_EVENT: WordClass = WordClass("vague event");
    pub const FACULTY: WordClass = WordClass("faculty");
    pub const GENERAL_OBJECT: WordClass = WordClass("general object");
    pub const DESCRIPTOR: WordClass = WordClass("descriptor");
    pub const KIND_OF_ACID: WordClass = WordClass("kind of acid");
    pub const MEASURE: WordClass = WordClass("measure");
    pub const OBJECTLESS: WordClass = WordClass("objectless");
    pub const NAMING: WordClass = WordClass("naming");
    pub const CODE: WordClass = WordClass("code");
    pub const MONTH: WordClass = WordClass("month");
    pub const DEFINITE_NAME: WordClass = WordClass("definite name");
    pub const INSTITUTION: WordClass = WordClass("institution");
    pub const BODY: WordClass = WordClass("body");
    pub const LOCATION: WordClass = WordClass("location");
    pub const PERSONAL: WordClass = WordClass("personal");
    pub const PLACE: WordClass = WordClass("place");
    pub const ONCE: WordClass = WordClass("once");
    pub const ROLE_QUALIFIER: WordClass = WordClass("role qualifier");

    /// Its words, in the order of the table.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let row = CLASSES.iter().find(|(name, _)| *name == self.0);
        row.expect("every class has a row in the table").1.iter().copied()
    }

    pub fn has(self, word: &str) -> bool {
        self.words().any(|own| own == word)
    }
}
