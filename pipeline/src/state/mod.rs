//! Work that is kept from run to run, so that only what is new or changed is mined.
//!
//! The state is a set of units, each the counts of a few files, and their sum. A unit of raw text also
//! keeps its sentences, so that its counts can be edited. Every file in it is
//! written whole and says what it was made of, so no order of writing matters: after a kill, whatever
//! is there is either of use or found to be out of date. Nothing is deleted until [`State::prune`].

mod affected;
mod edit;
mod handle;
mod matching;
mod settle;
mod text;
mod units;
mod update;

pub use handle::State;

use crate::read::discover::Input;
use crate::run::context::Context;
use crate::run::mined::Stopwatch;
use crate::{Error, Mined};
use update::Update;

/// One round mines what is new and the next what that supersedes. More are needed only for damage, or
/// for a file that changes meanwhile.
const MOST_ROUNDS: usize = 6;

/// Brings the state up to date with a corpus, and gives the counts that mining all of it would.
pub fn update(
    state: &State,
    inputs: &[Input],
    context: &Context,
    mined: &mut Mined,
    watch: &mut Stopwatch,
) -> Result<(), Error> {
    let mut update = Update::new(state, inputs, context)?;
    let mut waiting = update.reuse(mined)?;
    watch.lap("compare", mined);
    for _ in 0..MOST_ROUNDS {
        context.options.stop.check()?;
        update.read(&waiting, mined)?;
        waiting = update.settle(mined)?;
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
    Err(Error::Folder { path: state.folder().to_owned(), cause, io_kind: None })
}
