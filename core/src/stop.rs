//! Lets one thread ask long work on other threads to end early.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to stop, which all of its clones share. It cannot be taken back, so work that was cut
/// short is always followed by a [`check`](Stop::check) that fails.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

/// The error of work that was asked to [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped before its end")]
pub struct Stopped;

impl Stop {
    /// Asks the work to stop, and returns at once.
    pub fn request(&self) {
        self.0.store(true, Ordering::Release);
    }

    /// Whether a stop has been requested.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }

    /// Fails once a stop has been requested.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_requested() { Err(Stopped) } else { Ok(()) }
    }

    /// The items up to the request. Call [`check`](Stop::check) before using what was made of them.
    pub fn cut_short<I: IntoIterator>(&self, items: I) -> impl Iterator<Item = I::Item> {
        items.into_iter().take_while(|_| !self.is_requested())
    }

    /// A reader that fails once a stop has been requested.
    pub fn guard<R: Read>(&self, reader: R) -> impl Read + use<R> {
        Guarded { reader, stop: self.clone() }
    }
}

struct Guarded<R> {
    reader: R,
    stop: Stop,
}

impl<R: Read> Read for Guarded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stop.check().map_err(io::Error::other)?;
        self.reader.read(buffer)
    }
}
