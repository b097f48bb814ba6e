//! The features of phrases and clauses.

use std::borrow::Cow;

/// The caller's number for a phrase whose span it wants. Several phrases may have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Number {
    #[default]
    Singular,
    Plural,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
    /// "its capital", with the tag of the owner.
    Possessive(Option<Tag>),
    /// "Curie's prize", where the owner is the premodifier.
    Genitive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tense {
    #[default]
    Present,
    Past,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Modality {
    #[default]
    Actual,
    /// "may regulate"
    Possible,
    /// "is predicted to regulate"
    Predicted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Attachment {
    /// "cuts B in the nucleus", "the kinase that cuts B", "the kinase ATM"
    #[default]
    Integrated,
    /// "cuts B, producing C", "ATM, which cuts B,", "ATM, a kinase,"
    Supplementary,
    /// The second of two dependents that are a pair: "using A and producing B".
    Coordinated,
}

/// What stands before the last item of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Conjunction {
    #[default]
    And,
    /// Under a negation it denies each item: "does not bind A or B".
    Or,
}

/// The word that opens a sequel in place of a semicolon, or a relative clause in place of "which".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Connector {
    And,
    Who,
    /// The clause has a subject with no determiner: "whose capital is Lima".
    Whose,
    /// The clause has a subject, and lacks its place: "where French is spoken".
    Where,
}
