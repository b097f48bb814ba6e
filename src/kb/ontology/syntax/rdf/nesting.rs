//! Limits the brackets that are open in Turtle. The parser takes memory for each, and has no limit.

use crate::input::Fault;

/// An expression may nest 100 deep, and a level of it may take a few brackets.
const MAX_DEPTH: usize = 1000;

#[derive(Default)]
pub struct Nesting {
    depth: usize,
    /// What ends the string or the IRI that is open.
    closer: Option<&'static [u8]>,
}

impl Nesting {
    pub fn check(&mut self, line: &str, number: u64) -> Result<(), Fault> {
        let mut rest = line.as_bytes();
        // Only a string in three quotes goes on beyond its line.
        self.closer = self.closer.filter(|closer| closer.len() > 1);
        while let Some(&first) = rest.first() {
            let mut length = 1;
            match (self.closer, first) {
                (_, b'\\') => length = 2,
                (Some(closer), _) if first == closer[0] && rest.starts_with(closer) => {
                    (self.closer, length) = (None, closer.len())
                }
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'<') => self.closer = Some(b">"),
                (None, b'"' | b'\'') => {
                    let quotes: [&[u8]; 4] = [b"\"\"\"", b"'''", b"\"", b"'"];
                    self.closer = quotes.into_iter().find(|quote| rest.starts_with(quote));
                    length = self.closer.map_or(1, <[u8]>::len);
                }
                (None, b'[' | b'(') if self.depth == MAX_DEPTH => {
                    return Err(Fault::new(
                        number,
                        format_args!(
                            "brackets are nested more than {MAX_DEPTH} deep, which is the limit; close the earlier ones"
                        ),
                    ));
                }
                (None, b'[' | b'(') => self.depth += 1,
                (None, b']' | b')') => self.depth = self.depth.saturating_sub(1),
                (None, _) => {}
            }
            rest = rest.get(length..).unwrap_or_default();
        }
        Ok(())
    }
}
