//! An event as it is being put together.

use super::relations::Relation;
use super::statement::Name;
use crate::event::Arg;

/// An argument, with what the reading of the event's label needs to know of it.
pub struct Part {
    pub arg: Arg,
    pub relation: Relation,
    /// The class of its participant.
    pub class: Name,
    /// Whether it is in the event's logical definition.
    pub defines: bool,
    /// How many such participants there are.
    pub count: usize,
    /// The events that it mentions. They are kept apart until arguments have been compared.
    pub targets: Vec<Name>,
}

impl Part {
    pub fn into_arg(self) -> Arg {
        Arg { targets: self.targets, ..self.arg }
    }
}

#[derive(Default)]
pub struct Draft {
    pub parts: Vec<Part>,
    pub unsaid: Vec<String>,
    /// Those of them that are denials, without which the sentence may mislead.
    pub denials: Vec<String>,
    /// Whether the event is one occurrence, whose participants are more specific than its label.
    pub is_individual: bool,
    /// The words of the class that it is a kind of, and whether that is by definition.
    pub genus: Option<(String, bool)>,
    /// How many events it is nested in.
    pub depth: usize,
}

impl Draft {
    /// `collect` would keep the memory of the parts, which is several times that of their arguments.
    pub fn into_args(self) -> Vec<Arg> {
        let mut args = Vec::with_capacity(self.parts.len());
        args.extend(self.parts.into_iter().map(Part::into_arg));
        args
    }

    pub fn leave_unsaid(&mut self, fact: String, is_denial: bool) {
        self.denials.extend(is_denial.then(|| fact.clone()));
        self.unsaid.push(fact);
    }
}
