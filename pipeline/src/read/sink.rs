//! What a reader tells its caller of a file.

use std::io;
use std::sync::Arc;

use super::batch::Text;
use super::prose::ProseBatch;

/// Where a reader hands its findings.
pub trait BatchSink {
    /// A text begins: the file itself, or a member of it.
    fn begin(&mut self, name: &str);
    /// The text goes on, and its next PubMed or PMC document has this place in the file's ledger.
    /// `last` is the id of the last document that it opens. An error stops the reader.
    fn send(&mut self, text: Text, next_place: u32, last: Option<Arc<str>>) -> io::Result<()>;
    /// The same for a text that is not parsed.
    fn send_prose(&mut self, prose: ProseBatch) -> io::Result<()>;
    /// A file was not read.
    fn pass_over(&mut self, name: &str, cause: PassOverCause) -> io::Result<()>;
    /// A document was left out because it says that it is retracted.
    fn note_retracted(&mut self) {}
    /// Text of a document was left out because it is not in English.
    fn note_foreign(&mut self) {}
}

/// Why a file was not read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PassOverCause {
    /// It is excluded, or its name shows that it is no data.
    Unwanted,
    Unknown,
    /// It is text, and there is no parser.
    Unparsed,
}
