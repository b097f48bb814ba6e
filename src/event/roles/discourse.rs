//! The relations between events, as edges and as words.

use crate::english::is_preposition;

/// Whether an effect raises or lowers its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sign {
    /// It raises it.
    Positive,
    /// It lowers it.
    Negative,
    /// The source does not say.
    Unknown,
}

/// What the event at the start of an [`Edge`](crate::Edge) is to the event at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// It is a part of the other.
    PartOf,
    /// It comes before the other, and need not cause it.
    Precedes,
    /// It happens at the same time.
    CoincidesWith,
    /// It regulates the other.
    Regulates(Sign),
    /// It has an effect on the other, by a way that is not stated.
    UpstreamOf(Sign),
    /// Its output is an input of the other.
    ProvidesInputFor,
    /// It uses up an input of the other.
    RemovesInputFor,
    /// Only the role tells what it is.
    Other,
}

impl Relation {
    /// The relation with this name in `data/roles.tsv`.
    pub(super) fn named(name: &str) -> Option<Relation> {
        let sign = match name.chars().last()? {
            '+' => Sign::Positive,
            '-' => Sign::Negative,
            _ => Sign::Unknown,
        };
        Some(match name.trim_end_matches(['+', '-']) {
            "part" => Relation::PartOf,
            "precedes" => Relation::Precedes,
            "coincides" => Relation::CoincidesWith,
            "regulates" => Relation::Regulates(sign),
            "upstream" => Relation::UpstreamOf(sign),
            "provides" => Relation::ProvidesInputFor,
            "removes" => Relation::RemovesInputFor,
            "other" => Relation::Other,
            _ => return None,
        })
    }
}

/// The words that say a discourse role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiscourseWords<'w> {
    /// A verb phrase in its base form, whose subject is the event: "regulate".
    Verb(&'w str),
    /// A phrase inside the event's own clause: "as part of".
    Preposition(&'w str),
    /// A verb phrase whose subject is the filler, and whose object is the event: "contribute to".
    Converse(&'w str),
}

/// What marks the words of a [`DiscourseWords::Converse`].
pub const CONVERSE: char = '<';

impl<'w> DiscourseWords<'w> {
    /// The words of the column `clause` in a table of roles.
    pub fn of(cell: &'w str) -> DiscourseWords<'w> {
        match (cell.strip_prefix(CONVERSE), cell.split(' ').next()) {
            (Some(verb), _) => Self::Converse(verb),
            (_, Some(first)) if is_preposition(first) => Self::Preposition(cell),
            _ => Self::Verb(cell),
        }
    }

    pub fn is_verb(self) -> bool {
        !matches!(self, DiscourseWords::Preposition(_))
    }
}
