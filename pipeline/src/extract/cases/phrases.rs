//! What each child of a verb is to it, in any annotation scheme.

use framewright_core::Slot;
use framewright_core::case::{Attribute, Kind};

use crate::conllu::Word;
use crate::extract::labels::{Label, is_adjective, is_noun, is_verb};
use crate::extract::tree::Tree;

/// The second words of the prepositions that have two.
const SECOND_WORDS: [&str; 3] = ["of", "to", "from"];

/// A dependent of a verb, as it stands in the sentence.
#[derive(Clone, Copy, PartialEq)]
pub enum Phrase {
    Subject,
    Agent,
    Object,
    IndirectObject,
    /// A clause, or what is said of the subject: "becomes viable".
    Complement,
    Prepositional(Attribute),
    /// A preposition whose noun stands elsewhere: "the gene that it binds to".
    Stranded(Attribute),
}

/// The phrase that a verb's child makes, and the word that heads its value.
pub fn of_child(tree: Tree, child: usize) -> Option<(Phrase, usize)> {
    let word = &tree.words[child];
    let phrase = match tree.label(child) {
        Label::Slot(Slot::Nsubj | Slot::Nsubjpass) | Label::ClausalSubject => Phrase::Subject,
        Label::Slot(Slot::Dobj) => Phrase::Object,
        Label::Slot(Slot::Agent) => Phrase::Agent,
        Label::Slot(slot) if slot.is_prepositional() => {
            Phrase::Prepositional(Attribute::of_slot(slot)?)
        }
        Label::Agent if tree.is(child, "by") => {
            return Some((Phrase::Agent, object_of(tree, child)?));
        }
        Label::Agent => Phrase::Agent,
        Label::Preposition => return headed_by_preposition(tree, child),
        Label::Oblique => return headed_by_noun(tree, child),
        Label::Adverb | Label::Particle if tree.is(child, "away") || tree.is(child, "out") => {
            let mut phrases = tree.children(child).filter_map(|child| of_child(tree, child));
            return phrases.find(|(phrase, _)| matches!(phrase, Phrase::Prepositional(_)));
        }
        Label::AdverbialClause | Label::OpenComplement
            if tree.is(child, "using") && gerund_marker(tree, child).is_none() =>
        {
            let object = tree.child(child, Label::Slot(Slot::Dobj))?;
            return Some((Phrase::Prepositional(preposition(tree, child)?), object));
        }
        Label::AdverbialClause => Phrase::Prepositional(gerund_marker(tree, child)?),
        Label::OpenComplement | Label::Complement => {
            gerund_marker(tree, child).map_or(Phrase::Complement, Phrase::Prepositional)
        }
        Label::Other if word.label() == b"iobj" => Phrase::IndirectObject,
        Label::Other => Phrase::Prepositional(collapsed(word)?),
        _ => return None,
    };
    Some((phrase, child))
}

/// The attribute of a label such as `prep_like` or `prepc_of`.
pub fn collapsed(word: &Word) -> Option<Attribute> {
    let rest = word.label().strip_prefix(b"prep")?;
    Attribute::of_preposition(rest.strip_prefix(b"c").unwrap_or(rest).strip_prefix(b"_")?)
}

/// The preposition at `index`. The schemes attach the words of "out of" in every possible way, so a
/// pair is told by word order alone.
pub fn preposition(tree: Tree, index: usize) -> Option<Attribute> {
    let of_words = |indices: std::ops::RangeInclusive<usize>| {
        let (mut name, mut length) = ([b'_'; 16], 0);
        for form in tree.words.get(indices)?.iter().map(|word| word.form) {
            name.get_mut(length..length + form.len())?.copy_from_slice(form);
            length += form.len() + 1;
        }
        name.make_ascii_lowercase();
        Attribute::of_preposition(&name[..length - 1])
    };
    let pair = |second: usize| {
        let may_be = second > 0 && SECOND_WORDS.iter().any(|word| tree.is(second, word));
        may_be.then(|| of_words(second - 1..=second)).flatten()
    };
    let is_alone = || {
        let follows = |word| index > 0 && tree.is(index - 1, word);
        tree.child(index, Label::Fixed).is_none() && !follows("such")
    };
    pair(index + 1)
        .or_else(|| pair(index))
        .or_else(|| of_words(index..=index).filter(|_| is_alone()))
}

/// The preposition of a clause such as "of acting", where the verb heads it.
pub fn gerund_marker(tree: Tree, verb: usize) -> Option<Attribute> {
    let is_marker = |&child: &usize| matches!(tree.label(child), Label::Marker | Label::Case);
    let marker = tree.children(verb).find(is_marker)?;
    (nested_kind(tree, verb) == Some(Kind::Gerund)).then(|| preposition(tree, marker)).flatten()
}

fn object_of(tree: Tree, preposition: usize) -> Option<usize> {
    let is_object = |&child: &usize| match tree.label(child) {
        Label::PrepositionObject => true,
        Label::PrepositionComplement => is_verb(&tree.words[child]),
        _ => false,
    };
    tree.children(preposition).find(is_object)
}

fn headed_by_preposition(tree: Tree, index: usize) -> Option<(Phrase, usize)> {
    let Some(attribute) = preposition(tree, index) else {
        return (tree.words[index].label() == b"dative").then_some((Phrase::IndirectObject, index));
    };
    let under_second = || object_of(tree, tree.children(index).find(|&child| child == index + 1)?);
    match object_of(tree, index).or_else(under_second) {
        Some(object) => Some((Phrase::Prepositional(attribute), object)),
        None => {
            tree.children(index).next().is_none().then_some((Phrase::Stranded(attribute), index))
        }
    }
}

fn headed_by_noun(tree: Tree, noun: usize) -> Option<(Phrase, usize)> {
    let word = &tree.words[noun];
    let attribute = match tree.child(noun, Label::Case) {
        Some(case) => preposition(tree, case)?,
        None if word.upos() == b"ADP" => {
            return Some((Phrase::Stranded(preposition(tree, noun)?), noun));
        }
        // Enhanced labels carry the preposition themselves: `obl:in`.
        None => Attribute::of_preposition(word.label().splitn(2, |&byte| byte == b':').nth(1)?)?,
    };
    Some((Phrase::Prepositional(attribute), noun))
}

/// The form of the clause that a word heads, if it heads one.
pub fn nested_kind(tree: Tree, head: usize) -> Option<Kind> {
    let word = &tree.words[head];
    let (mut first_verb, mut has_subject) = (None, false);
    for child in tree.children(head) {
        match tree.label(child) {
            Label::Marker | Label::Auxiliary if tree.is(child, "to") => {
                return Some(Kind::Infinitive);
            }
            Label::Auxiliary | Label::Slot(Slot::Auxpass) => {
                first_verb = first_verb.or(Some(child))
            }
            Label::Slot(Slot::Nsubj | Slot::Nsubjpass) | Label::ClausalSubject => {
                has_subject = true
            }
            _ => {}
        }
    }
    let is_word = is_noun(word) || is_adjective(word);
    let heads_clause = is_verb(word) || !is_word && word.upos() == b"AUX";
    let first = &tree.words[first_verb.or(heads_clause.then_some(head))?];
    Some(match first.form {
        [.., b'i', b'n', b'g'] if first.form.len() > "ring".len() => Kind::Gerund,
        _ if !has_subject && tree.label(head) == Label::OpenComplement => Kind::BareInfinitive,
        _ => Kind::Clause,
    })
}
