//! The sentences of the raw text that a unit was made of, superseded documents included.
//!
//! With them any document can be counted or taken out again when its file is gone or would be slow to
//! read. A unit's text is one file of deflated blocks, whose places the unit lists.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize, Serialize, rancor};
use xxhash_rust::xxh3::xxh3_64;

use crate::FileError;
use crate::read::batch::Text;
use crate::read::prose::{Opening, ProseBatch};
use crate::read::{self, BatchSink, FileSummary, PassOverCause, RawText, Settings};
use crate::run::feed::Feed;
use crate::run::notes::Notes;
use crate::run::task::{Readable, Task};
use crate::threads::lock;

/// A third of the text's size. The level below is little quicker, and takes half.
const COMPRESSION: Compression = Compression::new(2);

const MAGIC: &[u8; 8] = b"FWTEXT\n\0";

pub fn is_kept_text(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MAGIC
}

/// One batch of [`ProseBatch`]. This is stored, so its layout is fixed.
#[derive(Clone, Archive, Serialize, Deserialize)]
struct KeptBlock {
    offset: u64,
    length: u32,
    checksum: u64,
    /// The name of the text that begins with it.
    begins: Option<String>,
    /// The place in the ledger of the document that is open at its start, and the last place in it.
    open_place: Option<u32>,
    last_place: Option<u32>,
}

/// What a unit keeps of one of its files. This is stored, so its layout is fixed.
#[derive(Clone, Default, Archive, Serialize, Deserialize)]
pub struct KeptFile {
    blocks: Vec<KeptBlock>,
    pub has_conllu: bool,
    pub notes: Notes,
    pub foreign: u64,
}

impl KeptFile {
    pub fn has_text(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..])
    }
}

/// The file that a unit's text is written to. It is made for the first block.
pub struct TextWriter {
    pub path: PathBuf,
    file: Mutex<Option<File>>,
    failure: Mutex<Option<io::Error>>,
}

impl TextWriter {
    pub fn new(path: PathBuf) -> TextWriter {
        TextWriter { path, file: Mutex::default(), failure: Mutex::default() }
    }

    /// Returns the offset.
    fn append(&self, bytes: &[u8]) -> io::Result<u64> {
        let mut file = lock(&self.file);
        let file = match &mut *file {
            Some(file) => file,
            none => {
                let file = none.insert(File::create(&self.path)?);
                file.write_all(MAGIC)?;
                file
            }
        };
        let offset = file.stream_position()?;
        file.write_all(bytes).map(|()| offset)
    }

    /// Closes the file, and tells of any failure to write it.
    pub fn finish(&self) -> io::Result<()> {
        lock(&self.failure).take().map_or(Ok(()), Err)?;
        lock(&self.file).take().map_or(Ok(()), |file| file.sync_all())
    }
}

/// Reads a file, whose CoNLL-U is counted and whose raw text is only kept.
pub struct KeepingTask<'k> {
    pub task: Task<'k>,
    pub text: &'k TextWriter,
    pub kept: Mutex<KeptFile>,
}

impl Readable for KeepingTask<'_> {
    fn size(&self) -> Option<u64> {
        self.task.size()
    }

    fn read(&self, settings: Settings, feed: &mut Feed) -> Result<FileSummary, FileError> {
        if settings.raw_text == RawText::PassOver {
            return self.task.read(settings, feed);
        }
        let kept = &mut lock(&self.kept);
        let mut keeper = KeepingSink {
            feed,
            text: self.text,
            kept,
            begins: None,
            open_place: None,
            last_place: None,
        };
        let settings = Settings { raw_text: RawText::SplitWithSuperseded, ..settings };
        read::read(self.task.input, self.task.superseded, settings, &mut keeper)
    }
}

struct KeepingSink<'k, 'f, 'c> {
    feed: &'k mut Feed<'f, 'c>,
    text: &'k TextWriter,
    kept: &'k mut KeptFile,
    begins: Option<String>,
    open_place: Option<u32>,
    last_place: Option<u32>,
}

impl KeepingSink<'_, '_, '_> {
    fn keep(&mut self, prose: &ProseBatch) -> io::Result<()> {
        let mut encoder = DeflateEncoder::new(Vec::new(), COMPRESSION);
        encoder
            .write_all(&rkyv::to_bytes::<rancor::BoxedError>(prose).map_err(io::Error::other)?)?;
        let (bytes, open_place) = (encoder.finish()?, self.open_place);
        for opening in prose.documents().filter_map(|(opening, _)| opening) {
            (self.open_place, self.last_place) = (opening.place, opening.place.or(self.last_place));
        }
        self.kept.blocks.push(KeptBlock {
            offset: self.text.append(&bytes)?,
            length: bytes.len() as u32,
            checksum: xxh3_64(&bytes),
            begins: self.begins.take(),
            open_place,
            last_place: self.last_place,
        });
        Ok(())
    }
}

impl BatchSink for KeepingSink<'_, '_, '_> {
    fn begin(&mut self, name: &str) {
        self.begins = Some(name.to_owned());
        self.feed.begin(name);
    }

    fn send(&mut self, text: Text, next_place: u32, last: Option<Arc<str>>) -> io::Result<()> {
        self.kept.has_conllu = true;
        self.feed.send(text, next_place, last)
    }

    fn send_prose(&mut self, prose: ProseBatch) -> io::Result<()> {
        // The reader would blame its own file for a full disk.
        if let Err(error) = self.keep(&prose) {
            lock(&self.text.failure).get_or_insert(error);
        }
        self.feed.note_read(prose.sentences().count() as u64)
    }

    fn pass_over(&mut self, name: &str, cause: PassOverCause) -> io::Result<()> {
        self.kept.notes.pass_over(name, cause);
        self.feed.pass_over(name, cause)
    }

    fn note_retracted(&mut self) {
        self.kept.notes.retracted += 1;
        self.feed.note_retracted();
    }

    fn note_foreign(&mut self) {
        self.kept.foreign += 1;
        self.feed.note_foreign();
    }
}

