//! Turns each verb of a sentence into a case, and writes them as a record.

mod arguments;
mod phrases;
mod pronouns;
#[cfg(test)]
mod tests;

use framewright_core::Slot;
use framewright_core::case::{Case, Kind, Value};

use super::labels::{Label, is_noun, is_plural};
use super::nouns::{self, Article};
use super::statements::assertion::is_doubted;
use super::tree::Tree;
use crate::Terms;
use crate::conllu::{Sentence, Word};
use crate::counts::SampledSentence;
use crate::matcher::Found;
use arguments::{Argument, Arguments, heads_clause};

/// A longer word is a sequence or an address, and is cut.
const MAX_WORD_BYTES: usize = 64;
/// The most words before a head that are kept with it: "red blood cell".
const MAX_MODIFIERS: usize = 2;

/// One worker's maker of cases.
#[derive(Default)]
pub struct CaseMaker {
    /// The sentences since the last were taken.
    pub drawn: Vec<SampledSentence>,
    arguments: Arguments,
    record: Vec<u8>,
}

/// The terms of a sentence, if there are any to look for.
pub type Matched<'m> = Option<(&'m Terms, &'m Found)>;

impl CaseMaker {
    pub fn draw(&mut self, sentence: &Sentence, document: &str, tree: Tree, matched: Matched) {
        let (record, mut cases) = (&mut self.record, 0);
        record.clear();
        write_line(record, |record| record.extend(document.as_bytes()));
        write_line(record, |record| sentence.write_text(record));
        for verb in (0..tree.words.len()).filter(|&word| heads_clause(tree, word)) {
            self.arguments.read(tree, verb);
            if !self.arguments.all.is_empty() && is_spelt_as_verb(&tree.words[verb]) {
                write_verb(tree, verb, self.arguments.is_passive, record);
                for argument in &self.arguments.all {
                    write_value(tree, argument, matched, record);
                }
                record.push(b'\n');
                cases += 1;
            }
        }
        // A sound sentence is valid, and its words are cut between characters.
        if let (1.., Ok(record)) = (cases, simdutf8::basic::from_utf8(record)) {
            self.drawn.push(SampledSentence { rank: sentence.hash, record: record.into(), cases });
        }
    }
}

fn write_line(record: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = record.len();
    write(record);
    while let Some(at) = memchr::memchr(b'\n', &record[start..]) {
        record[start + at] = b' ';
    }
    record.push(b'\n');
}

/// Taggers take many a symbol ("p53", "+/+") for a verb.
fn is_spelt_as_verb(word: &Word) -> bool {
    let lemma = word.lemma_or_form();
    (2..MAX_WORD_BYTES).contains(&lemma.len())
        && lemma[0].is_ascii_alphabetic()
        && lemma.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'-')
}

fn write_word(word: &[u8], record: &mut Vec<u8>) {
    let is_start = |&at: &usize| word.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let end = (MAX_WORD_BYTES..).find(is_start).map_or(0, |end| end.min(word.len()));
    record.extend_from_slice(&word[..end]);
}

fn write_lower(word: &[u8], record: &mut Vec<u8>) {
    let start = record.len();
    write_word(word, record);
    record[start..].make_ascii_lowercase();
}

fn write_verb(tree: Tree, verb: usize, is_passive: bool, record: &mut Vec<u8>) {
    let word = &tree.words[verb];
    // In "moves out of the cell", "out" belongs to the preposition.
    let particle = tree.child(verb, Label::Particle).filter(|&at| !tree.is(at + 1, "of"));
    let with_particle = |verb: &[u8], record: &mut Vec<u8>| {
        write_lower(verb, record);
        if let Some(particle) = particle {
            record.push(b' ');
            write_lower(tree.words[particle].form, record);
        }
    };
    Case::begin(is_passive, word.has_lemma(), record);
    if is_doubted(tree, verb) {
        Case::doubt(record);
    }
    with_particle(word.lemma_or_form(), record);
    record.push(b'\t');
    if is_passive {
        let auxiliary = tree.child(verb, Label::Slot(Slot::Auxpass));
        write_lower(auxiliary.map_or(b"is", |auxiliary| tree.words[auxiliary].form), record);
        record.push(b' ');
    }
    with_particle(word.form, record);
}

fn write_value(tree: Tree, argument: &Argument, matched: Matched, record: &mut Vec<u8>) {
    let head = argument.head;
    let kind = argument.nested.unwrap_or_else(|| kind_of(tree, head));
    Value::begin(argument.attribute, kind, record);
    let term = matched.and_then(|(terms, found)| Some(&terms[found.entity(head)?.term]));
    match (kind, term) {
        _ if kind.is_nested() => {}
        (Kind::Pronoun, _) => write_lower(tree.words[head].form, record),
        (_, Some(term)) => record.extend(term.key().as_bytes()),
        _ => write_noun(tree, head, matches!(kind, Kind::Name | Kind::DefiniteName), record),
    }
}

fn kind_of(tree: Tree, head: usize) -> Kind {
    let word = &tree.words[head];
    let tags = [word.upos(), word.xpos()];
    if !is_noun(word) {
        let is_pronoun = |tag: &[u8]| {
            matches!(tag, b"PRON" | b"DET" | b"PRP" | b"PRP$" | b"DT" | b"WDT" | b"WP" | b"EX")
        };
        return match () {
            () if tags.into_iter().any(is_pronoun) => Kind::Pronoun,
            () if tags.into_iter().any(|tag| matches!(tag, b"NUM" | b"CD")) => Kind::Number,
            () => Kind::Quality,
        };
    }
    let is_name = tags.into_iter().any(|tag| matches!(tag, b"PROPN" | b"NNP" | b"NNPS"));
    match nouns::article(tree, head) {
        Some(Article::Definite) if is_name => Kind::DefiniteName,
        _ if is_name => Kind::Name,
        _ if is_plural(word) => Kind::Plural,
        Some(Article::Definite) => Kind::Definite,
        Some(Article::Indefinite) => Kind::Indefinite,
        Some(Article::None) => Kind::Bare,
        None => Kind::Noun,
    }
}

/// Writes the head with the words that may make a term or a name with it. UD heads a name by its first
/// word.
fn write_noun(tree: Tree, head: usize, is_name: bool, record: &mut Vec<u8>) {
    let belongs =
        |word: usize| tree.words.get(word).is_some_and(|word| word.parent() == Some(head));
    let is_modifier = |&word: &usize| match tree.label(word) {
        _ if tree.is(word, "-") => false,
        Label::Slot(Slot::Compound) => true,
        Label::Slot(Slot::Amod) => belongs(word) && !is_name,
        _ => false,
    };
    let is_flat = |&word: &usize| belongs(word) && tree.words[word].label().starts_with(b"flat");
    let before = (0..head).rev().take(MAX_MODIFIERS).take_while(is_modifier).count();
    let after = (head + 1..).take(MAX_MODIFIERS).take_while(is_flat).count();
    for index in head - before..=head + after {
        let word = &tree.words[index];
        record.extend((index > head - before).then_some(b' '));
        // A lemma may have lost the capitals of a symbol.
        let is_symbol = word.form.iter().skip(1).any(u8::is_ascii_uppercase);
        let base = if index == head { word.lemma_or_form() } else { word.form };
        match word.form.get(..base.len()).filter(|start| start.eq_ignore_ascii_case(base)) {
            Some(start) if is_name || is_symbol => write_word(start, record),
            _ => write_lower(base, record),
        }
    }
}
