//! The names that some files give to the ids which other files use.

use std::cell::{OnceCell, RefCell};

use crate::input::one_line;

/// The most bytes of ids and names. Ten million nodes of a graph take about half of it.
const MAX_BYTES: usize = 1 << 30;

/// Where a name comes from. If an id has several, the first kind here wins.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the lightweight build reads no ontologies")]
pub enum Origin {
    Node,
    Ontology,
    /// The id was merged into another, which stands in place of its name.
    Merged,
    Model,
}

impl Origin {
    fn mark(self) -> &'static str {
        ["0", "1", "2", "3"][self as usize]
    }
}

/// Most runs never look a name up, so names are only appended to one text until the first is.
#[derive(Default)]
pub struct Names {
    /// Lines of an id, an origin, a name and a category, parted by tabs.
    lines: RefCell<String>,
    /// The offsets of the lines, in the order of their text.
    index: RefCell<OnceCell<Vec<usize>>>,
}

pub struct Named {
    pub name: String,
    /// It is empty unless the name is a node's.
    pub category: String,
}

impl Names {
    /// Says whether there was room for it.
    pub fn add(&self, origin: Origin, id: &str, name: &str, category: &str) -> bool {
        let mut lines = self.lines.borrow_mut();
        let has_room = lines.len() < MAX_BYTES;
        if has_room && ![id, name, category].iter().any(|part| part.contains(['\t', '\n'])) {
            let origin = origin.mark();
            lines.extend([id, "\t", origin, "\t", name, "\t", category, "\n"]);
            self.index.take();
        }
        has_room
    }

    pub fn get(&self, id: &str) -> Option<Named> {
        let (is_merged, named) = match self.entry(id)? {
            (true, other) => self.entry(&other.name)?,
            own => own,
        };
        (!is_merged).then_some(named)
    }

    /// What an id has first, and whether that is another id.
    fn entry(&self, id: &str) -> Option<(bool, Named)> {
        let (lines, index) = (self.lines.borrow(), self.index.borrow());
        let line = |start: usize| lines[start..].split('\n').next().unwrap_or_default();
        let index = index.get_or_init(|| {
            let ends = lines.match_indices('\n').map(|(end, _)| end + 1);
            let mut starts: Vec<usize> = [0].into_iter().chain(ends).collect();
            starts.sort_unstable_by_key(|&start| line(start));
            starts
        });
        let key = format!("{id}\t");
        let place = index.partition_point(|&start| line(start) < key.as_str());
        let (origin, rest) = line(*index.get(place)?).strip_prefix(&key)?.split_once('\t')?;
        let (name, category) = rest.split_once('\t')?;
        let named = Named { name: one_line(name), category: category.to_owned() };
        Some((origin == Origin::Merged.mark(), named))
    }
}
