//! The first stage: opens a corpus file, unpacks it layer by layer, and hands on batches of text.
//!
//! A file is read to its very end, so that every checksum is checked and a cut is noticed.

pub mod batch;
pub mod discover;
mod format;
mod gzip;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;
use framewright_core::paths::is_beside_data;
use memmap2::Mmap;

use crate::FileError;
use batch::{BATCH_BYTES, Buffers, Text};
use discover::{Exclusions, Input, STDIN};
use format::{Format, SNIFF_BYTES};

/// The most layers of gzip and tar around a text.
const MAX_LAYERS: usize = 8;
const COMPRESSED_READ_BYTES: usize = 128 << 10;

/// Where a reader hands its findings.
pub trait Sink {
    /// A text begins: the file itself, or a member of it.
    fn begin(&mut self, name: &str);
    /// The text goes on. An error stops the reader.
    fn send(&mut self, text: Text) -> io::Result<()>;
    /// A file was not read; `unknown` is its name if the cause was its format.
    fn pass_over(&mut self, unknown: Option<&str>);
}

pub struct FileReader<'r, S> {
    pub sink: S,
    pub buffers: &'r Buffers,
    pub exclusions: &'r Exclusions,
    /// Is told of each stretch of the file that has been read.
    pub advance: &'r dyn Fn(u64),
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

impl<S: Sink> FileReader<'_, S> {
    pub fn read(&mut self, input: &Input) -> Result<(), FileError> {
        let name = input.name();
        let layer = Layer { name: &name, depth: 0, is_named: input.is_named, is_unpacked: false };
        self.open(input, layer).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => "the file is cut off".into(),
                io::ErrorKind::Unsupported => error.to_string(),
                _ if error.raw_os_error().is_some() => format!("cannot read it: {error}"),
                _ => {
                    format!("the file is corrupt or cut off ({})", error.to_string().escape_debug())
                }
            };
            FileError { place: name.clone(), cause }
        })
    }

    fn open(&mut self, input: &Input, layer: Layer) -> io::Result<()> {
        let advance = self.advance;
        if input.path == Path::new(STDIN) {
            return self.unpack(&mut Counted(io::stdin().lock(), advance), layer);
        }
        let file = File::open(&input.path)?;
        if input.size.is_some_and(|size| size > BATCH_BYTES as u64) {
            // SAFETY: the bytes are only parsed, with every index checked. Like any program that
            // maps its input, this one needs the file not to shrink meanwhile; the manual says so.
            #[allow(unsafe_code)]
            let map = unsafe { Mmap::map(&file) };
            // A file system that cannot map is read as a stream.
            if let Ok(map) = map
                && Format::of(&map[..SNIFF_BYTES.min(map.len())]) == Format::Conllu
            {
                self.sink.begin(layer.name);
                return batch::cut_mapped(&Arc::new(map), |text| {
                    advance(text.len() as u64);
                    self.sink.send(text)
                });
            }
        }
        self.unpack(&mut Counted(file, advance), layer)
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
            Format::Utf16 => self.unpack(&mut DecodeReaderBytes::new(input), inner),
            Format::Tar => self.unpack_tar(&mut input, inner),
            Format::Conllu => {
                self.sink.begin(layer.name);
                batch::cut_stream(&mut input, self.buffers, |text| self.sink.send(text))
            }
            Format::Empty | Format::Unknown if lost_its_header => {
                Err(io::Error::other(format!("{} has no gzip or tar header", layer.name)))
            }
            Format::Empty => Ok(()),
            Format::ReturnsOnly => {
                refuse("its lines end in CR alone, where LF or CRLF is needed".into())
            }
            Format::Packed(packing) if layer.is_named => refuse(format!(
                "it is packed with {packing}, and only gzip and tar are read (unpack it, or pipe it to `--corpus -`)"
            )),
            Format::Unknown if layer.is_named || format::claims_conllu(layer.name) => {
                // Damage in a compressed stream shows as nonsense first, and as an error only later.
                io::copy(&mut input.take(BATCH_BYTES as u64), &mut io::sink())?;
                let which = if layer.is_named { "it" } else { layer.name };
                refuse(format!(
                    "{which} is not CoNLL-U, which has a word a line in ten tab-separated columns"
                ))
            }
            Format::Packed(_) | Format::Unknown => {
                self.sink.pass_over(Some(layer.name));
                Ok(())
            }
        }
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
                    || path.ancestors().any(|path| self.exclusions.covers(path))
                {
                    self.sink.pass_over(None);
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

/// A reader that reports how much it reads.
struct Counted<'r, R>(R, &'r dyn Fn(u64));

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| (self.1)(count as u64))
    }
}
