//! Words from a concept's name, for a concept that has no row in the lexicon.
//!
//! A name is either an identifier (`Plasma-Membrane`, `Gene_expression`, `ProtonPump`), whose marks
//! and capitals mean nothing, or text that is already spelt as it should be (`NF-kappaB`, `c-Myc`).

use framewright_core::Slot;

use crate::english::nouns::{self, Class};
use crate::english::{is_plain, is_preposition, leading_preposition, verbs};
use crate::kb::Event;

/// A capitalised word of this length that no table lists is taken for an ordinary word. Shorter ones
/// are mostly symbols ("Akt", "Smad", "Rheb").
const SHORTEST_UNLISTED_WORD: usize = 6;
/// Adjectives that become an adverb of the verb: "negatively regulate".
const POLARITIES: [&str; 2] = ["positive", "negative"];
/// Words that make a verb of two, and are never prepositions of their own here.
const PARTICLES: [&str; 5] = ["apart", "back", "off", "together", "up"];
const FUNCTION_WORDS: [&str; 4] = ["and", "or", "the", "an"];

/// A name on one line, without its IRI's namespace.
pub fn tidy(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b':') {
        return name.to_owned();
    }
    let local = if name.contains("://") {
        name.trim_end_matches(['/', '#', '>']).rsplit(['/', '#']).next()
    } else {
        None
    };
    let words = local.unwrap_or(name).split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a capitalised word is an ordinary one, whose capital is only the name's style.
fn is_ordinary(word: &str) -> bool {
    let is_short_word = || {
        let lower = word.to_lowercase();
        is_preposition(word)
            || lower == "non"
            || PARTICLES.iter().chain(&FUNCTION_WORDS).any(|known| *known == lower)
            || verbs::traits(&lower).is_some()
            || nouns::singular(&lower)
                .is_some_and(|singular| nouns::listed_class(&singular).is_some())
    };
    is_plain(word)
        && match nouns::listed_class(word) {
            Some(class) => class != Class::Name,
            None => word.chars().count() >= SHORTEST_UNLISTED_WORD || is_short_word(),
        }
}

/// `ProtonPump` as `Proton_Pump`. Symbols such as `MyoD` and `RhoGap` stay whole.
fn part_camel_case(name: &str) -> Option<String> {
    if !name.chars().all(char::is_alphabetic) {
        return None;
    }
    let mut starts: Vec<usize> =
        name.match_indices(char::is_uppercase).map(|(at, _)| at).filter(|&at| at > 0).collect();
    starts.insert(0, 0);
    starts.push(name.len());
    let words: Vec<&str> = starts.windows(2).map(|pair| &name[pair[0]..pair[1]]).collect();
    let are_words = words.len() > 1 && words.iter().all(|word| word.len() > 1 && is_plain(word));
    (are_words && words.last().is_some_and(|word| is_ordinary(word))).then(|| words.join("_"))
}

/// The name as a phrase in running text.
pub fn phrase(name: &str) -> String {
    let name = tidy(name);
    if !name.contains(|c: char| c.is_uppercase() || c == '_') {
        return name;
    }
    let name = part_camel_case(&name).unwrap_or(name);
    let is_capitalised_word =
        |word: &str| word.starts_with(char::is_uppercase) && word.len() > 2 && is_ordinary(word);
    let parts: Vec<&str> = name.split(['-', '_', ' ']).collect();
    if parts.contains(&"")
        || !name.contains('_') && !parts.iter().any(|part| is_capitalised_word(part))
    {
        return name;
    }
    let is_title =
        name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || is_preposition(word));
    let is_identifier = !name.contains(' ') || name.contains('_');
    if !is_identifier && !is_title {
        return without_opening_capital(name);
    }
    // One ordinary word shows that the short words beside it are ordinary too: `Free-Energy`.
    let is_word = |part: &str| {
        let is_sayable = part.len() > 3 && nouns::listed_class(part).is_none();
        is_plain(part) && part.len() > 1 && (is_ordinary(part) || is_sayable)
    };
    let mut phrase = String::with_capacity(name.len());
    let mut marks = name.matches(['-', '_', ' ']);
    for (index, part) in parts.iter().enumerate() {
        phrase.push_str(&if is_word(part) { part.to_lowercase() } else { (*part).to_owned() });
        let (Some(mark), Some(next)) = (marks.next(), parts.get(index + 1)) else { break };
        // A hyphen stays where it is spelling: "glucose-6-phosphate", "E-cadherin", "non-motile".
        let binds = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
        let is_spelling =
            binds(part) || binds(next) || part.len() == 1 || part.eq_ignore_ascii_case("non");
        let stays = mark == "-" && (is_spelling || !is_identifier || name.contains('_'));
        phrase.push(if stays { '-' } else { ' ' });
    }
    phrase
}

