//! Nouns: their class, their plural, and the head of a phrase.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use framewright_core::Slot;
use framewright_core::sort::SharedSort;

use super::vocabulary::{Use, Uses};
use super::words::split_last_word;
use super::{WordClass, inflection, is_plain, is_preposition, verbs};
use crate::input::table;

/// How a noun stands in a general statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NounClass {
    /// "a pump"
    Count,
    /// "water"
    Mass,
    /// "the cytosol"
    Unique,
    /// "Golgi": it keeps its capital.
    Name,
    /// "mitosis": a mass noun that is never a verb.
    Process,
    /// "nuclear"
    Adjective,
}

impl NounClass {
    fn named(name: &str) -> NounClass {
        match name {
            "mass" => NounClass::Mass,
            "unique" => NounClass::Unique,
            "name" => NounClass::Name,
            "process" => NounClass::Process,
            "adjective" => NounClass::Adjective,
            _ => NounClass::Count,
        }
    }
}

#[derive(Default)]
struct Nouns {
    /// The class and any irregular plural, by the singular.
    listed: HashMap<&'static str, (NounClass, &'static str)>,
    singulars: HashMap<&'static str, &'static str>,
    /// Each with its class, and whether only common nouns have it.
    endings: Vec<(&'static str, NounClass, bool)>,
    places: HashMap<&'static str, Slot>,
}

static NOUNS: LazyLock<Nouns> = LazyLock::new(|| {
    let mut nouns = Nouns::default();
    for [singular, class, plural] in table::built_in(include_str!("data/nouns.tsv")) {
        nouns.listed.insert(singular, (NounClass::named(class), plural));
        if !plural.is_empty() && plural != singular {
            nouns.singulars.entry(plural).or_insert(singular);
        }
    }
    nouns.endings.extend(
        table::built_in(include_str!("data/endings.tsv"))
            .map(|[ending, class, note]| (ending, NounClass::named(class), note == "technical")),
    );
    nouns.endings.order_by_key(|(ending, ..)| std::cmp::Reverse(ending.len()));
    let places = table::built_in(include_str!("data/places.tsv"));
    nouns.places.extend(places.filter_map(|[noun, slot]| Some((noun, Slot::from_name(slot)?))));
    nouns
});

/// Shorter words that end in "s" are mostly symbols ("Ras", "fos").
const SHORTEST_PLURAL: usize = 4;
/// An ending needs this many letters before it to say anything.
const SHORTEST_STEM: usize = 2;

/// The class that the table gives a word, as it is spelt or in lower case.
pub fn listed_class(word: &str) -> Option<NounClass> {
    let is_capitalised = word.starts_with(char::is_uppercase) && is_plain(word);
    let lowered = || NOUNS.listed.get(word.to_lowercase().as_str());
    NOUNS.listed.get(word).or_else(|| is_capitalised.then(lowered)?).map(|&(class, _)| class)
}

fn ending_of(word: &str) -> Option<(NounClass, bool)> {
    let fits = |ending: &str| word.ends_with(ending) && word.len() >= ending.len() + SHORTEST_STEM;
    NOUNS.endings.iter().find(|(ending, ..)| fits(ending)).map(|&(_, class, note)| (class, note))
}

/// The class that a word's ending suggests.
pub fn class_by_ending(word: &str) -> Option<NounClass> {
    ending_of(word).map(|(class, _)| class)
}

/// The same, if hardly any proper name has that ending.
pub fn technical_class(word: &str) -> Option<NounClass> {
    ending_of(word).filter(|&(_, is_technical)| is_technical).map(|(class, _)| class)
}

/// The class of a singular by the table, or else by its use in running text.
pub fn known_class(word: &str) -> Option<NounClass> {
    listed_class(word).or_else(|| match Uses::of(word) {
        uses if uses.has(Use::CountNoun) => Some(NounClass::Count),
        uses => uses.has(Use::MassNoun).then_some(NounClass::Mass),
    })
}

pub fn is_count(word: &str) -> bool {
    known_class(word) == Some(NounClass::Count)
}

