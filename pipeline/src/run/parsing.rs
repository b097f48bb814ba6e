//! A worker for text that is not parsed: it has the sentences that pass the filter parsed, and counts
//! them.

use crossbeam_channel::Receiver;

use super::feed::Batch;
use super::pass::{Pass, Purpose};
use crate::Error;
use crate::extract::Extractor;
use crate::matcher::{Filter, Matcher};
use crate::parser::Backend;
use crate::read::prose::ProseBatch;

/// Batches that may wait for each parser, so that it can fill a call at once.
pub const QUEUED_PROSE: usize = 16;
/// A neural parser is slower on fewer sentences at a time, and one article has only some dozens.
const SENTENCES_A_CALL: usize = 256;

pub fn work(
    pass: &Pass,
    batches: &Receiver<Batch<ProseBatch>>,
    backend: &dyn Backend,
    matcher: &Matcher,
) {
    let (mut parser, mut filter) = (backend.worker(), Filter::new(matcher));
    let mut extractor = Extractor::new(pass.context.terms, matcher);
    extractor.is_for_editing = pass.purpose == Purpose::Edit;
    let wants_all = pass.context.terms.is_empty() && pass.context.options.cases.is_some();
    for first in pass.context.options.stop.cut_short(batches) {
        // Each with whether each of its sentences is wanted.
        let (mut taken, mut wanted) = (Vec::new(), 0);
        let mut waiting = [first].into_iter().chain(batches.try_iter());
        while wanted < SENTENCES_A_CALL
            && taken.len() < SENTENCES_A_CALL
            && let Some(batch) = waiting.next()
        {
            let marks: Vec<bool> = batch
                .text
                .sentences()
                .map(|sentence| wants_all || filter.passes(sentence))
                .collect();
            wanted += marks.iter().filter(|&&is_wanted| is_wanted).count();
            taken.push((batch, marks));
        }
        let sentences = taken.iter().flat_map(|(batch, marks)| batch.text.sentences().zip(marks));
        let sentences: Vec<&str> =
            sentences.filter_map(|(sentence, is_wanted)| is_wanted.then_some(sentence)).collect();
        // After a failure the batches are still taken, so that no reader waits for ever.
        let Ok(parses) = parser.parse(&sentences).map_err(|error| pass.fail(Error::Parser(error)))
        else {
            continue;
        };
        let mut parses = parses.into_iter();
        for (Batch { job, place, text }, marks) in taken {
            let own = marks.into_iter().map(|is_wanted| is_wanted.then(|| parses.next()).flatten());
            pass.progress.add_sentences(job.count_prose(&text, own, place, &mut extractor));
            pass.let_go(job);
        }
    }
}
