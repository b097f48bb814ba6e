//! Makes every unit count the right documents for the right terms, in the cheapest way that it can.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use super::edit::{self, Edit, Liveness, OldTerms};
use super::matching::HeldUnit;
use super::text::KeptFile;
use super::units::{KeptText, Unit, UnitDraft};
use super::update::{Update, WaitingFile, warn_of_damage};
use crate::counts::{Counts, Sum};
use crate::run::notes::Notes;
use crate::run::pass::Purpose;
use crate::run::stages;
use crate::sources::{SourceFile, Sources};
use crate::threads::lock;
use crate::{BrokenSentence, Error, Mined};

/// The counts of so many units for each thread are in memory while they are edited.
const EDITS_A_THREAD: usize = 4;

/// A unit, and what is to become of its files.
struct UnitChange {
    held: HeldUnit,
    after: Liveness,
}

impl UnitChange {
    fn before(&self) -> Liveness {
        self.held.unit.sources.files.iter().map(|file| Some(file.superseded.clone())).collect()
    }

    fn into_waiting(self) -> impl Iterator<Item = WaitingFile> {
        self.held
            .inputs
            .into_iter()
            .zip(self.after)
            .filter_map(|(input, superseded)| input.zip(superseded))
    }
}

impl Update<'_, '_> {
    /// Returns the files that must be read again.
    pub fn settle(&mut self, mined: &mut Mined) -> Result<Vec<WaitingFile>, Error> {
        let terms = self.context.terms_fingerprint();
        let (mut dropped, mut whole, mut by_terms) = (Vec::new(), Vec::new(), BTreeMap::new());
        for mut change in self.changes() {
            let unit = &change.held.unit;
            let is_editable = unit.kept.is_some_and(|kept| !kept.has_conllu);
            let stream = change
                .held
                .inputs
                .iter()
                .flatten()
                .map(|&index| &self.inputs[index])
                .find(|input| input.size.is_none());
            if let Some(stream) = stream.filter(|_| !is_editable && change.before() != change.after)
            {
                mined.warn_of_stream(stream);
                change.after = change.before();
            }
            let is_right = change.before() == change.after;
            match unit.kept {
                _ if !is_right && !is_editable => dropped.push(change),
                Some(kept) if kept.is_pending || kept.has_skipped && !unit.is_new => {
                    whole.push(change)
                }
                Some(kept) if !is_right || kept.terms != terms => {
                    by_terms.entry(kept.terms).or_insert_with(Vec::new).push(change);
                }
                _ => self.held.push(change.held),
            }
        }
        if self.context.parser.is_some() {
            self.folder.save_terms(self.context.terms, terms)?;
        }
        for (old_terms, changes) in by_terms {
            whole.extend(self.edit(old_terms, changes, mined)?);
        }
        dropped.extend(self.count_whole(whole, mined)?);
        let mut waiting: Vec<WaitingFile> =
            dropped.into_iter().flat_map(UnitChange::into_waiting).collect();
        waiting.sort_unstable();
        Ok(waiting)
    }

    /// Takes every unit, with the documents of its files that are superseded now.
    fn changes(&mut self) -> Vec<UnitChange> {
        let present =
            |held: &'_ HeldUnit| held.inputs.iter().map(Option::is_some).collect::<Vec<_>>();
        let files =
            self.held.iter().flat_map(|held| held.unit.sources.files.iter().zip(present(held)));
        let files: Vec<&SourceFile> =
            files.filter_map(|(file, is_present)| is_present.then_some(file)).collect();
        let mut superseded = self.context.superseded_documents(&files).into_iter();
        let change = |held: HeldUnit| {
            let after =
                held.inputs.iter().map(|input| input.and_then(|_| superseded.next())).collect();
            UnitChange { held, after }
        };
        self.held.drain(..).map(change).collect()
    }

    fn load(&self, change: &UnitChange) -> Result<Edit, std::path::PathBuf> {
        let unit = &change.held.unit;
        let (counts, files) = self.folder.for_editing(unit).map_err(|e| e.path().to_owned())?;
        Ok(Edit {
            text: self.folder.text_path(unit.kept.map_or(0, |kept| kept.text)),
            files,
            counts,
            before: change.before(),
            after: change.after.clone(),
            broken: Vec::new(),
            is_damaged: false.into(),
        })
    }