/// In running text a capital is meant ("Kaposi sarcoma"), unless it only opened a sentence.
fn without_opening_capital(text: String) -> String {
    let (first, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    let is_known = nouns::listed_class(first).or(nouns::class_by_ending(first)).is_some()
        || first.ends_with("ed");
    if is_known && is_ordinary(first) { first.to_lowercase() + rest } else { text }
}

/// What an event's name says.
#[derive(Debug, Default, PartialEq)]
pub struct EventName {
    /// The whole name as a noun phrase.
    pub noun: String,
    /// The verb behind its head.
    pub verb: Option<String>,
    /// The head as a noun, which with `others` says as much as the whole name.
    pub head: String,
    /// The last word before any preposition.
    pub head_word: String,
    /// The words before the head that the verb does not say.
    pub before: String,
    /// The words that neither the verb nor the head says, in lower case.
    pub others: Vec<String>,
    /// Its prepositions, each with the words after it: none in `Move-Through`.
    pub prepositions: Vec<(Slot, String)>,
}

/// Gives the verb of a head word that the table of verbs lacks.
pub type Derive<'d> = dyn Fn(&str) -> Option<String> + 'd;

impl EventName {
    fn without_verb(noun: String) -> EventName {
        EventName { head: noun.clone(), noun, ..EventName::default() }
    }

    /// What an event's name says: its core if it is from an ontology, with its genus's verb if need be.
    pub fn of_event(event: &Event, derive: &Derive) -> EventName {
        let Some(words) = &event.words else {
            return EventName::of_identifier(&event.event, derive);
        };
        let Some(core) = &words.core else {
            return EventName::without_verb(words.noun.as_ref().unwrap_or(&words.label).clone());
        };
        let mut name = EventName::of(core, derive);
        if name.verb.is_none() && !name.noun.contains(' ') {
            name.verb = words.genus.as_deref().and_then(|genus| EventName::of(genus, derive).verb);
        }
        name
    }

    /// The name of a type outside an ontology, where a bare stem (`Quench`) is by custom a verb.
    pub fn of_identifier(name: &str, derive: &Derive) -> EventName {
        let is_stem = |word: &str| {
            is_plain(word)
                && word.is_ascii()
                && !word.ends_with(['y', 's', 'a', 'x'])
                && nouns::listed_class(word).is_none()
                && (word.ends_with("ate")
                    || matches!(nouns::class_by_ending(word), None | Some(Class::Adjective)))
                && phrase(name).eq_ignore_ascii_case(word)
        };
        EventName::of(name, &|word| derive(word).or_else(|| is_stem(word).then(|| word.to_owned())))
    }

    pub fn of(name: &str, derive: &Derive) -> EventName {
        let mut text = phrase(name);
        if is_plain(&text) && nouns::listed_class(&text) != Some(Class::Name) {
            text = text.to_lowercase();
        }
        let words: Vec<&str> = text.split(' ').collect();
        let end = words
            .iter()
            .skip(1)
            .position(|word| is_preposition(word))
            .map_or(words.len(), |at| at + 1);
        let mut parsed = EventName {
            head_word: words[end - 1].to_owned(),
            ..EventName::without_verb(text.clone())
        };
        let mut rest = &words[end..];
        if let Some((verb, head, said)) = find_verb(&words, end, derive) {
            rest = &words[end.max(said.end)..];
            let (before, after) = (&words[..said.start], &words[said.end..]);
            let manner = match before {
                [adjective] if POLARITIES.contains(adjective) => Some(*adjective),
                _ => None,
            };
            parsed.before = if manner.is_some() { String::new() } else { before.join(" ") };
            let unsaid = before.iter().filter(|_| manner.is_none()).chain(after);
            parsed.others = unsaid
                .filter(|word| !is_preposition(word) && !FUNCTION_WORDS.contains(word))
                .map(|word| word.to_lowercase())
                .collect();
            parsed.noun = match after {
                [first, ..] if !is_preposition(first) => {
                    [before, &[&head, "of"], after].concat().join(" ")
                }
                _ if parsed.others.is_empty() => [before, &[&head]].concat().join(" "),
                _ => [before, &[&head], after].concat().join(" "),
            };
            parsed.verb = Some(manner.map_or(verb.clone(), |manner| format!("{manner}ly {verb}")));
            parsed.head = manner.map_or(head.clone(), |manner| format!("{manner} {head}"));
        }
        while let Some((slot, length)) = leading_preposition(rest) {
            rest = &rest[length..];
            let object = rest.iter().position(|word| is_preposition(word)).unwrap_or(rest.len());
            parsed.prepositions.push((slot, rest[..object].join(" ")));
            rest = &rest[object..];
        }
        parsed
    }
}

/// The verb of a name whose first preposition is at `end`, its noun, and the words that they say.
fn find_verb(
    words: &[&str],
    end: usize,
    derive: &Derive,
) -> Option<(String, String, std::ops::Range<usize>)> {
    let as_verb = |verb: String, said| Some((verb.clone(), verbs::noun(&verb), said));
    let (first, last) = (words[0], words[end - 1]);
    let is_listed = |verb: &str| verbs::traits(verb).is_some();
    match words {
        // In `Move-Out-Of`, "out" is no particle.
        [_, second, rest @ ..]
            if is_listed(&format!("{first} {second}"))
                && leading_preposition(&words[1..])
                    .is_none_or(|(_, length)| length == 1 && rest.is_empty()) =>
        {
            as_verb(format!("{first} {second}"), 0..2)
        }
        [_, second, ..] if is_listed(first) && PARTICLES.contains(second) => {
            as_verb(format!("{first} {second}"), 0..2)
        }
        _ if verbs::of_noun(last).is_some() => {
            Some((verbs::of_noun(last)?, last.to_owned(), end - 1..end))
        }
        _ if end == 1 && (is_listed(last) || verbs::is_made_as_verb(last)) => {
            as_verb(last.to_owned(), 0..1)
        }
        _ => match derive(last)? {
            verb if verb == last && end == 1 => as_verb(verb, 0..1),
            verb => Some((verb, last.to_owned(), end - 1..end)),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identifier_becomes_words() {
        let names = [
            ("Plasma-Membrane", "plasma membrane"),
            ("Plasma-membrane", "plasma membrane"),
            ("ATP-Synthase", "ATP synthase"),
            ("Free-Energy", "free energy"),
            ("Ion", "ion"),
            ("Glucose-6-Phosphate", "glucose-6-phosphate"),
            ("Golgi-Apparatus", "Golgi apparatus"),
            ("Photosystem-II", "photosystem II"),
            ("DNA_methylation", "DNA methylation"),
            ("ProtonPump", "proton pump"),
            ("http://example.org/cell#Guard_Cell", "guard cell"),
            ("Tumor\n cells", "tumor cells"),
        ];
        for (name, words) in names {
            assert_eq!(phrase(name), words);
        }
    }

    #[test]
    fn a_spelt_name_is_left_alone() {
        for name in [
            "p53",
            "NF-kappaB",
            "c-Myc",
            "Bcl-2",
            "Ras-GTP",
            "Akt",
            "MyoD",
            "TGF-beta RII",
            "Toll-like receptor",
            "Epstein-Barr virus",
            "Kaposi sarcoma",
            "-",
        ] {
            assert_eq!(phrase(name), name);
        }
    }

    #[test]
    fn an_event_name_gives_its_verb_and_what_the_verb_leaves_out() {
        let read = |name| {
            let name = EventName::of_identifier(name, &|_| None);
            format!("{}|{}|{}", name.verb.unwrap_or_default(), name.noun, name.others.join(" "))
        };
        assert_eq!(read("Cellulose-Digestion"), "digest|cellulose digestion|cellulose");
        assert_eq!(
            read("Release-Of-Calcium-By-Cell"),
            "release|release of calcium by cell|calcium cell"
        );
        assert_eq!(read("Negative_regulation"), "negatively regulate|negative regulation|");
        assert_eq!(read("Move-Out-Of"), "move|movement|");
        assert_eq!(read("Take-Up"), "take up|uptake|");
        assert_eq!(read("Photosynthesis"), "|photosynthesis|");
        assert_eq!(read("Anaphase"), "|anaphase|");
        assert_eq!(read("Quench"), "quench|quenching|");
        assert_eq!(
            EventName::of("Move-Out-Of", &|_| None).prepositions,
            [(Slot::PrepOutOf, String::new())]
        );
    }
}
