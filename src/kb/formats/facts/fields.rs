//! Makes a fact of the named fields of one record.

use crate::event::Event;
use crate::input::one_line;
use crate::kb::formats::cells;

pub const REQUIRED: [&str; 3] = ["subject", "predicate", "object"];
const OPTIONAL: [&str; 10] = [
    "id",
    "group",
    "subject_type",
    "object_type",
    "subject_state",
    "object_state",
    "negated",
    "tense",
    "modality",
    "references",
];

/// The name of a field as the manual spells it: "Subject type" is `subject_type`.
pub fn key(name: &str) -> String {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.trim_end_matches('s').bytes().filter(|&byte| byte != b'_')
    }
    let key = name.trim().to_lowercase().replace([' ', '-', '.'], "_");
    let known = REQUIRED.iter().chain(&OPTIONAL).find(|known| letters(known).eq(letters(&key)));
    known.map_or(key, |&known| known.into())
}

pub fn is_known(key: &str) -> bool {
    REQUIRED.contains(&key) || OPTIONAL.contains(&key)
}

/// The fields that have not been used yet, each under its [`key`].
pub struct Fields<'r>(Vec<(&'r str, &'r str)>);

impl<'r> Fields<'r> {
    pub fn new(pairs: impl Iterator<Item = (&'r str, &'r str)>) -> Fields<'r> {
        // "NA" may well be the name of a subject or an object.
        let is_given = |&(key, value): &(&str, &str)| {
            cells::given(value).is_some() || REQUIRED.contains(&key) && !value.trim().is_empty()
        };
        Fields(pairs.filter(is_given).collect())
    }

    pub fn take(&mut self, key: &str) -> Option<&'r str> {
        self.take_if(key, |_| true)
    }

    pub fn take_if(&mut self, key: &str, is_wanted: impl Fn(&str) -> bool) -> Option<&'r str> {
        let place = self.0.iter().position(|(own, value)| *own == key && is_wanted(value))?;
        Some(self.0.remove(place).1.trim())
    }

    /// The keys of the fields that are left.
    pub fn keys(&self) -> impl Iterator<Item = &'r str> {
        self.0.iter().map(|&(key, _)| key)
    }

    /// The fact that the fields state. They are all used but those that it has no place for.
    pub fn fact(&mut self) -> Result<Event, String> {
        if let Some((key, _)) = self.0.iter().find(|(k, v)| v.contains('\n') && is_known(k)) {
            return Err(format!(
                "the {key} runs over several lines; close its quote or take out the line break"
            ));
        }
        let [subject, predicate, object] = REQUIRED.map(|key| {
            self.take(key).ok_or_else(|| {
                format!("the {key} is empty; give each fact a subject, a predicate and an object")
            })
        });
        let mut event = Event::fact(subject?, predicate?, object?);
        event.args.shrink_to_fit();
        let keys = [["subject_type", "subject_state"], ["object_type", "object_state"]];
        for (arg, [class, state]) in event.args.iter_mut().zip(keys) {
            arg.class = self.take(class).map(str::to_owned);
            arg.state = self.take(state).map(cells::states).unwrap_or_default();
        }
        event.id = self.take("id").map(str::to_owned);
        event.group = self.take("group").map(str::to_owned);
        if let Some(cell) = self.take("negated") {
            event.negated = cells::truth(cell).ok_or_else(|| {
                format!("negated is {}; write true or false", cells::quoted(cell))
            })?;
        }
        event.tense = cells::tense(self.take("tense").unwrap_or_default())?;
        event.modality = cells::modality(self.take("modality").unwrap_or_default())?;
        cells::add_references(&mut event, cells::list(self.take("references").unwrap_or_default()));
        Ok(event)
    }

    /// The event, with the fields that are left as what it does not say.
    pub fn finish(mut self, mut event: Event) -> Event {
        // A column without a name holds the row numbers of a data frame.
        self.0.retain(|(key, _)| !key.is_empty());
        self.0.sort_unstable();
        let unsaid = self.0.iter().map(|(key, value)| format!("{key}: {}", one_line(value)));
        event.unsaid.extend(unsaid);
        event
    }
}
