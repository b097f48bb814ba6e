//! Reads the tables in which a curator pins sentences: those with the columns `id` and `sentence`, and
//! the CSV that `generate` writes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::log::Log;
use crate::english::counted;
use crate::error::Error;
use crate::event::ids::SEPARATOR;
use crate::generate::pinned::Scope;
use crate::input::table::{self, Dialect, Row};
use crate::input::{InputError, composed, formulas, whole};
use crate::kb::knowledge_base::Kb;
use crate::model::Model;
use crate::model::corrections::{Corrections, PassagePin, Sheet};
use crate::model::sections::{Pin, Pinned};

/// How many warnings of one kind are given in full.
const NAMED: usize = 20;
/// A higher rank is taken for this one, since each asks the generator for so many candidates.
const DEEPEST_RANK: f64 = 1000.0;

/// What the tables hold, by event id.
#[derive(Default)]
pub struct Overrides {
    pins: BTreeMap<String, (Scope, Pin)>,
    sheets: BTreeMap<String, Candidates>,
    /// By the first of their ids.
    passages: BTreeMap<String, PassagePin>,
    /// The first id of the passage that tells each event.
    passage_of: BTreeMap<String, String>,
}

/// The rows that `generate` wrote for one event, each with its rank, and the signatures of its id.
struct Candidates {
    rows: Vec<(u32, String)>,
    events: Vec<u64>,
}

impl Overrides {
    pub fn read(paths: &[PathBuf], kb: &Kb, log: &mut Log) -> Result<Overrides, InputError> {
        if paths.is_empty() {
            return Ok(Overrides::default());
        }
        let mut reader = Reader { ids: Ids::new(kb), all: Overrides::default(), warnings: vec![] };
        paths.iter().try_for_each(|path| reader.read(path))?;
        warn(log, &reader.warnings, "row", "of the overrides with such a warning");
        Ok(reader.all)
    }

    /// The sections of the model. `unlearnt` has the types that may have no learnt word. The
    /// second is there only if it holds something.
    pub fn into_sections(self, unlearnt: Vec<String>) -> (Pinned, Option<Corrections>) {
        let (both, standalone): (Vec<_>, Vec<_>) =
            self.pins.into_iter().partition(|(_, (scope, _))| *scope == Scope::Both);
        let [both, standalone] = [both, standalone]
            .map(|pins| pins.into_iter().map(|(id, (_, pin))| (id, pin)).collect());
        let sheets = self.sheets.into_iter().map(|(id, Candidates { mut rows, events })| {
            rows.sort_unstable();
            let depth = rows.last().map_or(1, |&(rank, _)| rank.max(1));
            (id, Sheet { texts: rows.into_iter().map(|(_, text)| text).collect(), depth, events })
        });
        let places: HashMap<&String, u32> = self.passages.keys().zip(0..).collect();
        let passage_of = self.passage_of.into_iter().map(|(id, first)| (id, places[&first]));
        let (sheets, passage_of) = (sheets.collect(), passage_of.collect());
        let passages = self.passages.into_values().collect();
        let others = Corrections { standalone, sheets, passages, passage_of, unlearnt };
        let is_empty = others.standalone.is_empty()
            && others.sheets.is_empty()
            && others.passages.is_empty()
            && others.unlearnt.is_empty();
        (Pinned(both), (!is_empty).then_some(others))
    }
}

/// Says how many pins a new model has, and warns of those that leave out a participant.
pub fn check(model: &Model, log: &mut Log) -> Result<(), Error> {
    let pins = model.pin_list()?;
    let lossy = pins.iter().filter(|pin| !pin.left_out.is_empty()).map(|pin| {
        let (ids, left_out) = (pin.ids.join(SEPARATOR), pin.left_out.join("; "));
        format!("the sentence pinned to {ids} leaves out a participant ({left_out})")
    });
    warn(log, &Vec::from_iter(lossy), "pin", "with a participant left out");
    log.note(format_args!(
        "pinned {}; `inspect --pins` lists them",
        counted(pins.len(), "sentence")
    ));
    Ok(())
}

