//! The threads: readers that turn files into batches, and workers that count them, joined by bounded
//! channels. Each reader has a file of its own, and every worker takes batches of any file.
//!
//! Files come in groups, and each group has counts of its own.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::context::Context;
use super::feed::{Batch, Feed};
use super::job::Job;
use super::parsing::{self, QUEUED_PROSE};
use super::pass::{GroupOutcome, OnGroupDone, Pass, Purpose};
use super::progress::Progress;
use super::task::{Readable, Task};
use crate::Error;
use crate::conllu::lines;
use crate::extract::Extractor;
use crate::matcher::Matcher;
use crate::read::batch::{Buffers, Text};
use crate::read::prose::ProseBatch;
use crate::read::{RawText, Settings};
use crate::threads::lock;

/// Batches that may wait for each worker. More would only push text out of the cache.
const QUEUED_PER_WORKER: usize = 4;

/// The readers and workers of a pass.
struct Stages<'s, 'c> {
    pass: &'s Pass<'s, 'c>,
    groups: &'s [Vec<&'s dyn Readable>],
    /// A group and a file in it, in the order of reading.
    queue: Vec<(usize, usize)>,
    next: AtomicUsize,
    buffers: Buffers,
}

/// Reads one group.
pub fn run_one(tasks: Vec<Task>, context: &Context) -> Result<GroupOutcome, Error> {
    let outcome = Mutex::new(GroupOutcome::default());
    run(&[tasks], context, Purpose::Mine, &|_, whole| {
        *lock(&outcome) = whole;
        Ok(())
    })?;
    Ok(std::mem::take(&mut lock(&outcome)))
}

/// Reads every group, and hands on each as soon as it is whole.
pub fn run(
    groups: &[Vec<impl Readable>],
    context: &Context,
    purpose: Purpose,
    done: &OnGroupDone,
) -> Result<(), Error> {
    let groups =
        groups.iter().map(|group| group.iter().map(|task| task as &dyn Readable).collect());
    run_any(&groups.collect::<Vec<_>>(), context, purpose, done)
}

fn run_any(
    groups: &[Vec<&dyn Readable>],
    context: &Context,
    purpose: Purpose,
    done: &OnGroupDone,
) -> Result<(), Error> {
    context.options.stop.check()?;
    let size = |task: &&dyn Readable| task.size();
    let mut queue: Vec<(usize, usize)> = (0..groups.len())
        .flat_map(|group| (0..groups[group].len()).map(move |file| (group, file)))
        .collect();
    if queue.is_empty() {
        return Ok(());
    }
    // The largest first, so that no long gzip stream is left to run alone at the end.
    let group_sizes: Vec<Option<u64>> =
        groups.iter().map(|group| group.iter().map(size).sum()).collect();
    let largest = |size: Option<u64>| std::cmp::Reverse(size.unwrap_or(u64::MAX));
    queue.sort_by_cached_key(|&(group, file)| {
        (largest(group_sizes[group]), group, largest(size(&groups[group][file])))
    });
    let workers = context.options.threads.get();
    let readers = workers.min(queue.len());
    let stage =
        if purpose == Purpose::Keep && context.parser.is_some() { "reading" } else { "mining" };
    let progress = Progress::new(stage, group_sizes.into_iter().sum(), context.options.progress);
    let pass = Pass::new(context, purpose, progress, groups.iter().map(Vec::len).collect(), done);
    let buffers = Buffers::new((QUEUED_PER_WORKER + 1) * workers + 2 * readers);
    let stages = Stages { pass: &pass, groups, queue, next: AtomicUsize::new(0), buffers };
    let matcher = context.matcher.get_or_init(|| Matcher::new(context.terms));
    let spawned = thread::scope(|scope| {
        let (stages, named) = (&stages, |name: &str| thread::Builder::new().name(name.into()));
        let (parsed, receiver) = crossbeam_channel::bounded(QUEUED_PER_WORKER * workers);
        for receiver in vec![receiver; workers] {
            named("count").spawn_scoped(scope, move || {
                stages.work(&receiver, Extractor::new(context.terms, matcher))
            })?;
        }
        let (prose, receiver) = crossbeam_channel::bounded(QUEUED_PROSE * workers);
        for (receiver, parser) in vec![receiver; workers].into_iter().filter_map(|receiver| {
            Some(receiver).zip(context.parser.as_deref().filter(|_| purpose != Purpose::Keep))
        }) {
            named("parse").spawn_scoped(scope, move || {
                parsing::work(stages.pass, &receiver, parser, matcher)
            })?;
        }
        for (parsed, prose) in vec![(parsed, prose); readers] {
            named("read").spawn_scoped(scope, move || stages.read(&parsed, &prose))?;
        }
        io::Result::Ok(())
    });
    spawned.map_err(|e| Error::Threads(e.to_string()))?;
    pass.finish()
}

impl Stages<'_, '_> {
    fn read(&self, parsed: &Sender<Batch<Text>>, prose: &Sender<Batch<ProseBatch>>) {
        let settings = Settings {
            buffers: &self.buffers,
            exclusions: &self.pass.context.exclusions,
            raw_text: if self.pass.context.parser.is_some() {
                RawText::Split
            } else {
                RawText::PassOver
            },
            keeps_retracted: self.pass.context.options.keep_retracted,
            hashes: self.pass.context.options.state.is_some()
                || self.pass.context.options.list_documents,
            advance: &|bytes| self.pass.progress.add_bytes(bytes),
            stop: &self.pass.context.options.stop,
        };
        while !self.pass.has_failed()
            && let Some(&(group, file)) = self.queue.get(self.next.fetch_add(1, Ordering::Relaxed))
        {
            let mut feed = Feed::new(
                self.pass,
                Job::new(group, file, self.pass.sampler_for(group)),
                parsed,
                prose,
            );
            let summary = self.groups[group][file].read(settings, &mut feed);
            self.pass.let_go(feed.finish(summary));
        }
    }

    fn work(&self, batches: &Receiver<Batch<Text>>, mut extractor: Extractor) {
        let (options, mut unix_text) = (self.pass.context.options, Vec::new());
        // A fault may be the first sign of a damaged file, which `keep_going` leaves out whole.
        let stops_at_fault = options.strict && !options.keep_going;
        for Batch { job, place, text } in options.stop.cut_short(batches) {
            let lines = lines::with_bare_newlines(&text, &mut unix_text);
            self.pass.progress.add_sentences(job.count(
                lines,
                place,
                &mut extractor,
                stops_at_fault,
            ));
            self.buffers.give_back(text);
            self.pass.let_go(job);
        }
    }
}
