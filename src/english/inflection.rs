//! The forms of one word: spelling rules, and a table of irregular verbs.
//!
//! The `english` crate is not used, because its first choice for common verbs is often wrong
//! ("breaked", "setted", "leaved").

use std::sync::LazyLock;

use foldhash::HashMap;

use super::vocabulary::{Use, Uses};
use crate::input::table;

static IRREGULAR: LazyLock<HashMap<&str, [&str; 2]>> = LazyLock::new(|| {
    table::built_in(include_str!("data/irregular.tsv"))
        .map(|[base, past, participle]| (base, [past, participle]))
        .collect()
});

/// Prefixes that hardly any simple verb starts with.
const SURE_PREFIXES: [&str; 14] = [
    "auto", "cross", "down", "fore", "mis", "off", "out", "over", "proof", "sub", "un", "under",
    "up", "with",
];
/// Prefixes that also start simple verbs ("cover", "render"), and so need a known verb after them.
const OTHER_PREFIXES: [&str; 7] = ["co", "de", "dis", "en", "in", "pre", "re"];
const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerbForm {
    /// "takes"
    Singular,
    /// "took"
    Past,
    /// "taken"
    Participle,
    /// "taking"
    Gerund,
}

/// The word without a final "y" that follows a consonant.
fn before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.is_empty() && !stem.ends_with(VOWELS))
}

/// The regular plural of a noun, or third person of a verb.
pub fn with_s(word: &str) -> String {
    match before_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es")
        }
        None => format!("{word}s"),
    }
}

/// Each way to cut a verb into a prefix and a root, the whole verb first.
fn roots(verb: &str) -> impl Iterator<Item = (&'static str, &str)> {
    let prefixes = [""].into_iter().chain(SURE_PREFIXES).chain(OTHER_PREFIXES);
    prefixes.filter_map(move |prefix| Some((prefix, verb.strip_prefix(prefix)?)))
}

/// The verb as it stands before "ed" or "ing". A root of one syllable with a short vowel doubles its
/// consonant.
fn stem(verb: &str) -> String {
    let doubled = roots(verb).find_map(|(prefix, root)| {
        let onset = root.find(VOWELS).filter(|&at| at > 0)?;
        let &[last] = &root.as_bytes()[onset + 1..] else { return None };
        let is_root = !OTHER_PREFIXES.contains(&prefix) || Uses::of(root).has(Use::Verb);
        (is_root && last.is_ascii_lowercase() && !b"aeiouwxy".contains(&last)).then_some(last)
    });
    doubled.map_or_else(|| verb.to_owned(), |last| format!("{verb}{}", char::from(last)))
}

/// The base of an irregular past or participle.
pub fn base_of_irregular(word: &str) -> Option<String> {
    roots(word).find_map(|(prefix, root)| {
        let bases = IRREGULAR.iter().filter(|(_, forms)| forms.contains(&root));
        Some(format!("{prefix}{}", bases.map(|(base, _)| base).min()?))
    })
}

pub fn verb(verb: &str, form: VerbForm) -> String {
    let irregular = roots(verb).find_map(|(prefix, root)| Some((prefix, IRREGULAR.get(root)?)));
    match (form, irregular) {
        (VerbForm::Singular, _) if verb == "have" => "has".into(),
        (VerbForm::Singular, _) if verb.ends_with('o') => format!("{verb}es"),
        (VerbForm::Singular, _) => with_s(verb),
        (VerbForm::Past, Some((prefix, [past, _]))) => format!("{prefix}{past}"),
        (VerbForm::Participle, Some((prefix, [_, participle]))) => format!("{prefix}{participle}"),
        (VerbForm::Past | VerbForm::Participle, None) => match before_y(verb) {
            Some(stem) => format!("{stem}ied"),
            None if verb.ends_with('e') => format!("{verb}d"),
            None => format!("{}ed", stem(verb)),
        },
        (VerbForm::Gerund, Some((prefix, [past, _])))
            if past.len() > verb.len() - prefix.len() + 2 && past.ends_with("ed") =>
        {
            format!("{prefix}{}ing", &past[..past.len() - 2])
        }
        (VerbForm::Gerund, _) => match (verb.strip_suffix("ie"), verb.strip_suffix('e')) {
            (Some(stem), _) => format!("{stem}ying"),
            (_, Some(stem)) if stem.len() > 1 && !stem.ends_with(['e', 'o', 'y']) => {
                format!("{stem}ing")
            }
            _ => format!("{}ing", stem(verb)),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_have_their_forms() {
        let verbs = "break breaks broke broken breaking, shed sheds shed shed shedding, unwind unwinds unwound unwound unwinding, \
            pump pumps pumped pumped pumping, cap caps capped capped capping, uncap uncaps uncapped uncapped uncapping, \
            carry carries carried carried carrying, relay relays relayed relayed relaying, die dies died died dying, \
            undergo undergoes underwent undergone undergoing, free frees freed freed freeing, fix fixes fixed fixed fixing, \
            emit emits emitted emitted emitting, edit edits edited edited editing, cleave cleaves cleaved cleaved cleaving, \
            mimic mimics mimicked mimicked mimicking, signal signals signaled signaled signaling, coat coats coated coated coating, \
            unzip unzips unzipped unzipped unzipping, entrap entraps entrapped entrapped entrapping, \
            offset offsets offset offset offsetting, cover covers covered covered covering";
        for forms in verbs.split(", ") {
            let (base, expected) = forms.split_once(' ').unwrap();
            let found =
                [VerbForm::Singular, VerbForm::Past, VerbForm::Participle, VerbForm::Gerund]
                    .map(|form| verb(base, form));
            assert_eq!(found.join(" "), expected);
        }
    }
}
