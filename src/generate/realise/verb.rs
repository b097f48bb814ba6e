//! Writes a clause's subject, and its verb in the form that fits.

use super::Writer;
use crate::english::verbs::{Form, inflect};
use crate::generate::plan::{Embedding, Placement};

impl Writer<'_, '_> {
    pub fn is_finite(&self) -> bool {
        matches!(self.plan.embedding, None | Some(Embedding::Clause))
    }

    pub fn subject_and_verb(&mut self, subjects: &[&Placement], verb: &str, is_passive: bool) {
        if subjects.is_empty() && self.is_finite() {
            self.text.words("something");
        }
        self.list(subjects);
        let args: Vec<usize> =
            subjects.iter().flat_map(|placement| &placement.args).copied().collect();
        self.verb(verb, !args.is_empty() && self.is_plural(&args), is_passive);
    }

    pub fn verb(&mut self, verb: &str, is_plural: bool, is_passive: bool) {
        let not = if self.scene.event.negated { " not" } else { "" };
        let passive = is_passive.then(|| format!("be {}", inflect(verb, Form::Participle)));
        let verb = passive.as_deref().unwrap_or(verb);
        let after_be =
            verb.strip_prefix("be").filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let words = match (self.plan.embedding, after_be) {
            (Some(Embedding::Gerund), Some(rest)) => format!("{not} being{rest}"),
            (Some(Embedding::Gerund), None) => format!("{not} {}", inflect(verb, Form::Gerund)),
            (Some(Embedding::Infinitive), _) => format!("{not} to {verb}"),
            (Some(Embedding::BareInfinitive), _) => format!("{not} {verb}"),
            (_, Some(rest)) if is_plural && self.text.ends_with_word("I") => {
                format!("am{not}{rest}")
            }
            (_, Some(rest)) => format!("{}{not}{rest}", if is_plural { "are" } else { "is" }),
            _ if !not.is_empty() => format!("{} not {verb}", if is_plural { "do" } else { "does" }),
            _ if is_plural => verb.to_owned(),
            _ => inflect(verb, Form::Singular),
        };
        self.text.words(words.trim_start());
    }
}
