//! A case of Francisco, Hervás and Gervás (2007): one use of a verb, with the values of its attributes.
//!
//! Counts and models store a case as one line of text, so this layout is fixed. Its cells are parted by
//! tabs: a digit of flags and the verb's lemma; the verb as the sentence had it; and for each value, in
//! the order of the template, a character for its attribute, one for its kind, and its words.

mod attribute;

pub use attribute::Attribute;

const IS_PASSIVE: u8 = 1;
const LACKS_LEMMA: u8 = 2;
const IS_DOUBTED: u8 = 4;
/// The character of the first attribute.
const FIRST_CODE: u8 = b'!';

/// What a value was in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Kind {
    /// A singular noun with no determiner.
    Bare = b'b',
    /// A singular noun after "a".
    Indefinite = b'a',
    /// A singular noun after "the".
    Definite = b't',
    /// A plural noun.
    Plural = b's',
    /// Any other common noun.
    Noun = b'n',
    /// A proper noun.
    Name = b'N',
    /// A proper noun after "the".
    DefiniteName = b'T',
    /// A number.
    Number = b'#',
    /// An adjective, or a word of any other class.
    Quality = b'j',
    /// A pronoun that stands for no noun of its sentence.
    Pronoun = b'p',
    /// A nested case: "of acting".
    Gerund = b'g',
    /// A nested case: "wants to act".
    Infinitive = b'i',
    /// A nested case: "makes them act".
    BareInfinitive = b'v',
    /// A nested case: "says that they act".
    Clause = b'c',
}

impl Kind {
    const ALL: [Kind; 14] = [
        Kind::Bare,
        Kind::Indefinite,
        Kind::Definite,
        Kind::Plural,
        Kind::Noun,
        Kind::Name,
        Kind::DefiniteName,
        Kind::Number,
        Kind::Quality,
        Kind::Pronoun,
        Kind::Gerund,
        Kind::Infinitive,
        Kind::BareInfinitive,
        Kind::Clause,
    ];

    /// The kind that is stored as this byte.
    pub fn from_code(code: u8) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| kind as u8 == code)
    }

    /// Whether the value is another case, which the paper writes NC.
    pub fn is_nested(self) -> bool {
        matches!(self, Kind::Gerund | Kind::Infinitive | Kind::BareInfinitive | Kind::Clause)
    }
}

/// One attribute of a case with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value<'t> {
    /// The attribute.
    pub attribute: Attribute,
    /// What the value was.
    pub kind: Kind,
    /// Its head in the base form, after the words that it may make a term with. A nested case has none.
    pub words: &'t str,
}

impl Value<'_> {
    /// Opens a value's cell in a line. Its words follow.
    pub fn begin(attribute: Attribute, kind: Kind, line: &mut Vec<u8>) {
        line.extend([b'\t', FIRST_CODE + attribute.code(), kind as u8]);
    }
}

/// A case, borrowed from its line.
#[derive(Clone, Copy, Debug)]
pub struct Case<'t> {
    /// The verb with its particle, in the base form if it [has a lemma](Self::has_lemma).
    pub verb: &'t str,
    /// The verb as the sentence had it: "was taken up".
    pub form: &'t str,
    /// Whether the clause is passive.
    pub is_passive: bool,
    /// Whether the corpus gave the verb's lemma.
    pub has_lemma: bool,
    is_doubted: bool,
    values: &'t str,
}

impl<'t> Case<'t> {
    /// Opens a case's line. The verb, a tab, its form and the values follow.
    pub fn begin(is_passive: bool, has_lemma: bool, line: &mut Vec<u8>) {
        line.push(b'0' + IS_PASSIVE * u8::from(is_passive) + LACKS_LEMMA * u8::from(!has_lemma));
    }

    /// Marks the case that was just [begun](Self::begin) as denied or hedged.
    pub fn doubt(line: &mut [u8]) {
        if let Some(flags) = line.last_mut() {
            *flags |= IS_DOUBTED;
        }
    }

    /// Whether its clause is denied or hedged, so that it shows a wording and no fact.
    pub fn is_doubted(&self) -> bool {
        self.is_doubted
    }

