//! Makes an argument of each restriction that asserts a participant.

use super::draft::{Draft, Part};
use super::find::Finder;
use super::graph::Fact;
use super::identifiers::{is_opaque, namespace_type};
use super::naming::is_unnamed_complex;
use super::relations::{HAS_PART, PART_OF, Relation};
use super::statement::{Expression, Name};
use crate::english::proper::is_proper;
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
                    draft.leave_unsaid(self.describe(conjunct), self.denies(conjunct));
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
                draft.leave_unsaid(self.describe(conjunct), self.denies(conjunct));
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

    /// Adds the facts that things state of an event, such as that a gene product contributes to it.
    /// Those that other events state are theirs to say.
    pub fn add_incoming(&self, draft: &mut Draft, event: &Name) {
        let facts = self.incoming.get(event.as_str()).into_iter().flatten();
        for fact in facts.filter(|fact| !self.is_event_individual(&fact.object)) {
            let relation = self.relation(&fact.relation).converse();
            let found = (fact.holds && relation.is_sayable)
                .then(|| self.individual(&relation, &fact.object, draft));
            if let Some((arg, class)) = found.flatten() {
                draft.parts.push(Part {
                    arg,
                    relation,
                    class,
                    defines: false,
                    count: 1,
                    targets: Vec::new(),
                });
            } else {
                let not = if fact.holds { "" } else { "not " };
                let words = format!(
                    "{} {not}{}: this event",
                    self.shown_individual(&fact.object),
                    relation.label()
                );
                draft.leave_unsaid(words, !fact.holds || relation.is_denial);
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
            return Some((event_arg(relation, self.finish(class, nested)), class.clone()));
        }
        let mut arg = entity_arg(relation, self.mention(class, None));
        for conjunct in filler.conjuncts() {
            match conjunct {
                Expression::Class(_) => {}
                Expression::Some(name, whole)
                    if self.relation(name).is_said_by_of()
                        && arg.words.of.is_empty()
                        && matches!(**whole, Expression::Class(_)) =>
                {
                    arg.words.of.extend(whole.classes().map(|whole| self.mention(whole, None)));
                }
                _ => {
                    let words = format!("{} {}", arg.label(), self.describe(conjunct));
                    draft.leave_unsaid(words, self.denies(conjunct));
                }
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
        let mut other_types = Vec::new();
        let class = self.main_class(self.types(node), &mut other_types).unwrap_or(name);
        let is_event = relation.leads_to_event || self.is_event_individual(name);
        let is_unnamed = class == name && self.is_node_id(name) && self.facts(name).is_empty();
        if self.is_obsolete(class) || self.denied_class(name).is_some() || is_unnamed {
            return None;
        } else if is_event {
            let event = match class == name && self.facts(name).is_empty() {
                true => self.finish(name, Draft::default()),
                false => self.mention_of(name, node, draft.depth),
            };
            return Some((event_arg(relation, event), class.clone()));
        }
        let mut arg = entity_arg(relation, self.mention_of_individual(name)?);
        let mut said = Vec::new();
        if is_unnamed_complex(&arg) {
            for (fact, member) in self.related(name, HAS_PART) {
                said.push((name, fact));
                arg.words.of.push(member);
            }
            arg.words.of.sort_unstable();
        } else if relation.class.is_some_and(Class::is_location) {
            arg.words.of.extend(self.whole_of(name, &mut said));
        }
        draft.unsaid.extend(other_types.iter().map(|class| format!("{} {class}", arg.label())));
        for restriction in node.types.iter().flat_map(Expression::conjuncts) {
            if !matches!(restriction, Expression::Class(_)) {
                let words = format!("{} {}", arg.label(), self.describe(restriction));
                draft.leave_unsaid(words, self.denies(restriction));
            }
        }
        self.leave_facts_unsaid(name, &said, draft);
        Some((arg, class.clone()))
    }

    /// The things that an individual has this shipped relation to, each with the fact that says so.
    fn related(&self, name: &Name, relation: &str) -> Vec<(&Fact, Mention)> {
        let facts = self.facts(name).into_iter().filter(|fact| {
            fact.holds
                && self.relation(&fact.relation).is(relation)
                && !self.is_event_individual(&fact.object)
        });
        facts.filter_map(|fact| Some((fact, self.mention_of_individual(&fact.object)?))).collect()
    }

    /// What a place is part of, with its own whole: "an oocyte of the ovary".
    fn whole_of<'f>(
        &'f self,
        part: &'f Name,
        said: &mut Vec<(&'f Name, &'f Fact)>,
    ) -> Option<Mention> {
        let (fact, mut whole) =
            self.related(part, PART_OF).into_iter().next().filter(|_| said.len() < DEEPEST)?;
        said.push((part, fact));
        whole.of.extend(self.whole_of(&fact.object, said));
        Some(whole)
    }

    /// The class that an individual is said not to be of, if that is all that is known of its class.
    /// GO-CAM says in this way that an activity does not happen.
    pub fn denied_class(&self, name: &str) -> Option<&Name> {
        let node = self.ontology.node(name).filter(|node| self.types(node).next().is_none())?;
        node.types.iter().find_map(|class| match class {
            Expression::Not(class) => class.classes().next(),
            _ => None,
        })
    }

    /// Whether an individual's name only tells it from others, and is no term that an ontology may label.
    pub fn is_node_id(&self, name: &str) -> bool {
        let is_term = namespace_type(name).is_some()
            || !name.contains("://") && name.starts_with(char::is_uppercase);
        let is_named = self.ontology.words(name).is_some_and(|words| !is_numbered(&words, ""));
        self.ontology.label(name).is_none()
            && (name.starts_with("gomodel:") || !is_term && !is_named)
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
        // A class is a common noun, even if its name is spelt as a proper one.
        let is_class = self.ontology.node(class).is_none_or(|node| node.types.is_empty());
        let label = (is_labelled || name.contains(':') || is_class && is_proper(name))
            .then(|| words.unwrap_or_else(|| self.shown(class)));
        Mention { name: name.to_owned(), label, class: kind.map(String::from), of: Vec::new() }
    }

    /// `None` for an individual that has no class, label or name.
    fn mention_of_individual(&self, name: &Name) -> Option<Mention> {
        if self.denied_class(name).is_some() {
            return None;
        }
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
            _ => (!self.is_node_id(name)).then(|| self.mention(name, None)),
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
    arg.words = relation.words.clone().into();
    arg.words.label = mention.label;
    arg
}

fn event_arg(relation: &Relation, event: Event) -> Arg {
    Arg { words: relation.words.clone().into(), ..Arg::new(&relation.role, event) }
}
