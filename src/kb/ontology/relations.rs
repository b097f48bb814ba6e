//! What each relation of an ontology is as a role.

use std::collections::{BTreeMap, VecDeque};

use super::graph::Ontology;
use super::identifiers::is_opaque;
use super::statement::Name;
use crate::event::ArgWords;
use crate::event::roles::shipped::Role;
use crate::event::roles::{self, Class, DiscourseWords};

pub const PART_OF: &str = "BFO:0000050";
pub const HAS_PART: &str = "BFO:0000051";
/// The relations of a characteristic and of a role to what has it.
const OF_BEARER: [&str; 2] = ["RO:0000052", "RO:0000081"];

/// A relation with one of these in its label denies something, and a guess from its other words
/// would assert that.
const DENIALS: [&str; 8] = ["absent", "lacks", "never", "no", "non", "not", "only", "without"];
/// How many of a relation's ancestors are searched for a known one.
const SEARCHED_ANCESTORS: usize = 64;

/// What the user says shows a class to be an event.
#[derive(Default)]
pub struct EventCriteria {
    pub roots: Vec<String>,
    /// The roles of the user's table by key, each with its class, and whether it is a discourse role.
    pub roles: BTreeMap<String, (Class, bool)>,
}

#[derive(Clone, Default)]
pub struct Relation {
    /// Its name as a role.
    pub role: String,
    /// The role's part of an argument's words.
    pub words: ArgWords,
    /// `None` if nothing tells it.
    pub class: Option<Class>,
    pub is_discourse: bool,
    pub leads_to_event: bool,
    pub marks_event: bool,
    /// Whether a sentence can say it without the risk of saying something else.
    pub is_sayable: bool,
    /// Whether its label denies something, as "lacks" does.
    pub is_denial: bool,
}

impl Relation {
    /// A relation is what the user's table says, or else the shipped one. Failing those, its label is
    /// read as English, and only a relation whose label says nothing is worded as its ancestor is.
    pub fn of(name: &str, ontology: &Ontology, criteria: &EventCriteria) -> Relation {
        let id = id_of(name, ontology);
        let shipped_label =
            || roles::shipped_role(id).filter(|_| is_opaque(id)).map(|role| role.label);
        let (role, label) =
            (ontology.short(id).to_owned(), ontology.label(id).or_else(shipped_label));
        let words = ArgWords { role_label: label.map(String::from), ..ArgWords::default() };
        let mut relation = Relation { role, words, is_sayable: true, ..Relation::default() };
        let text = roles::label(label.unwrap_or(id));
        let is_denial = text.split(' ').any(|word| DENIALS.contains(&word));
        let own = known_name(id, ontology, false).or_else(|| roles::named_role(&text));
        let ancestor = known_name(id, ontology, !is_denial);
        let has_words = label.is_some() || !is_opaque(id);
        if own.is_none() && has_words && !is_denial && roles::hinted(&text).is_none() {
            relation.words.clause = roles::clause_of(&text);
        }
        // A participant of any kind is better said by its own noun, and a verb may add a sign.
        let says_as_much = |name: &&str| {
            roles::shipped_role(name).is_some_and(|role| match relation.words.clause {
                Some(_) => role.clause.is_some(),
                None => role.profile.class != Class::Participant || !text.starts_with("has "),
            })
        };
        let known = own.or(ancestor.filter(says_as_much));
        relation.words.role_like = known.filter(|&known| known != id).map(String::from);
        relation.marks_event = [own, ancestor]
            .into_iter()
            .flatten()
            .filter_map(roles::shipped_role)
            .any(|role| !role.has_note("any"))
            && ancestor.is_some();
        let shipped = known.and_then(roles::shipped_role);
        if let Some(role) = shipped {
            (relation.class, relation.is_discourse) =
                (Some(role.profile.class), role.clause.is_some());
            relation.leads_to_event = role.leads_to_event();
            // In an ontology a relation runs from its subject, whatever its filler is.
            if role.has_note("converse") {
                relation.words.clause =
                    relation.words.clause.take().or(role.clause.map(String::from));
            }
        }
        let users =
            [id].into_iter().chain(label).find_map(|name| criteria.roles.get(&roles::key(name)));
        if let Some(&(class, is_discourse)) = users {
            (relation.class, relation.is_discourse) = (Some(class), is_discourse);
            relation.marks_event |= ancestor.is_none();
        } else if shipped.is_none() {
            relation.is_sayable = !is_denial && has_words;
            relation.class = roles::hinted(&text).map(|profile| profile.class);
            relation.is_discourse = relation.words.clause.is_some();
        }
        relation.is_denial = is_denial && !relation.is_sayable;
        relation
    }

