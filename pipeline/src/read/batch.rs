//! Cuts CoNLL-U into batches of whole sentences. It is read straight into buffers that go round between
//! the readers and the workers.

use std::io::{self, Read};
use std::ops::Deref;

use crossbeam_channel::{Receiver, Sender};

use crate::conllu::{MAX_SENTENCE_BYTES, lines};

/// Large enough to make the hand-over free, and small enough to stay in the cache.
pub const BATCH_BYTES: usize = 128 << 10;

/// Whole sentences.
pub struct Text {
    pub buffer: Vec<u8>,
    /// The length of its content.
    pub length: usize,
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[..self.length]
    }
}

/// Buffers that are not in use.
pub struct Buffers(Sender<Vec<u8>>, Receiver<Vec<u8>>);

impl Buffers {
    pub fn new(most: usize) -> Buffers {
        let (sender, receiver) = crossbeam_channel::bounded(most);
        Buffers(sender, receiver)
    }

    fn take(&self) -> Vec<u8> {
        self.1.try_recv().unwrap_or_else(|_| vec![0; BATCH_BYTES])
    }

    pub fn give_back(&self, Text { buffer, .. }: Text) {
        if buffer.len() == BATCH_BYTES {
            // A full pool has no use for it.
            let _ = self.0.try_send(buffer);
        }
    }
}

/// Where a batch ends in a window of text that may go on. `None` asks for a wider window. A
/// sentence beyond the limit is handed on as it is, for the worker to report with its line.
fn cut(window: &[u8]) -> Option<usize> {
    lines::whole_sentences(window).or((window.len() > MAX_SENTENCE_BYTES).then_some(window.len()))
}

pub fn cut_stream(
    input: &mut dyn Read,
    buffers: &Buffers,
    mut send: impl FnMut(Text) -> io::Result<()>,
) -> io::Result<()> {
    let (mut buffer, mut filled) = (buffers.take(), 0);
    loop {
        while filled < buffer.len() {
            match input.read(&mut buffer[filled..]) {
                Ok(0) => return send(Text { buffer, length: filled }),
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let Some(length) = cut(&buffer) else {
            buffer.resize(2 * filled, 0);
            continue;
        };
        let mut next = buffers.take();
        filled -= length;
        next.resize(BATCH_BYTES.max(filled), 0);
        next[..filled].copy_from_slice(&buffer[length..]);
        send(Text { buffer: std::mem::replace(&mut buffer, next), length })?;
    }
}
