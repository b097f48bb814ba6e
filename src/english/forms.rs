//! Whether one text says the words of another, in any of their forms.

use framewright_core::fold::fold;

use super::{WordClass, is_preposition, nouns};

/// Two words that agree in fewer letters are not one word.
const SHORTEST_STEM: usize = 4;
/// The longest endings by which the shorter and the longer of two forms differ from their stem:
/// "nucle-us" and "nucle-ar", "develop" and "develop-mental".
const LONGEST_ENDINGS: [usize; 2] = [3, 6];

const PREFIXES: [&str; 3] = ["inter", "intra", "trans"];

/// The words of a text that carry its content, folded.
pub fn content_words(text: &str) -> Vec<String> {
    let is_content = |word: &&str| {
        !word.is_empty() && !is_preposition(word) && !WordClass::FUNCTION_WORD.has(word)
    };
    fold(text).split(|c: char| !c.is_alphanumeric()).filter(is_content).map(String::from).collect()
}

/// Whether two folded words are forms of one.
pub fn are_forms(a: &str, b: &str) -> bool {
    // "Transport" and "transfer" share only a prefix.
    let roots =
        PREFIXES.iter().find_map(|prefix| a.strip_prefix(prefix).zip(b.strip_prefix(prefix)));
    let (a, b) = roots.unwrap_or((a, b));
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let stem = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    a == b
        || stem >= SHORTEST_STEM
            && short.len() - stem <= LONGEST_ENDINGS[0]
            && long.len() - stem <= LONGEST_ENDINGS[1]
        || stem > 0 && [(a, b), (b, a)].iter().any(|(one, many)| nouns::plural(one) == *many)
}

/// A word without a prefix that its sentence says in another way: "biosynthetic" is said by
/// "synthesized", and "transmembrane" by "across the membrane".
fn root(word: &str) -> &str {
    ["bio", "trans"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word)
}

/// The content words of `text` that are not in `said` in any form.
pub fn missing_words(text: &str, said: &str) -> Vec<String> {
    let said = content_words(said);
    let mut words = content_words(text);
    words.retain(|word| !said.iter().any(|own| are_forms(word, own) || are_forms(root(word), own)));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_said_by_any_of_its_forms_but_not_by_a_look_alike() {
        let missing = |text, said| missing_words(text, said).join(" ");
        assert_eq!(missing("nuclear import of the ions", "an ion is imported; nuclei"), "");
        assert_eq!(missing("transmembrane biosynthetic", "synthesis at a membrane"), "");
        assert_eq!(
            missing("phosphatidylinositol transport", "phosphate transfer"),
            "phosphatidylinositol transport"
        );
        assert_eq!(
            missing("type II dephosphorylation", "type I phosphorylation"),
            "ii dephosphorylation"
        );
    }
}
