//! Phrase trees, with constructors that read like the phrase.

use std::borrow::Cow;

use super::features::{Attachment, ClauseForm, Determiner, Modality, Number, Tag, Tense};
use crate::english::nouns;
use crate::english::phrases::Pronoun;

/// Whatever can be a subject or an object.
#[derive(Clone, Debug)]
pub enum Phrase<'t> {
    Noun(NounPhrase<'t>),
    Pronoun(PronounPhrase),
    Clause(Box<Clause<'t>>),
    Coordination(Coordination<'t>),
}

/// The head of a noun phrase, which may be a compound: "plasma membrane".
#[derive(Clone, Debug, Default)]
pub struct Noun<'t> {
    pub singular: Cow<'t, str>,
    /// `None` leaves it to the rules of English.
    pub plural: Option<Cow<'t, str>>,
    /// Whether it is the name of a gene or a protein, whose case has a meaning.
    pub is_name: bool,
}

#[derive(Clone, Debug, Default)]
pub struct NounPhrase<'t> {
    pub determiner: Determiner<'t>,
    /// "Active" in "active BRAF". They are no part of its span.
    pub adjectives: Vec<Cow<'t, str>>,
    /// What stands before the noun: "starch" in "starch digestion".
    pub premodifier: Option<Box<Phrase<'t>>>,
    pub noun: Noun<'t>,
    pub number: Number,
    pub dependents: Vec<Dependent<'t>>,
    /// Its span leaves out an article or a count.
    pub tag: Option<Tag>,
}

/// A pronoun, whose case follows from its place.
#[derive(Clone, Debug)]
pub struct PronounPhrase {
    pub pronoun: Pronoun,
    pub tag: Option<Tag>,
}

/// A list: "A, B and C". It may have a single item.
#[derive(Clone, Debug, Default)]
pub struct Coordination<'t> {
    pub items: Vec<Phrase<'t>>,
    /// What holds of all the items: "the nucleus and the cytosol of yeast".
    pub dependents: Vec<Dependent<'t>>,
}

/// What follows a noun or a verb.
#[derive(Clone, Debug)]
pub struct Dependent<'t> {
    pub modifier: Modifier<'t>,
    pub attachment: Attachment,
}

#[derive(Clone, Debug)]
pub enum Modifier<'t> {
    /// An object, or a clause with nothing before it: "producing ATP".
    Complement(Phrase<'t>),
    /// A phrase after a preposition, or a clause after "that" or "for".
    Prepositional(Cow<'t, str>, Phrase<'t>),
    /// A clause whose subject is the noun that it follows.
    Relative(Box<Clause<'t>>),
    /// A second description of the same thing.
    Apposition(Phrase<'t>),
    /// Words that have one form and no parts: "in another organism", "bound to GTP".
    Fixed(Cow<'t, str>),
    /// A title, in quotes.
    Title(Cow<'t, str>),
}

#[derive(Clone, Debug, Default)]
pub struct VerbPhrase<'t> {
    /// The base form, with any adverbs before it and particles after it: "negatively regulate".
    pub verb: Cow<'t, str>,
    pub is_passive: bool,
    pub is_negated: bool,
    pub modality: Modality,
    pub dependents: Vec<Dependent<'t>>,
    /// Whether it is the last of several verbs, and a bare "and" would seem to continue a list in
    /// those before it.
    pub stands_apart: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Clause<'t> {
    pub form: ClauseForm,
    pub tense: Tense,
    /// The phrases that stand before the subject: "In the nucleus, ...".
    pub fronted: Vec<Modifier<'t>>,
    pub subject: Option<Phrase<'t>>,
    /// The verbs that share the subject: "recruits MYD88 and activates IRAK4".
    pub predicates: Vec<VerbPhrase<'t>>,
    /// A second clause in the same sentence, with no conjunction between them.
    pub sequel: Option<Box<Clause<'t>>>,
    pub tag: Option<Tag>,
}

impl Noun<'_> {
    /// Whether it ends in a remark after a comma, which a second comma must close: "T cell, mature".
    pub fn has_remark(&self) -> bool {
        !self.is_name
            && self.singular.contains(", ")
            && self.singular[nouns::head(&self.singular).end..].contains(", ")
    }
}

impl<'t> NounPhrase<'t> {
    pub fn new(determiner: Determiner<'t>, noun: impl Into<Cow<'t, str>>) -> NounPhrase<'t> {
        let noun = Noun { singular: noun.into(), ..Noun::default() };
        NounPhrase { determiner, noun, ..NounPhrase::default() }
    }

    pub fn with(mut self, dependent: impl Into<Dependent<'t>>) -> NounPhrase<'t> {
        self.dependents.push(dependent.into());
        self
    }
}

impl<'t> Coordination<'t> {
    pub fn of(items: impl IntoIterator<Item = Phrase<'t>>) -> Coordination<'t> {
        Coordination { items: items.into_iter().collect(), dependents: Vec::new() }
    }
}

impl<'t> Modifier<'t> {
    pub fn complement(phrase: impl Into<Phrase<'t>>) -> Modifier<'t> {
        Modifier::Complement(phrase.into())
    }

    pub fn after(words: impl Into<Cow<'t, str>>, phrase: impl Into<Phrase<'t>>) -> Modifier<'t> {
        Modifier::Prepositional(words.into(), phrase.into())
    }

    pub fn attached(self, attachment: Attachment) -> Dependent<'t> {
        Dependent { modifier: self, attachment }
    }
}

impl<'t> VerbPhrase<'t> {
    pub fn new(verb: impl Into<Cow<'t, str>>) -> VerbPhrase<'t> {
        VerbPhrase { verb: verb.into(), ..VerbPhrase::default() }
    }

    pub fn with(mut self, dependent: impl Into<Dependent<'t>>) -> VerbPhrase<'t> {
        self.dependents.push(dependent.into());
        self
    }
}

impl<'t> Clause<'t> {
    pub fn new(subject: impl Into<Phrase<'t>>, predicate: VerbPhrase<'t>) -> Clause<'t> {
        Clause { subject: Some(subject.into()), predicates: vec![predicate], ..Clause::default() }
    }

    pub fn without_subject(form: ClauseForm, predicate: VerbPhrase<'t>) -> Clause<'t> {
        Clause { form, predicates: vec![predicate], ..Clause::default() }
    }
}

impl<'t> From<Modifier<'t>> for Dependent<'t> {
    fn from(modifier: Modifier<'t>) -> Dependent<'t> {
        modifier.attached(Attachment::Integrated)
    }
}

impl<'t> From<NounPhrase<'t>> for Phrase<'t> {
    fn from(phrase: NounPhrase<'t>) -> Phrase<'t> {
        Phrase::Noun(phrase)
    }
}

impl<'t> From<Pronoun> for Phrase<'t> {
    fn from(pronoun: Pronoun) -> Phrase<'t> {
        Phrase::Pronoun(PronounPhrase { pronoun, tag: None })
    }
}

impl<'t> From<Clause<'t>> for Phrase<'t> {
    fn from(clause: Clause<'t>) -> Phrase<'t> {
        Phrase::Clause(Box::new(clause))
    }
}

impl<'t> From<Coordination<'t>> for Phrase<'t> {
    fn from(list: Coordination<'t>) -> Phrase<'t> {
        Phrase::Coordination(list)
    }
}
