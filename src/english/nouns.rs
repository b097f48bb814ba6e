//! Nouns: their class, their plural, and the head of a phrase.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use framewright_core::Slot;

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
    endings: Vec<(&'static str, NounClass)>,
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
            .map(|[ending, class]| (ending, NounClass::named(class))),
    );
    nouns.endings.sort_by_key(|(ending, _)| std::cmp::Reverse(ending.len()));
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

/// The class that a word's ending suggests.
pub fn class_by_ending(word: &str) -> Option<NounClass> {
    let fits = |ending: &str| word.ends_with(ending) && word.len() >= ending.len() + SHORTEST_STEM;
    NOUNS.endings.iter().find(|(ending, _)| fits(ending)).map(|&(_, class)| class)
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

/// The place of a phrase's head: its last word before any preposition or closing remark in brackets.
pub fn head(phrase: &str) -> Range<usize> {
    let mut core = if phrase.ends_with(')') {
        phrase.rsplit_once(" (").map_or(phrase, |(core, _)| core)
    } else {
        phrase
    };
    let spaces = core.match_indices(' ').map(|(at, _)| at);
    let opens_phrase = |&at: &usize| {
        core[at + 1..]
            .split_once(' ')
            .is_some_and(|(word, _)| is_plain(word) && is_preposition(word))
    };
    if let Some(end) = { spaces }.find(opens_phrase) {
        core = &core[..end];
    }
    split_last_word(core).0.len()..core.len()
}

fn with_head(phrase: &str, head: Range<usize>, word: &str) -> String {
    [&phrase[..head.start], word, &phrase[head.end..]].concat()
}

/// A singular phrase in the plural.
pub fn plural(phrase: &str) -> String {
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
            listed_class(word).is_some() || class_by_ending(word).is_some() || word.ends_with("is");
        let stem =
            word.strip_suffix('s').filter(|_| !is_singular && word.len() >= SHORTEST_PLURAL)?;
        // "Kras" is a gene and "Cells" is not.
        if word != lower && word.len() <= SHORTEST_PLURAL + 1 && listed_class(stem).is_none() {
            return None;
        }
        match (stem.strip_suffix("ie"), stem.strip_suffix('e')) {
            _ if listed_class(stem).is_some() => stem.to_owned(),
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
    fn not_every_final_s_is_a_plural() {
        for word in
            ["Ras", "Kras", "c-fos", "eNOS", "apoptosis", "pancreas", "stress", "species", "testis"]
        {
            assert_eq!(singular(word), None, "{word}");
        }
    }
}
