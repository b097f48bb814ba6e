//! Adds to an event what the model or its own label knows of it.

use std::borrow::Cow;

use crate::event::{Arg, Event, Filler, TypeWords, ids};
use crate::model::sections::{ArchivedLabel, ArchivedLabels, find};

/// The shipped role of a participant that only the event's label names.
const IMPLIED_ROLE: &str = "object";

/// The event with the model's labels for names that have none and, if it may `imply`, with the
/// undergoer of its label as a last argument.
pub fn complete<'e>(
    event: &'e Event,
    labels: Option<&ArchivedLabels>,
    imply: bool,
) -> Cow<'e, Event> {
    let mut event = Cow::Borrowed(event);
    if let Some(labels) = labels.filter(|labels| !labels.0.is_empty() && !event.is_labelled()) {
        add_labels(event.to_mut(), labels);
    }
    if let Some(implied) =
        event.words.as_ref().and_then(|words| words.implied.clone()).filter(|_| imply)
    {
        let arg = Arg::new(IMPLIED_ROLE, implied);
        event.to_mut().args.push(arg);
    }
    event
}

fn add_labels(event: &mut Event, labels: &ArchivedLabels) {
    if let Some(label) = label_of(&event.event, labels).map(|label| label.text.to_string()) {
        let words = TypeWords { core: Some(label.clone()), label, ..TypeWords::default() };
        event.words = Some(Box::new(words));
    }
    for arg in &mut event.args {
        let text = |label: &ArchivedLabel| label.text.to_string();
        arg.words.role_label =
            arg.words.role_label.take().or(label_of(&arg.role, labels).map(text));
        match &mut arg.filler {
            Filler::Event(nested) if !nested.is_labelled() => add_labels(nested, labels),
            Filler::Entity(name) if arg.words.label.is_none() => {
                let label = label_of(name, labels);
                arg.words.label = label.map(text);
                arg.class = arg.class.take().or_else(|| Some(label?.class.as_ref()?.to_string()));
            }
            _ => {}
        }
    }
}

/// A name may be given as an IRI, where the model has its last part or its CURIE.
fn label_of<'m>(name: &str, labels: &'m ArchivedLabels) -> Option<&'m ArchivedLabel> {
    if name.contains(['/', '#']) {
        ids::spellings(name).iter().find_map(|name| find(&labels.0, name))
    } else {
        find(&labels.0, name)
    }
}