    /// The case of a line.
    pub fn parse(line: &'t str) -> Option<Case<'t>> {
        let flags = line.bytes().next()?.checked_sub(b'0')?;
        let (verb, rest) = line.get(1..)?.split_once('\t')?;
        let (form, values) = rest.split_once('\t')?;
        let (is_passive, has_lemma) = (flags & IS_PASSIVE != 0, flags & LACKS_LEMMA == 0);
        Some(Case {
            verb,
            form,
            is_passive,
            has_lemma,
            is_doubted: flags & IS_DOUBTED != 0,
            values,
        })
    }

    /// Its values in the order of the template: the subject first, if it has one.
    pub fn values(&self) -> impl Iterator<Item = Value<'t>> + use<'t> {
        self.values.split('\t').filter_map(|cell| {
            let [attribute, kind] = *cell.as_bytes().first_chunk()?;
            Some(Value {
                attribute: Attribute::from_code(attribute.checked_sub(FIRST_CODE)?)?,
                kind: Kind::from_code(kind)?,
                words: cell.get(2..)?,
            })
        })
    }

    /// The paper's LEX, the verb with its prepositions: `remind_of`.
    pub fn lex(&self) -> String {
        let prepositions = self.values().filter_map(|value| value.attribute.introduction());
        let words: Vec<String> = [self.verb.to_owned()].into_iter().chain(prepositions).collect();
        words.join("_").replace(' ', "_")
    }

    /// Its words, with a gap for each value: `_ reminded _ of _`.
    pub fn template(&self) -> String {
        let subject = if self.is_passive { Attribute::OBJECT } else { Attribute::ACTOR };
        let mut template = self.form.to_owned();
        for Value { attribute, .. } in self.values() {
            template = match attribute.introduction() {
                _ if attribute == subject => format!("_ {template}"),
                None if attribute == Attribute::ACTOR => format!("{template} by _"),
                None => format!("{template} _"),
                Some(words) => format!("{template} {words} _"),
            };
        }
        template
    }
}

/// The cases of one sentence, as they are stored: a line with the id of its document, a line with its
/// text, and a line for each case.
#[derive(Clone, Copy)]
pub struct Record<'t> {
    /// The id of the document, empty if it has none or the text was dropped.
    pub document: &'t str,
    /// The sentence, empty if it was dropped.
    pub text: &'t str,
    /// The lines of the cases.
    pub lines: &'t str,
}

impl<'t> Record<'t> {
    /// The record that a stored text starts with.
    pub fn parse(stored: &'t str) -> Record<'t> {
        let mut parts = stored.splitn(3, '\n');
        let [document, text, lines] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Record { document, text, lines }
    }

    /// Its cases, in the order of their verbs.
    pub fn cases(&self) -> impl Iterator<Item = Case<'t>> + use<'t> {
        self.lines.split_terminator('\n').filter_map(Case::parse)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_line_reads_back_as_it_was_written(
            (is_passive, has_lemma) in any::<(bool, bool)>(),
            (verb, form) in ("[a-zé0 ]{1,6}", "[a-zé! ]{1,6}"),
            cells in prop::collection::vec((0..40_u8, "[batsnNT#jpgivc]", "[a-zβ! ]{0,6}"), 1..5),
        ) {
            let values = Vec::from_iter(cells.iter().map(|(attribute, kind, words)| Value {
                attribute: Attribute::from_code(*attribute).unwrap(),
                kind: Kind::from_code(kind.as_bytes()[0]).unwrap(),
                words,
            }));
            let mut line = Vec::new();
            Case::begin(is_passive, has_lemma, &mut line);
            line.extend(format!("{verb}\t{form}").bytes());
            for value in &values {
                Value::begin(value.attribute, value.kind, &mut line);
                line.extend(value.words.bytes());
            }
            let case = Case::parse(str::from_utf8(&line).unwrap()).unwrap();
            prop_assert_eq!((case.verb, case.form), (&*verb, &*form));
            prop_assert_eq!((case.is_passive, case.has_lemma), (is_passive, has_lemma));
            prop_assert_eq!(Vec::from_iter(case.values()), values);
        }

        #[test]
        fn any_record_has_a_gap_for_each_value_that_it_gives(stored in "\n\n[\t\t\n03!\"#bcé~]{0,30}") {
            for case in Record::parse(&stored).cases() {
                prop_assert_eq!(case.template().matches('_').count(), case.values().count());
            }
        }
    }
}
