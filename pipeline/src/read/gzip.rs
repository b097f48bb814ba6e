//! Inflates every member of a gzip stream.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// A gzip file may hold many members; bgzip always writes several. Unlike `MultiGzDecoder`, this
/// accepts the zeros that tape and block devices pad a file with, as `gzip` does.
pub struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    pub fn new(input: R) -> Members<R> {
        Members(Some(GzDecoder::new(input)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let input = member.get_mut();
            if input.fill_buf()?.first().is_some_and(|&byte| byte != 0) {
                self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner()));
            } else {
                expect_zeros(input)?;
                self.0 = None;
            }
        }
        Ok(0)
    }
}

fn expect_zeros(input: impl BufRead) -> io::Result<()> {
    match input.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()? {
        Some(_) => {
            Err(io::Error::new(io::ErrorKind::InvalidData, "zeros stand between gzip members"))
        }
        None => Ok(()),
    }
}
