//! Makes the lexicon of a knowledge base. `mine` and `build` both call this, so they agree on the
//! terms.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use framewright_pipeline::{Term, TermKind, Terms};

use super::names::{self, EventName};
use super::{COLUMNS, Concept, Kind, Row, key};
use crate::english::nouns;
use crate::english::verbs::{self, Form};
use crate::error::InputError;
use crate::kb::Kb;
use crate::table;

type Concepts = BTreeMap<(String, Kind), Concept>;

pub struct Lexicon {
    /// The concepts of the user's tables, by their [`key`].
    pub written: Concepts,
    /// The KB's concepts for which the tables have nothing to say, with words from their names.
    pub named: Concepts,
}

impl Lexicon {
    pub fn load(kb: &Kb, tables: &[PathBuf]) -> Result<Lexicon, InputError> {
        let mut written = Concepts::new();
        for path in tables {
            for table::Row { line, cells } in table::read(path, COLUMNS, 2)? {
                let (name, kind, row) =
                    read_row(cells).map_err(|cause| InputError::at(path.display(), line, cause))?;
                let concept = written.entry((key(&name), kind)).or_insert(Concept {
                    name,
                    kind,
                    rows: Vec::new(),
                });
                concept
                    .rows
                    .extend(Some(row).filter(|row| !row.verb.is_empty() || !row.noun.is_empty()));
            }
        }
        let mut mentioned = BTreeSet::new();
        for event in kb.all_events() {
            mentioned.insert((event.event.as_str(), Kind::Event));
            mentioned.extend(
                event.args.iter().filter_map(|arg| Some((arg.filler.entity()?, Kind::Entity))),
            );
        }
        let mut named = Concepts::new();
        for (name, kind) in mentioned {
            let key = (key(name), kind);
            if !written.get(&key).is_some_and(|concept| concept.rows.iter().any(|row| row.is_said))
            {
                named.entry(key).or_insert_with(|| Concept {
                    name: name.to_owned(),
                    kind,
                    rows: rows_from_name(name, kind),
                });
            }
        }
        Ok(Lexicon { written, named })
    }

    /// The rows of the concept with this [`key`].
    pub fn rows(&self, key: &(String, Kind)) -> impl Iterator<Item = &Row> {
        [self.written.get(key), self.named.get(key)]
            .into_iter()
            .flatten()
            .flat_map(|concept| &concept.rows)
    }

    /// The keys of all concepts of a kind, in order.
    pub fn keys(&self, kind: Kind) -> BTreeSet<&(String, Kind)> {
        self.written.keys().chain(self.named.keys()).filter(|key| key.1 == kind).collect()
    }

    pub fn terms(&self) -> Terms {
        let mut terms = Vec::new();
        for concept in self.written.values().chain(self.named.values()) {
            for row in &concept.rows {
                let kind =
                    if concept.kind == Kind::Event { TermKind::Event } else { TermKind::Entity };
                let forms = [Form::Singular, Form::Past, Form::Participle, Form::Gerund];
                if !row.verb.is_empty() {
                    terms.push(Term::verb(
                        &row.verb,
                        forms.map(|form| verbs::inflect(&row.verb, form)),
                    ));
                }
                if !row.noun.is_empty() {
                    let plural = if row.plural.is_empty() {
                        nouns::plural(&row.noun)
                    } else {
                        row.plural.clone()
                    };
                    terms.push(Term::noun(kind, &row.noun, [plural]));
                }
                // A phrase that the corpus lacks takes its number and article from its head.
                let head = &row.noun[nouns::head(&row.noun)];
                if kind == TermKind::Entity
                    && head != row.noun
                    && head.len() > 2
                    && head.chars().all(char::is_lowercase)
                {
                    terms.push(Term::noun(kind, head, [nouns::plural(head)]));
                }
            }
        }
        Terms::new(terms)
    }
}

fn read_row(cells: [Option<String>; 6]) -> Result<(String, Kind, Row), String> {
    if cells[2].is_none() && cells[3].is_none() {
        return Err(
            "the table has neither a verb nor a noun column; check the spelling of its header"
                .into(),
        );
    }
    let has_plural_column = cells[4].is_some();
    let [name, kind, verb, noun, plural, usage] = cells.map(Option::unwrap_or_default);
    let [verb, noun, plural] = [verb, noun, plural].map(|words| names::tidy(&words));
    let kind = match kind.to_lowercase().as_str() {
        _ if name.is_empty() => return Err("the concept is empty; name it on every row".into()),
        "event" => Kind::Event,
        "entity" if verb.is_empty() => Kind::Entity,
        "entity" => {
            return Err(format!(
                "the entity {name} has a verb, {verb:?}; put its words under noun and plural"
            ));
        }
        _ => return Err(format!("the kind is {kind:?}; write event or entity")),
    };
    let is_said = match usage.to_lowercase().as_str() {
        "" | "say" => true,
        "match" => false,
        _ => return Err(format!("the use is {usage:?}; write say or match, or leave it empty")),
    };
    let is_mass = has_plural_column && plural.is_empty();
    // A noun that has only a plural ("feces") is written as that.
    let noun = if noun.is_empty() { plural.clone() } else { noun };
    Ok((name, kind, Row { verb, noun, plural, is_mass, is_said }))
}

fn rows_from_name(name: &str, kind: Kind) -> Vec<Row> {
    let said = Row { is_said: true, ..Row::default() };
    if kind == Kind::Entity {
        let phrase = names::phrase(name);
        return vec![match nouns::singular(&phrase) {
            Some(noun) => Row { noun, plural: phrase, ..said },
            None => Row { noun: phrase, ..said },
        }];
    }
    let name = EventName::of(name);
    let head = (name.head != name.noun).then(|| Row { noun: name.head, ..Row::default() });
    [Row { verb: name.verb.unwrap_or_default(), noun: name.noun, ..said }]
        .into_iter()
        .chain(head)
        .collect()
}
