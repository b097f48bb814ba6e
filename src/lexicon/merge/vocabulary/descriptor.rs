//! Turns the terms of a MeSH descriptor into the names that text has.

use super::lists;
use super::set::add;

/// Words that begin a part of a MeSH term which belongs after its head.
const PREPOSITIONS: [&str; 8] = ["with", "without", "of", "in", "due", "by", "for", "to"];

/// The names of one MeSH descriptor, as either format gives them.
#[derive(Default)]
pub struct Descriptor {
    pub heading: String,
    terms: Vec<String>,
}

impl Descriptor {
    /// MeSH makes permuted terms from the others by rule. The inverted among them add nothing, and
    /// the rest are spellings and numbers that text does use ("Tumor" for "Tumors").
    pub fn add_term(&mut self, term: &str, is_permuted: bool) {
        if !is_permuted || parts(term).len() == 1 {
            add(&mut self.terms, term);
        }
    }

    /// The names as text would have them, the heading first.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for term in [&self.heading].into_iter().chain(&self.terms) {
            add(&mut names, &self.in_text_order(term));
        }
        names
    }

    /// "Leukemia, Myeloid, Acute" is "Acute Myeloid Leukemia".
    fn in_text_order(&self, term: &str) -> String {
        let parts = parts(term);
        let (after, before): (Vec<&str>, Vec<&str>) = parts[1..].iter().partition(|part| {
            PREPOSITIONS.iter().any(|word| part.to_lowercase().split(' ').next() == Some(word))
        });
        // The substituents of an index name ("Benzene, 1-chloro-") cannot just be put in front.
        let is_index_name = before.iter().any(|part| part.ends_with('-'));
        let may_be_list =
            before.iter().any(|part| part.split(' ').any(|word| matches!(word, "and" | "or")));
        let turned: Vec<&str> = before.into_iter().rev().chain([parts[0]]).chain(after).collect();
        let turned = turned.join(" ");
        // Only the other terms tell "Neoplasms, Head and Neck" from "Hand, Foot and Mouth Disease".
        let is_list = may_be_list && self.heading != turned && !self.terms.contains(&turned);
        if is_index_name || is_list { term.to_owned() } else { turned }
    }
}

/// A term's parts between the commas that invert it. The commas of a chemical name have no space
/// after them, or stand between digits or in brackets.
fn parts(term: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in term.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => {
                if let Some(rest) = term[at + 1..].strip_prefix(' ')
                    && !lists::joins_locants(&term[..at], rest)
                {
                    parts.push(&term[start..at]);
                    start = at + 2;
                }
            }
            _ => {}
        }
    }
    parts.push(&term[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_comma_that_inverts_is_turned_round() {
        let descriptor = Descriptor { heading: "Head and Neck Neoplasms".into(), terms: vec![] };
        for (term, expected) in [
            ("Leukemia, Myeloid, Acute", "Acute Myeloid Leukemia"),
            ("Diabetes Mellitus, Type 2", "Type 2 Diabetes Mellitus"),
            ("Dwarfism, Severe, With Delay", "Severe Dwarfism With Delay"),
            ("Reductase, 2,4-Dienoyl-CoA", "2,4-Dienoyl-CoA Reductase"),
            ("Neoplasms, Head and Neck", "Head and Neck Neoplasms"),
        ] {
            assert_eq!(descriptor.in_text_order(term), expected);
        }
        for term in [
            "N,N-Dimethyltryptamine",
            "1, 2-Propanediol",
            "Synthase (NADH, Acylating)",
            "Benzene, 1-chloro-",
            "Hand, Foot and Mouth Disease",
        ] {
            assert_eq!(descriptor.in_text_order(term), term);
        }
    }
}
