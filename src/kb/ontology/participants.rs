//! Makes an argument of each restriction that asserts a participant.

use super::draft::{Draft, Part};
use super::find::Finder;
use super::identifiers::is_opaque;
use super::naming::is_unnamed_complex;
use super::relations::{HAS_PART, PART_OF, Relation};
use super::statement::{Expression, Name};
use crate::event::roles::Class;
use crate::event::words::Mention;
use crate::event::{Arg, Event};

/// A sentence with events nested deeper cannot be followed.
const DEEPEST: usize = 4;
/// Up to this exact number, a participant is repeated, and so counted in the sentence.
const MOST_REPEATS: u32 = 9;

impl Finder<'_> {
    /// Adds what an expression says of an event, apart from its named classes.
    pub fn restrict(&self, draft: &mut Draft, expression: &Expression, defines: bool) {
        for conjunct in expression.conjuncts() {
            let (name, count) = match conjunct {
                Expression::Class(_) => continue,
                Expression::Some(name, _) | Expression::Value(name, _) => (name, 1),
                Expression::Count { relation, least: least @ 1.., most, .. } => {
                    let is_exact = *most == Some(*least) && *least <= MOST_REPEATS;
                    draft.unsaid.extend(
                        (!is_exact && (*least > 1 || most.is_some()))
                            .then(|| self.describe(conjunct)),
                    );
                    (relation, if is_exact { *least as usize } else { 1 })
                }
                _ => {
                    draft.unsaid.push(self.describe(conjunct));
                    continue;
                }
            };
            let relation = self.relation(name);
            let found = match conjunct {
                _ if !relation.is_sayable || draft.depth > DEEPEST => None,
                Expression::Value(_, individual) => self.individual(&relation, individual, draft),
                Expression::Some(_, filler) | Expression::Count { filler, .. } => {
                    self.class(&relation, filler, draft)
                }
                _ => None,
            };
            // Two individuals of one class are two inputs, but not two places.
            let is_counted =
                !relation.is_discourse && relation.class.is_none_or(|class| !class.is_location());
            let Some((arg, class)) = found else {
                draft.unsaid.push(self.describe(conjunct));
                continue;
            };
            let target =
                if let Expression::Value(_, individual) = conjunct { individual } else { &class };
            let targets = Vec::from_iter(relation.is_discourse.then(|| target.clone()));
            match draft.parts.iter_mut().find(|part| !is_counted && part.arg == arg) {
                Some(same) => same.targets.extend(targets),
                None => draft.parts.push(Part { arg, relation, class, defines, count, targets }),
            }
        }
    }

    /// The participant of a "some" restriction, and its class.
    fn class(
        &self,
        relation: &Relation,
        filler: &Expression,
        draft: &mut Draft,
    ) -> Option<(Arg, Name)> {
        let class = self
            .main_class(filler.classes(), &mut draft.unsaid)
            .filter(|class| !self.is_obsolete(class))?;
        if relation.leads_to_event || self.is_event_class(class) {
            let mut nested = Draft { depth: draft.depth + 1, ..Draft::default() };
            self.restrict(&mut nested, filler, false);
            return Some((event_arg(relation, self.finish(class, nested))?, class.clone()));
        }
        let mut arg = entity_arg(relation, self.mention(class, None));
        for conjunct in filler.conjuncts() {
            match conjunct {
                Expression::Class(_) => {}
                Expression::Some(name, whole)
                    if self.relation(name).is(PART_OF)
                        && arg.words.of.is_empty()
                        && matches!(**whole, Expression::Class(_)) =>
                {
                    arg.words.of.extend(whole.classes().map(|whole| self.mention(whole, None)));
                }
                _ => draft.unsaid.push(format!("{} {}", arg.label(), self.describe(conjunct))),
            }
        }
        Some((arg, class.clone()))
    }

    /// The participant of a fact, and its class.
    fn individual(
        &self,
        relation: &Relation,
        name: &Name,
        draft: &mut Draft,
    ) -> Option<(Arg, Name)> {
        let node = self.ontology.node(name)?;
        let class = self.main_class(self.types(node), &mut Vec::new()).unwrap_or(name);
        if self.is_obsolete(class) {
            return None;
        } else if relation.leads_to_event || self.is_event_individual(name) {
            let event = match class == name && self.facts(name).is_empty() {
                true => self.finish(name, Draft::default()),
                false => self.mention_of(name, node, draft.depth),
            };
            return Some((event_arg(relation, event)?, class.clone()));
        }
        let mut arg = entity_arg(relation, self.mention_of_individual(name)?);
        let is_unnamed = is_unnamed_complex(&arg);
        let is_place = relation.class.is_some_and(Class::is_location);
        for fact in
            self.facts(name).into_iter().filter(|fact| !self.is_event_individual(&fact.object))
        {
            let own = self.relation(&fact.relation);
            let is_said = fact.holds
                && (own.is(HAS_PART) && is_unnamed
                    || own.is(PART_OF) && is_place && arg.words.of.is_empty());
            match is_said.then(|| self.mention_of_individual(&fact.object)).flatten() {
                Some(other) => arg.words.of.push(other),
                None => {
                    let not = if fact.holds { "" } else { "not " };
                    draft.unsaid.push(format!(
                        "{} {not}{}: {}",
                        arg.label(),
                        own.label(),
                        self.shown_individual(&fact.object)
                    ));
                }
            }
        }
        arg.words.of.sort_unstable();
        Some((arg, class.clone()))
    }

    /// The most specific of some classes, an event's first. Any others go to `unsaid`.
    pub fn main_class<'n>(
        &self,
        classes: impl Iterator<Item = &'n Name>,
        unsaid: &mut Vec<String>,
    ) -> Option<&'n Name> {
        let mut classes: Vec<&Name> = classes.collect();
        classes.sort_by_key(|&class| {
            (!self.is_event_class(class), self.ontology.is_top(class), class)
        });
        let is_below = |a: &Name, b: &Name| self.ontology.is_below(a, b);
        let main = classes
            .iter()
            .copied()
            .reduce(|main, other| if is_below(other, main) { other } else { main })?;
        let others = classes
            .into_iter()
            .filter(|other| !is_below(main, other) && !self.ontology.is_top(other));
        unsaid.extend(others.map(|other| format!("type: {}", self.ontology.shown(other))));
        Some(main)
    }

    /// An entity by its class, and by the `label` of its own that an individual may have.
    pub fn mention(&self, class: &Name, label: Option<&str>) -> Mention {
        let words = label.map(String::from).or_else(|| self.ontology.words(class));
        let kind = self.ontology.entity_type(class, words.as_deref());
        let (name, is_labelled) =
            (self.ontology.short(class), label.or(self.ontology.label(class)).is_some());
        let label =
            (is_labelled || name.contains(':')).then(|| words.unwrap_or_else(|| self.shown(class)));
        Mention { name: name.to_owned(), label, class: kind.map(String::from) }
    }

    /// `None` for an individual that has no class, label or name.
    fn mention_of_individual(&self, name: &Name) -> Option<Mention> {
        let class = self.main_class(self.types(self.ontology.node(name)?), &mut Vec::new());
        let label = self.ontology.label(name);
        // `:amylase a :Enzyme` is amylase, but `:enzyme_1` is only an enzyme.
        let is_named = self.ontology.words(name).is_some_and(|words| {
            !is_numbered(&words, &class.map(|class| self.ontology.shown(class)).unwrap_or_default())
                && !name.starts_with("gomodel:")
        });
        match class {
            Some(class)
                if label.is_some()
                    || !is_named
                    || self.ontology.label(class).is_some() && is_opaque(class) =>
            {
                Some(self.mention(class, label))
            }
            _ => (label.is_some() || !name.starts_with("_:")).then(|| self.mention(name, None)),
        }
    }

    /// The words of a name that stands in a sentence. An id in their place is noted for a warning.
    pub fn shown(&self, name: &str) -> String {
        let shown = self.ontology.shown(name);
        if self.ontology.words(name).is_none() {
            self.opaque.borrow_mut().insert(shown.clone());
        }
        shown
    }
}

/// Whether an individual's name only numbers it: "enzyme 1", "enz2" or "x3", but not "IRAK4" or "p53".
fn is_numbered(name: &str, class: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match stem.to_lowercase().as_str() {
        _ if stem == name => false,
        "p" => name.len() == 2,
        stem => stem.len() < 2 || stem.ends_with([' ', '-']) || class.to_lowercase().contains(stem),
    }
}

fn entity_arg(relation: &Relation, mention: Mention) -> Arg {
    let mut arg = Arg { class: mention.class, ..Arg::new(&relation.role, mention.name) };
    *arg.words = relation.words.clone();
    arg.words.label = mention.label;
    arg
}

/// `None` where only the relation's label hints at its role: "preceded by" names no actor.
fn event_arg(relation: &Relation, event: Event) -> Option<Arg> {
    let arg = Arg { words: Box::new(relation.words.clone()), ..Arg::new(&relation.role, event) };
    (relation.is_known() || relation.class.is_none()).then_some(arg)
}