fn warn(log: &mut Log, warnings: &[String], noun: &str, rest: &str) {
    warnings.iter().take(NAMED).for_each(|warning| log.warn(warning));
    if warnings.len() > NAMED {
        log.warn(format_args!("there are {} {rest} in all", counted(warnings.len(), noun)));
    }
}

/// The ids by which a table may name the events of a knowledge base.
struct Ids<'k> {
    kb: &'k Kb,
    signatures: HashMap<String, Vec<u64>>,
    by_composed: HashMap<String, &'k String>,
}

impl<'k> Ids<'k> {
    fn new(kb: &'k Kb) -> Ids<'k> {
        let mut ids = Ids { kb, signatures: HashMap::default(), by_composed: HashMap::default() };
        for event in kb.graph.events() {
            for id in [event.content_id()].into_iter().chain(event.id.clone()) {
                ids.signatures.entry(id).or_default().push(event.signature());
            }
            ids.by_composed.extend(event.id.as_ref().map(|id| (composed(id), id)));
        }
        ids
    }

    /// The id that a cell means, and the signatures of the KB's events that have it.
    fn resolve(&self, given: &str) -> Result<(String, Vec<u64>), String> {
        if let Some(signatures) = self.signatures.get(given) {
            return Ok((given.into(), signatures.clone()));
        }
        let mut meant = self.kb.ontology.resolve(given);
        meant.retain(|id| self.signatures.contains_key(id.as_str()));
        if meant.is_empty() {
            meant.extend(self.by_composed.get(given));
        }
        match meant[..] {
            [] => Ok((given.into(), Vec::new())),
            [only] => Ok((only.clone(), self.signatures[only].clone())),
            _ => Err(format!("several events have the label {given:?}; write the id of one")),
        }
    }
}

struct Reader<'k> {
    ids: Ids<'k>,
    all: Overrides,
    warnings: Vec<String>,
}

/// What a row leaves to say: nothing, or a warning.
type Read = Result<Option<String>, String>;

