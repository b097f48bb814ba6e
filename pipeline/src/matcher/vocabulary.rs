//! The words that occur in terms, each with a number. Every word of the corpus is looked up here,
//! so short plain words, which are nearly all, are folded and compared as one integer.

use foldhash::HashMap;
use framewright_core::fold::for_each_piece;
use wide::u8x16;

/// A word's number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A corpus word in symbols.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// A piece of it is in no term.
    Unknown,
    One(Symbol),
    /// A range of the sentence's list of symbols. It is empty for a hyphen.
    Several(u32, u32),
}

impl Spelling {
    pub fn is_known(self) -> bool {
        self != Spelling::Unknown
    }

    pub fn is_separator(self) -> bool {
        matches!(self, Spelling::Several(start, end) if start == end)
    }

    pub fn single(self) -> Option<Symbol> {
        if let Spelling::One(symbol) = self { Some(symbol) } else { None }
    }

    pub fn symbols<'a>(&'a self, list: &'a [Symbol]) -> impl Iterator<Item = Symbol> {
        let symbols = match self {
            Spelling::Unknown => &[],
            Spelling::One(symbol) => std::slice::from_ref(symbol),
            Spelling::Several(start, end) => &list[*start as usize..*end as usize],
        };
        symbols.iter().copied()
    }
}

#[derive(Default)]
pub struct Vocabulary {
    all: HashMap<Box<str>, Symbol>,
    /// Those of `all` that [`packed`] can hold.
    short: HashMap<u128, Symbol>,
}

impl Vocabulary {
    /// The symbol of a folded piece, which is new if the piece is.
    pub fn add(&mut self, piece: &str) -> Symbol {
        if let Some(&symbol) = self.all.get(piece) {
            return symbol;
        }
        let symbol = Symbol(self.all.len() as u32);
        self.all.insert(piece.into(), symbol);
        self.short.extend(packed(piece.as_bytes()).map(|key| (key, symbol)));
        symbol
    }

    pub fn get(&self, piece: &str) -> Option<Symbol> {
        self.all.get(piece).copied()
    }

    pub fn words(&self) -> impl ExactSizeIterator<Item = (&str, Symbol)> {
        self.all.iter().map(|(word, &symbol)| (&**word, symbol))
    }

    /// Spells a word. One of several pieces adds their symbols to `list`.
    #[inline(always)]
    pub fn spell(&self, word: &[u8], list: &mut Vec<Symbol>, scratch: &mut String) -> Spelling {
        match packed(word) {
            Some(key) => {
                self.short.get(&key).map_or(Spelling::Unknown, |&symbol| Spelling::One(symbol))
            }
            None => self.spell_pieces(word, list, scratch),
        }
    }

    fn spell_pieces(&self, word: &[u8], list: &mut Vec<Symbol>, scratch: &mut String) -> Spelling {
        let start = list.len();
        let mut known = true;
        for_each_piece(str::from_utf8(word).unwrap_or_default(), scratch, |piece| {
            match known.then(|| self.all.get(piece)).flatten() {
                Some(&symbol) => list.push(symbol),
                None => known = false,
            }
        });
        match list[start..] {
            _ if !known => Spelling::Unknown,
            [symbol] => Spelling::One(symbol),
            _ => Spelling::Several(start as u32, list.len() as u32),
        }
    }
}

/// A word in lower case as an integer, if it is one piece of up to sixteen ASCII characters.
#[inline(always)]
fn packed(word: &[u8]) -> Option<u128> {
    let length = word.len();
    // Two loads that overlap take the place of a copy of unknown length.
    let bits = match *word {
        [mark] if mark.is_ascii_punctuation() => {
            return (mark != b'-' && mark != b'_').then_some(mark.into());
        }
        _ if length > 16 => return None,
        _ if length >= 8 => {
            let (low, high) =
                (u64::from_le_bytes(*word.first_chunk()?), u64::from_le_bytes(*word.last_chunk()?));
            u128::from(low) | u128::from(high) << (8 * (length - 8))
        }
        _ if length >= 4 => {
            let (low, high) =
                (u32::from_le_bytes(*word.first_chunk()?), u32::from_le_bytes(*word.last_chunk()?));
            u128::from(u64::from(low) | u64::from(high) << (8 * (length - 4)))
        }
        [] => return None,
        _ => [0, length / 2, length - 1]
            .iter()
            .fold(0, |bits, &at| bits | u32::from(word[at]) << (8 * at))
            .into(),
    };
    let (lower, plain) = lower_case(u8x16::new(bits.to_le_bytes()));
    (plain == (1 << length) - 1).then_some(lower)
}

/// The bytes with their ASCII letters in lower case, and a bit for each letter or digit.
#[inline(always)]
pub fn lower_case(bytes: u8x16) -> (u128, u32) {
    let within = |bytes: u8x16, low, high| {
        bytes.max(u8x16::splat(low)).min(u8x16::splat(high)).simd_eq(bytes)
    };
    let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
    let lower = bytes | letters & u8x16::splat(0x20);
    (u128::from_le_bytes(lower.to_array()), (letters | within(bytes, b'0', b'9')).to_bitmask())
}

#[cfg(test)]
mod tests {
    use super::*;
    use framewright_core::fold::fold;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_packed_word_is_its_folded_text(word in "[a-zA-Z0-9]{1,18}|[ -~]{0,3}|[aZ@`{\\[é-]{1,17}") {
            if let Some(key) = packed(word.as_bytes()) {
                let bytes: Vec<u8> = key.to_le_bytes().into_iter().take_while(|&byte| byte != 0).collect();
                prop_assert_eq!(bytes, fold(&word).into_bytes());
            }
            let folded = fold(&word);
            let mut vocabulary = Vocabulary::default();
            let added: Vec<Symbol> = folded.split_whitespace().map(|piece| vocabulary.add(piece)).collect();
            let mut list = Vec::new();
            let spelling = vocabulary.spell(word.as_bytes(), &mut list, &mut String::new());
            prop_assert!(spelling.symbols(&list).eq(added));
        }
    }
}
