//! The annotations of one document, as its lines give them.

use foldhash::HashMap;

use crate::input::InputError;
use crate::kb::formats::cells;

/// A span of the text: an entity, or the trigger of an event.
pub struct Span<'t> {
    pub kind: &'t str,
    pub words: &'t str,
}

/// An event, or a relation, which has no trigger.
pub struct Link<'t> {
    pub id: &'t str,
    pub kind: &'t str,
    pub trigger: Option<&'t str>,
    /// Roles with the ids of their fillers.
    pub args: Vec<(&'t str, &'t str)>,
    pub file: &'t str,
    pub line: u64,
}

#[derive(Default)]
pub struct Document<'t> {
    pub spans: HashMap<&'t str, Span<'t>>,
    pub links: Vec<Link<'t>>,
    /// The place of each among the links, by its id.
    pub places: HashMap<&'t str, usize>,
    /// The names and any values of the attributes of each id.
    pub attributes: HashMap<&'t str, Vec<(&'t str, Option<&'t str>)>>,
    /// Whether a line that could not be read may have negated an event.
    pub may_lack_attribute: bool,
}

/// Whether a line is plainly a span or an event.
pub fn is_annotation(line: &str) -> bool {
    let is_numbered = line.split_once('\t').is_some_and(|(id, _)| {
        id.strip_prefix(['T', 'E']).is_some_and(|number| number.parse::<u64>().is_ok())
    });
    let mut document = Document::default();
    is_numbered
        && document.add(line, "", 0).is_ok()
        && document.links.iter().all(|link| link.trigger.is_some_and(|id| id.starts_with('T')))
}

impl<'t> Document<'t> {
    /// Adds the annotations of a file, and gives the faults of its lines.
    pub fn read(&mut self, file: &'t str, text: &'t str) -> Vec<InputError> {
        let mut faults = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Err(cause) = self.add(line, file, number) {
                self.may_lack_attribute |= !line.starts_with(['T', 'E', 'R']);
                faults.push(InputError::at(file, number, cause));
            }
        }
        faults
    }

    fn add(&mut self, text: &'t str, file: &'t str, line: u64) -> Result<(), String> {
        let (id, rest) = text.split_once(['\t', ' ']).unwrap_or((text, ""));
        let (head, words) = rest.trim_start().split_once('\t').unwrap_or((rest, ""));
        let fields: Vec<&str> = head.split_whitespace().collect();
        let form = |example: &str| {
            format!("{} is not whole; write it as in {example:?}", cells::quoted(id))
        };
        let is_repeated = self.spans.contains_key(id) || self.places.contains_key(id);
        match (id.chars().next(), &fields[..]) {
            // Equivalences, notes and normalisations add nothing to an event.
            (None | Some('*' | '#' | 'N'), _) => {}
            _ if is_repeated => return Err(format!("{id} is defined twice; give each its own id")),
            (Some('T'), [kind, start, _, ..]) if start.parse::<u64>().is_ok() && !words.trim().is_empty() => {
                self.spans.insert(id, Span { kind, words: words.trim() });
            }
            (Some('T'), _) => return Err(form("T1\tProtein 0 3\tp53")),
            (Some(letter @ ('E' | 'R')), [first, args @ ..]) => {
                let (kind, trigger) = first.split_once(':').unzip();
                let args: Option<Vec<_>> = args.iter().map(|arg| arg.split_once(':')).collect();
                let args = match (letter, args) {
                    ('E', Some(args)) if trigger.is_some() => args,
                    ('R', Some(args)) if trigger.is_none() && args.len() == 2 => args,
                    ('E', _) => return Err(form("E1\tBinding:T3 Theme:T1")),
                    _ => return Err(form("R1\tPart-of Arg1:T1 Arg2:T2")),
                };
                self.places.insert(id, self.links.len());
                self.links.push(Link { id, kind: kind.unwrap_or(first), trigger, args, file, line });
            }
            (Some('M' | 'A'), [name, target, value @ ..]) if value.len() < 2 => {
                self.attributes.entry(target).or_default().push((name, value.first().copied()));
            }
            (Some('M' | 'A'), _) => return Err(form("M1\tNegation E1")),
            _ => return Err("this is no annotation; start it with an id such as T1 or E1, then a tab and its fields".into()),
        }
        Ok(())
    }
}
