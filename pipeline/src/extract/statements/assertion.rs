//! Whether a clause asserts what it says, or denies, doubts or asks it.

use crate::extract::labels::Label;
use crate::extract::tree::Tree;

/// Words that deny or hedge the clause that they hang on.
const DOUBTS: [&str; 21] = [
    "apparently",
    "cannot",
    "could",
    "if",
    "likely",
    "may",
    "might",
    "n't",
    "neither",
    "never",
    "no",
    "nor",
    "not",
    "perhaps",
    "possibly",
    "potentially",
    "presumably",
    "probably",
    "should",
    "whether",
    "would",
];
/// The lemmas of words whose complement is a guess.
const GUESSES: [&str; 13] = [
    "assume",
    "believe",
    "hypothesis",
    "hypothesise",
    "hypothesize",
    "likely",
    "possibility",
    "possible",
    "postulate",
    "propose",
    "speculate",
    "suggest",
    "unlikely",
];
/// The lemmas of verbs whose infinitive holds: "is known to bind".
const FINDINGS: [&str; 5] = ["demonstrate", "find", "know", "report", "show"];
/// How many clauses up a doubt is looked for.
const MAX_CLIMB: usize = 3;

/// Whether one of a word's own dependents denies or hedges it: "does not bind", "no kinase".
pub fn is_doubted(tree: Tree, word: usize) -> bool {
    let doubts = |child: usize| {
        // "Not only binds but also activates"
        DOUBTS.iter().any(|doubt| tree.is(child, doubt)) && !tree.is(child + 1, "only")
    };
    tree.children(word).any(doubts)
}

pub fn is_asserted(tree: Tree, mut head: usize) -> bool {
    if tree.is(tree.words.len() - 1, "?") {
        return false;
    }
    for _ in 0..MAX_CLIMB {
        if is_doubted(tree, head) {
            return false;
        }
        let Some(parent) = tree.words[head].parent() else { break };
        let is_among = |lemmas: &[&str]| lemmas.iter().any(|lemma| tree.has_lemma(parent, lemma));
        match tree.label(head) {
            Label::OpenComplement if !is_among(&FINDINGS) => return false,
            Label::Complement | Label::NounClause if is_among(&GUESSES) => return false,
            Label::OpenComplement | Label::Complement | Label::Conjunct => head = parent,
            _ => break,
        }
    }
    true
}
