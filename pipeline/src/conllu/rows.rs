//! Cuts a line into its tab-separated columns.

/// The columns of CoNLL-U. Any further ones are ignored.
pub const COLUMNS: usize = 10;

/// A line and the places of its first tabs.
pub struct Row<'a> {
    /// The line without its newline.
    pub line: &'a [u8],
    pub tabs: [usize; COLUMNS - 1],
}

impl<'a> Row<'a> {
    /// The first line of `text`.
    pub fn first(text: &'a [u8]) -> Row<'a> {
        let line = first_line(text);
        let mut found = memchr::memchr_iter(b'\t', line);
        Row { line, tabs: std::array::from_fn(|_| found.next().unwrap_or(line.len())) }
    }

    /// Whether the line has all ten columns.
    pub fn is_whole(&self) -> bool {
        self.tabs[COLUMNS - 2] < self.line.len()
    }

    /// One of the first nine columns of a whole row, counted from 0.
    pub fn column(&self, index: usize) -> &'a [u8] {
        let start = if index == 0 { 0 } else { self.tabs[index - 1] + 1 };
        &self.line[start..self.tabs[index]]
    }
}

pub fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())]
}

/// The first eight bytes of `text`, with zeros after its end.
pub const fn prefix(text: &[u8]) -> u64 {
    let (mut bytes, mut index) = ([0; 8], 0);
    while index < text.len() && index < 8 {
        bytes[index] = text[index];
        index += 1;
    }
    u64::from_le_bytes(bytes)
}

/// The value of a column that holds only digits.
pub fn number(digits: &[u8]) -> Option<u32> {
    let add =
        |value, digit: &u8| digit.is_ascii_digit().then(|| value * 10 + u32::from(digit - b'0'));
    (1..=9).contains(&digits.len()).then(|| digits.iter().try_fold(0, add)).flatten()
}
