//! Makes an event of a class's restrictions or an individual's facts.
//!
//! What a sentence cannot say truly goes to `unsaid`, and costs the event nothing else.

use super::draft::{Draft, Part};
use super::find::Finder;
use super::graph::Node;
use super::label;
use super::naming::{GENE_PRODUCT, STRUCTURE, is_unnamed_complex, split_species};
use super::statement::{Expression, Name};
use crate::english::names;
use crate::event::roles::{self, Class};
use crate::event::{Arg, ArgWords, Event, Filler, TypeWords};

/// The type of an individual that has none.
const UNTYPED: &str = "Event";
/// Beyond this many arguments, those that repeat others are not looked for: that takes square time.
const MOST_COMPARED: usize = 64;

impl Finder<'_> {
    pub fn of_class(&self, name: &Name, node: &Node) -> Event {
        let mut draft = Draft::default();
        let definitions =
            || node.equivalents.iter().filter(|to| !matches!(to, Expression::Class(_)));
        let definition = definitions().max_by_key(|to| to.conjuncts().len());
        for expression in definitions().chain(&node.superclasses) {
            self.restrict(&mut draft, expression, Some(expression) == definition);
        }
        let (genera, defines): (Vec<&Name>, _) = match definition {
            Some(definition) => (definition.classes().collect(), true),
            None => (node.parents.iter().collect(), false),
        };
        if let [genus] = genera[..] {
            draft.genus = self.ontology.words(genus).map(|words| (names::phrase(&words), defines));
        }
        self.drop_repeats(&mut draft.parts);
        self.finish(name, draft)
    }

    pub fn of_individual(&self, name: &Name, node: &Node) -> Event {
        let mut draft = Draft { is_individual: true, ..Draft::default() };
        let denied = self.denied_class(name);
        for class in node
            .types
            .iter()
            .filter(|class| denied.is_none() || !matches!(class, Expression::Not(_)))
        {
            self.restrict(&mut draft, class, false);
        }
        for fact in self.facts(name) {
            let value = Expression::Value(fact.relation.clone(), fact.object.clone());
            self.restrict(
                &mut draft,
                &if fact.holds { value } else { Expression::Not(value.into()) },
                false,
            );
        }
        self.add_incoming(&mut draft, name);
        let class = denied.or_else(|| self.main_class(self.types(node), &mut draft.unsaid));
        let is_vague = class.is_none_or(|class| self.is_vague(class));
        let event = Event {
            negated: denied.is_some(),
            group: node.group.clone(),
            ..self.finish(class.map_or(UNTYPED, String::as_str), draft)
        };
        if is_vague { self.titled(event, name) } else { event }
    }

    /// An individual as the target of a relation: its class and its actor tell it from the others.
    pub fn mention_of(&self, name: &Name, node: &Node, depth: usize) -> Event {
        let mut draft = Draft { is_individual: true, depth: depth + 1, ..Draft::default() };
        for fact in self.facts(name).into_iter().filter(|fact| fact.holds) {
            let relation = self.relation(&fact.relation);
            if relation.class.is_some_and(Class::acts) && !self.is_event_individual(&fact.object) {
                self.restrict(
                    &mut draft,
                    &Expression::Value(fact.relation.clone(), fact.object.clone()),
                    false,
                );
            }
        }
        // The other event says the rest itself.
        (draft.unsaid, draft.denials) = Default::default();
        let class = self.main_class(self.types(node), &mut Vec::new());
        self.titled(self.finish(class.map_or(UNTYPED, String::as_str), draft), name)
    }

    /// Whether a class tells nothing of what happens.
    fn is_vague(&self, class: &Name) -> bool {
        let words = self.ontology.words(class).map(|words| names::phrase(&words));
        self.ontology.is_top(class) || words.is_none_or(|words| words.ends_with("event"))
    }

    /// The event with the individual's own label, unless it has an actor to be known by.
    fn titled(&self, mut event: Event, name: &Name) -> Event {
        let acts = |arg: &Arg| self.relation(&arg.role).class.is_some_and(Class::acts);
        let title = self.ontology.label(name).filter(|_| !event.args.iter().any(acts));
        if let Some(words) = &mut event.words {
            words.title =
                title.filter(|title| !title.eq_ignore_ascii_case(&words.label)).map(String::from);
        }
        event
    }

    /// An event of another format, with the labels that the ontology has for its names.
    pub fn labelled(&self, mut event: Event) -> Event {
        let ontology = self.ontology;
        let labelled =
            |name: &str| ontology.identify(name).filter(|name| ontology.label(name).is_some());
        let mut draft = Draft { is_individual: true, ..Draft::default() };
        let is_fact = event.is_fact();
        for mut arg in std::mem::take(&mut event.args) {
            let relation = self.relation(ontology.identify(&arg.role).unwrap_or(&arg.role));
            if labelled(&arg.role).is_some() {
                let ArgWords { role_label, role_like, clause, .. } = relation.words.clone();
                // Which way such a role runs depends here on its filler.
                let is_converse =
                    roles::shipped_for(&arg).is_some_and(|role| role.has_note("converse"));
                *arg.words = ArgWords {
                    role_label,
                    role_like,
                    clause: clause.filter(|_| !is_converse),
                    ..std::mem::take(&mut *arg.words)
                };
            }
            let class = labelled(arg.filler.name()).cloned();
            match (&mut arg.filler, &class) {
                (Filler::Event(nested), _) => **nested = self.labelled(std::mem::take(nested)),
                (_, Some(class)) => {
                    let mention = self.mention(class, None);
                    arg.class = arg.class.or(mention.class);
                    // Words that are written to are no longer shared with other events.
                    if arg.words.label != mention.label {
                        arg.words.label = mention.label;
                    }
                }
                _ => {}
            }
            let targets = std::mem::take(&mut arg.targets);
            draft.parts.push(Part {
                arg,
                relation,
                class: class.unwrap_or_default(),
                defines: false,
                count: 1,
                targets,
            });
        }
        match labelled(&event.event) {
            Some(predicate) if is_fact => {
                let label = ontology.shown(predicate);
                let words = event
                    .words
                    .take()
                    .or_else(|| Some(Box::new(TypeWords { label, ..TypeWords::default() })));
                Event { args: draft.into_args(), words, ..event }
            }
            Some(class) => {
                let Event { args, words, .. } = self.finish(class, draft);
                Event { args, words, ..event }
            }
            None => Event { args: draft.into_args(), ..event },
        }
    }

    /// Leaves out an argument that another says more exactly.
    fn drop_repeats(&self, parts: &mut Vec<Part>) {
        let says_more = |a: &Part, b: &Part| {
            let is_vaguer = matches!(b.relation.class, Some(Class::Input | Class::Participant))
                && a.relation.class == Some(Class::Undergoer);
            let role = |part: &Part| self.ontology.get(&part.relation.role).map(|(name, _)| name);
            let is_subrole =
                || role(a).zip(role(b)).is_some_and(|(a, b)| self.ontology.is_below(a, b));
            let is_plain = b.arg.words.of.is_empty()
                && !matches!(&b.arg.filler, Filler::Event(event) if !event.args.is_empty());
            (a.relation.role == b.relation.role || is_vaguer || is_subrole())
                && (a.arg == b.arg || is_plain && self.ontology.is_below(&a.class, &b.class))
        };
        let mut index = parts.len();
        while index > 0 && parts.len() <= MOST_COMPARED {
            index -= 1;
            if let Some(better) = (0..parts.len())
                .find(|&other| other != index && says_more(&parts[other], &parts[index]))
            {
                parts[better].defines |= parts[index].defines;
                if parts[better].class == parts[index].class {
                    parts[better].count = parts[better].count.max(parts[index].count);
                }
                parts.remove(index);
            }
        }
    }

    pub fn finish(&self, class: &str, mut draft: Draft) -> Event {
        let mut words = TypeWords { label: self.shown(class), ..TypeWords::default() };
        if self.ontology.words(class).is_some() {
            words.label = names::phrase(&words.label);
            let is_labelled = self.ontology.label(class).is_some();
            label::read(self.ontology, &mut words, is_labelled, &mut draft);
        }
        let is_general = !draft.is_individual && self.ontology.label(class).is_some();
        settle_determiners(&mut draft.parts, is_general);
        drop_species(&mut draft.parts);
        draft.unsaid.sort_unstable();
        draft.unsaid.dedup();
        draft.denials.sort_unstable();
        draft.denials.dedup();
        let args = draft.parts.into_iter().flat_map(|part| {
            let count = part.count;
            std::iter::repeat_n(part.into_arg(), count)
        });
        Event {
            args: args.collect(),
            unsaid: draft.unsaid,
            review: draft
                .denials
                .iter()
                .map(|denial| format!("a denial is left out ({denial})"))
                .collect(),
            words: Some(Box::new(words)),
            ..Event::new(self.ontology.short(class))
        }
    }
}

