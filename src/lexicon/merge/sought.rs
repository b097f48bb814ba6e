//! What the corpus is asked besides the terms: the pairs that the KB's events join, and the actors
//! that its functions name.

use std::collections::BTreeMap;

use framewright_pipeline::{Sought, TermId, Terms};

use super::Lexicon;
use crate::english::names;
use crate::event::{Arg, Event};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::faculty::Faculty;
use crate::lexicon::key;
use crate::model::lexicon::ConceptKind;

/// An event with more participants is a list, of which only the first are paired.
const MOST_PARTICIPANTS: usize = 12;

/// The terms of each concept, without those of its relatives.
pub struct OwnTerms<'l> {
    lexicon: &'l Lexicon,
    terms: Vec<Vec<TermId>>,
}

impl<'l> OwnTerms<'l> {
    pub fn new(lexicon: &'l Lexicon, terms: &Terms) -> OwnTerms<'l> {
        let own = lexicon.entries.concepts.iter().map(|(_, concept)| {
            let entries = concept.entries.iter().filter(|entry| !entry.source.is_relative());
            let mut own: Vec<TermId> =
                entries.flat_map(|entry| entry.row.term_ids(concept.kind, terms)).collect();
            own.sort_unstable();
            own.dedup();
            own
        });
        OwnTerms { lexicon, terms: own.collect() }
    }

    /// Those of the concept with this name.
    pub fn of(&self, kind: ConceptKind, name: &str) -> &[TermId] {
        self.lexicon.index(kind, &key(name)).map_or(&[], |index| &self.terms[index])
    }

    /// The arguments of an event that are entities, each with its terms.
    pub fn participants<'e>(&self, event: &'e Event) -> Vec<(&'e Arg, &[TermId])> {
        let terms = |arg: &'e Arg| Some((arg, self.of(ConceptKind::Entity, arg.filler.entity()?)));
        event.args.iter().filter_map(terms).take(MOST_PARTICIPANTS).collect()
    }
}

impl Lexicon {
    pub(super) fn sought(&self, kb: &Kb, terms: &Terms) -> Sought {
        let (own, mut pairs) = (OwnTerms::new(self, terms), Vec::new());
        for event in kb.all_events() {
            let mut earlier = own.of(ConceptKind::Event, &event.event).to_vec();
            // What is said of a fact has both of its participants.
            earlier.retain(|_| !event.is_fact());
            for (_, terms) in own.participants(event) {
                pairs.extend(
                    terms.iter().flat_map(|&one| earlier.iter().map(move |&other| [one, other])),
                );
                earlier.extend(terms);
            }
        }
        Sought::new(pairs, functions(kb).values().flat_map(Function::actors))
    }
}

/// A class that names what its actor is able to do.
#[derive(Default)]
pub struct Function<'k> {
    pub label: String,
    synonyms: &'k [String],
    pub definition: Option<&'k str>,
    /// Its own name, then those of its ancestors, the nearest first.
    pub lineage: Vec<&'k str>,
}

impl Function<'_> {
    /// What the corpus may call its actor, the most exact first. A synonym lends only its head.
    pub fn actors(&self) -> Vec<String> {
        let of_label =
            |label: &String| Faculty::of(label).map(|own| actors(&own)).unwrap_or_default();
        let mut all = of_label(&self.label);
        let is_other = |synonym: &&String| {
            Faculty::of(synonym).is_some_and(|own| own.is_marked && own.modifiers.is_empty())
        };
        all.extend(self.synonyms.iter().filter(is_other).flat_map(of_label));
        all
    }
}

/// A function's head after each of its modifiers, the nearest first, and then the head alone.
fn actors(faculty: &Faculty) -> Vec<String> {
    let head = faculty.head;
    let narrow = faculty.modifier_words().rev().map(|word| format!("{word} {head}"));
    let is_counted = faculty.names_actor() && head.bytes().all(|byte| byte.is_ascii_lowercase());
    narrow.chain([head.into()]).filter(|_| is_counted).collect()
}

/// By name, each function that the KB has, whether or not an event is of that type. A function says in
/// its label that it is one, or is below one that does.
pub fn functions(kb: &Kb) -> BTreeMap<&str, Function<'_>> {
    let (ontology, mut functions) = (&kb.ontology, BTreeMap::new());
    let is_marked = |label: &str| Faculty::of(label).is_some_and(|own| own.is_marked);
    let marked = ontology.nodes().filter(|(name, _)| ontology.label(name).is_some_and(is_marked));
    for name in ontology.descendants(marked.map(|(name, _)| name)) {
        if let Some(((name, node), label)) = ontology.get(name).zip(ontology.label(name))
            && !node.is_obsolete
        {
            let lineage = ontology.lineage(name).map(|own| ontology.short(own)).collect();
            let definition = node.definitions.first().map(String::as_str);
            let function =
                Function { label: label.into(), synonyms: &node.synonyms, definition, lineage };
            functions.insert(ontology.short(name), function);
        }
    }
    let types: BTreeMap<&str, &str> =
        kb.all_events().map(|event| (&*event.event, event.label())).collect();
    for (name, label) in types {
        let label = if name == label { names::phrase(name) } else { label.into() };
        if is_marked(&label) {
            functions.entry(name).or_insert(Function {
                label,
                lineage: vec![name],
                ..Function::default()
            });
        }
    }
    functions
}