/// Some of a file's documents, by their sorted places in its ledger.
#[derive(Clone)]
pub enum DocumentSelection {
    Only(Vec<u32>),
    /// The documents that have no place are among these.
    AllBut(Vec<u32>),
}

impl DocumentSelection {
    fn has(&self, place: Option<u32>) -> bool {
        let lists =
            |places: &[u32]| place.is_some_and(|place| places.binary_search(&place).is_ok());
        match self {
            DocumentSelection::Only(places) => lists(places),
            DocumentSelection::AllBut(places) => !lists(places),
        }
    }

    /// Whether the block after `before` may hold one of them.
    fn may_be_in(&self, block: &KeptBlock, before: Option<&KeptBlock>) -> bool {
        let DocumentSelection::Only(places) = self else { return true };
        let earlier = before.and_then(|before| before.last_place);
        let next = places.get(places.partition_point(|&place| Some(place) <= earlier));
        self.has(block.open_place) || next.is_some_and(|&place| Some(place) <= block.last_place)
    }
}

/// Which sentences of some documents are wanted.
pub type SentenceFilter<'s> = &'s (dyn Fn(&str) -> bool + Sync);

/// Reads some of the kept sentences of a file again.
#[derive(Clone)]
pub struct Replay<'r> {
    pub text: &'r Path,
    pub file: &'r KeptFile,
    pub documents: DocumentSelection,
    pub sentences: Option<SentenceFilter<'r>>,
    /// Is set if the text cannot be read. That is no fault of the corpus, and fails no run.
    pub is_damaged: &'r AtomicBool,
}

/// A wanted sentence, after what must be told before it.
pub struct Replayed<'s> {
    begins: Option<&'s str>,
    opening: Option<&'s Opening>,
    pub sentence: &'s str,
}

impl Replay<'_> {
    fn blocks(&self) -> impl Iterator<Item = (&KeptBlock, bool)> {
        let before = [None].into_iter().chain(self.file.blocks.iter().map(Some));
        self.file
            .blocks
            .iter()
            .zip(before)
            .map(|(block, before)| (block, self.documents.may_be_in(block, before)))
    }

    fn load(&self, block: &KeptBlock, file: &mut Option<File>) -> Option<ProseBatch> {
        if file.is_none() {
            *file = File::open(self.text).ok();
        }
        let (file, mut bytes) = (file.as_mut()?, vec![0; block.length as usize]);
        file.seek(SeekFrom::Start(block.offset)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
        let mut decoder = flate2::bufread::DeflateDecoder::new(&bytes[..]);
        let mut plain = AlignedVec::<16>::new();
        (xxh3_64(&bytes) == block.checksum)
            .then(|| plain.extend_from_reader(&mut decoder))?
            .ok()?;
        rkyv::from_bytes::<_, rancor::Failure>(&plain).ok()
    }

    /// Hands on each wanted sentence, and tells `advance` of the bytes that were read.
    pub fn each(
        &self,
        advance: &dyn Fn(u64),
        mut each: impl FnMut(Replayed) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut file, mut begins, mut waiting) = (None, None, None);
        for (block, is_wanted) in self.blocks() {
            begins = block.begins.as_deref().or(begins);
            if !is_wanted {
                continue;
            }
            let Some(prose) = self.load(block, &mut file) else {
                self.is_damaged.store(true, Ordering::Relaxed);
                break;
            };
            for (opening, sentences) in prose.documents() {
                if !self.documents.has(opening.map_or(block.open_place, |opening| opening.place)) {
                    continue;
                }
                waiting = opening.cloned().or(waiting);
                for sentence in
                    sentences.filter(|text| self.sentences.is_none_or(|wants| wants(text)))
                {
                    each(Replayed {
                        begins: begins.take(),
                        opening: waiting.take().as_ref(),
                        sentence,
                    })?;
                }
            }
            advance(block.length.into());
        }
        Ok(())
    }
}

impl Readable for Replay<'_> {
    fn size(&self) -> Option<u64> {
        Some(
            self.blocks()
                .filter(|&(_, is_wanted)| is_wanted)
                .map(|(block, _)| u64::from(block.length))
                .sum(),
        )
    }

    fn read(&self, settings: Settings, feed: &mut Feed) -> Result<FileSummary, FileError> {
        let mut batch = ProseBatch::default();
        let sent = self.each(settings.advance, |Replayed { begins, opening, sentence }| {
            if (batch.is_full() || begins.is_some()) && !batch.is_empty() {
                feed.send_prose(std::mem::take(&mut batch))?;
            }
            if let Some(name) = begins {
                feed.begin(name);
            }
            if let Some(opening) = opening {
                batch.open(opening.id.clone(), opening.place);
            }
            batch.push(sentence);
            Ok(())
        });
        // Sending fails only when the run has stopped, which the feed knows.
        let _ = sent.and_then(|()| feed.send_prose(batch));
        Ok(FileSummary::default())
    }
}
