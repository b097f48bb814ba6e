//! Gives a word its lemma, by the rule for its tag and its longest known ending.
//!
//! An irregular form is a rule whose ending is the whole word.

use rkyv::with::AsVec;
use rkyv::{Archive, Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::names::Tag;
use crate::vocabulary::{EMPTY_HASH, HashTable, Spelling, hashed};

/// Turns a form into its lemma.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize,
)]
pub struct Edit {
    /// The number of bytes to take off the end.
    pub cut: u8,
    pub add: String,
}

#[derive(Default, Archive, Serialize, Deserialize)]
pub struct Lemmatiser {
    /// By the hashes of [`endings`].
    #[rkyv(with = AsVec)]
    pub rules: HashTable<Edit>,
}

/// Whether a word with this tag may differ from its lemma by more than capitals.
pub fn is_inflected(tag: Tag) -> bool {
    use Tag::{Jjr, Jjs, Md, Nnps, Nns, Rbr, Rbs, Vbd, Vbg, Vbn, Vbp, Vbz};
    matches!(tag, Nns | Nnps | Vbd | Vbg | Vbn | Vbp | Vbz | Md | Jjr | Jjs | Rbr | Rbs)
}

/// A hash of the tag with each ending of the word, from its last byte to all of it after a space.
pub fn endings(word: &str, tag: Tag) -> impl Iterator<Item = u32> {
    word.bytes().rev().chain([b' ']).scan(hashed(EMPTY_HASH, tag as u8), |hash, byte| {
        *hash = hashed(*hash, byte.to_ascii_lowercase());
        Some(*hash)
    })
}

impl Lemmatiser {
    /// Adds the lemma to `out`. It is in lower case, unless the word is a name or a symbol.
    pub fn write(&self, word: &str, spelling: Spelling, tag: Tag, out: &mut String) {
        let start = out.len();
        let is_name = matches!(tag, Tag::Nnp | Tag::Nnps) || tag == Tag::Prp && word == "I";
        if !spelling.has_capital() || is_name || tag.is_noun() && spelling.is_symbol() {
            out.push_str(word);
        } else {
            out.extend(word.to_lowercase().nfc());
        }
        if is_inflected(tag)
            && let Some(edit) = endings(word, tag).filter_map(|hash| self.rules.get(&hash)).last()
            && let Some(stem) = (out.len() - start).checked_sub(edit.cut.into())
            && stem + edit.add.len() > 0
            && out.is_char_boundary(start + stem)
        {
            out.truncate(start + stem);
            out.push_str(&edit.add);
        }
    }
}
