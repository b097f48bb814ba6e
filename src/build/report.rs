//! What a build has done. The fields are those of `--report`.

use framewright_pipeline::Mined;
use serde::Serialize;

use crate::generate::as_map;

/// What a build read, reused and left out. That of a failed build goes as far as it came.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The time of each stage, and then the `total`.
    #[serde(serialize_with = "as_map")]
    pub seconds: Vec<(&'static str, f64)>,
    /// What the knowledge base held, once it has been read.
    #[serde(flatten)]
    pub kb: Option<KbReport>,
    /// What the corpus and the counts held, once they have been read.
    #[serde(flatten)]
    pub corpus: Option<CorpusReport>,
    /// All that the command line would have printed, in order.
    #[serde(skip)]
    pub messages: Vec<Message>,
}

impl Report {
    /// Whether no event and no file was left out.
    pub fn is_complete(&self) -> bool {
        self.kb.as_ref().is_none_or(|kb| kb.left_out.is_empty())
            && self.corpus.as_ref().is_none_or(|corpus| corpus.left_out.is_empty())
    }
}

/// Something that a build tells its user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// Something may be wrong with the input.
    Warning(String),
    /// Something was passed over or decided, and that may be as it should.
    Note(String),
    /// What has been done. `--quiet` hides these.
    Summary(String),
}

/// What a knowledge base held.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KbReport {
    /// The number of its events.
    pub events: usize,
    /// The error of each event and file that was left out.
    #[serde(rename = "left_out_of_kb")]
    pub left_out: Vec<String>,
}

/// What a corpus held.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CorpusReport {
    /// What became of its files.
    pub files: FileCounts,
    /// The number of sentences that count.
    pub sentences: u64,
    /// The number of those that mention an event.
    pub matched_sentences: u64,
    /// The number of sentences that were skipped as broken.
    pub broken_sentences: u64,
    /// The number of documents that count.
    pub documents: u64,
    /// The number left out because of a later copy, a deletion or a retraction elsewhere.
    pub superseded_documents: u64,
    /// The number left out because they say that they are retracted.
    pub retracted_documents: u64,
    /// The number with text that was left out because it is not in English.
    pub other_language_documents: u64,
    /// The work of the parser.
    pub parser: ParserCounts,
    /// The error of each file that was left out.
    pub left_out: Vec<String>,
    /// The warnings of mining, and the first few broken sentences.
    pub warnings: Vec<String>,
}

/// The numbers of a corpus's files, by what became of them.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct FileCounts {
    /// They were mined in this run.
    pub read: u64,
    /// Their counts were in the state.
    pub reused: u64,
    /// They could not be read to their end.
    pub left_out: usize,
    /// They were excluded, are no data, or have no known format.
    pub passed_over: u64,
}

/// The numbers of the sentences of raw text that needed a tree.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ParserCounts {
    /// They were parsed in this run.
    pub parsed: u64,
    /// Their trees were in the cache.
    pub cached: u64,
}

impl CorpusReport {
    pub(super) fn of(mined: &Mined) -> CorpusReport {
        let (totals, broken) = (mined.counts.totals, mined.broken.iter().map(ToString::to_string));
        CorpusReport {
            files: FileCounts {
                read: mined.files - mined.reused,
                reused: mined.reused,
                left_out: mined.left_out.len(),
                passed_over: mined.passed_over,
            },
            sentences: totals.sentences,
            matched_sentences: totals.matched,
            broken_sentences: totals.broken,
            documents: mined.counts.document_count(),
            superseded_documents: mined.superseded,
            retracted_documents: mined.retracted,
            other_language_documents: mined.other_language,
            parser: ParserCounts { parsed: mined.parsed, cached: mined.cached },
            left_out: mined.left_out.iter().map(ToString::to_string).collect(),
            warnings: mined.warnings.iter().cloned().chain(broken).collect(),
        }
    }
}
