//! Words from a concept's name, for a concept that has no row in the lexicon.
//!
//! A name is either an identifier (`Plasma-Membrane`, `Gene_expression`, `ProtonPump`), whose marks
//! and capitals mean nothing, or text that is already spelt as it should be (`NF-kappaB`, `c-Myc`).

use super::nouns::{self, NounClass};
use super::vocabulary::{Use, Uses};
use super::{WordClass, is_plain, is_preposition, verbs};
use crate::input::one_line;

/// A capitalised word of this length that no table lists is taken for an ordinary word. Shorter ones
/// are mostly symbols ("Akt", "Smad", "Rheb").
const SHORTEST_UNLISTED_WORD: usize = 6;

/// A name on one line, without its IRI's namespace.
pub fn tidy(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b':') {
        return name.to_owned();
    }
    let local = if name.contains("://") && !name.trim().contains(char::is_whitespace) {
        name.trim_end_matches(['/', '#', '>']).rsplit(['/', '#']).next()
    } else {
        None
    };
    one_line(local.unwrap_or(name))
}

/// A name as it was given, with spaces for the underscores that part its words.
pub fn as_given(name: &str) -> String {
    let name = tidy(name);
    let is_symbol = !name.contains(char::is_lowercase)
        && !name.contains('-')
        && name.contains(char::is_numeric)
        && name.matches('_').count() == 1;
    if is_symbol { name } else { one_line(&name.replace('_', " ")) }
}

/// The words of a key in any style, in lower case but for symbols: `ICAO_locationIdentifier` is
/// "ICAO location identifier".
pub fn words_of_key(key: &str) -> String {
    let key = tidy(key);
    let is_text = key.contains(' ');
    let mut spaced = String::with_capacity(key.len() + 4);
    let mut previous = ' ';
    for c in key.chars() {
        if !is_text && c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c == '_' || c == '-' && !is_text { ' ' } else { c });
        previous = c;
    }
    // `TREATS` and `INTERACTS_WITH` have capitals as their style.
    let is_shouted = !key.contains(char::is_lowercase);
    let in_lower_case = |word: &str| {
        let lower = word.to_lowercase();
        let is_word = || {
            nouns::is_common(&lower)
                || is_preposition(word)
                || verbs::is_inflected(&lower)
                || lower == "is"
        };
        // A word with no capital needs none of the look-ups.
        if lower == word || is_plain(word) && (!is_text || is_word()) || is_shouted && is_word() {
            lower
        } else {
            word.to_owned()
        }
    };
    let alternatives = |word: &str| Vec::from_iter(word.split('/').map(in_lower_case)).join("/");
    spaced.split_whitespace().map(alternatives).collect::<Vec<_>>().join(" ")
}

/// What is known of the words of a name, which tells the capitals that are meant from its style.
pub trait Capitals {
    /// Whether titles and phrases are searched for further proper names and opening capitals.
    const READS_PHRASES: bool;

    /// Whether a word is known to be a proper name.
    fn is_name(word: &str) -> bool;
    /// Whether a capitalised word is an ordinary one, whose capital is only the name's style.
    fn is_ordinary(word: &str) -> bool;
    /// Whether a plain word has its capital only because it opens a phrase.
    fn only_opens(word: &str) -> bool;
}

/// By all that is known of English.
struct InText;

impl Capitals for InText {
    const READS_PHRASES: bool = true;

    fn is_name(word: &str) -> bool {
        nouns::listed_class(word) == Some(NounClass::Name)
    }

    fn is_ordinary(word: &str) -> bool {
        let is_short_word = || {
            let lower = word.to_lowercase();
            is_preposition(word)
                || lower == "non"
                || WordClass::PARTICLE.has(&lower)
                || WordClass::FUNCTION_WORD.has(&lower)
                || verbs::traits(&lower).is_some()
                || nouns::singular(&lower)
                    .is_some_and(|singular| nouns::listed_class(&singular).is_some())
        };
        is_plain(word)
            && match nouns::listed_class(word) {
                Some(class) => class != NounClass::Name,
                None => word.chars().count() >= SHORTEST_UNLISTED_WORD || is_short_word(),
            }
    }

    // Many surnames are everyday nouns, as in "Birch reduction", so not every noun will do.
    fn only_opens(word: &str) -> bool {
        let lower = word.to_lowercase();
        word.len() > 2
            && match nouns::listed_class(word) {
                Some(class) => class != NounClass::Name,
                None => {
                    Uses::of(&lower).is_mostly(Use::Adjective)
                        || verbs::of_past(&lower).is_some()
                        || lower.len() > SHORTEST_UNLISTED_WORD && Uses::of(&lower).is_common()
                }
            }
    }
}

