//! Runs work without the GIL, passes its messages to Python, and stops it on Ctrl-C.
//!
//! Python handles a signal only when its main thread asks. So long work has a thread of its own, while
//! the calling thread waits and asks.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use framewright::{Message, Stop};
use pyo3::prelude::*;

use crate::failure::Failure;

/// How long a wait lasts before it looks for a signal: too short for a person to notice.
const TICK: Duration = Duration::from_millis(25);
/// The usual size of the main thread's stack, on which the command line does the same work.
const STACK_BYTES: usize = 8 << 20;

/// What the work has of its caller.
#[derive(Clone)]
pub struct Job {
    pub stop: Stop,
    messages: Sender<Message>,
}

impl Job {
    fn new() -> (Job, Receiver<Message>) {
        let (messages, receiver) = mpsc::channel();
        (Job { stop: Stop::default(), messages }, receiver)
    }

    pub fn say(&self, message: Message) {
        // A caller that has left needs no more messages.
        let _ = self.messages.send(message);
    }
}

/// Does work that is over in a moment, on the calling thread.
pub fn brief<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    Ok(result.map_err(Failure::of_panic)??)
}

/// The same for work that has messages. The `listener` gets them afterwards.
pub fn brief_with_messages<T: Send>(
    listener: &Bound<'_, PyAny>,
    work: impl FnOnce(&Job) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let (job, messages) = Job::new();
    let result = brief(listener.py(), || work(&job));
    messages.try_iter().try_for_each(|message| tell(listener, message))?;
    result
}

/// Does work that may take long. If a signal handler or the `listener` raises an exception, the work
/// is stopped, and the exception is passed on once its threads have ended.
pub fn long<T: Send + 'static>(
    listener: &Bound<'_, PyAny>,
    work: impl FnOnce(&Job) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let (py, (job, mut messages)) = (listener.py(), Job::new());
    let stop = job.stop.clone();
    let thread = thread::Builder::new().name("framewright".into()).stack_size(STACK_BYTES);
    let worker = thread.spawn(move || work(&job)).map_err(Failure::from)?;
    let interruption = wait(py, &mut messages, |message| tell(listener, message)).err();
    if interruption.is_some() {
        stop.request();
        // A second Ctrl-C leaves the work behind, for it may be waiting on a pipe that never gives more.
        wait(py, &mut messages, |_| Ok(()))?;
    }
    let result = py.detach(|| worker.join());
    match interruption {
        Some(exception) => Err(exception),
        None => Ok(result.map_err(Failure::of_panic)??),
    }
}

/// Waits until the work has ended, which closes the channel.
fn wait(
    py: Python<'_>,
    messages: &mut Receiver<Message>,
    listener: impl Fn(Message) -> PyResult<()>,
) -> PyResult<()> {
    loop {
        // Only a unique reference to a receiver may cross into `detach`.
        let messages = &mut *messages;
        match py.detach(move || messages.recv_timeout(TICK)) {
            Ok(message) => listener(message)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}

/// Calls the listener with the text, and with whether it is a warning.
fn tell(listener: &Bound<'_, PyAny>, message: Message) -> PyResult<()> {
    match message {
        Message::Warning(text) => listener.call1((text, true)).map(drop),
        Message::Note(text) | Message::Summary(text) => listener.call1((text, false)).map(drop),
        _ => Ok(()),
    }
}
