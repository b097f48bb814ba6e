//! Reads what a definition says that its function does.

use crate::english::verbs::{self, VerbForm};
use crate::english::{WordClass, is_plain, is_preposition};

/// How many adjectives may stand before an action noun.
const MOST_ADJECTIVES: usize = 2;

/// The actions that a definition opens with.
#[derive(Debug, Default, PartialEq)]
pub struct Opening {
    /// Each has the next as its object: "catalyze" and "transfer" in "Catalysis of the transfer of".
    pub verbs: Vec<String>,
    /// The preposition after the last, unless that is "of".
    pub preposition: Option<String>,
    /// The first word of what the last is done to, if that goes "to" something.
    pub moved: Option<String>,
}

impl Opening {
    pub fn of(definition: &str) -> Opening {
        let sentence = definition.split(". ").next().unwrap_or_default().to_lowercase();
        let words: Vec<&str> =
            sentence.split(' ').map(|word| word.trim_end_matches([',', '.'])).collect();
        let finite = || {
            verbs::of_form(words[0], VerbForm::Singular)
                .or(verbs::of_form(words[0], VerbForm::Gerund))
        };
        let (mut opening, mut rest) = (Opening::default(), &words[1..]);
        let mut next = verbs::of_noun(words[0]).or_else(finite);
        while let Some(verb) = next.take() {
            opening.verbs.push(verb);
            rest = rest.strip_prefix(&["of"]).unwrap_or(rest);
            rest = rest
                .split_first()
                .filter(|(word, _)| WordClass::DETERMINER.has(word))
                .map_or(rest, |(_, rest)| rest);
            let mut phrase = rest
                .windows(2)
                .take(MOST_ADJECTIVES + 1)
                .take_while(|pair| !is_preposition(pair[0]));
            if let Some(at) = phrase.position(|pair| pair[1] == "of")
                && let Some(verb) = verbs::of_noun(rest[at])
            {
                (next, rest) = (Some(verb), &rest[at + 1..]);
            }
        }
        let first = rest.first().filter(|_| !opening.verbs.is_empty());
        opening.preposition = first.filter(|word| is_preposition(word)).map(|&word| word.into());
        opening.moved =
            first.filter(|word| is_plain(word) && rest.contains(&"to")).map(|&word| word.into());
        opening
    }
}

/// What a definition's equation starts from: "ATP" and "D-hexose" in "the reaction: ATP + D-hexose =".
pub fn reactants(definition: &str) -> Option<impl Iterator<Item = &str>> {
    let (left, _) = definition.split_once(" = ").or_else(|| definition.split_once(" -> "))?;
    Some(
        left.rsplit(": ")
            .next()?
            .split(" + ")
            .map(|name| name.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ')),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_definition_opens_with_a_chain_of_actions() {
        let opening =
            Opening::of("Catalysis of the stepwise transfer of a methyl group to a sugar.");
        assert_eq!(opening.verbs, ["catalyze", "transfer"]);
        assert_eq!(opening.moved.as_deref(), Some("methyl"));
        assert_eq!(Opening::of("Combining with a signal.").preposition.as_deref(), Some("with"));
        assert_eq!(Opening::of("A thing that cuts."), Opening::default());
        assert_eq!(Opening::of(""), Opening::default());
        let sides = reactants("Catalysis of the reaction: 2 ATP + a sugar = syrup.").unwrap();
        assert_eq!(Vec::from_iter(sides), ["ATP", "a sugar"]);
    }
}