/// `ProtonPump` as `Proton_Pump`. Symbols such as `MyoD` and `RhoGap` stay whole.
fn part_camel_case<C: Capitals>(name: &str) -> Option<String> {
    if !name.chars().all(char::is_alphabetic) {
        return None;
    }
    let mut starts: Vec<usize> =
        name.match_indices(char::is_uppercase).map(|(at, _)| at).filter(|&at| at > 0).collect();
    starts.insert(0, 0);
    starts.push(name.len());
    let words: Vec<&str> = starts.windows(2).map(|pair| &name[pair[0]..pair[1]]).collect();
    let are_words = words.len() > 1 && words.iter().all(|word| word.len() > 1 && is_plain(word));
    (are_words && words.last().is_some_and(|word| C::is_ordinary(word))).then(|| words.join("_"))
}

/// The name as a phrase in running text.
pub fn phrase(name: &str) -> String {
    in_words::<InText>(tidy(name))
}

/// The words of a [`tidy`] name, with no capitals but those that `C` takes to be meant.
pub fn in_words<C: Capitals>(name: String) -> String {
    if !name.contains(|c: char| c.is_uppercase() || c == '_') {
        return name;
    }
    let name = part_camel_case::<C>(&name).unwrap_or(name);
    let is_capitalised_word =
        |word: &str| word.starts_with(char::is_uppercase) && word.len() > 2 && C::is_ordinary(word);
    let parts: Vec<&str> = name.split(['-', '_', ' ']).collect();
    if parts.contains(&"")
        || !name.contains('_') && !parts.iter().any(|part| is_capitalised_word(part))
    {
        let is_phrase = C::READS_PHRASES && name.contains(' ');
        return if is_phrase { without_opening_capital::<C>(name) } else { name };
    }
    let is_title =
        name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || is_preposition(word));
    let is_identifier = !name.contains(' ') || name.contains('_');
    if !is_identifier && !is_title {
        return without_opening_capital::<C>(name);
    }
    let may_have_names = C::READS_PHRASES && !is_identifier;
    // One ordinary word shows that the short words beside it are ordinary too: `Free-Energy`.
    let is_word = |part: &str| {
        let is_sayable = part.len() > 3 && !C::is_name(part);
        // In a title, a word that is not known to be common is a name: "Claisen Rearrangement".
        let may_be_name =
            may_have_names && !nouns::is_common(&part.to_lowercase()) && !is_preposition(part);
        is_plain(part) && part.len() > 1 && (C::is_ordinary(part) || is_sayable) && !may_be_name
    };
    // A title that would keep a capital after losing its first is a name as a whole.
    let keeps_capital =
        |part: &&str| part.len() > 2 && is_plain(part) && !is_word(part) && !is_preposition(part);
    if may_have_names && is_word(parts[0]) && parts[1..].iter().any(keeps_capital) {
        return name;
    }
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
fn without_opening_capital<C: Capitals>(text: String) -> String {
    let (first, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    if is_plain(first) && C::only_opens(first) { first.to_lowercase() + rest } else { text }
}

/// A chemical's name without its charge: "NAD" for "NAD+" and for "NAD(1-)".
pub fn without_charge(name: &str) -> &str {
    let is_charge = |text: &&str| text.trim_start_matches(|c: char| c.is_ascii_digit()).len() == 1;
    let in_brackets = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
    let neutral =
        in_brackets.filter(|(_, charge)| is_charge(charge) && charge.ends_with(['+', '-']));
    neutral.map_or(name.trim_end_matches('+'), |(name, _)| name)
}

/// The usual name of an acid or an amino acid that is named in its state at some pH: "fumarate" for
/// "fumarate(2-)". A positive charge may be an oxidation state, and is no such state.
pub fn without_protonation(name: &str) -> Option<&str> {
    name.strip_suffix(" zwitterion").or_else(|| {
        let (acid, charge) = name.strip_suffix("-)")?.rsplit_once('(')?;
        (charge.parse::<u8>().is_ok() && !acid.is_empty() && !acid.ends_with(' ')).then_some(acid)
    })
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
            ("Red blood cell", "red blood cell"),
            ("Claisen Rearrangement", "Claisen rearrangement"),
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
            "Forkhead Box M1",
            "Brønsted acid",
            "Birch reduction",
            "-",
        ] {
            assert_eq!(phrase(name), name);
        }
    }
}
