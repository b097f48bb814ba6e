//! Phrase trees, with constructors that read like the phrase.

use std::borrow::Cow;

use super::features::{
    Attachment, ClauseForm, Conjunction, Connector, Determiner, Modality, Number, Tag, Tense,
};
use crate::english::nouns;
use crate::english::phrases::Pronoun;

/// Whatever can be a subject or an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Phrase<'t> {
    Noun(NounPhrase<'t>),
    Pronoun(PronounPhrase),
    Clause(Box<Clause<'t>>),
    Coordination(Coordination<'t>),
}

/// The head of a noun phrase, which may be a compound: "plasma membrane".
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Noun<'t> {
    pub singular: Cow<'t, str>,
    /// `None` leaves it to the rules of English.
    pub plural: Option<Cow<'t, str>>,
    /// Whether it is the name of a gene or a protein, whose case has a meaning.
    pub is_name: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PronounPhrase {
    pub pronoun: Pronoun,
    pub tag: Option<Tag>,
}

/// A list: "A, B and C". It may have a single item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coordination<'t> {
    pub items: Vec<Phrase<'t>>,
    /// What holds of all the items: "the nucleus and the cytosol of yeast".
    pub dependents: Vec<Dependent<'t>>,
    pub conjunction: Conjunction,
    /// Whether semicolons part the items, as they must where an item has a comma.
    pub has_semicolons: bool,
}

/// What follows a noun or a verb.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dependent<'t> {
    pub modifier: Modifier<'t>,
    pub attachment: Attachment,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VerbPhrase<'t> {
    /// The base form, with any adverbs before it and particles after it: "negatively regulate".
    pub verb: Cow<'t, str>,
    /// An active verb before it that has the same dependents: "phosphorylates and activates B".
    pub paired_verb: Option<Cow<'t, str>>,
    /// An adverb that ties it to what was said before, such as "then" or "also".
    pub connective: Option<&'static str>,
    /// Without one it has the tense of its clause.
    pub tense: Option<Tense>,
    /// Whether its verb is left out, being that of the phrase before it: "cuts A at X and B at Y".
    pub is_gapped: bool,
    pub is_passive: bool,
    pub is_negated: bool,
    pub modality: Modality,
    pub dependents: Vec<Dependent<'t>>,
    /// Whether it is the last of several verbs, and a bare "and" would seem to continue a list in
    /// those before it.
    pub stands_apart: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clause<'t> {
    pub form: ClauseForm,
    pub tense: Tense,
    /// The phrases that stand before the subject: "In the nucleus, ...".
    pub fronted: Vec<Modifier<'t>>,
    pub subject: Option<Phrase<'t>>,
    /// The verbs that share the subject: "recruits MYD88 and activates IRAK4".
    pub predicates: Vec<VerbPhrase<'t>>,
    /// A second clause in the same sentence.
    pub sequel: Option<Box<Clause<'t>>>,
    pub connector: Option<Connector>,
    pub tag: Option<Tag>,
}

impl<'t> Phrase<'t> {
    /// The tag of a phrase that is no list.
    pub fn tag(&self) -> Option<Tag> {
        match self {
            Phrase::Noun(phrase) => phrase.tag,
            Phrase::Pronoun(phrase) => phrase.tag,
            Phrase::Clause(clause) => clause.tag,
            Phrase::Coordination(_) => None,
        }
    }

    /// The items of a list that has nothing after them, or else the phrase alone.
    pub fn items(&self) -> &[Phrase<'t>] {
        match self {
            Phrase::Coordination(list) if list.dependents.is_empty() => &list.items,
            _ => std::slice::from_ref(self),
        }
    }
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
        Coordination { items: items.into_iter().collect(), ..Coordination::default() }
    }
}

impl<'t> Modifier<'t> {
    pub fn complement(phrase: impl Into<Phrase<'t>>) -> Modifier<'t> {
        Modifier::Complement(phrase.into())
    }

    pub fn after(words: impl Into<Cow<'t, str>>, phrase: impl Into<Phrase<'t>>) -> Modifier<'t> {
        Modifier::Prepositional(words.into(), phrase.into())
    }

    /// The phrase that it is, or that follows its preposition.
    pub fn phrase(&self) -> Option<&Phrase<'t>> {
        match self {
            Modifier::Complement(phrase) | Modifier::Prepositional(_, phrase) => Some(phrase),
            _ => None,
        }
    }

    pub fn phrase_mut(&mut self) -> Option<&mut Phrase<'t>> {
        match self {
            Modifier::Complement(phrase) | Modifier::Prepositional(_, phrase) => Some(phrase),
            _ => None,
        }
    }

    pub fn attached(self, attachment: Attachment) -> Dependent<'t> {
        Dependent { modifier: self, attachment }
    }
}

impl<'t> VerbPhrase<'t> {
    pub fn new(verb: impl Into<Cow<'t, str>>) -> VerbPhrase<'t> {
        VerbPhrase { verb: verb.into(), ..VerbPhrase::default() }
    }

    /// Whether it has an "and" or a comma of its own.
    pub fn has_parts(&self) -> bool {
        let has_parts = |own: &Dependent| {
            own.attachment != Attachment::Integrated
                || matches!(own.modifier.phrase(), Some(Phrase::Coordination(list)) if list.items.len() > 1)
        };
        self.paired_verb.is_some() || self.dependents.iter().any(has_parts)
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

    /// Puts a comma before the last of several verbs, where a bare "and" would seem to continue a list.
    pub fn set_last_verb_apart(&mut self) {
        if let [first, between @ .., last] = &mut self.predicates[..] {
            last.stands_apart =
                !between.is_empty() || first.has_parts() || last.paired_verb.is_some();
        }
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
