//! Puts into words, for `unsaid`, what an ontology states and no sentence can say.

use super::draft::Draft;
use super::find::Finder;
use super::graph::Fact;
use super::statement::{Expression, Name};

/// The facts of so many things around one participant are listed. A graph may connect all its things.
const MOST_FOLLOWED: usize = 32;

impl Finder<'_> {
    /// An individual by its label, its class or its name, but never by its node's id.
    pub fn shown_individual(&self, name: &Name) -> String {
        let types = self.ontology.node(name).into_iter().flat_map(|node| &node.types);
        let class = self.ontology.node(name).and_then(|node| self.types(node).next());
        match (self.ontology.label(name), class, types.min()) {
            (Some(label), ..) => label.to_owned(),
            (_, Some(class), _) => self.ontology.shown(class),
            (.., Some(denied @ Expression::Not(_))) => self.describe(denied),
            _ if self.is_node_id(name) => "something unnamed".into(),
            _ => self.ontology.shown(name),
        }
    }

    /// Whether an expression says that something is not so.
    pub fn denies(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Not(_) | Expression::Count { most: Some(0), .. } => true,
            Expression::And(parts) | Expression::Or(parts) => {
                parts.iter().any(|part| self.denies(part))
            }
            Expression::Some(name, filler) => self.relation(name).is_denial || self.denies(filler),
            Expression::Value(name, individual) => {
                self.relation(name).is_denial || self.denied_class(individual).is_some()
            }
            _ => false,
        }
    }

    /// Adds to `unsaid` what is stated of a participant, and of the things that those facts lead to,
    /// apart from the facts that are `said`.
    pub fn leave_facts_unsaid(
        &self,
        participant: &Name,
        said: &[(&Name, &Fact)],
        draft: &mut Draft,
    ) {
        let (mut waiting, mut seen) = (vec![participant], vec![participant]);
        while let Some(name) = waiting.pop() {
            for fact in
                self.facts(name).into_iter().filter(|fact| !self.is_event_individual(&fact.object))
            {
                if !said.iter().any(|&(subject, own)| subject == name && own == fact) {
                    let value = Expression::Value(fact.relation.clone(), fact.object.clone());
                    let not = if fact.holds { "" } else { "not " };
                    let words =
                        format!("{} {not}{}", self.shown_individual(name), self.describe(&value));
                    draft.leave_unsaid(words, !fact.holds || self.denies(&value));
                }
                if seen.len() < MOST_FOLLOWED && !seen.contains(&&fact.object) {
                    seen.push(&fact.object);
                    waiting.push(&fact.object);
                }
            }
        }
    }

    /// Such as "has input: only glucose".
    pub fn describe(&self, expression: &Expression) -> String {
        let list = |parts: &[Expression], word| {
            let mut parts: Vec<String> = parts.iter().map(|part| self.describe(part)).collect();
            parts.sort_unstable();
            format!("({})", parts.join(word))
        };
        let restriction = |name: &Name, how: &str, filler: String| {
            format!("{}: {how}{filler}", self.relation(name).label())
        };
        match expression {
            Expression::Class(name) => self.ontology.shown(name),
            Expression::And(parts) => list(parts, " and "),
            Expression::Or(parts) => list(parts, " or "),
            Expression::Not(inner) => format!("not {}", self.describe(inner)),
            Expression::Some(name, filler) => restriction(name, "", self.describe(filler)),
            Expression::Only(name, filler) => restriction(name, "only ", self.describe(filler)),
            Expression::Value(name, individual) => {
                restriction(name, "", self.shown_individual(individual))
            }
            Expression::Count { relation, least, most, filler } => {
                let how = match (least, most) {
                    (_, Some(most)) if least == most => format!("exactly {most} "),
                    (0, Some(most)) => format!("at most {most} "),
                    (_, Some(most)) => format!("{least} to {most} "),
                    (_, None) => format!("at least {least} "),
                };
                restriction(relation, &how, self.describe(filler))
            }
            Expression::Unsupported(what) => what.clone(),
        }
    }
}
