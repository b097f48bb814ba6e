//! The steps that bring the state up to date with a corpus.
//!
//! New files are read first. Their raw text is only kept, since what supersedes it is not known until
//! all have been read. Then each unit is settled: its text is counted, or its counts are edited, or
//! else it is dropped and its files are read again.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use framewright_core::store::StoreError;

use super::State;
use super::matching::{HeldUnit, match_units};
use super::text::{KeepingTask, KeptFile, TextWriter};
use super::units::{Folder, KeptText, Unit, UnitDraft};
use crate::counts::{Cases, Counts, Sum};
use crate::error::unusable;
use crate::read::discover::Input;
use crate::run::context::Context;
use crate::run::notes::Notes;
use crate::run::pass::Purpose;
use crate::run::stages;
use crate::run::task::{Task, gather};
use crate::sources::Sources;
use crate::threads::lock;
use crate::{Error, Mined, Parser};

/// Up to so many new files get a unit each. More share units, or a corpus of small files would
/// make a state of as many.
const UNITS_A_RUN: usize = 64;
/// A change to a file of CoNLL-U costs the mining of its whole unit, and a kill that of the units in hand.
const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 32 << 20;

/// An input to mine, and the places of its superseded documents.
pub(super) type WaitingFile = (usize, Vec<u32>);

pub(super) struct Update<'u, 'c> {
    pub folder: Folder,
    pub inputs: &'u [Input],
    pub context: &'u Context<'c>,
    next_number: AtomicU64,
    pub held: Vec<HeldUnit>,
}

pub(super) fn warn_of_damage(path: &std::path::Path, mined: &mut Mined) {
    let path = path.display();
    mined.warnings.push(format!("{path}: this part of the state is damaged, so it is made again"));
}

impl<'u, 'c> Update<'u, 'c> {
    pub fn new(
        state: &State,
        inputs: &'u [Input],
        context: &'u Context<'c>,
    ) -> Result<Self, Error> {
        let folder = Folder::open(state.folder())?;
        let next_number = AtomicU64::new(folder.free_number()?);
        Ok(Update { folder, inputs, context, next_number, held: Vec::new() })
    }

    pub fn save(&self, draft: UnitDraft) -> Result<Unit, StoreError> {
        self.folder.save(self.next_number.fetch_add(1, Ordering::Relaxed), draft)
    }

    /// Whether a unit's counts hold or can be made to, if its files do. `Some(true)` for a unit of files
    /// whose raw text is passed over although there is a parser.
    fn usable_for(&self, unit: &Unit) -> Option<bool> {
        let (context, terms) = (self.context, self.context.terms_fingerprint());
        // The parser may be well again.
        let has_outside_parser =
            matches!(context.options.parser, Some(Parser::Spacy { .. } | Parser::Command(_)));
        let may_have_skipped = match unit.kept {
            Some(kept) => kept.has_skipped && kept.has_conllu,
            None => has_outside_parser && unit.remarks.broken > 0,
        };
        // A strict run must meet the broken sentence, to name it.
        if may_have_skipped || unit.remarks.broken > 0 && context.options.strict {
            return None;
        }
        let own_terms = unit.kept.filter(|kept| !kept.has_conllu).map_or(terms, |kept| kept.terms);
        [false, true]
            .into_iter()
            .find(|&skips| unit.sources.settings == context.settings_with(own_terms, skips))
    }

    /// Takes the units that still hold, and returns the other inputs.
    pub fn reuse(&mut self, mined: &mut Mined) -> Result<Vec<WaitingFile>, Error> {
        let (mut usable, mut is_other) = ([Vec::new(), Vec::new()], false);
        // What was superseded in a file most likely still is, which saves mining it twice.
        let mut known_superseded: HashMap<String, Vec<u32>> = HashMap::default();
        for number in self.folder.numbers()?.into_iter().rev() {
            self.context.options.stop.check()?;
            let loaded = self.folder.load(number).inspect_err(|e| warn_of_damage(e.path(), mined));
            let Ok(Some(unit)) = loaded else { continue };
            let with_superseded =
                unit.sources.files.iter().filter(|file| !file.superseded.is_empty());
            known_superseded
                .extend(with_superseded.map(|file| (file.path.clone(), file.superseded.clone())));
            match self.usable_for(&unit) {
                Some(skips) => usable[usize::from(skips)].push(unit),
                None => is_other |= unit.remarks.broken == 0,
            }
        }
        mined.settings_changed = is_other && usable.iter().all(Vec::is_empty);
        let mut is_held = vec![false; self.inputs.len()];
        for (mut units, skips) in usable.into_iter().zip([false, true]) {
            units.reverse();
            let is_wanted = |input: &Input| input.skips_raw_text == skips;
            let matched = match_units(units, self.inputs, is_wanted, self.context);
            self.context.options.stop.check()?;
            for mut held in matched {
                if held.has_moved {
                    self.folder.save_files(&mut held.unit)?;
                }
                held.inputs.iter().flatten().for_each(|&index| is_held[index] = true);
                self.held.push(held);
            }
        }
        let superseded = |input: &Input| match &self.context.options.without {
            Some(given) => given.of(&input.absolute).to_vec(),
            None => known_superseded.get(&input.absolute).cloned().unwrap_or_default(),
        };
        let new = (0..self.inputs.len()).filter(|&index| !is_held[index]);
        Ok(new.map(|index| (index, superseded(&self.inputs[index]))).collect())
    }