    /// The relation as an event has it that is its object, if its words allow that.
    pub fn converse(mut self) -> Relation {
        let verb = self.words.clause.as_deref().or_else(|| self.shipped()?.clause);
        let verb = verb.filter(|verb| DiscourseWords::of(verb).is_verb() && !verb.contains('_'));
        self.words.clause = verb.map(|verb| format!("{}{verb}", roles::CONVERSE));
        self.is_sayable &= self.words.clause.is_some();
        Relation { class: None, is_discourse: true, leads_to_event: false, ..self }
    }

    /// Whether a table describes it, and not only its label.
    fn is_known(&self) -> bool {
        self.marks_event || self.shipped().is_some()
    }

    pub fn label(&self) -> &str {
        self.words.role_label.as_deref().unwrap_or(&self.role)
    }

    /// The shipped role that it is worded as.
    pub fn shipped(&self) -> Option<&'static Role> {
        roles::shipped_role(self.words.role_like.as_ref().unwrap_or(&self.role))
    }

    /// Whether "of" says it: "the cytosol of a neuron", "the analyte role of glucose".
    pub fn is_said_by_of(&self) -> bool {
        self.is(PART_OF) || OF_BEARER.iter().any(|id| self.is(id))
    }

    /// Whether it is this shipped role, under any of its names.
    pub fn is(&self, id: &str) -> bool {
        self.shipped()
            .zip(roles::shipped_role(id))
            .is_some_and(|(own, other)| std::ptr::eq(own, other))
    }
}

/// A relation's id, where it has an OBO name with an xref.
pub fn id_of<'o>(name: &'o str, ontology: &'o Ontology) -> &'o str {
    match ontology.get(name) {
        Some((name, node)) if roles::shipped_role(name).is_none() || !name.contains(':') => {
            node.aliases.first().unwrap_or(name)
        }
        _ => name,
    }
}

/// The id or label by which the shipped roles know a relation or, if it may `inherit`, its nearest
/// known ancestor.
fn known_name<'o>(id: &'o str, ontology: &'o Ontology, inherit: bool) -> Option<&'o str> {
    let mut waiting = VecDeque::from([id]);
    for _ in 0..if inherit { SEARCHED_ANCESTORS } else { 1 } {
        let id = id_of(waiting.pop_front()?, ontology);
        if let Some(known) = [id]
            .into_iter()
            .chain(ontology.label(id))
            .find(|name| roles::shipped_role(name).is_some())
        {
            return Some(known);
        }
        waiting.extend(
            ontology.node(id).into_iter().flat_map(|node| &node.parents).map(String::as_str),
        );
    }
    None
}

/// The role that a fact's subject has in its object, if the object is the event: "enables".
pub fn inverse_role(name: &Name, ontology: &Ontology, criteria: &EventCriteria) -> Option<Name> {
    let id = id_of(name, ontology);
    let listed = [id].into_iter().chain(ontology.label(id)).find_map(roles::inverse_of);
    let declared = || {
        let is_role = |name: &&Name| Relation::of(name, ontology, criteria).marks_event;
        let inverse = ontology.node(id)?.inverses.iter().find(is_role)?;
        (!Relation::of(name, ontology, criteria).is_known()).then(|| inverse.clone())
    };
    listed.map(String::from).or_else(declared)
}
