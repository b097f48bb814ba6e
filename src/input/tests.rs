use std::io::{self, Read};

use proptest::prelude::*;

use super::testing::{Saving, text};
use super::*;

/// A pipe that gives its bytes one by one, and then either ends or would wait for ever.
struct Pipe {
    bytes: std::vec::IntoIter<u8>,
    ends: bool,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte = self.bytes.next();
        assert!(byte.is_some() || self.ends, "the reader waits for more");
        byte.as_slice().read(buffer)
    }
}

#[test]
fn a_live_stream_is_not_read_beyond_its_first_event() {
    for event in ["{}\n", "\n{\"event\":\"Go\"}\r\n"] {
        let pipe = Pipe { bytes: Vec::from(event).into_iter(), ends: false };
        assert_eq!(Text::new(pipe, true).unwrap().start, event.replace('\r', "").as_bytes());
    }
}

#[test]
fn files_that_were_joined_keep_their_own_encodings() {
    let joined = ["é\n\u{feff}µ\n".as_bytes(), b"\xe9\n"].concat();
    assert_eq!(text(joined).into_string().unwrap(), "é\nµ\né\n");
}

#[test]
fn a_stray_byte_leaves_the_rest_of_its_line_as_it_is() {
    let line = ["β-catenin, caf".as_bytes(), b"\xe9\n"].concat();
    assert_eq!(text(line).into_string().unwrap(), "β-catenin, café\n");
}

#[test]
fn a_file_that_is_no_text_is_refused_with_the_remedy() {
    for (bytes, remedy) in [
        (&b"PK\x03\x04\x14\0"[..], "save the sheet as CSV"),
        (b"\xfd7zXZ\0", "unpack it"),
        (b"i\0d\0", "save it as UTF-8"),
        (b"\xff\xfe\0\0i\0\0\0", "save it as UTF-8"),
    ] {
        let Fault { cause, .. } = text(bytes).into_string().unwrap_err();
        assert!(cause.contains(remedy), "{cause}");
    }
}

proptest! {
    #[test]
    fn a_text_is_the_same_however_it_is_saved_and_however_it_arrives(
        lines in "([a-c öé]{0,5}\n){0,5}end\n",
        saving in Saving::with_code_page(),
    ) {
        let pipe = Pipe { bytes: saving.apply(&lines).into_iter(), ends: true };
        let read = Text::new(pipe, true).unwrap().into_string().unwrap();
        prop_assert_eq!(read.trim_end(), lines.trim_end());
    }
}
