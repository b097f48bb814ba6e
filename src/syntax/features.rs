//! The features of phrases and clauses.

use std::borrow::Cow;

/// The caller's number for a phrase whose span it wants. Tags count up from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Number {
    #[default]
    Singular,
    Plural,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Determiner<'t> {
    /// "water", "ions"
    #[default]
    None,
    /// "a pump", "an ion"
    Indefinite,
    /// "the cytosol"
    Definite,
    /// "two ions"
    Count(usize),
    /// "another endosome". It is a part of what the thing is called, so the span includes it.
    Word(Cow<'t, str>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tense {
    #[default]
    Present,
    Past,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Modality {
    #[default]
    Actual,
    /// "may regulate"
    Possible,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClauseForm {
    /// "A cuts B"
    #[default]
    Finite,
    /// "cutting B"
    Gerund,
    /// "to cut B"
    Infinitive,
    /// "cut B", as after "let"
    BareInfinitive,
}

/// How a dependent is joined to the words before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attachment {
    /// "cuts B in the nucleus", "the kinase that cuts B", "the kinase ATM"
    #[default]
    Integrated,
    /// "cuts B, producing C", "ATM, which cuts B,", "ATM, a kinase,"
    Supplementary,
    /// The second of two dependents that are a pair: "using A and producing B".
    Coordinated,
}
