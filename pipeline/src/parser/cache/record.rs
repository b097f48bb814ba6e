//! One parse as it is stored, compressed by itself so that it can be read by itself.
//!
//! A record is a mark (2 bytes), a checksum of the rest (8), the key (16), the lengths of the parse
//! and of its packed form (3 each), all little-endian, and then raw deflate with [`DICTIONARY`].

use std::cell::RefCell;
use std::fs::File;
use std::io;

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use xxhash_rust::xxh3::xxh3_64;

use super::{Key, file};

/// Lets a scan find the next record after damage.
const MARK: [u8; 2] = [0xf7, b'P'];
const CHECKSUM: usize = 2;
const KEY: usize = 10;
const PLAIN_LENGTH: usize = 26;
const PACKED_LENGTH: usize = 29;
const HEAD_BYTES: usize = 32;
/// What three bytes can say.
const MOST_BYTES: usize = (1 << 24) - 1;
/// Thousands of records to a read.
const SCAN_BYTES: usize = 1 << 20;
/// Pieces of rows that most parses have. It is part of the stored format: never change it.
const DICTIONARY: &[u8] = b"\
    \t_\t_\t_\tNumber=Plur\tNumber=Sing\tobl\tobj\tcase\tnsubj:pass\taux:pass\
    \tcsubj\t_\t_\n\tdative\t_\t_\n\tneg\t_\t_\n\texpl\t_\t_\n\tdep\t_\t_\n\toprd\t_\t_\n\
    \tnpadvmod\t_\t_\n\txcomp\t_\t_\n\tpcomp\t_\t_\n\tccomp\t_\t_\n\tacomp\t_\t_\n\tattr\t_\t_\n\
    \tadvcl\t_\t_\n\trelcl\t_\t_\n\tacl\t_\t_\n\tposs\t_\t_\n\tappos\t_\t_\n\tnmod\t_\t_\n\
    \tagent\t_\t_\n\tmark\t_\t_\n\tnummod\t_\t_\n\tnsubjpass\t_\t_\n\tauxpass\t_\t_\n\taux\t_\t_\n\
    \tadvmod\t_\t_\n\tconj\t_\t_\n\tcc\t_\t_\n\tdobj\t_\t_\n\tnsubj\t_\t_\n\
    \tnot\tnot\tPART\tRB\t_\t\twe\twe\tPRON\tPRP\t_\t\tcan\tcan\tAUX\tMD\t_\t\
    \twhich\twhich\tPRON\tWDT\t_\t\thave\thave\tAUX\tVBP\t_\t\tbeen\tbe\tAUX\tVBN\t_\t\
    \tfrom\tfrom\tADP\tIN\t_\t\tas\tas\tADP\tIN\t_\t\ton\ton\tADP\tIN\t_\t\tor\tor\tCCONJ\tCC\t_\t\
    \tthese\tthese\tDET\tDT\t_\t\tthis\tthis\tDET\tDT\t_\t\tThe\tthe\tDET\tDT\t_\t\
    \tfor\tfor\tADP\tIN\t_\t\twith\twith\tADP\tIN\t_\t\tby\tby\tADP\tIN\t_\t\
    \twere\tbe\tAUX\tVBD\t_\t\twas\tbe\tAUX\tVBD\t_\t\tare\tbe\tAUX\tVBP\t_\t\tis\tbe\tAUX\tVBZ\t_\t\
    \tthat\tthat\tSCONJ\tIN\t_\t\tto\tto\tPART\tTO\t_\t\tto\tto\tADP\tIN\t_\t\ta\ta\tDET\tDT\t_\t\
    \texpression\texpression\tNOUN\tNN\t_\t\tprotein\tprotein\tNOUN\tNN\t_\t\
    \tcells\tcell\tNOUN\tNNS\t_\tly\tADV\tRB\t_\t\tNUM\tCD\t_\t\tPROPN\tNNP\t_\t\
    \tVERB\tVBG\t_\t\tVERB\tVBD\t_\t\tVERB\tVBP\t_\t\tVERB\tVBZ\t_\t\tVERB\tVB\t_\tate\tVERB\tVBN\t_\t\
    \t(\t(\tPUNCT\t-LRB-\t_\t\t)\t)\tPUNCT\t-RRB-\t_\t\t-\t-\tPUNCT\tHYPH\t_\t\t,\t,\tPUNCT\t,\t_\t\
    \tand\tand\tCCONJ\tCC\t_\t\tin\tin\tADP\tIN\t_\t\tof\tof\tADP\tIN\t_\t\tthe\tthe\tDET\tDT\t_\t\
    al\tADJ\tJJ\t_\t\t0\troot\t_\t_\n\tcompound\t_\t_\n\tamod\t_\t_\n\tdet\t_\t_\n\tprep\t_\t_\n\
    \tpobj\t_\t_\n\tpobj\t_\tSpaceAfter=No\n\tpunct\t_\tSpaceAfter=No\n\
    \t.\t.\tPUNCT\t.\t_\t\tpunct\t_\t_\n\n";