impl Reader<'_> {
    fn read(&mut self, path: &Path) -> Result<(), InputError> {
        let text = whole::read_to_string(path)?;
        let has = |columns: &[&str]| table::has_header(&text, columns);
        let is_generated = has(&["id", "text"]);
        let is_sheet = is_generated && !has(&["id", "sentence"]);
        let dialect = Dialect { has_comments: !is_generated, has_line_breaks: true };
        let columns = match is_sheet {
            true => ["id", "text", "rank", "replaces"],
            false => ["id", "sentence", "scope", "replaces"],
        };
        let in_file = |fault: crate::input::Fault| fault.in_file(path.display());
        let mut ranks = HashMap::default();
        for row in table::parse_with(&text, columns, 2, dialect).map_err(in_file)? {
            let Row { line, cells } = row.map_err(in_file)?;
            // A table that is typed has no apostrophes against formulas, so its own are kept.
            let is_guarded = is_generated || cells[2].is_some();
            let [id, sentence, third, replaces] = cells.map(|cell| match cell {
                Some(cell) if is_guarded => formulas::revived(&cell),
                cell => cell.unwrap_or_default(),
            });
            if is_generated && sentence.is_empty() {
                continue;
            }
            let read = match is_sheet {
                true => self.candidate(&id, sentence, &third, &mut ranks),
                false => self.pin(&id, sentence, &third, replaces),
            };
            let at = |cause| InputError::at(path.display(), line, cause);
            self.warnings.extend(read.map_err(at)?.map(|warning| at(warning).to_string()));
        }
        Ok(())
    }

    fn pin(&mut self, given: &str, text: String, scope: &str, replaces: String) -> Read {
        if given.is_empty() || text.is_empty() {
            return Err("a row needs both an id and a sentence; fill in the other".into());
        }
        let is_named = |own: &Scope| own.name().eq_ignore_ascii_case(scope);
        let known = [Scope::Both, Scope::Generate, Scope::Describe].into_iter().find(is_named);
        let (id, events) = self.ids.resolve(given)?;
        let is_list = events.is_empty() && given.contains(SEPARATOR);
        let scope = match known {
            Some(Scope::Describe) => return self.passage(given, text, replaces),
            None if scope.is_empty() && is_list => return self.passage(given, text, replaces),
            None if scope.is_empty() => Scope::Both,
            None => {
                return Err(format!(
                    "the scope is {scope:?}; write generate, describe or both, or leave it empty"
                ));
            }
            Some(_) if is_list => {
                return Err("a sentence for several events can only be in a paragraph; \
                            write describe as its scope"
                    .into());
            }
            Some(scope) => scope,
        };
        let warning = unknown(&id, &events);
        let pin = Pin { text: text.clone(), events };
        let (own, earlier) = self.all.pins.entry(id.clone()).or_insert((scope, pin));
        if earlier.text != text {
            return Err(format!("{id} already has another sentence; keep one row"));
        }
        *own = scope.min(*own);
        Ok(warning)
    }

    fn passage(&mut self, given: &str, text: String, replaces: String) -> Read {
        let ids = given.split(SEPARATOR).map(|id| self.ids.resolve(id.trim()));
        let events = Vec::from_iter(ids.collect::<Result<BTreeMap<_, _>, _>>()?);
        let first = events[0].0.clone();
        let is_same = |own: &PassagePin| own.events == events && own.text == text;
        if self.all.passages.get(&first).is_some_and(is_same) {
            return Ok(None);
        }
        for (id, _) in &events {
            if self.all.passage_of.insert(id.clone(), first.clone()).is_some() {
                return Err(format!(
                    "{id} is already told by another sentence of its paragraph; keep one row"
                ));
            }
        }
        let missing = events.iter().find(|(_, signatures)| signatures.is_empty());
        let warning = missing.map(|(id, _)| {
            format!("the KB has no event {id}, so its paragraphs lack this sentence")
        });
        self.all.passages.insert(first, PassagePin { events, text, replaces });
        Ok(warning)
    }

    /// A row of `generate --format csv`. `ranks` has the text of each id and rank in its file so far.
    fn candidate(
        &mut self,
        given: &str,
        text: String,
        rank: &str,
        ranks: &mut HashMap<(String, u32), String>,
    ) -> Read {
        const REMEDY: &str = "so this row is passed over; pin its sentence in the report";
        // A row that the curator added has no rank, and comes first.
        let number = if rank.is_empty() { Ok(0.0) } else { rank.replace(',', ".").parse::<f64>() };
        let Some(number) = number.ok().filter(|own| own.fract() == 0.0 && *own >= 0.0) else {
            return Err(format!("the rank is {rank:?}; write a whole number, or leave it empty"));
        };
        if given.is_empty() {
            return Ok(Some(format!("the event has no id, {REMEDY}")));
        }
        let (id, events) = self.ids.resolve(given)?;
        if events.len() > 1 {
            return Ok(Some(format!("several events have the id {id}, {REMEDY}")));
        }
        let number = number.min(DEEPEST_RANK) as u32;
        if ranks.insert((id.clone(), number), text.clone()).is_some_and(|earlier| earlier != text) {
            return Err(format!("{id} already has another sentence of this rank; keep one row"));
        }
        let warning = unknown(&id, &events).filter(|_| !self.all.sheets.contains_key(&id));
        self.all
            .sheets
            .entry(id)
            .or_insert(Candidates { rows: Vec::new(), events })
            .rows
            .push((number, text));
        Ok(warning)
    }
}

fn unknown(id: &str, signatures: &[u64]) -> Option<String> {
    (signatures.is_empty())
        .then(|| format!("the KB has no event {id}, so only `generate` can give it"))
}
