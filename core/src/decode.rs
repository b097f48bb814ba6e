//! Turns the bytes of a user's file into text, however the file was saved.
//!
//! Decoding is left to `encoding_rs`. The one rule of our own is that a byte which is not UTF-8 is
//! read as Windows-1252.
//!
//! ```
//! use framewright_core::decode;
//! use std::io::Read;
//!
//! let mut bytes = Vec::new();
//! decode::reader(&b"\xef\xbb\xbfcaf\xe9"[..]).read_to_end(&mut bytes)?;
//! assert_eq!(decode::text(&bytes), "café");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads UTF-8, and whatever is not UTF-8 as Windows-1252: files that were joined may hold both.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return text.into();
    }
    let pieces = bytes.utf8_chunks().flat_map(|chunk| {
        [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
    });
    pieces.collect::<String>().into()
}

/// Strips a byte order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass through
/// unchecked, for [`text`] to read.
pub fn reader<R: Read>(input: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Turns a stream whose encoding is known, as that of XML with a declaration is, into UTF-8. A byte
/// that the encoding does not allow becomes U+FFFD.
pub fn reader_with_encoding<R: Read>(input: R, encoding: &'static Encoding) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_of(mut input: impl Read) -> Vec<u8> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn one_text_may_hold_both_utf8_and_windows_1252() {
        assert!(matches!(text("β-cell".as_bytes()), Cow::Borrowed("β-cell")));
        assert_eq!(text(b"\xce\xb2 \x93caf\xe9\x94"), "β “café”");
    }

    #[test]
    fn a_mark_is_stripped_and_only_utf16_is_transcoded() {
        let marked = "\u{feff}β-cell";
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let file: Vec<u8> = marked.encode_utf16().flat_map(bytes).collect();
            assert_eq!(all_of(reader(&file[..])), "β-cell".as_bytes());
        }
        assert_eq!(all_of(reader(marked.as_bytes())), "β-cell".as_bytes());
        assert_eq!(all_of(reader(&b"caf\xe9"[..])), b"caf\xe9");
    }

    #[test]
    fn a_known_encoding_is_transcoded() {
        let greek = reader_with_encoding(&b"\xe2-cell"[..], encoding_rs::ISO_8859_7);
        assert_eq!(all_of(greek), "β-cell".as_bytes());
    }
}