thread_local! {
    /// Making one costs more than inflating a parse.
    static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
}

pub struct Encoder(Compress);

impl Encoder {
    pub fn new() -> Encoder {
        Encoder(Compress::new(Compression::default(), false))
    }

    pub fn append(&mut self, key: Key, parse: &str, records: &mut Vec<u8>) -> io::Result<()> {
        // Deflate never adds as much as an eighth and a head.
        let mut packed = Vec::with_capacity(parse.len() + parse.len() / 8 + HEAD_BYTES);
        self.0.reset();
        self.0.set_dictionary(DICTIONARY)?;
        let status = self.0.compress_vec(parse.as_bytes(), &mut packed, FlushCompress::Finish)?;
        if status != Status::StreamEnd || parse.len().max(HEAD_BYTES + packed.len()) > MOST_BYTES {
            return Err(io::Error::other("a parse is too large"));
        }
        let lengths = [parse.len(), packed.len()].map(usize::to_le_bytes);
        let rest = [&key.0.to_le_bytes()[..], &lengths[0][..3], &lengths[1][..3], &packed].concat();
        records.extend(MARK);
        records.extend(xxh3_64(&rest).to_le_bytes());
        records.extend(rest);
        Ok(())
    }
}

fn length_at(record: &[u8], at: usize) -> usize {
    u32::from_le_bytes([record[at], record[at + 1], record[at + 2], 0]) as usize
}

/// The key of a record that is whole and sound.
fn checked_key(record: &[u8]) -> Option<Key> {
    let is_sound = record.len() >= HEAD_BYTES
        && record[CHECKSUM..KEY] == xxh3_64(&record[KEY..]).to_le_bytes();
    is_sound.then(|| record[KEY..].first_chunk().map(|&key| Key(u128::from_le_bytes(key))))?
}

pub fn decode(key: Key, record: &[u8]) -> Option<String> {
    checked_key(record).filter(|&found| found == key)?;
    let length = length_at(record, PLAIN_LENGTH);
    // Inflating takes its fast path only while the longest match, 258 bytes, has room.
    let mut parse = Vec::with_capacity(length + 320);
    let status = INFLATER.with_borrow_mut(|inflater| {
        inflater.reset(false);
        inflater.set_dictionary(DICTIONARY).ok()?;
        inflater.decompress_vec(&record[HEAD_BYTES..], &mut parse, FlushDecompress::Finish).ok()
    })?;
    String::from_utf8(parse)
        .ok()
        .filter(|parse| status == Status::StreamEnd && parse.len() == length)
}

/// Calls `visit` with the key, offset and length of each sound record, passing over anything else.
pub fn scan(
    parses: &File,
    mut visit: impl FnMut(Key, u64, usize) -> io::Result<()>,
) -> io::Result<()> {
    let end = parses.metadata()?.len();
    let mut window = Window { file: parses, end, start: 0, bytes: Vec::new() };
    let mut offset = 0;
    while let Some(head) = window.at(offset, HEAD_BYTES)? {
        let length = HEAD_BYTES + length_at(head, PACKED_LENGTH);
        if head.starts_with(&MARK)
            && let Some(key) = window.at(offset, length)?.and_then(checked_key)
        {
            visit(key, offset, length)?;
            offset += length as u64;
        } else {
            offset += 1;
        }
    }
    Ok(())
}

/// The part of a file that a scan has come to.
struct Window<'f> {
    file: &'f File,
    end: u64,
    start: u64,
    bytes: Vec<u8>,
}

impl Window<'_> {
    /// Gives `None` beyond the end of the file. Offsets must not go back.
    fn at(&mut self, offset: u64, length: usize) -> io::Result<Option<&[u8]>> {
        if offset + length as u64 > self.end {
            return Ok(None);
        } else if offset + length as u64 > self.start + self.bytes.len() as u64 {
            self.bytes.resize((self.end - offset).min(length.max(SCAN_BYTES) as u64) as usize, 0);
            self.start = offset;
            file::read_at(self.file, &mut self.bytes, offset)?;
        }
        Ok(Some(&self.bytes[(offset - self.start) as usize..][..length]))
    }
}

#[test]
fn the_dictionary_is_that_of_version_1() {
    assert_eq!(xxh3_64(DICTIONARY), 11359030284462753847);
}
