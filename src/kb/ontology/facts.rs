//! Makes an event of each plain fact, with the labels that any of the files has for its names.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use super::graph::Ontology;
use super::identifiers::{curie, is_opaque, local_part};
use super::statement::{Object, PlainFact};
use crate::english::{counted, indefinite_article, names};
use crate::event::ids::NAME;
use crate::event::{Arg, Event, OBJECT, SUBJECT};
use crate::input::{InputError, one_line};

/// How many ids a warning lists.
const LISTED: usize = 8;

/// The properties whose names are no English, and their words.
const PREDICATES: [(&str, &str); 6] = [
    ("rdf:type", "is a"),
    ("rdfs:subClassOf", "is a kind of"),
    ("skos:broader", "is narrower than"),
    ("skos:narrower", "is broader than"),
    ("skos:related", "is related to"),
    ("skos:inScheme", "is in the scheme"),
];

#[derive(Default)]
pub struct Facts {
    pub events: Vec<Event>,
    pub left_out: Vec<InputError>,
    pub warnings: Vec<String>,
}

pub fn events(ontology: &Ontology) -> Facts {
    let mut namer = Namer { ontology, unlabelled: BTreeSet::new(), review: Vec::new() };
    let (mut facts, mut nameless) = (Facts::default(), 0);
    for fact in &ontology.plain_facts {
        let event = namer.event(fact);
        let review = std::mem::take(&mut namer.review);
        match event.map(|event| (event.check(), event)) {
            Some((Ok(()), event)) => facts.events.push(Event { review, ..event }),
            Some((Err(cause), _)) => {
                let place = format_args!("{} {}", fact.subject, fact.predicate);
                facts.left_out.push(InputError::new(place, cause));
            }
            None => nameless += 1,
        }
    }
    if nameless > 0 {
        let triples = counted(nameless, "triple");
        facts.warnings.push(format!("passed over {triples} with a blank node that has no label"));
    }
    if !namer.unlabelled.is_empty() {
        let ids: Vec<&str> = namer.unlabelled.iter().take(LISTED).map(String::as_str).collect();
        let more = namer.unlabelled.len() - ids.len();
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        facts.warnings.push(format!(
            "facts show ids that have no label; add the files that name them: {}{more}",
            ids.join(", ")
        ));
    }
    facts
}

struct Namer<'o> {
    ontology: &'o Ontology,
    unlabelled: BTreeSet<String>,
    /// The reasons to read the event at hand.
    review: Vec<String>,
}

impl Namer<'_> {
    /// `None` if one of its things cannot be named at all.
    fn event(&mut self, PlainFact { subject, predicate, object }: &PlainFact) -> Option<Event> {
        let is_of_classes = predicate == "rdfs:subClassOf";
        let mut subject = self.thing(SUBJECT, subject, is_of_classes)?;
        // Such a subject takes an article. The predicate has the object's.
        if is_of_classes {
            subject.class = None;
        }
        let object = match object {
            Object::Thing(name) => {
                self.thing(OBJECT, name, is_of_classes || predicate == "rdf:type")?
            }
            Object::Text(text) => Arg { class: Some(NAME.into()), ..Arg::new(OBJECT, &**text) },
            Object::Value(text) => Arg::new(OBJECT, &**text),
        };
        let listed = PREDICATES.iter().find(|(name, _)| name == predicate);
        let words = match listed {
            Some(("rdf:type", _)) => format!("is {}", indefinite_article(object.label())),
            Some((_, words)) => (*words).to_owned(),
            None => self.words(predicate)?,
        };
        Some(Event { args: vec![subject, object], ..Event::new(words) })
    }

    /// The capitals in the IRI of a class are only a style.
    fn thing(&mut self, role: &str, name: &str, is_class: bool) -> Option<Arg> {
        let mut arg = Arg { class: Some(NAME.into()), ..Arg::new(role, name) };
        let words = self.words(name)?;
        let is_styled = is_class && self.ontology.label(name).is_none() && !is_opaque(name);
        arg.words.label = Some(if is_styled { names::words_of_key(&words) } else { words });
        Some(arg)
    }

    fn words(&mut self, name: &str) -> Option<String> {
        if let Some(label) = self.ontology.label(name) {
            return Some(label.to_owned());
        } else if name.starts_with("_:") {
            return None;
        }
        // DBpedia's names may hold a slash, as "AC/DC" does.
        let local =
            name.split_once("dbpedia.org/resource/").map_or(local_part(name), |(_, own)| own);
        let words = one_line(&percent_decode_str(local).decode_utf8_lossy().replace('_', " "));
        let is_word = |word: &str| word.len() > 2 && word.chars().skip(1).all(char::is_lowercase);
        let is_code =
            is_opaque(name) && !words.split(' ').any(is_word) || name.contains("wikidata.org/");
        if !is_code && !words.is_empty() {
            return Some(words);
        }
        let id = curie(name);
        self.review.push(format!("{id} has no label"));
        self.unlabelled.insert(id.clone());
        Some(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kb::ontology::Statements;
    use crate::kb::ontology::syntax::{self, Syntax};

    const FACTS: &str =
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/pathways/facts.ttl"));

    fn read(files: &[&str]) -> (Vec<String>, Facts) {
        let mut all = Statements::default();
        for file in files {
            all.add_file(syntax::read_facts(Syntax::Turtle, file.as_bytes()).unwrap());
        }
        let facts = events(&all.into_ontology());
        let outline =
            |e: &Event| format!("{} | {} | {}", e.args[0].label(), e.event, e.args[1].label());
        (facts.events.iter().map(outline).collect(), facts)
    }

    #[test]
    fn each_triple_about_the_world_is_a_fact_with_the_best_words_for_its_names() {
        let (outlines, facts) = read(&[FACTS]);
        let expected = [
            "Lima | mayor | Ana Pérez",
            "Lima | foundingDate | 1535-01-18",
            "Lima | is a | city",
            "Peru | area | 1285216 (squareKilometre)",
            "Peru | capital | Lima",
            "São Paulo | twinnedWith | C00002",
        ];
        assert_eq!(outlines, expected);
        assert_eq!(facts.events[5].review, ["C00002 has no label"]);
        assert!(facts.warnings[0].contains("2 triples") && facts.warnings[1].ends_with(": C00002"));
    }

    #[test]
    fn a_label_may_come_from_another_file_and_a_fact_is_told_once() {
        let more = "<http://example.org/C00002> <http://schema.org/name> 'Milan' .
            <http://example.org/Peru> <http://example.org/capital> <http://example.org/C00001> .";
        let (outlines, facts) = read(&[more, FACTS]);
        assert_eq!(outlines[5..], ["São Paulo | twinnedWith | Milan"]);
        assert!(facts.events.iter().all(|event| event.review.is_empty()));
    }
}
