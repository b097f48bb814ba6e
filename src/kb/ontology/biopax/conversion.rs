//! Tells from the two sides of a conversion what kind of change it is. Its class is a poor guide,
//! because Reactome calls binding and transport a `BiochemicalReaction` too.

use super::change::{Change, INTO, Kind, place};
use super::notes::Notes;
use super::participant::{Participant, constituents};

type Side<'e> = Vec<Participant<'e>>;

pub fn change<'e>(
    class: &str,
    mut inputs: Side<'e>,
    mut outputs: Side<'e>,
    notes: Notes,
) -> Result<Change<'e>, String> {
    if inputs.is_empty() && outputs.is_empty() {
        return Err("it has no participant; give it \"left\" or \"right\"".into());
    }
    let moves = moves(&inputs, &outputs);
    if is_plain_transport(&moves) {
        return Ok(transport(&moves, &inputs, &outputs, notes));
    }
    let kind = match (&inputs[..], &outputs[..]) {
        ([_, ..], _) if class == "Degradation" => Kind::Degradation,
        (_, []) => Kind::Consumption,
        ([], _) => Kind::Production,
        (parts, [whole]) if are_parts(parts, whole, class) => Kind::Assembly,
        ([whole], parts) if are_parts(parts, whole, class) => Kind::Dissociation,
        _ => Kind::Conversion,
    };
    let is_one_thing = kind == Kind::Conversion && inputs.len() == 1 && outputs.len() == 1;
    let mut place = common_place(inputs.iter().chain(&outputs));
    if !moves.is_empty() {
        moves.iter().for_each(|step| inputs[step.input].locate());
        moves.iter().for_each(|step| outputs[step.output].locate());
    } else if place.is_none() && (is_one_thing || class.starts_with("Transport")) {
        inputs.iter_mut().chain(&mut outputs).for_each(Participant::locate);
    } else if kind == Kind::Assembly {
        place = outputs[0].place;
    } else if kind == Kind::Dissociation {
        place = inputs[0].place;
    }
    let mut change = Change { place, ..Change::new(kind, Vec::new(), notes) };
    change.note_places(inputs.iter().chain(&outputs));
    let is_kept =
        |input: &&Participant| !input.is_small() && outputs.iter().any(|o| o.is_like(input));
    for input in inputs.iter().filter(is_kept) {
        change.notes.review.push(format!("{} is on both sides, and no change is said", input.name));
    }
    if kind == Kind::Production {
        change.themes = outputs;
    } else {
        change.add(INTO, &outputs);
        change.themes = inputs;
    }
    Ok(change)
}

/// The place of them all, if each has one and it is the same.
pub fn common_place<'p, 'e: 'p>(
    mut all: impl Iterator<Item = &'p Participant<'e>>,
) -> Option<&'e str> {
    let first = all.next()?.place?;
    all.all(|other| other.place == Some(first)).then_some(first)
}

/// Whether several things are each a part of a complex.
fn are_parts(parts: &[Participant], whole: &Participant, class: &str) -> bool {
    let are_several = parts.len() > 1 || parts[0].count > whole.count;
    are_several && whole.element.class() == "Complex" && {
        let all = constituents(whole.element);
        let is_part = |part: &Participant| !constituents(part.element).is_disjoint(&all);
        class == "ComplexAssembly" || parts.iter().all(is_part)
    }
}

/// A participant that is the same on both sides but for its place.
struct Move<'e> {
    input: usize,
    output: usize,
    route: (&'e str, &'e str),
}

fn moves<'e>(inputs: &[Participant<'e>], outputs: &[Participant<'e>]) -> Vec<Move<'e>> {
    let (mut moves, mut is_taken) = (Vec::new(), vec![false; outputs.len()]);
    for (input, before) in inputs.iter().enumerate() {
        let route = |(output, after): (usize, &Participant<'e>)| {
            let route = before.place.zip(after.place).filter(|(from, to)| from != to)?;
            (!is_taken[output] && before.is_like(after)).then_some(Move { input, output, route })
        };
        if let Some(found) = outputs.iter().enumerate().find_map(route) {
            is_taken[found.output] = true;
            moves.push(found);
        }
    }
    moves
}

/// Whether things move, and all between the same two places.
fn is_plain_transport(moves: &[Move]) -> bool {
    moves.first().is_some_and(|&Move { route: (from, to), .. }| {
        moves.iter().all(|other| other.route == (from, to) || other.route == (to, from))
    })
}

/// "... of Na+ from the cytosol to the extracellular region in exchange for K+ with the conversion
/// of ATP and H2O into ADP and Pi"
fn transport<'e>(
    moves: &[Move<'e>],
    inputs: &[Participant<'e>],
    outputs: &[Participant<'e>],
    notes: Notes,
) -> Change<'e> {
    let route = moves[0].route;
    let moved = |is_forward: bool| -> Side {
        let steps = moves.iter().filter(|step| (step.route == route) == is_forward);
        steps.map(|step| inputs[step.input].clone()).collect()
    };
    let others = |side: &[Participant<'e>], index: fn(&Move) -> usize| -> Side<'e> {
        let stays = |(at, _): &(usize, _)| moves.iter().all(|step| index(step) != *at);
        side.iter().cloned().enumerate().filter(stays).map(|(_, other)| other).collect()
    };
    let (used, made) = (others(inputs, |step| step.input), others(outputs, |step| step.output));
    let mut change = Change::new(Kind::Transport, moved(true), notes);
    change.phrases = vec![place("from", route.0), place("to", route.1)];
    change.add_after("in", "exchange for", &moved(false));
    match (used.is_empty(), made.is_empty()) {
        (true, _) => change.add_after("with", "the production of", &made),
        (_, true) => change.add_after("with", "the consumption of", &used),
        _ => {
            change.add_after("with", "the conversion of", &used);
            change.add(INTO, &made);
        }
    }
    change.note_places(used.iter().chain(&made));
    change
}
