//! Finds the superseded documents of raw text before any is parsed, for a run without a state.
//!
//! Reading costs a fraction of parsing. A file is given up at once if it has CoNLL-U or no PubMed or PMC
//! ids, so the result may be wrong, and the run checks it.

use std::io;
use std::sync::Arc;

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::context::Context;
use super::progress::Progress;
use crate::read::batch::{Buffers, Text};
use crate::read::discover::Input;
use crate::read::prose::ProseBatch;
use crate::read::{self, BatchSink, PassOverCause, RawText, Settings};
use crate::versions::find_superseded;

/// For each input, the places of the documents that are most likely superseded.
pub fn superseded_documents(inputs: &[Input], context: &Context) -> Vec<Vec<u32>> {
    if context.parser.is_none() || context.options.without.is_some() {
        return inputs
            .iter()
            .map(|input| context.given_superseded(&input.absolute).to_vec())
            .collect();
    }
    let bytes = inputs.iter().filter_map(|input| input.size).sum();
    let (progress, buffers) =
        (Progress::new("reading", Some(bytes), context.options.progress), Buffers::new(1));
    let list = |input: &Input| {
        let settings = Settings {
            buffers: &buffers,
            exclusions: &context.exclusions,
            raw_text: RawText::Split,
            keeps_retracted: context.options.keep_retracted,
            hashes: false,
            advance: &|bytes| progress.add_bytes(bytes),
            stop: &context.options.stop,
        };
        let mut lister = IdLister { progress: &progress, has_ids: false };
        let summary = input.size.and_then(|_| read::read(input, &[], settings, &mut lister).ok());
        summary.unwrap_or_default().listed
    };
    let lists: Vec<_> = context.threads.install(|| inputs.par_iter().map(list).collect());
    let files = inputs.iter().zip(&lists).map(|(input, listed)| (&*input.absolute, &listed[..]));
    find_superseded(&files.collect::<Vec<_>>())
}

struct IdLister<'l> {
    progress: &'l Progress,
    has_ids: bool,
}

impl BatchSink for IdLister<'_> {
    fn begin(&mut self, _: &str) {}

    fn send(&mut self, _: Text, _: u32, _: Option<Arc<str>>) -> io::Result<()> {
        Err(io::Error::other("stopped"))
    }

    fn send_prose(&mut self, prose: ProseBatch) -> io::Result<()> {
        self.has_ids |=
            prose.documents().any(|(opening, _)| opening.is_some_and(|own| own.place.is_some()));
        self.progress.add_sentences(prose.sentences().count() as u64);
        if self.has_ids || !prose.is_full() { Ok(()) } else { Err(io::Error::other("stopped")) }
    }

    fn pass_over(&mut self, _: &str, _: PassOverCause) -> io::Result<()> {
        Ok(())
    }
}
