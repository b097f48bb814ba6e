//! One run of the pipeline: its steps, and the rules that make it a failure.

pub(crate) mod context;
pub(crate) mod feed;
mod foresight;
mod job;
pub(crate) mod mined;
pub(crate) mod notes;
mod parsing;
pub(crate) mod pass;
pub(crate) mod progress;
pub(crate) mod stages;
pub(crate) mod task;

use std::path::PathBuf;

use crate::counts::Cases;
use crate::read::discover::{Exclusions, Input, discover};
use crate::{BrokenSentence, Error, FileError, Options, Terms, state};
use context::Context;
pub use mined::Mined;
use mined::Stopwatch;
use notes::NAMED;
use task::{Task, gather};

/// Counts the frames of `terms` in files, folders and archives. The path `-` is standard input.
pub fn mine(paths: &[PathBuf], terms: &Terms, options: &Options) -> Result<Mined, Error> {
    let mut watch = Stopwatch::start();
    let exclusions = Exclusions::new(&options.exclude)?;
    let mut listing = discover(paths, options, &exclusions);
    listing.check(options)?;
    let parser = listing.choose_parser(options, &exclusions);
    options.stop.check()?;
    let context = Context::new(terms, options, &parser)?;
    let mut mined = Mined {
        left_out: listing.unreadable,
        passed_over: listing.passed_over,
        ..Mined::default()
    };
    watch.lap("list", &mut mined);
    match &options.state {
        Some(state) => state::update(state, &listing.inputs, &context, &mut mined, &mut watch)?,
        None => {
            mine_afresh(&listing.inputs, &context, &mut mined)?;
            watch.lap("mine", &mut mined);
        }
    }
    mined.sources.mark_skipping(&listing.inputs);
    // Counts of no file at all must still show that they were mined for cases.
    let none = options.cases.map(|limit| Cases::new(limit.get()));
    mined.counts.cases = mined.counts.cases.or(none);
    mined.left_out.sort();
    mined.left_out.dedup();
    context.report(&mut mined);
    mined.warn_of_thinning();
    check(mined, options)
}

/// Mines the files, and all of them again if other documents than was foreseen are superseded: without a
/// state, no file's counts are kept apart.
fn mine_afresh(inputs: &[Input], context: &Context, mined: &mut Mined) -> Result<(), Error> {
    let foreseen = foresight::superseded_documents(inputs, context);
    let mut tasks: Vec<Task> = inputs
        .iter()
        .zip(&foreseen)
        .map(|(input, superseded)| Task { input, superseded })
        .collect();
    let mut outcome = stages::run_one(tasks.clone(), context)?;
    let mut is_read = outcome.files.iter().map(Result::is_ok).collect::<Vec<_>>().into_iter();
    let (mut sources, left_out) =
        gather(tasks.iter().copied(), std::mem::take(&mut outcome.files), context);
    mined.left_out.extend(left_out);
    tasks.retain(|_| is_read.next() == Some(true));
    match (
        sources.correction(context.superseded_documents(&sources.files.iter().collect::<Vec<_>>())),
        inputs.iter().find(|input| input.size.is_none()),
    ) {
        (None, _) => {}
        (Some(_), Some(stream)) => mined.warn_of_stream(stream),
        (Some(superseded), None) => {
            drop(outcome);
            let tasks: Vec<Task> = tasks
                .into_iter()
                .zip(&superseded)
                .map(|(task, superseded)| Task { superseded, ..task })
                .collect();
            outcome = stages::run_one(tasks.clone(), context)?;
            let (again, left_out) =
                gather(tasks.iter().copied(), std::mem::take(&mut outcome.files), context);
            mined.left_out.extend(left_out);
            sources = again;
        }
    }
    mined.counts = outcome.counts;
    mined.take(sources, outcome.notes);
    Ok(())
}

/// The rules that make a run a failure.
fn check(mined: Mined, options: &Options) -> Result<Mined, Error> {
    let totals = mined.counts.totals;
    let total = totals.sentences + totals.broken;
    if 100.0 * totals.broken as f64 > options.max_broken * total as f64 {
        Err(Error::TooBroken {
            broken: totals.broken,
            total,
            limit: options.max_broken,
            examples: mined.broken,
        })
    } else if totals.sentences > 0 {
        Ok(mined)
    } else if let Some(file) = mined.unparsed.first() {
        Err(Error::NoParser(file.clone()))
    } else if options.allow_empty {
        Ok(mined)
    } else {
        let left_out = mined.left_out.iter().take(NAMED).map(FileError::to_string);
        let unknown = mined.unknown.iter().map(|name| format!("{name}: its format is not known"));
        let broken = mined.broken.iter().map(BrokenSentence::to_string);
        Err(Error::Empty { notes: left_out.chain(unknown).chain(broken).collect() })
    }
}
