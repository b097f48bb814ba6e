//! Unpacks gzip, and refuses a file that would fill the memory.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

/// Beyond its allowance, a file may unpack to so many times its size. Real ones stay under 50.
const MAX_UNPACKING: u64 = 100;

struct Unpacking<R> {
    // A gzip file may hold many members; bgzip always writes several.
    decoder: MultiGzDecoder<io::Take<R>>,
    allowance: u64,
    unpacked: u64,
}

/// The unpacked bytes, of which the first `allowance` may have been packed however tightly.
pub fn unpack(packed: impl Read + 'static, allowance: u64) -> io::Result<Box<dyn Read>> {
    let decoder = MultiGzDecoder::new(packed.take(u64::MAX));
    Ok(Box::new(Unpacking { decoder, allowance, unpacked: 0 }))
}

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer)?;
        self.unpacked += length as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > self.allowance + MAX_UNPACKING * packed {
            let cause = format!(
                "the file unpacks to more than {MAX_UNPACKING} times its size, which is the limit; unpack it first"
            );
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(length)
    }
}
