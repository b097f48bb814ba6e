//! What is known of a word before its context is read.
//!
//! A frequent word has rows of its own in the nets. Any other shares those of its cluster: the words
//! that keep the same company in a large corpus.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::names::Tag;

/// The clusters of `teacher/vectors.py`, after 0 for no word and 1 for an unknown word.
pub const CLUSTERS: usize = 2 + 512;
pub const UNKNOWN: u16 = 1;
/// A word's class is its cluster, or its rank after them if it is among the commonest.
pub const CLASSES: usize = CLUSTERS + 2000;
/// The same with fewer words of their own, for places that matter less.
pub const COARSE_CLASSES: usize = CLUSTERS + 126;
pub const SHAPES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Entry {
    pub class: u16,
    pub cluster: u16,
    /// The tag that the word most often has.
    pub usual_tag: Tag,
    /// Whether it hardly ever has another, so that the tagger can pass it by.
    pub is_sure: bool,
    /// A bit for each [`Tag::word_class`] that it is known to have.
    pub word_classes: u8,
    /// How many times its frequency doubles from research articles to general English.
    pub leaning: i8,
}

impl Entry {
    pub const NONE: Entry = Entry {
        class: 0,
        cluster: 0,
        usual_tag: Tag::None,
        is_sure: false,
        word_classes: 0,
        leaning: 0,
    };
    pub const UNKNOWN: Entry = Entry { class: UNKNOWN, cluster: UNKNOWN, ..Entry::NONE };

    pub fn coarse_class(self) -> u16 {
        if usize::from(self.class) < COARSE_CLASSES { self.class } else { self.cluster }
    }
}

/// Its order is the same in every run, so the trainer writes the same bytes.
pub type HashTable<T> = HashMap<u32, T, FixedState>;

/// The entries by [`Spelling::key`], and by [`Spelling::cased_key`] for words that often have a capital.
#[derive(Default, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Vocabulary(#[rkyv(with = rkyv::with::AsVec)] pub HashTable<Entry>);

impl Vocabulary {
    pub fn entry(&self, spelling: Spelling) -> Entry {
        // A capital where there is seldom one may make a name of any word.
        let in_lower_case = || Some(Entry { is_sure: false, ..*self.0.get(&spelling.key)? });
        self.0.get(&spelling.cased_key()).copied().or_else(in_lower_case).unwrap_or(Entry::UNKNOWN)
    }
}

/// What the letters of a word say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    /// A hash of the word in lower case, with 0 for every number and one mark for a row of them.
    pub key: u32,
    /// The last four bytes of the same, the last one lowest.
    pub ending: u32,
    /// Which of the flags below hold.
    pub shape: u8,
}

const LOWER: u8 = 1;
const FIRST_UPPER: u8 = 2;
const LATER_UPPER: u8 = 4;
const DIGIT: u8 = 8;
const MARK: u8 = 16;
const SHORT: u8 = 32;

/// One step of FNV-1a. The weights hold such hashes, so it must never change.
pub fn hashed(hash: u32, byte: u8) -> u32 {
    (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
}

pub const EMPTY_HASH: u32 = 0x811c_9dc5;

impl Spelling {
    pub fn of(word: &str) -> Spelling {
        let shape = if word.len() <= 3 { SHORT } else { 0 };
        let mut spelling = Spelling { key: EMPTY_HASH, ending: 0, shape };
        for (at, c) in word.char_indices() {
            let upper = if at == 0 { FIRST_UPPER } else { LATER_UPPER };
            match c {
                'a'..='z' => spelling.push(c as u8, LOWER),
                'A'..='Z' => spelling.push(c.to_ascii_lowercase() as u8, upper),
                '0'..='9' if spelling.ending as u8 == b'0' => {}
                '0'..='9' => spelling.push(b'0', DIGIT),
                '’' => spelling.push(b'\'', MARK),
                '!' | '?' | '*' | '=' if spelling.ending as u8 == c as u8 => {}
                _ => {
                    let letter = if c.is_lowercase() { LOWER } else { MARK };
                    let flag = if c.is_uppercase() { upper } else { letter };
                    for lower in c.to_lowercase() {
                        for byte in lower.encode_utf8(&mut [0; 4]).bytes() {
                            spelling.push(byte, flag);
                        }
                    }
                }
            }
        }
        spelling
    }

    fn push(&mut self, byte: u8, flag: u8) {
        self.key = hashed(self.key, byte);
        self.ending = self.ending << 8 | u32::from(byte);
        self.shape |= flag;
    }

    #[cfg(feature = "train")]
    pub fn in_lower_case(self) -> Spelling {
        let lower = if self.has_capital() { LOWER } else { 0 };
        Spelling { shape: self.shape & !(FIRST_UPPER | LATER_UPPER) | lower, ..self }
    }

    pub fn cased_key(self) -> u32 {
        self.key ^ u32::from(self.has_capital())
    }

    pub fn has_capital(self) -> bool {
        self.shape & (FIRST_UPPER | LATER_UPPER) != 0
    }

    /// Whether the word looks like a symbol, such as `mRNA` or `Sox2`, whose capitals mean something.
    pub fn is_symbol(self) -> bool {
        self.shape & (LATER_UPPER | DIGIT) != 0
    }
}
