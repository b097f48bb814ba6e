//! Events as rows of a table: `id, event, role, entity`, one row for each participant.

use foldhash::HashMap;
use framewright_core::fold::fold;

use super::cells::{self, given, truth};
use crate::event::{Arg, Event, Filler, MAX_PARTICIPANTS, Typing, roles};
use crate::input::{Fault, Text, table};
use crate::kb::format::{Format, Items, Request, Start};

const COLUMNS: [&str; 12] = [
    "id",
    "event",
    "role",
    "entity",
    "type",
    "negated",
    "verb",
    "group",
    "tense",
    "modality",
    "references",
    "state",
];
const REQUIRED: usize = 4;

pub struct Rows;

impl Format for Rows {
    fn description(&self) -> &'static str {
        "a table with the columns id, event, role and entity"
    }

    fn recognises(&self, start: &Start) -> bool {
        table::has_header(&start.text, &COLUMNS[..REQUIRED])
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let events = parse(&text.into_string()?, request.typing)?;
        Ok(Box::new(
            Vec::from_iter(events.into_iter().map(|event| request.item(event))).into_iter(),
        ))
    }
}

/// The events in the order of their first rows. A bad row costs its whole event.
fn parse(text: &str, typing: Typing) -> Result<Vec<Result<Event, Fault>>, Fault> {
    let mut events: Vec<(u64, Result<Event, Fault>)> = Vec::new();
    let (mut by_id, mut previous) = (HashMap::<String, usize>::default(), None);
    for row in table::parse(text, COLUMNS, REQUIRED)? {
        let table::Row { line, cells } = row?;
        let [
            id,
            event,
            role,
            entity,
            class,
            negated,
            verb,
            group,
            tense,
            modality,
            references,
            state,
        ] = cells.map(Option::unwrap_or_default);
        let [negated, verb] = [&negated, &verb].map(|cell| given(cell).unwrap_or_default());
        // In a sheet, an event's id and type are often written on its first row alone.
        let index = match previous.filter(|_| id.is_empty() && event.is_empty()) {
            Some(previous) => previous,
            None if id.is_empty() => {
                return Err(Fault::new(
                    line,
                    "the id is empty; give the rows of each event one id",
                ));
            }
            None => *by_id.entry(id).or_insert_with_key(|id| {
                let negated = truth(negated) == Some(true);
                let verb = Some(verb.to_owned()).filter(|verb| !verb.is_empty());
                let whole = Event { id: Some(id.clone()), negated, verb, ..Event::new(&event) };
                events.push((line, Ok(whole)));
                events.len() - 1
            }),
        };
        previous = Some(index);
        let class = Some(class).filter(|class| !class.is_empty());
        let arg = Arg { class, state: cells::states(&state), ..Arg::new(role, entity) };
        if let (_, Ok(whole)) = &mut events[index]
            && let Err(cause) = add(whole, [&event, negated, verb], arg)
                .and_then(|()| add_features(whole, [&group, &tense, &modality, &references]))
        {
            events[index].1 = Err(Fault::new(line, cause));
        }
    }
    let related = |event: &Event| {
        let args = event.args.iter().map(|arg| {
            let is_relation = roles::shipped_for(arg).is_some_and(|role| role.leads_to_event());
            match by_id
                .get(arg.filler.name())
                .filter(|_| is_relation)
                .map(|&index| &events[index].1)
            {
                Some(Ok(target)) => Arg {
                    filler: mention(target),
                    targets: Vec::from_iter(target.id.clone()),
                    ..arg.clone()
                },
                _ => arg.clone(),
            }
        });
        Event { args: args.collect(), ..event.clone() }
    };
    let finish = |(line, event): &(u64, Result<Event, Fault>)| {
        let event = related(event.as_ref().map_err(Fault::clone)?);
        event.check_with(typing).map_err(|cause| Fault::new(*line, cause))?;
        Ok(event)
    };
    Ok(events.iter().map(finish).collect())
}

fn add(whole: &mut Event, [event, negated, verb]: [&str; 3], arg: Arg) -> Result<(), String> {
    match (arg.role.is_empty(), arg.filler.name().is_empty()) {
        _ if !event.is_empty() && fold(event) != fold(&whole.event) => {
            return Err(format!(
                "this id is already that of {:?}; give each event its own",
                whole.event
            ));
        }
        _ if !negated.is_empty() && truth(negated) != Some(whole.negated) => {
            return Err(format!(
                "negated is {negated:?}; write true or false on the event's first row, and nothing else on its others"
            ));
        }
        _ if !verb.is_empty() && whole.verb.as_deref() != Some(verb) => {
            return Err(format!(
                "the verb {verb:?} is not that of the event's first row; write it there"
            ));
        }
        (true, true) => {}
        // One more than the limit is enough for the event to be refused.
        (false, false) if whole.args.len() > MAX_PARTICIPANTS => {}
        (false, false) => whole.args.push(arg),
        _ => return Err("a row needs both a role and an entity; fill in the other".into()),
    }
    Ok(())
}

/// Any row of an event may give these, but no two rows may disagree.
fn add_features(
    whole: &mut Event,
    [group, tense, modality, references]: [&str; 4],
) -> Result<(), String> {
    fn set<T: PartialEq>(own: &mut Option<T>, new: Option<T>, column: &str) -> Result<(), String> {
        if own.is_some() && new.is_some() && *own != new {
            return Err(format!("the {column} is not that of the event's other rows; give it one"));
        }
        *own = own.take().or(new);
        Ok(())
    }
    cells::add_references(whole, cells::list(references));
    set(&mut whole.group, given(group).map(str::to_owned), "group")?;
    set(&mut whole.tense, cells::tense(tense)?, "tense")?;
    set(&mut whole.modality, cells::modality(modality)?, "modality")
}

/// An event as the target of a relation, without relations of its own.
fn mention(target: &Event) -> Filler {
    let is_discourse =
        |arg: &&Arg| roles::shipped_for(arg).is_some_and(|role| role.clause.is_some());
    let args = target.args.iter().filter(|arg| !is_discourse(arg)).cloned().collect();
    let Event { negated, tense, modality, .. } = *target;
    Event { args, negated, tense, modality, ..Event::new(&target.event) }.into()
}
