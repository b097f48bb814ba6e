//! One set of tags and labels for every annotation scheme: UD v2, UD v1, basic and collapsed
//! Stanford, and ClearNLP.

use framewright_core::Slot;
use memchr::memmem;

use crate::conllu::{Word, prefix};
use crate::matcher::spread;

/// Whether a word has this UPOS, or a Penn tag that starts with these two letters.
#[inline(always)]
fn is_tagged(word: &Word, upos: u64, penn: &[u8; 2]) -> bool {
    (word.tag_prefix == upos) | (word.tag_prefix as u16 == u16::from_le_bytes(*penn))
}

#[inline(always)]
pub fn is_verb(word: &Word) -> bool {
    is_tagged(word, const { prefix(b"VERB") }, b"VB")
}

#[inline(always)]
pub fn is_noun(word: &Word) -> bool {
    is_tagged(word, const { prefix(b"NOUN") }, b"NN")
        | is_tagged(word, const { prefix(b"PROPN") }, b"NN")
}

pub fn is_adjective(word: &Word) -> bool {
    is_tagged(word, const { prefix(b"ADJ") }, b"JJ")
}

fn penn<'a>(word: &Word<'a>) -> Option<&'a [u8]> {
    [word.xpos(), word.upos()]
        .into_iter()
        .find(|tag| tag.starts_with(b"VB") || tag.starts_with(b"NN"))
}

fn has_feature(word: &Word, feature: &str) -> bool {
    memmem::find(word.features(), feature.as_bytes()).is_some()
}

pub fn is_past_participle(word: &Word) -> bool {
    match penn(word) {
        Some(tag) => tag == b"VBN",
        None if has_feature(word, "VerbForm=") => {
            has_feature(word, "VerbForm=Part") && !word.form.ends_with(b"ing")
        }
        // With no fine tag at all, only a clause that modifies a noun tells.
        None => Label::of(word) == Label::NounClause && !word.form.ends_with(b"ing"),
    }
}

/// Whether a verb or an auxiliary is in the past tense, if it has a tense.
pub fn is_past(word: &Word) -> Option<bool> {
    match penn(word) {
        Some(b"VBD") => Some(true),
        Some(tag) => matches!(tag, b"VBZ" | b"VBP").then_some(false),
        None => has_feature(word, "VerbForm=Fin").then(|| has_feature(word, "Tense=Past")),
    }
}

pub fn is_plural(word: &Word) -> bool {
    match penn(word) {
        Some(tag) => tag.ends_with(b"S"),
        None if has_feature(word, "Number=") => has_feature(word, "Number=Plur"),
        None => !word.form.eq_ignore_ascii_case(word.lemma_or_form()),
    }
}

/// How a word hangs on its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// The label names the slot, and the word fills it.
    Slot(Slot),
    /// A preposition that heads its phrase.
    Preposition,
    PrepositionObject,
    /// A clause or a second preposition under a preposition.
    PrepositionComplement,
    /// The preposition "by", or in collapsed dependencies the noun itself.
    Agent,
    /// A noun that heads its prepositional phrase, or has no preposition.
    Oblique,
    Case,
    /// A later word of a fixed expression ("due to").
    Fixed,
    /// A clause that modifies a noun and is not a relative clause.
    NounClause,
    RelativeClause,
    AdverbialClause,
    OpenComplement,
    Complement,
    ClausalSubject,
    Marker,
    Auxiliary,
    Conjunct,
    Apposition,
    Particle,
    Adverb,
    Determiner,
    /// A possessor or a number, which stands in place of an article.
    Specifier,
    Other,
}

impl Label {
    pub fn of(word: &Word) -> Label {
        Label::named(word.label())
    }

    fn named(label: &[u8]) -> Label {
        match label {
            b"punct" | b"root" | b"cc" | b"nsubj:outer" => Label::Other,
            b"nsubj" => Label::Slot(Slot::Nsubj),
            b"nsubjpass" | b"nsubj:pass" => Label::Slot(Slot::Nsubjpass),
            b"auxpass" | b"aux:pass" => Label::Slot(Slot::Auxpass),
            b"dobj" | b"obj" => Label::Slot(Slot::Dobj),
            b"amod" => Label::Slot(Slot::Amod),
            b"compound" | b"nn" => Label::Slot(Slot::Compound),
            b"obl:agent" | b"nmod:agent" => Label::Slot(Slot::Agent),
            b"prep" | b"dative" => Label::Preposition,
            b"pobj" => Label::PrepositionObject,
            b"pcomp" => Label::PrepositionComplement,
            b"agent" => Label::Agent,
            b"obl" | b"nmod" => Label::Oblique,
            b"case" => Label::Case,
            b"fixed" | b"mwe" => Label::Fixed,
            b"acl" | b"vmod" | b"partmod" | b"infmod" => Label::NounClause,
            b"relcl" | b"rcmod" | b"acl:relcl" => Label::RelativeClause,
            b"advcl" => Label::AdverbialClause,
            b"xcomp" => Label::OpenComplement,
            b"ccomp" | b"acomp" | b"attr" | b"oprd" => Label::Complement,
            b"csubj" | b"csubjpass" => Label::ClausalSubject,
            b"mark" => Label::Marker,
            b"aux" | b"cop" => Label::Auxiliary,
            b"conj" => Label::Conjunct,
            b"appos" => Label::Apposition,
            b"prt" | b"compound:prt" => Label::Particle,
            b"advmod" => Label::Adverb,
            b"det" => Label::Determiner,
            b"poss" | b"nmod:poss" | b"nummod" | b"num" => Label::Specifier,
            _ => Label::compound_name(label),
        }
    }

    /// A collapsed label (`prep_in`), or one with a subtype that makes no difference here.
    fn compound_name(label: &[u8]) -> Label {
        let Some(at) = label.iter().position(|byte| matches!(byte, b':' | b'_')) else {
            return Label::Other;
        };
        match str::from_utf8(label).ok().and_then(Slot::from_name) {
            Some(slot) => Label::Slot(slot),
            None if label.starts_with(b"prep_") => Label::Other,
            None => Label::named(&label[..at]),
        }
    }
}

/// Remembers what short labels mean. A corpus has a few dozen, in no predictable order, so one load
/// is far cheaper than comparing names.
pub struct Labels(Box<[(u64, Label); 1 << Labels::BITS]>);

impl Default for Labels {
    fn default() -> Labels {
        Labels(Box::new([(0, Label::Other); 1 << Labels::BITS]))
    }
}

impl Labels {
    const BITS: u32 = 10;

    #[inline]
    pub fn of(&mut self, word: &Word) -> Label {
        if word.label().len() > 8 {
            return Label::of(word);
        }
        let entry = &mut self.0[spread(word.label_prefix, Labels::BITS)];
        if entry.0 != word.label_prefix {
            *entry = (word.label_prefix, Label::of(word));
        }
        entry.1
    }
}
