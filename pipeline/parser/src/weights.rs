//! All that the parser has learnt, and how it is applied to a sentence.

use std::sync::LazyLock;

use rkyv::{Archive, Deserialize, Serialize};

use crate::features;
use crate::lemmas::Lemmatiser;
use crate::names::{Label, Tag};
use crate::net::{Net, Sum};
use crate::sentence::{Move, Sentence};
use crate::shortlists::Answers;
use crate::vocabulary::Vocabulary;

/// Half the hidden units of each net.
pub const TAGGER_PAIRS: usize = 32;
pub const MOVER_PAIRS: usize = 64;
pub const LABELLER_PAIRS: usize = 32;

/// Every tag but `None`, and every label but that of the root.
pub const TAGS: Answers = (1 << Tag::COUNT) - 2;
pub const LABELS: Answers = (1 << Label::COUNT) - 2;

#[repr(C, align(16))]
struct Aligned<T: ?Sized>(T);

static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../weights.bin"));

pub static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
    rkyv::from_bytes::<_, rkyv::rancor::Error>(&FILE.0).expect("the trainer wrote these weights")
});

/// A hash of the shipped weights.
pub fn checksum() -> u64 {
    xxhash_rust::xxh3::xxh3_64(&FILE.0)
}

#[derive(Archive, Serialize, Deserialize)]
pub struct Weights {
    pub vocabulary: Vocabulary,
    pub lemmatiser: Lemmatiser,
    pub tagger: Net<TAGGER_PAIRS>,
    pub mover: Net<MOVER_PAIRS>,
    pub labeller: Net<LABELLER_PAIRS>,
}

impl Weights {
    /// Gives every word its tag, head and label.
    #[inline(always)]
    pub fn analyse(&self, sentence: &mut Sentence) {
        let Weights { tagger, mover, labeller, .. } = self;
        sentence.tag(
            #[inline(always)]
            |sentence, at| {
                let answer = tagger.choose(
                    features::context_of_word(sentence, at),
                    TAGS,
                    #[inline(always)]
                    || tagger.add(&Sum::ZERO, features::of_word(sentence, at).as_slice()),
                );
                Tag::ALL[answer]
            },
        );
        let (mut buffer, mut buffer_end, mut summed_at) = (Sum::ZERO, 0, None);
        sentence.parse(
            #[inline(always)]
            |sentence, legal| {
                let answer = mover.choose(
                    features::context_of_move(sentence),
                    legal,
                    #[inline(always)]
                    || {
                        if summed_at.replace(sentence.next) != Some(sentence.next) {
                            let rows = features::of_buffer(sentence);
                            (buffer, buffer_end) =
                                (mover.add(&Sum::ZERO, rows.as_slice()), rows.end);
                        }
                        mover.add(&buffer, features::of_stack(sentence, buffer_end).as_slice())
                    },
                );
                Move::ALL[answer]
            },
            #[inline(always)]
            |sentence, head| {
                let answer = labeller.choose(
                    features::context_of_arc(sentence, head),
                    LABELS,
                    #[inline(always)]
                    || labeller.add(&Sum::ZERO, features::of_arc(sentence, head).as_slice()),
                );
                Label::ALL[answer]
            },
        );
    }
}
