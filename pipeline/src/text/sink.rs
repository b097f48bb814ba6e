//! What a reader of text tells its caller.

use std::io;

/// What is known of a document before its first sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// Such as `PMID-7`, `PMC123.2` or `doi:10.1/x`. Empty if the document gives none.
    pub id: String,
    pub is_retracted: bool,
}

/// Where a reader hands its findings. An error stops the reader.
pub trait DocumentSink {
    /// A document begins. It may have no sentence: a revision can take an abstract away.
    fn document(&mut self, header: Header) -> io::Result<()>;
    fn sentence(&mut self, text: &str) -> io::Result<()>;
    /// A PubMed update withdraws a record.
    fn deleted(&mut self, id: &str);
    /// Some text of the last document was left out because it is not in English.
    fn note_foreign(&mut self);
}