    /// Cuts the files into the groups that become units. A stream is alone, as it cannot be read again.
    fn group<'w>(&self, waiting: &'w [WaitingFile]) -> Vec<&'w [WaitingFile]> {
        let most_files = waiting.len().div_ceil(UNITS_A_RUN).min(MOST_FILES);
        let (mut groups, mut rest) = (Vec::new(), waiting);
        while !rest.is_empty() {
            let (mut bytes, skips) = (0u64, self.inputs[rest[0].0].skips_raw_text);
            let fits = |(index, _): &&WaitingFile| {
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

    /// Reads files into new units, each of which is saved as soon as it is whole.
    pub fn read(&mut self, waiting: &[WaitingFile], mined: &mut Mined) -> Result<(), Error> {
        let (groups, context, all_inputs) = (self.group(waiting), self.context, self.inputs);
        let first = self.next_number.fetch_add(groups.len() as u64, Ordering::Relaxed);
        let texts: Vec<TextWriter> = (first..)
            .zip(&groups)
            .map(|(number, _)| TextWriter::new(self.folder.text_path(number)))
            .collect();
        let tasks = groups.iter().zip(&texts).map(|(group, text)| {
            group.iter().map(move |(index, superseded)| KeepingTask {
                task: Task { input: &all_inputs[*index], superseded },
                text,
                kept: Mutex::default(),
            })
        });
        let tasks: Vec<Vec<KeepingTask>> = tasks.map(Iterator::collect).collect();
        let finished = Mutex::new(Vec::new());
        stages::run(&tasks, context, Purpose::Keep, &|group, outcome| {
            texts[group].finish().map_err(|e| unusable(&texts[group].path, e))?;
            let is_read: Vec<bool> = outcome.files.iter().map(Result::is_ok).collect();
            let read = || (0..is_read.len()).filter(|&file| is_read[file]);
            let inputs: Vec<Option<usize>> =
                read().map(|file| Some(groups[group][file].0)).collect();
            let files: Vec<KeptFile> =
                read().map(|file| std::mem::take(&mut *lock(&tasks[group][file].kept))).collect();
            let (mut sources, left_out) =
                gather(tasks[group].iter().map(|own| own.task), outcome.files, context);

            let (terms, skips) =
                (context.terms_fingerprint(), tasks[group][0].task.input.skips_raw_text);
            sources.settings = context.settings_with(terms, skips);
            let kept = KeptText {
                text: first + group as u64,
                terms,
                is_pending: files.iter().any(KeptFile::has_text),
                has_skipped: false,
                has_conllu: files.iter().any(|file| file.has_conllu),
            };
            let kept = (context.parser.is_some() && !skips).then_some((kept, files));
            let draft = UnitDraft { sources, counts: outcome.counts, notes: outcome.notes, kept };
            let unit = (!inputs.is_empty()).then(|| self.save(draft)).transpose()?;
            lock(&finished)
                .push((unit.map(|unit| HeldUnit { unit, inputs, has_moved: false }), left_out));
            Ok(())
        })?;
        for (held, left_out) in lock(&finished).drain(..) {
            mined.left_out.extend(left_out);
            self.held.extend(held);
        }
        Ok(())
    }

    /// Adds up the units, or returns the files of those that are damaged.
    pub fn sum(&mut self, mined: &mut Mined) -> Result<Vec<WaitingFile>, Error> {
        let (options, units) = (self.context.options, self.units());
        let with_documents = options.list_documents;
        let saved = if with_documents { Ok(None) } else { self.folder.sum(&units) };
        let saved = saved.inspect_err(|error| warn_of_damage(error.path(), mined)).ok().flatten();
        let is_saved = saved.as_ref().is_some_and(|(_, lacking)| lacking.is_empty());
        let (first, lacking) = saved.unwrap_or_else(|| {
            // A unit may have cases to spare, and the lowest limit holds.
            let cases = options.cases.map(|limit| Cases::new(limit.get()));
            (Counts { cases, ..Counts::default() }, units.clone())
        });
        let (mut sum, mut damaged) = (Sum::default(), Vec::new());
        sum.add(first);
        for unit in lacking {
            options.stop.check()?;
            match self.folder.counts(unit, with_documents) {
                Ok(counts) => sum.add(counts),
                Err(error) => {
                    warn_of_damage(error.path(), mined);
                    damaged.push(unit.number);
                }
            }
        }
        if !damaged.is_empty() {
            let lost = self.held.extract_if(.., |held| damaged.contains(&held.unit.number));
            return Ok(lost.flat_map(HeldUnit::into_waiting).collect());
        }
        mined.counts = sum.finish();
        if !is_saved && !with_documents {
            self.folder.save_sum(&units, &mut mined.counts)?;
        }
        Ok(Vec::new())
    }

    fn units(&self) -> Vec<&Unit> {
        self.held.iter().map(|held| &held.unit).collect()
    }

    pub fn finish(mut self, state: &State, mined: &mut Mined) -> Result<(), Error> {
        self.held.sort_unstable_by_key(|held| held.unit.number);
        state.set_obsolete(self.folder.obsolete(&self.units())?);
        let mut sources = Sources { settings: self.context.settings(), files: Vec::new() };
        let mut notes = Notes::default();
        for HeldUnit { mut unit, .. } in self.held {
            mined.reused += if unit.is_new { 0 } else { unit.sources.files.len() as u64 };
            notes.merge(unit.remarks.notes);
            sources.files.append(&mut unit.sources.files);
        }
        mined.take(sources, notes);
        Ok(())
    }
}
