//! Puts into words, for `unsaid`, what an ontology states and no sentence can say.

use super::find::Finder;
use super::statement::{Expression, Name};

impl Finder<'_> {
    pub fn shown_individual(&self, name: &Name) -> String {
        let class = self.ontology.node(name).and_then(|node| self.types(node).next());
        self.ontology.shown(class.filter(|_| self.ontology.label(name).is_none()).unwrap_or(name))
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
