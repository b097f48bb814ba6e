//! The first stage: opens a corpus file, unpacks it layer by layer, and hands on batches of text.
//!
//! A file is read to its very end, so that every checksum is checked and a cut is noticed.

pub mod batch;
pub mod discover;
mod format;
mod gatherer;
mod gzip;
mod ledger;
mod metadata;
pub mod prose;
mod sink;
pub mod stamp;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read};

use framewright_core::decode;
use framewright_core::paths::is_beside_data;
use framewright_core::stop::Stop;

use crate::FileError;
use crate::text::{self, DocumentSink as _, Header, TextFormat};
use crate::versions::{IdStatus, ListedId};
use batch::{BATCH_BYTES, Buffers, Text};
use discover::{Exclusions, Input, InputSource};
use format::{Format, SNIFF_BYTES};
use gatherer::Gatherer;
use ledger::Ledger;
pub use sink::{BatchSink, PassOverCause};
use stamp::{ContentHash, Digest};

/// The id of the document that the KB's definitions make.
const DEFINITIONS: &str = "definitions";
/// The most layers of gzip and tar around a text.
const MAX_LAYERS: usize = 8;
const COMPRESSED_READ_BYTES: usize = 128 << 10;

/// What becomes of text that is not parsed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RawText {
    PassOver,
    /// It is cleaned and split into sentences.
    Split,
    /// The same, but superseded documents are handed on too.
    SplitWithSuperseded,
    /// Each line of any text is a sentence, as it stands.
    Lines,
}

/// What is the same for every file of a run.
#[derive(Clone, Copy)]
pub struct Settings<'r> {
    pub buffers: &'r Buffers,
    pub exclusions: &'r Exclusions,
    pub raw_text: RawText,
    pub keeps_retracted: bool,
    /// Whether the content of each file is hashed.
    pub hashes: bool,
    /// Is told of each stretch of a file that has been read.
    pub advance: &'r dyn Fn(u64),
    /// Once it is requested, every file fails as if it were damaged.
    pub stop: &'r Stop,
}

struct FileReader<'r, S> {
    sink: &'r mut S,
    settings: Settings<'r>,
    ledger: Ledger<'r>,
}

/// A stream's place among the layers of its file.
#[derive(Clone, Copy)]
struct Layer<'n> {
    name: &'n str,
    depth: usize,
    is_named: bool,
    /// Whether a packing of this name has been taken off already.
    is_unpacked: bool,
}

/// What reading a file showed of it.
#[derive(Default)]
pub struct FileSummary {
    /// All its PubMed and PMC ids.
    pub listed: Vec<ListedId>,
    /// If it was hashed, and read to its end.
    pub content: Option<ContentHash>,
}

/// Reads a file but for its `superseded` documents.
pub fn read(
    input: &Input,
    superseded: &[u32],
    settings: Settings,
    sink: &mut impl BatchSink,
) -> Result<FileSummary, FileError> {
    let name = input.name();
    let layer = Layer { name: &name, depth: 0, is_named: input.is_named, is_unpacked: false };
    let raw_text = if input.skips_raw_text { RawText::PassOver } else { settings.raw_text };
    let settings = Settings { raw_text, ..settings };
    let mut reader = FileReader { sink, settings, ledger: Ledger::new(superseded) };
    let digest = RefCell::new(Digest::default());
    let advance = |bytes: &[u8]| {
        (settings.advance)(bytes.len() as u64);
        if settings.hashes {
            digest.borrow_mut().add(bytes);
        }
    };
    reader.open(input, layer, &advance).map_err(|error| {
        if let Some(placed) = error.get_ref().and_then(|inner| inner.downcast_ref::<FileError>()) {
            return placed.clone();
        }
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof => "the file is cut off".into(),
            io::ErrorKind::Unsupported => error.to_string(),
            _ if error.raw_os_error().is_some() => format!("cannot read it: {error}"),
            _ => format!("the file is corrupt or cut off ({})", error.to_string().escape_debug()),
        };
        FileError {
            place: name.clone(),
            cause,
            io_kind: error.raw_os_error().map(|_| error.kind()),
        }
    })?;
    let content = match &input.source {
        InputSource::Definitions(paragraphs) => Some(ContentHash::of_text(paragraphs)),
        _ => Some(digest.borrow().content()).filter(|content| Some(content.size) == input.size),
    };
    Ok(FileSummary { listed: reader.ledger.finish(), content })
}