/// Whether a word in lower case is known to be a noun, in either number.
pub fn is_noun(word: &str) -> bool {
    let is_singular = |word: &str| known_class(word).or_else(|| technical_class(word)).is_some();
    is_singular(word) || singular(word).is_some_and(|word| is_singular(&word))
}

/// Whether a word in lower case is known to be English, and not only a name.
pub fn is_common(word: &str) -> bool {
    Uses::of(word).is_common() || is_noun(word)
}

/// Whether a noun says no more than that something happens, whatever verb it is akin to.
pub fn is_vague(word: &str) -> bool {
    WordClass::VAGUE_EVENT.has(word)
}

/// Whether a phrase names something that happens ("inflammation") and not a thing.
pub fn is_happening(phrase: &str) -> bool {
    let head = &phrase[head(phrase)];
    let is_action =
        verbs::of_noun(head).is_some() || class_by_ending(head) == Some(NounClass::Process);
    is_action && !matches!(listed_class(head), Some(NounClass::Count | NounClass::Unique))
}

/// Whether a phrase names one acid ("malonic acid") and not a kind of them ("nucleic acid").
pub fn is_one_acid(phrase: &str) -> bool {
    let adjective = phrase.strip_suffix(" acid").and_then(|rest| rest.rsplit(' ').next());
    adjective.is_some_and(|word| {
        word.ends_with("ic") && !WordClass::KIND_OF_ACID.words().any(|kind| word.ends_with(kind))
    })
}

/// The preposition of place that a singular noun takes, if it has one of its own.
pub fn place_slot(word: &str) -> Option<Slot> {
    NOUNS.places.get(word).copied()
}

/// The place of a phrase's head: its last word before any preposition, participial phrase, or remark
/// in brackets or after a comma.
pub fn head(phrase: &str) -> Range<usize> {
    let mut core = if phrase.ends_with(')') {
        phrase.rsplit_once(" (").map_or(phrase, |(core, _)| core)
    } else {
        phrase
    };
    let end_of_head = |(at, _): (usize, &str)| {
        let last = split_last_word(&core[..at]).1;
        // In "CD4-positive, alpha-beta T cell", the comma parts two modifiers.
        if let Some(word) = last.strip_suffix(',') {
            let is_head = is_noun(word) && !Uses::of(word).is_mostly(Use::Adjective);
            return (is_head && !core.contains(" and ")).then_some(at - 1);
        }
        let (word, rest) = core[at + 1..].split_once(' ')?;
        let next = rest.split(' ').next().unwrap_or_default();
        let has_object = WordClass::DETERMINER.has(next) || WordClass::NUMERAL.has(next);
        let is_participial = word.ends_with("ing") && has_object
            || rest.contains(' ')
                && is_preposition(next)
                && verbs::is_participle(word)
                && !is_noun(word);
        (is_plain(word) && (is_preposition(word) || is_participial)).then_some(at)
    };
    if let Some(end) = core.match_indices(' ').find_map(end_of_head) {
        core = &core[..end];
    }
    split_last_word(core).0.len()..core.len()
}

/// The plural of a Latin noun and the adjective that agrees with it: "corpora lutea".
fn latin_plural(phrase: &str) -> Option<String> {
    let (noun, adjective) = phrase.split_once(' ')?;
    let regular = |word: &str| {
        let endings = [("us", "i"), ("um", "a"), ("a", "ae")].into_iter();
        { endings }.find_map(|(one, many)| Some(format!("{}{many}", word.strip_suffix(one)?)))
    };
    if !is_plain(noun)
        || !is_plain(adjective)
        || listed_class(adjective).is_some()
        || is_count(adjective)
    {
        return None;
    }
    let listed =
        NOUNS.listed.get(noun).map(|(_, plural)| *plural).filter(|plural| !plural.is_empty());
    let nouns = regular(noun).map(|regular| listed.map_or(regular, String::from))?;
    Some(format!("{nouns} {}", regular(adjective)?))
}