    /// Edits units that were counted for the same terms. Returns those for which that failed.
    fn edit(
        &mut self,
        terms: u64,
        changes: Vec<UnitChange>,
        mined: &mut Mined,
    ) -> Result<Vec<UnitChange>, Error> {
        let context = self.context;
        let stored = (terms != context.terms_fingerprint()).then(|| self.folder.terms(terms));
        let Ok(stored) = stored.transpose().inspect_err(|e| warn_of_damage(e.path(), mined)) else {
            return Ok(changes);
        };
        // Without terms every sentence counts.
        if stored.as_ref().is_some_and(|terms| terms.is_empty() || context.terms.is_empty()) {
            return Ok(changes);
        }
        let (old, mut failed) = (OldTerms::new(stored.as_ref(), context), Vec::new());
        let mut changes = changes.into_iter().peekable();
        while changes.peek().is_some() {
            let some: Vec<UnitChange> =
                changes.by_ref().take(EDITS_A_THREAD * context.options.threads.get()).collect();
            let loaded: Vec<_> = context
                .threads
                .install(|| some.par_iter().map(|change| self.load(change)).collect());
            let (mut ready, mut edits) = (Vec::new(), Vec::new());
            for (change, edit) in some.into_iter().zip(loaded) {
                match edit {
                    Ok(edit) => {
                        ready.push(change);
                        edits.push(edit);
                    }
                    Err(_) => failed.push(change),
                }
            }
            let is_sound = edit::apply(&mut edits, &old, context)?;
            let save = |((change, edit), is_sound): ((&UnitChange, Edit), bool)| {
                let Edit { files, counts, broken, .. } = edit;
                is_sound.then(|| self.replace(change, files, counts, broken)).transpose()
            };
            let saved: Result<Vec<_>, Error> = context
                .threads
                .install(|| ready.par_iter().zip(edits).zip(is_sound).map(save).collect());
            for (change, held) in ready.into_iter().zip(saved?) {
                match held {
                    Some(held) => self.held.push(held),
                    None => failed.push(change),
                }
            }
        }
        Ok(failed)
    }

    /// Counts all the live text of some units. Returns those that are damaged.
    fn count_whole(
        &mut self,
        changes: Vec<UnitChange>,
        mined: &mut Mined,
    ) -> Result<Vec<UnitChange>, Error> {
        let (mut ready, mut edits, mut damaged) = (Vec::new(), Vec::new(), Vec::new());
        for change in changes {
            self.context.options.stop.check()?;
            match self.load(&change) {
                Ok(edit) => {
                    let before = vec![None; edit.files.len()];
                    edits.push(Edit { before, counts: Counts::default(), ..edit });
                    ready.push(change);
                }
                Err(path) => {
                    warn_of_damage(&path, mined);
                    damaged.push(change);
                }
            }
        }
        let saved: Vec<Mutex<Option<HeldUnit>>> = ready.iter().map(|_| Mutex::default()).collect();
        let groups: Vec<_> = edits.iter().map(Edit::additions).collect();
        stages::run(&groups, self.context, Purpose::Edit, &|group, outcome| {
            let (unit, mut counts) = (&ready[group].held.unit, outcome.counts);
            counts.choose_examples();
            if unit.kept.is_some_and(|kept| kept.has_conllu) {
                let mut sum = Sum::default();
                sum.add(counts);
                sum.add(self.folder.counts(unit, true)?);
                counts = sum.finish();
            }
            if !edits[group].is_damaged() {
                let files = edits[group].files.clone();
                *lock(&saved[group]) =
                    Some(self.replace(&ready[group], files, counts, outcome.notes.broken)?);
            }
            Ok(())
        })?;
        for ((change, edit), held) in ready.into_iter().zip(&edits).zip(&saved) {
            match lock(held).take() {
                Some(held) => self.held.push(held),
                None => {
                    warn_of_damage(&edit.text, mined);
                    damaged.push(change);
                }
            }
        }
        Ok(damaged)
    }

    /// Saves a unit's successor. The old one stays until the run's result is accepted.
    fn replace(
        &self,
        UnitChange { held, after }: &UnitChange,
        files: Vec<KeptFile>,
        counts: Counts,
        broken: Vec<BrokenSentence>,
    ) -> Result<HeldUnit, Error> {
        let Unit { sources, remarks, kept, is_new, .. } = &held.unit;
        let entries = sources.files.iter().zip(after).filter_map(|(file, superseded)| {
            Some(SourceFile { superseded: superseded.clone()?, ..file.clone() })
        });
        let sources = Sources { settings: self.context.settings(), files: entries.collect() };
        let files: Vec<_> = files
            .into_iter()
            .zip(after)
            .filter(|(_, superseded)| superseded.is_some())
            .map(|(file, _)| file)
            .collect();
        let has_skipped = !broken.is_empty();
        let mut notes = Notes { broken: remarks.notes.broken.clone(), ..Notes::default() };
        notes.merge(Notes { broken, ..Notes::default() });
        for file in &files {
            notes.merge(Notes { foreign: file.foreign, ..file.notes.clone() });
        }
        let kept = kept.map(|kept| {
            let has_skipped = has_skipped || !kept.has_conllu && counts.totals.broken > 0;
            (
                KeptText {
                    terms: self.context.terms_fingerprint(),
                    is_pending: false,
                    has_skipped,
                    ..kept
                },
                files,
            )
        });
        let unit =
            Unit { is_new: *is_new, ..self.save(UnitDraft { sources, counts, notes, kept })? };
        Ok(HeldUnit {
            unit,
            inputs: held.inputs.iter().copied().filter(Option::is_some).collect(),
            has_moved: false,
        })
    }
}
