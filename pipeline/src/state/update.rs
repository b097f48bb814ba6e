//! Brings the state up to date with a corpus, and gives the counts that mining all of it would.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use framewright_core::store::StoreError;

use super::State;
use super::matching::{Held, match_units};
use super::units::{Folder, Unit};
use crate::counts::{Counts, Sum};
use crate::read::discover::Input;
use crate::run::context::Context;
use crate::run::notes::Notes;
use crate::run::stages::{self, Task};
use crate::run::{Stopwatch, gather};
use crate::sources::Sources;
use crate::{Error, Mined, lock};

/// Up to so many new files get a unit each. More share units, or a corpus of small files would
/// make a state of as many.
const UNITS_A_RUN: usize = 64;
/// A change to one file costs the mining of its whole unit, and a kill that of the units in hand.
const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 32 << 20;
/// One round mines what is new and the next what that supersedes. More are needed only for damage, or
/// for a file that changes meanwhile.
const MOST_ROUNDS: usize = 6;

/// An input to mine, and the places of its dead documents.
type Waiting = (usize, Vec<u32>);

struct Update<'u, 'c> {
    folder: Folder,
    inputs: &'u [Input],
    context: &'u Context<'c>,
    next_number: AtomicU64,
    units: Vec<Unit>,
    /// For each unit, the indices of its inputs.
    members: Vec<Vec<usize>>,
}

pub fn update(
    state: &State,
    inputs: &[Input],
    context: &Context,
    mined: &mut Mined,
    watch: &mut Stopwatch,
) -> Result<(), Error> {
    let folder = Folder::open(state.folder())?;
    folder.sweep();
    let numbers = folder.numbers()?;
    let next_number = AtomicU64::new(numbers.first().map_or(0, |last| last + 1));
    let mut update =
        Update { folder, inputs, context, next_number, units: Vec::new(), members: Vec::new() };
    let mut waiting = update.reuse(&numbers, mined)?;
    watch.lap("compare", mined);
    for _ in 0..MOST_ROUNDS {
        update.mine(&std::mem::take(&mut waiting), mined)?;
        waiting = update.superseded(mined);
        watch.lap("mine", mined);
        if waiting.is_empty() {
            waiting = update.sum(mined)?;
            watch.lap("merge", mined);
        }
        if waiting.is_empty() {
            return update.finish(state, mined);
        }
    }
    let cause =
        "files of the corpus or of this state keep changing; run again when they are at rest"
            .into();
    Err(Error::Folder { path: state.folder().to_owned(), cause })
}

fn warn_of_damage(error: &StoreError, mined: &mut Mined) {
    mined.warnings.push(format!(
        "{}: this part of the state is damaged, so it is made again",
        error.path().display()
    ));
}

impl Update<'_, '_> {
    /// Takes the units that still hold, and returns the other inputs.
    fn reuse(&mut self, numbers: &[u64], mined: &mut Mined) -> Result<Vec<Waiting>, Error> {
        let terms = self.context.terms_fingerprint();
        let settings = [false, true].map(|skips| self.context.settings_with(terms, skips));
        let (mut units, mut is_other) = (Vec::new(), false);
        for &number in numbers {
            match self.folder.load(number) {
                // A strict run must meet the broken sentence, to name it.
                Ok(Some(unit)) if unit.remarks.broken > 0 && self.context.options.strict => {}
                Ok(Some(unit)) if settings.contains(&unit.sources.settings) => units.push(unit),
                Ok(unit) => is_other |= unit.is_some(),
                Err(error) => warn_of_damage(&error, mined),
            }
        }
        mined.settings_changed = is_other && units.is_empty();
        let mut is_held = vec![false; self.inputs.len()];
        let (parsing, skipping) =
            units.into_iter().partition(|unit: &Unit| unit.sources.settings == settings[0]);
        let held = [(parsing, false), (skipping, true)].into_iter().flat_map(|(units, skips)| {
            match_units(
                units,
                self.inputs,
                |input| input.skips_raw_text == skips,
                &self.context.threads,
            )
        });
        for Held { unit, inputs, has_moved } in held {
            if has_moved {
                self.folder.save_files(&unit)?;
            }
            inputs.iter().for_each(|&index| is_held[index] = true);
            self.units.push(unit);
            self.members.push(inputs);
        }
        let new = (0..self.inputs.len()).filter(|&index| !is_held[index]);
        Ok(new
            .map(|index| (index, self.context.given_dead(&self.inputs[index].absolute).to_vec()))
            .collect())
    }