/// Whether a phrase is a Latin noun with its adjective, and so is counted as its first word is.
pub fn is_latin(phrase: &str) -> bool {
    phrase.split_once(' ').is_some_and(|(noun, _)| is_count(noun)) && latin_plural(phrase).is_some()
}

fn with_head(phrase: &str, head: Range<usize>, word: &str) -> String {
    [&phrase[..head.start], word, &phrase[head.end..]].concat()
}

/// A singular phrase in the plural.
pub fn plural(phrase: &str) -> String {
    if let Some(plural) = latin_plural(phrase) {
        return plural;
    }
    let head = head(phrase);
    let word = &phrase[head.clone()];
    let plural = match NOUNS.listed.get(word) {
        Some((_, plural)) if !plural.is_empty() => (*plural).to_owned(),
        _ if is_plain(word) && word.ends_with("sis") => format!("{}es", &word[..word.len() - 2]),
        _ if is_plain(word) => inflection::with_s(word),
        _ => format!("{word}s"),
    };
    with_head(phrase, head, &plural)
}

/// The singular of a phrase, if it is a plural.
pub fn singular(phrase: &str) -> Option<String> {
    let head = head(phrase);
    let word = &phrase[head.clone()];
    let lower = word.to_lowercase();
    let singular = if !is_plain(word) {
        let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2)?;
        // "HDACs", "GTPases"
        let after_symbol = stem.ends_with(|c: char| !c.is_lowercase()) || stem.ends_with("ase");
        after_symbol.then(|| stem.to_owned())?
    } else if let Some(singular) = NOUNS.singulars.get(lower.as_str()) {
        (*singular).to_owned()
    } else {
        let is_singular =
            known_class(word).is_some() || class_by_ending(word).is_some() || word.ends_with("is");
        let stem =
            word.strip_suffix('s').filter(|_| !is_singular && word.len() >= SHORTEST_PLURAL)?;
        // "Kras" is a gene and "Cells" is not.
        if word != lower && word.len() <= SHORTEST_PLURAL + 1 && listed_class(stem).is_none() {
            return None;
        }
        match (stem.strip_suffix("ie"), stem.strip_suffix('e')) {
            _ if known_class(stem).is_some() => stem.to_owned(),
            (Some(root), _) => format!("{root}y"),
            (_, Some(root))
                if ["ss", "x", "ch", "sh"].iter().any(|end| root.ends_with(end))
                    || listed_class(root).is_some() =>
            {
                root.to_owned()
            }
            _ => stem.to_owned(),
        }
    };
    Some(with_head(phrase, head, &singular))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_changes_at_the_head() {
        let pairs = [
            ("cell nucleus", "cell nuclei"),
            ("alpha helix", "alpha helices"),
            ("locus", "loci"),
            ("mitochondrion", "mitochondria"),
            ("antibody", "antibodies"),
            ("pore complex", "pore complexes"),
            ("inhibitor of apoptosis", "inhibitors of apoptosis"),
            ("mRNA", "mRNAs"),
            ("kinase", "kinases"),
            ("virus", "viruses"),
        ];
        for (one, many) in pairs {
            assert_eq!(plural(one), many);
            assert_eq!(singular(many).as_deref(), Some(one));
            assert_eq!(singular(one), None, "{one}");
        }
    }

    #[test]
    fn a_head_may_come_first() {
        for (one, many) in [
            ("corpus luteum", "corpora lutea"),
            ("vena cava", "venae cavae"),
            ("T cell, CD4-positive", "T cells, CD4-positive"),
            ("CD4-positive, alpha-beta T cell", "CD4-positive, alpha-beta T cells"),
            ("pump located in a membrane", "pumps located in a membrane"),
            ("division forming two cells", "divisions forming two cells"),
        ] {
            assert_eq!(plural(one), many);
        }
    }

    #[test]
    fn not_every_final_s_is_a_plural() {
        for word in [
            "Ras",
            "Kras",
            "c-fos",
            "eNOS",
            "apoptosis",
            "pancreas",
            "stress",
            "species",
            "measles",
        ] {
            assert_eq!(singular(word), None, "{word}");
        }
    }
}
