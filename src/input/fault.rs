//! An error at a line, as every parser reports it.

use std::fmt::Display;
use std::io;

use super::InputError;

/// An error that does not yet name its file.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

impl Fault {
    /// How many characters of the file an error quotes.
    pub const EXCERPT: usize = 60;

    pub fn new(line: u64, cause: impl Display) -> Fault {
        Fault { line, cause: cause.to_string() }
    }

    /// The input fails part of the way, as a cut-off gzip file does.
    pub fn unreadable(line: u64, error: &io::Error) -> Fault {
        // A limit, or a kind of file that is not read, comes with its own remedy.
        if matches!(error.kind(), io::ErrorKind::FileTooLarge | io::ErrorKind::Unsupported) {
            return Fault::new(line, error);
        }
        let remedy = "the file may be cut off, so copy or download it again";
        Fault::new(line, format_args!("cannot read on: {error}; {remedy}"))
    }

    pub fn not_utf8(line: u64) -> Fault {
        Fault::new(line, "this line is not in UTF-8; save the file as UTF-8")
    }

    /// A library's own account of a syntax error, which may quote any amount of the file.
    pub fn invalid(line: u64, syntax: &str, error: impl Display) -> Fault {
        let error = Fault::shortened(&error.to_string(), 3 * Fault::EXCERPT);
        let remedy = "correct it, or fetch the file again if it is cut off";
        Fault::new(line, format_args!("this is not valid {syntax}: {error}; {remedy}"))
    }

    pub fn in_file(self, file: impl Display) -> InputError {
        InputError::at(file, self.line, self.cause)
    }

    /// The start of a text, for an error to quote.
    pub fn shortened(text: &str, length: usize) -> String {
        let kept: String = text.chars().take_while(|&c| c != '\n').take(length).collect();
        let more = if kept.len() < text.len() { "..." } else { "" };
        // A terminal would act on a control character.
        kept.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}") + more
    }
}
