//! Corpus files and a list of terms in, mergeable counts out.
//!
//! [`mine`] streams CoNLL-U, XML and text from files, folders and archives, finds the [`Terms`] in each
//! sentence, and counts the frames around them. The [`Counts`] are the same whatever the number
//! of threads, the order of the files or their compression, and the counts of several runs add up
//! to those of one run over all their files.
//!
//! ```
//! use framewright_pipeline::{Options, Term, Terms, mine};
//!
//! # let folder = tempfile::tempdir()?;
//! # let corpus = folder.path().join("corpus.conllu");
//! std::fs::write(&corpus, "1\tIons\tion\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n\
//!                          2\tmove\tmove\tVERB\tVBP\t_\t0\troot\t_\t_\n")?;
//! let terms = Terms::new([Term::verb("move", ["moves", "moved", "moving"])]);
//! let mined = mine(&[corpus], &terms, &Options::default())?;
//! let (key, count) = &mined.counts.event_frames[0];
//! assert_eq!((key.frame.to_string().as_str(), *count), ("nsubj,VB", 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conllu;
pub mod counts;
mod error;
mod extract;
mod files;
mod matcher;
mod options;
mod parser;
mod read;
mod run;
mod sentences;
mod shards;
mod sought;
mod sources;
mod state;
mod term_id;
mod terms;
mod text;
mod threads;
mod versions;

pub use conllu::{MAX_SENTENCE_BYTES, MAX_WORDS};
pub use counts::Counts;
pub use error::{BrokenSentence, Error, FileError, PARSER_ADVICE};
pub use files::{CorpusFile, Files, files};
pub use options::Options;
pub use parser::{Parser, ParserError};
pub use run::{Mined, mine};
pub use sentences::{Sentences, sentence_lines, sentences, sentences_of_text};
pub use shards::resolve;
pub use sought::Sought;
pub use state::State;
pub use term_id::TermId;
pub use terms::{Term, TermKind, Terms};
pub use versions::SupersededDocuments;

/// Another name for [`SupersededDocuments`].
pub type Dead = SupersededDocuments;