/// A cell has "the" nucleus and "the" cytosol, but transport goes from "one" endosome to "another".
/// What `is_general` holds of protons, and not of a proton.
fn settle_determiners(parts: &mut [Part], is_general: bool) {
    let of_class = |class| {
        parts.iter().find(|part| part.relation.class == Some(class)).map(|part| part.class.clone())
    };
    let is_between =
        of_class(Class::Source).is_some_and(|source| Some(source) == of_class(Class::Goal));
    for part in parts {
        part.arg.words.determiner = match part.relation.class {
            Some(Class::Source) if is_between => Some("one".into()),
            Some(Class::Goal) if is_between => Some("another".into()),
            Some(class) if class.is_location() && part.arg.class.as_deref() == Some(STRUCTURE) => {
                Some("the".into())
            }
            _ if part.relation.shipped().is_some_and(|role| role.has_note("single")) => {
                (!part.arg.words.of.is_empty()).then(|| "the".into())
            }
            _ if is_general => Some(String::new()),
            // In one model, "the TORC1 complex" is one thing.
            _ if part.arg.label().contains(" complex") && !is_unnamed_complex(&part.arg) => {
                Some("the".into())
            }
            _ => None,
        };
    }
}

/// "IRAK4 Hsap" is "IRAK4", unless the event has gene products of several species.
fn drop_species(parts: &mut [Part]) {
    let mut labels: Vec<&mut String> = Vec::new();
    for Part { arg, .. } in parts {
        let ArgWords { of, label, .. } = &mut *arg.words;
        let members = of.iter_mut().map(|member| (&member.class, &mut member.label));
        let all = members.chain([(&arg.class, label)]);
        labels.extend(
            all.filter(|(class, _)| class.as_deref() == Some(GENE_PRODUCT))
                .filter_map(|(_, label)| label.as_mut()),
        );
    }
    let mut species: Vec<String> =
        labels.iter().filter_map(|label| Some(split_species(label)?.1.to_owned())).collect();
    species.dedup();
    for label in labels.into_iter().filter(|_| species.len() == 1) {
        label.truncate(split_species(label).map_or(label.len(), |(gene, _)| gene.len()));
    }
}
