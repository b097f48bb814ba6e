//! Events as rows of a table: `id, event, role, entity`, one row for each participant.

use foldhash::HashMap;
use framewright_core::fold::fold;

use super::{Arg, Event, Filler, Typing};
use crate::error::InputError;
use crate::{roles, table};

const COLUMNS: [&str; 5] = ["id", "event", "role", "entity", "type"];
const REQUIRED: usize = 4;

/// Whether a text starts as such a table does.
pub fn is_table(start: &str) -> bool {
    table::has_header(start, &COLUMNS[..REQUIRED])
}

/// The events in the order of their first rows. A bad row costs its whole event.
pub fn read(
    bytes: &[u8],
    name: &str,
    typing: Typing,
) -> Result<Vec<Result<Event, InputError>>, InputError> {
    let mut events: Vec<(u64, Result<Event, InputError>)> = Vec::new();
    let (mut by_id, mut previous) = (HashMap::<String, usize>::default(), None);
    for table::Row { line, cells } in table::decode(bytes, name, COLUMNS, REQUIRED)? {
        let [id, event, role, entity, class] = cells.map(Option::unwrap_or_default);
        // In a sheet, an event's id and type are often written on its first row alone.
        let index = match previous.filter(|_| id.is_empty() && event.is_empty()) {
            Some(previous) => previous,
            None if id.is_empty() => {
                return Err(InputError::at(
                    name,
                    line,
                    "the id is empty; give the rows of each event one id",
                ));
            }
            None => *by_id.entry(id).or_insert_with_key(|id| {
                events.push((line, Ok(Event { id: Some(id.clone()), ..Event::new(&event) })));
                events.len() - 1
            }),
        };
        previous = Some(index);
        let (_, whole) = &mut events[index];
        let class = Some(class).filter(|class| !class.is_empty());
        if let Ok(Err(cause)) =
            whole.as_mut().map(|whole| add(whole, &event, Arg { class, ..Arg::new(role, entity) }))
        {
            *whole = Err(InputError::at(name, line, cause));
        }
    }
    let linked = |event: &Event| {
        let args = event.args.iter().map(|arg| {
            let is_link = roles::shipped_for(arg).is_some_and(|role| role.leads_to_event);
            match by_id.get(arg.filler.name()).filter(|_| is_link).map(|&index| &events[index].1) {
                Some(Ok(target)) => Arg { filler: mention(target), ..arg.clone() },
                _ => arg.clone(),
            }
        });
        Event { args: args.collect(), ..event.clone() }
    };
    let finish = |(line, event): &(u64, Result<Event, InputError>)| {
        let event = linked(event.as_ref().map_err(InputError::clone)?);
        event.check_with(typing).map_err(|cause| InputError::at(name, *line, cause))?;
        Ok(event)
    };
    Ok(events.iter().map(finish).collect())
}

fn add(whole: &mut Event, event: &str, arg: Arg) -> Result<(), String> {
    match (arg.role.is_empty(), arg.filler.name().is_empty()) {
        _ if !event.is_empty() && fold(event) != fold(&whole.event) => {
            return Err(format!(
                "this id is already that of {:?}; give each event its own",
                whole.event
            ));
        }
        (true, true) => {}
        (false, false) => whole.args.push(arg),
        _ => return Err("a row needs both a role and an entity; fill in the other".into()),
    }
    Ok(())
}

/// An event as the target of a link, without links of its own.
fn mention(target: &Event) -> Filler {
    let is_link = |arg: &&Arg| roles::shipped_for(arg).is_some_and(|role| role.clause.is_some());
    let args = target.args.iter().filter(|arg| !is_link(arg)).cloned().collect();
    Event { args, ..Event::new(&target.event) }.into()
}