impl<S: BatchSink> FileReader<'_, S> {
    fn open(&mut self, input: &Input, layer: Layer, advance: &dyn Fn(&[u8])) -> io::Result<()> {
        let stop = self.settings.stop;
        stop.check().map_err(io::Error::other)?;
        let path = match &input.source {
            InputSource::File(path) => path,
            InputSource::Stdin => {
                return self
                    .unpack(&mut ReportingReader(stop.guard(io::stdin().lock()), advance), layer);
            }
            InputSource::Text(text) => {
                return self.text(
                    &mut ReportingReader(stop.guard(text.as_bytes()), advance),
                    text,
                    layer,
                );
            }
            InputSource::Definitions(paragraphs) => return self.definitions(paragraphs, layer),
        };
        let mut file = File::open(path)?;
        self.unpack(&mut ReportingReader(stop.guard(&mut file), advance), layer)?;
        // A file that is cut while it is read merely seems to end early.
        if input.size.is_some_and(|size| file.metadata().is_ok_and(|now| now.len() < size)) {
            return Err(io::Error::new(
                io::ErrorKind::Unsupported,
                "it was shortened while it was read",
            ));
        }
        Ok(())
    }

    /// A string is known to be text, even where it is too short to look like prose.
    fn text(&mut self, input: &mut dyn Read, text: &str, layer: Layer) -> io::Result<()> {
        let is_plain = match Format::of(&text.as_bytes()[..text.len().min(SNIFF_BYTES)]) {
            Format::Unknown | Format::Packed(_) => true,
            // Lines that start with "#" look like its comments.
            Format::Conllu => !text.contains('\t'),
            _ => false,
        };
        if !is_plain {
            self.unpack(input, layer)
        } else if self.wants_lines() {
            self.lines(input, layer)
        } else {
            self.prose(TextFormat::Plain, input, layer)
        }
    }

    fn unpack(&mut self, input: &mut dyn Read, layer: Layer) -> io::Result<()> {
        let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        if layer.depth > MAX_LAYERS {
            return refuse(format!("it has more than {MAX_LAYERS} layers of gzip and tar"));
        }
        let mut start = Vec::with_capacity(SNIFF_BYTES);
        input.take(SNIFF_BYTES as u64).read_to_end(&mut start)?;
        let mut input = start.chain(input);
        let inner = Layer { depth: layer.depth + 1, is_unpacked: true, ..layer };
        let lost_its_header = !layer.is_unpacked && format::claims_packing(layer.name);
        match Format::of(&start) {
            Format::Gzip => {
                let mut members =
                    gzip::Members::new(BufReader::with_capacity(COMPRESSED_READ_BYTES, input));
                self.unpack(&mut members, inner)
            }
            Format::Utf16 => self.unpack(&mut decode::reader(input), inner),
            Format::Tar => self.unpack_tar(&mut input, inner),
            format if self.wants_lines() && format.may_be_lines(layer.is_named) => {
                self.lines(&mut input, layer)
            }
            Format::Conllu => {
                self.begin(layer.name);
                batch::cut_stream(&mut input, self.settings.buffers, |text| self.send(text))
            }
            Format::Empty | Format::Unknown | Format::Prose(_) if lost_its_header => {
                Err(io::Error::other(format!("{} has no gzip or tar header", layer.name)))
            }
            Format::Empty => Ok(()),
            Format::ReturnsOnly => {
                refuse("its lines end in CR alone, where LF or CRLF is needed".into())
            }
            Format::Packed(packing) if layer.is_named => refuse(format!(
                "it is packed with {packing}, and only gzip and tar are read (unpack it, or pipe it to `--corpus -`)"
            )),
            Format::Metadata => {
                self.ledger.begin(layer.name);
                for id in metadata::retracted(&mut input)?
                    .iter()
                    .filter(|_| !self.settings.keeps_retracted)
                {
                    self.ledger.list(id.as_bytes(), IdStatus::Retraction);
                }
                Ok(())
            }
            Format::Prose(text_format) if !format::claims_conllu(layer.name) => {
                self.prose(text_format, &mut input, layer)
            }
            Format::Unknown | Format::Prose(_)
                if layer.is_named || format::claims_conllu(layer.name) =>
            {
                // Damage in a compressed stream shows as nonsense first, and as an error only later.
                io::copy(&mut input.take(BATCH_BYTES as u64), &mut io::sink())?;
                let which = if layer.is_named { "it" } else { layer.name };
                refuse(format!(
                    "{which} is not CoNLL-U, which has a word a line in ten tab-separated columns{}",
                    if format::claims_conllu(layer.name) {
                        ""
                    } else {
                        ", nor JATS, PubMed or GENIA XML, nor BioC, PubTator or running text"
                    }
                ))
            }
            Format::Packed(_) | Format::Unknown | Format::Prose(_) => {
                self.sink.pass_over(layer.name, PassOverCause::Unknown)
            }
        }
    }

    fn send(&mut self, text: Text) -> io::Result<()> {
        let place = self.ledger.next_place();
        let (text, last) = self.ledger.conllu(text);
        self.sink.send(text, place, last)
    }

    fn begin(&mut self, name: &str) {
        self.sink.begin(name);
        self.ledger.begin(name);
    }

    fn prose(&mut self, format: TextFormat, input: &mut dyn Read, layer: Layer) -> io::Result<()> {
        if self.settings.raw_text == RawText::PassOver {
            return self.sink.pass_over(layer.name, PassOverCause::Unparsed);
        }
        self.begin(layer.name);
        let mut gatherer = Gatherer::new(
            self.sink,
            &mut self.ledger,
            format,
            layer.name,
            self.settings.keeps_retracted,
        );
        gatherer.keeps_superseded = self.settings.raw_text == RawText::SplitWithSuperseded;
        text::read(format, input, &mut gatherer).map_err(|fault| placed(fault, layer))?;
        gatherer.flush()
    }

    fn wants_lines(&self) -> bool {
        self.settings.raw_text == RawText::Lines
    }

    fn lines(&mut self, input: &mut dyn Read, layer: Layer) -> io::Result<()> {
        self.begin(layer.name);
        let mut gatherer = Gatherer::new(self.sink, &mut self.ledger, TextFormat::Plain, "", false);
        text::read_lines(input, &mut gatherer).map_err(|fault| placed(fault, layer))?;
        gatherer.flush()
    }

    fn definitions(&mut self, paragraphs: &[String], layer: Layer) -> io::Result<()> {
        if self.settings.raw_text == RawText::PassOver {
            return self.sink.pass_over(layer.name, PassOverCause::Unparsed);
        }
        self.begin(layer.name);
        let mut gatherer = Gatherer::new(self.sink, &mut self.ledger, TextFormat::Plain, "", false);
        let mut sent = gatherer.document(Header { id: DEFINITIONS.into(), is_retracted: false });
        for paragraph in paragraphs {
            let paragraph = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
            text::split(&paragraph, |sentence| {
                if sent.is_ok() {
                    sent = gatherer.sentence(sentence);
                }
            });
        }
        sent.and_then(|()| gatherer.flush())
    }

    fn unpack_tar(&mut self, input: &mut dyn Read, layer: Layer) -> io::Result<()> {
        let mut block = Vec::new();
        loop {
            // The tar crate takes the end of its input for the end of the archive, wherever it comes.
            for entry in tar::Archive::new(Unending(block.chain(&mut *input))).entries()? {
                let mut entry = entry?;
                let (path, kind) = (entry.path()?.into_owned(), entry.header().entry_type());
                if kind.is_dir() || kind.is_pax_global_extensions() {
                    continue;
                }
                let holds_data = kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse();
                if !holds_data
                    || path.iter().any(is_beside_data)
                    || path.ancestors().any(|path| self.settings.exclusions.covers(path))
                {
                    self.sink.pass_over(layer.name, PassOverCause::Unwanted)?;
                    continue;
                }
                let name = format!("{}/{}", layer.name, path.display());
                self.unpack(
                    &mut entry,
                    Layer { name: &name, is_named: false, is_unpacked: false, ..layer },
                )?;
            }
            // Zeros pad an archive. Anything after them is a second archive, joined by `cat`.
            block.clear();
            while block.iter().all(|&byte| byte == 0) {
                block.clear();
                if input.take(format::TAR_BLOCK as u64).read_to_end(&mut block)? == 0 {
                    return Ok(());
                }
            }
        }
    }
}

fn placed(fault: text::TextError, layer: Layer) -> io::Error {
    match fault {
        text::TextError::Io(error) => error,
        text::TextError::Malformed { line, cause } => {
            io::Error::other(FileError::malformed(format!("{}:{line}", layer.name), cause))
        }
    }
}

/// A reader whose end is an error.
struct Unending<R>(R);

impl<R: Read> Read for Unending<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

/// A reader that reports what it reads.
struct ReportingReader<'r, R>(R, &'r dyn Fn(&[u8]));

impl<R: Read> Read for ReportingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| (self.1)(&buffer[..count]))
    }
}
