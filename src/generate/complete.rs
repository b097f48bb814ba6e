//! Adds to an event what the model or its own label knows of it.

use std::borrow::Cow;

use crate::english::{is_preposition, nouns};
use crate::event::{Arg, Event, Filler, TypeWords, ids, roles};
use crate::model::sections::{ArchivedLabel, ArchivedLabels, find};

/// The shipped role of a participant that only the event's label names.
const IMPLIED_ROLE: &str = "object";

/// The event with the model's labels for names that have none, with its roles read and, if it may
/// `imply`, with the undergoer of its label as a last argument.
pub fn complete<'e>(
    event: &'e Event,
    labels: Option<&ArchivedLabels>,
    imply: bool,
) -> Cow<'e, Event> {
    let mut event = Cow::Borrowed(event);
    if let Some(labels) =
        labels.filter(|labels| !labels.0.is_empty() && (!event.is_labelled() || event.is_fact()))
    {
        add_labels(event.to_mut(), labels);
    }
    let has_more = |event: &Event| event.args.iter().any(|arg| role_words(arg, event).is_some());
    if event.and_nested().into_iter().any(has_more) {
        read_roles(event.to_mut());
    }
    if let Some(implied) =
        event.words.as_ref().and_then(|words| words.implied.clone()).filter(|_| imply)
    {
        let mut arg = Arg::new(IMPLIED_ROLE, implied);
        // It stands for its kind if the others do.
        let is_general = |arg: &Arg| arg.words.determiner.as_deref() == Some("");
        arg.words.determiner = event.args.iter().any(is_general).then(String::new);
        event.to_mut().args.push(arg);
    }
    event
}

fn add_labels(event: &mut Event, labels: &ArchivedLabels) {
    if let Some(label) = label_of(&event.event, labels).filter(|_| !event.is_labelled()) {
        // Without its ontology, nothing tells what the phrases of a label belong to.
        let core = Some(label.text.to_string()).filter(|text| !text.split(' ').any(is_preposition));
        let words = TypeWords { core, label: label.text.to_string(), ..TypeWords::default() };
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

enum RoleWords {
    /// It is worded as this shipped role is.
    Like(&'static str),
    Clause(String),
}

/// What an argument's role turns out to be from its label, its filler and the other roles.
fn role_words(arg: &Arg, event: &Event) -> Option<RoleWords> {
    if arg.words.clause.is_some() {
        return None;
    }
    let is_thing = || {
        arg.filler.entity().is_some() && (arg.class.is_some() || !nouns::is_happening(arg.label()))
    };
    let label = arg.role_label();
    match roles::shipped_for(arg) {
        Some(role) if role.has_note("converse") && is_thing() => {
            Some(RoleWords::Clause(format!("{}{}", roles::CONVERSE, role.clause?)))
        }
        Some(role) => roles::in_company(role, event.args.iter()).map(RoleWords::Like),
        None => match roles::inverse_of(&arg.role)
            .filter(|_| is_thing())
            .or_else(|| roles::named_role(label))
        {
            Some(role) => Some(RoleWords::Like(role)),
            None if roles::hinted(label).is_some() => None,
            None => roles::clause_of(label).map(RoleWords::Clause),
        },
    }
}

fn read_roles(event: &mut Event) {
    for index in 0..event.args.len() {
        let found = role_words(&event.args[index], event);
        let arg = &mut event.args[index];
        match found {
            Some(RoleWords::Like(role)) => arg.words.role_like = Some(role.into()),
            Some(RoleWords::Clause(words)) => arg.words.clause = Some(words),
            None => {}
        }
        if let Filler::Event(nested) = &mut arg.filler {
            read_roles(nested);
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
