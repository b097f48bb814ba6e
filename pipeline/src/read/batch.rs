//! Cuts CoNLL-U into batches of whole sentences. A mapped file is cut without being copied; a stream
//! is read straight into buffers that go round between the readers and the workers.

use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use memmap2::Mmap;

use crate::conllu::{MAX_SENTENCE_BYTES, lines};

/// Large enough to make the hand-over free, and small enough to stay in the cache.
pub const BATCH_BYTES: usize = 128 << 10;

/// Whole sentences.
pub enum Text {
    Mapped(Arc<Mmap>, Range<usize>),
    /// A buffer and the length of its content.
    Buffered(Vec<u8>, usize),
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Text::Mapped(map, range) => &map[range.clone()],
            Text::Buffered(buffer, length) => &buffer[..*length],
        }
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

    pub fn give_back(&self, text: Text) {
        if let Text::Buffered(buffer, _) = text
            && buffer.len() == BATCH_BYTES
        {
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

pub fn cut_mapped(map: &Arc<Mmap>, mut send: impl FnMut(Text) -> io::Result<()>) -> io::Result<()> {
    let (mut start, mut width) = (0, BATCH_BYTES);
    while start < map.len() {
        let rest = &map[start..];
        match rest.get(..width).map_or(Some(rest.len()), cut) {
            Some(length) => {
                send(Text::Mapped(map.clone(), start..start + length))?;
                (start, width) = (start + length, BATCH_BYTES);
            }
            None => width *= 2,
        }
    }
    Ok(())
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
                Ok(0) => return send(Text::Buffered(buffer, filled)),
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
        send(Text::Buffered(std::mem::replace(&mut buffer, next), length))?;
    }
}
