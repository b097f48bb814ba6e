//! The words by which a clause joins two mentions.

use std::ops::Range;

use framewright_core::Slot;

use super::assertion::is_doubted;
use super::predication::Predication;
use super::reference::{Reference, is_plain};
use crate::counts::{Linkage, Phrasing};
use crate::extract::labels::{Label, is_noun, is_past, is_past_participle, is_verb};
use crate::extract::tree::Tree;
use crate::matcher::Mention;

/// Longer wordings are seldom seen twice.
const MOST_WORDS: usize = 6;
/// How far below the clause's head the second mention may hang.
const MOST_STEPS: usize = 6;
/// Words that open another clause or another item.
const BREAKS: [&str; 11] =
    ["and", "but", "or", "that", "when", "where", "which", "while", "who", "whose", "whereas"];
const ARTICLES: [&str; 3] = ["a", "an", "the"];

/// How the clause goes from the `first` mention to the `second`, if it does.
pub fn between(
    tree: Tree,
    clause: &Predication,
    first: &Mention,
    second: &Mention,
) -> Option<Phrasing> {
    let [owner, other] = [first, second].map(|own| Reference::of(tree, own.head as usize));
    if other.has(clause.subject) || [owner, other].iter().any(|own| is_doubted(tree, own.anchor()))
    {
        return None;
    }
    let mut verb = String::from("be");
    if !clause.is_copular {
        tree.verb_name(clause.verb, &mut verb);
    }
    let (linkage, words) = if owner.has(clause.subject) {
        let rest = if clause.object.is_some_and(|object| other.has(object)) {
            String::new()
        } else {
            rest(tree, clause, &other, second)?
        };
        if clause.is_passive {
            let participle = text(tree, clause, clause.verb..clause.verb + 1)?;
            (Linkage::Passive, format!("be {participle} {rest}"))
        } else {
            (Linkage::Active, format!("{verb} {rest}"))
        }
    } else {
        (Linkage::Attribute, attribute(tree, clause, &owner, &other)?)
    };
    Some(Phrasing { verb, linkage, words: words.trim_end().into(), is_past: clause.is_past(tree) })
}

/// The words between the verb and the mention, and any that the mention is a modifier of.
fn rest(tree: Tree, clause: &Predication, other: &Reference, mention: &Mention) -> Option<String> {
    let anchor = other.anchor();
    let above = std::iter::successors(Some(anchor), |&word| tree.words[word].parent());
    above.take(MOST_STEPS).find(|&word| word == clause.head)?;
    let (first, next) = (mention.first as usize, mention.head as usize + 1);
    if is_modifier(tree, anchor) {
        let is_inside = |&word: &usize| word < tree.words.len() && may_be_said(tree, word);
        let end = (next..).find(|word| !is_inside(word))?;
        let is_whole = end > next && is_noun(&tree.words[end - 1]) || end == next + 2;
        let (before, after) =
            (text(tree, clause, clause.verb + 1..first)?, text(tree, clause, next..end)?);
        let is_open = tree.label(end - 1) == Label::Preposition
            || ARTICLES.iter().any(|own| tree.is(end - 1, own));
        return (is_whole && !is_open).then(|| format!("{before} _ {after}").trim_start().into());
    }
    let start = phrase_start(tree, anchor).min(first);
    let words = text(tree, clause, clause.verb + 1..start)?;
    let is_governed =
        matches!(tree.label(start - 1), Label::Preposition | Label::Agent | Label::Case)
            || tree.words[anchor].parent() == Some(start - 1);
    (is_governed || words.is_empty() && !clause.is_passive).then_some(words)
}

/// The noun of "the capital of A is B", or of "A's capital is B".
fn attribute(
    tree: Tree,
    clause: &Predication,
    owner: &Reference,
    other: &Reference,
) -> Option<String> {
    let (noun, mut value) = (clause.subject, other.anchor());
    if is_modifier(tree, value) {
        value = tree.words[value].parent()?;
    }
    let is_value = value == clause.head
        || tree.words[value].parent() == Some(clause.head) && value > clause.verb;
    let parent = tree.words[owner.anchor()].parent()?;
    let is_owned = match tree.label(owner.anchor()) {
        Label::PrepositionObject => parent == noun + 1 && tree.words[parent].parent() == Some(noun),
        Label::Oblique | Label::Specifier | Label::Slot(Slot::PrepOf) => parent == noun,
        _ => false,
    };
    if !clause.is_copular || !is_value || !is_owned || !is_noun(&tree.words[noun]) {
        return None;
    }
    let describes = |&word: &usize| {
        matches!(tree.label(word), Label::Slot(Slot::Amod | Slot::Compound))
            && !owner.has(word)
            && is_plain(&tree.words[word])
    };
    let start = (0..noun).rev().take_while(describes).last().unwrap_or(noun);
    text(tree, clause, start..noun + 1)
}

/// Whether a word stands before another that it counts or describes: "4150 members".
fn is_modifier(tree: Tree, word: usize) -> bool {
    matches!(tree.label(word), Label::Specifier | Label::Slot(Slot::Amod | Slot::Compound))
        && tree.words[word].parent().is_some_and(|parent| parent > word)
        && tree.child(word, Label::Case).is_none()
}

/// The first of the articles and modifiers before a noun.
fn phrase_start(tree: Tree, mut noun: usize) -> usize {
    let is_inside =
        |&child: &usize| tree.label(child) == Label::Determiner || is_modifier(tree, child);
    while let Some(first) = tree.children(noun).find(is_inside).filter(|&first| first < noun) {
        noun = first;
    }
    noun
}

fn may_be_said(tree: Tree, word: usize) -> bool {
    is_plain(&tree.words[word])
        && !BREAKS.iter().any(|own| tree.is(word, own))
        && (!is_verb(&tree.words[word]) || is_past_participle(&tree.words[word]))
        && is_past(&tree.words[word]).is_none()
}

/// These words without the verb's adverbs and its particle, if they are few and none is a name.
fn text(tree: Tree, clause: &Predication, words: Range<usize>) -> Option<String> {
    if words.start > words.end || words.len() > MOST_WORDS {
        return None;
    }
    let is_left_out = |&word: &usize| {
        tree.words[word].parent() == Some(clause.head)
            && match tree.label(word) {
                Label::Particle => !clause.is_passive,
                Label::Adverb => tree.words[word].form.ends_with(b"ly") || tree.is(word, "also"),
                _ => false,
            }
    };
    let form = |word: usize| {
        let is_fit = may_be_said(tree, word) || word == clause.verb && is_plain(&tree.words[word]);
        str::from_utf8(tree.words[word].form).ok().filter(|_| is_fit)
    };
    let forms: Option<Vec<&str>> = words.filter(|word| !is_left_out(word)).map(form).collect();
    Some(forms?.join(" "))
}
