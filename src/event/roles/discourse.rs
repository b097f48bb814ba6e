//! The relations between events, as edges and as words.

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
}

impl<'w> DiscourseWords<'w> {
    /// The words of the column `clause` in a table of roles.
    pub fn of(cell: &'w str) -> DiscourseWords<'w> {
        if cell.starts_with("as ") { Self::Preposition(cell) } else { Self::Verb(cell) }
    }

    pub fn is_verb(self) -> bool {
        matches!(self, DiscourseWords::Verb(_))
    }
}