    /// Cuts the files into the groups that become units. A stream is alone, as it cannot be read again.
    fn group<'w>(&self, waiting: &'w [Waiting]) -> Vec<&'w [Waiting]> {
        let most_files = waiting.len().div_ceil(UNITS_A_RUN).min(MOST_FILES);
        let (mut groups, mut rest) = (Vec::new(), waiting);
        while !rest.is_empty() {
            let (mut bytes, skips) = (0u64, self.inputs[rest[0].0].skips_raw_text);
            let fits = |(index, _): &&Waiting| {
                bytes = bytes.saturating_add(self.inputs[*index].size.unwrap_or(u64::MAX));
                bytes <= MOST_BYTES && self.inputs[*index].skips_raw_text == skips
            };
            let (group, later) =
                rest.split_at(rest.iter().take(most_files).take_while(fits).count().max(1));
            groups.push(group);
            rest = later;
        }
        groups
    }

    /// Each unit is saved as soon as it is whole.
    fn mine(&mut self, waiting: &[Waiting], mined: &mut Mined) -> Result<(), Error> {
        let groups = self.group(waiting);
        let tasks = groups.iter().map(|group| {
            group.iter().map(|(index, dead)| Task { input: &self.inputs[*index], dead })
        });
        let tasks: Vec<Vec<Task>> = tasks.map(Iterator::collect).collect();
        let finished = Mutex::new(Vec::new());
        stages::run(&tasks, self.context, &|group, outcome| {
            let read = groups[group].iter().zip(&outcome.files).filter(|(_, file)| file.is_ok());
            let members: Vec<usize> = read.map(|(&(index, _), _)| index).collect();
            let (mut sources, left_out) = gather(&tasks[group], outcome.files, self.context);
            let skips = tasks[group][0].input.skips_raw_text;
            sources.settings = self.context.settings_with(self.context.terms_fingerprint(), skips);

            let number = self.next_number.fetch_add(1, Ordering::Relaxed);
            let unit = (!members.is_empty())
                .then(|| self.folder.save(number, sources, outcome.counts, outcome.notes))
                .transpose()?;
            lock(&finished).push((unit, members, left_out));
            Ok(())
        })?;
        for (unit, members, left_out) in lock(&finished).drain(..) {
            mined.left_out.extend(left_out);
            if let Some(unit) = unit {
                self.units.push(unit);
                self.members.push(members);
            }
        }
        Ok(())
    }

    /// Drops the units for which `again` gives the dead documents, and returns their files.
    fn drop_units(&mut self, again: Vec<Option<Vec<Vec<u32>>>>) -> Vec<Waiting> {
        let mut waiting = Vec::new();
        for (index, dead) in
            again.into_iter().enumerate().rev().filter_map(|(index, dead)| Some((index, dead?)))
        {
            self.units.swap_remove(index);
            waiting.extend(self.members.swap_remove(index).into_iter().zip(dead));
        }
        waiting.sort_unstable();
        waiting
    }

    /// The files of the units that hold a wrong set of documents.
    fn superseded(&mut self, mined: &mut Mined) -> Vec<Waiting> {
        let mut again = self
            .context
            .corrections(&self.units.iter().map(|unit| &unit.sources).collect::<Vec<&Sources>>());
        for (dead, members) in again.iter_mut().zip(&self.members) {
            let stream =
                members.iter().map(|&index| &self.inputs[index]).find(|input| input.size.is_none());
            if let Some(stream) = stream.filter(|_| dead.is_some()) {
                mined.warn_of_stream(stream);
                *dead = None;
            }
        }
        self.drop_units(again)
    }

    /// Adds up the units, or returns the files of those that are damaged.
    fn sum(&mut self, mined: &mut Mined) -> Result<Vec<Waiting>, Error> {
        let with_documents = self.context.options.list_documents;
        let saved = if with_documents { Ok(None) } else { self.folder.sum(&self.units) };
        let saved = saved.inspect_err(|error| warn_of_damage(error, mined)).ok().flatten();
        let is_saved = saved.as_ref().is_some_and(|(_, lacking)| lacking.is_empty());
        let (first, lacking) =
            saved.unwrap_or_else(|| (Counts::default(), self.units.iter().collect()));
        let (mut sum, mut damaged) = (Sum::default(), Vec::new());
        sum.add(first);
        for unit in lacking {
            match self.folder.counts(unit, with_documents) {
                Ok(counts) => sum.add(counts),
                Err(error) => {
                    warn_of_damage(&error, mined);
                    damaged.push(unit.number);
                }
            }
        }
        if !damaged.is_empty() {
            let dead = |unit: &Unit| {
                damaged
                    .contains(&unit.number)
                    .then(|| unit.sources.files.iter().map(|file| file.dead.clone()).collect())
            };
            return Ok(self.drop_units(self.units.iter().map(dead).collect()));
        }
        mined.counts = sum.finish();
        if !is_saved && !with_documents {
            self.folder.save_sum(&self.units, &mut mined.counts)?;
        }
        Ok(Vec::new())
    }

    fn finish(mut self, state: &State, mined: &mut Mined) -> Result<(), Error> {
        self.units.sort_unstable_by_key(|unit| unit.number);
        let is_held =
            |number: &u64| self.units.binary_search_by_key(number, |unit| unit.number).is_ok();
        let obsolete = self.folder.numbers()?.into_iter().filter(|number| !is_held(number));
        state.set_obsolete(obsolete.flat_map(|number| self.folder.paths(number)).collect());
        let mut sources = Sources { settings: self.context.settings(), files: Vec::new() };
        let mut notes = Notes::default();
        for mut unit in self.units {
            mined.reused += if unit.is_new { 0 } else { unit.sources.files.len() as u64 };
            notes.merge(unit.remarks.notes);
            sources.files.append(&mut unit.sources.files);
        }
        mined.take(sources, notes);
        Ok(())
    }
}
