//! A bounded sample of sentences that attest an event term's frames.
//!
//! Each frame keeps its sentence of smallest rank, and each term its frames of smallest rank. A rank
//! depends on the sentence alone, so the sample is the same in any order of reading and merging.
//! A common frame has had more draws, so it is the rare ones that drop out.

use foldhash::HashMap;
use framewright_core::Frame;
use rkyv::{Archive, Deserialize, Serialize};

use super::merge::Merge;
use crate::conllu::Sentence;

/// The most frames of one term that have an example.
const FRAMES_PER_TERM: usize = 256;
/// Sentences up to this long rank first, since they are read at a glance.
const SHORT_WORDS: usize = 25;

/// A sentence that attests a frame.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub struct Example {
    rank: u64,
    /// The id of its document, empty if that has none.
    pub document: String,
    /// The sentence.
    pub text: String,
    /// The frame, in all slots but `compound`.
    pub frame: Frame,
}

impl Example {
    pub(crate) fn new(rank: u64, document: &str, text: String, frame: Frame) -> Example {
        Example { rank, document: document.to_owned(), text, frame }
    }

    pub(crate) fn rank_of(sentence: &Sentence) -> u64 {
        let length_class = (sentence.words.len().saturating_sub(1) / SHORT_WORDS).min(3) as u64;
        length_class << 62 | sentence.hash >> 2
    }

    pub(super) fn rank(&self) -> u64 {
        self.rank
    }

    /// About how many it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Example>() + self.document.len() + self.text.len()
    }
}

pub struct ExampleSample {
    examples: HashMap<Frame, Example>,
    /// No sentence of a higher rank can get in any more.
    ceiling: u64,
}

impl Default for ExampleSample {
    fn default() -> ExampleSample {
        ExampleSample::from_iter([])
    }
}

impl ExampleSample {
    /// Offers a sentence for the frame that `frame` gives, if it gives one.
    pub fn offer(
        &mut self,
        sentence: &Sentence,
        document: &str,
        frame: impl FnOnce() -> Option<Frame>,
    ) {
        let rank = Example::rank_of(sentence);
        if rank <= self.ceiling
            && let Some(frame) = frame()
            && self
                .examples
                .get(&frame)
                .is_none_or(|kept| (rank, document) <= (kept.rank, &kept.document))
        {
            self.add(Example::new(rank, document, sentence.text(), frame));
        }
    }

    pub(super) fn add(&mut self, example: Example) {
        if self.examples.get(&example.frame).is_none_or(|kept| example < *kept) {
            self.examples.insert(example.frame, example);
        }
        // Trimming early loses nothing: what is dropped could not outrank those that stay.
        if self.examples.len() > 2 * FRAMES_PER_TERM {
            let kept = std::mem::take(self).into_examples();
            let ceiling = kept[FRAMES_PER_TERM - 1].rank;
            *self = ExampleSample { ceiling, ..ExampleSample::from_iter(kept) };
        }
    }

    /// The examples, best first.
    pub fn into_examples(self) -> Vec<Example> {
        let mut examples: Vec<Example> = self.examples.into_values().collect();
        examples.sort_unstable();
        examples.truncate(FRAMES_PER_TERM);
        examples
    }
}

impl FromIterator<Example> for ExampleSample {
    fn from_iter<I: IntoIterator<Item = Example>>(examples: I) -> ExampleSample {
        ExampleSample {
            examples: examples.into_iter().map(|example| (example.frame, example)).collect(),
            ceiling: u64::MAX,
        }
    }
}

impl Merge for ExampleSample {
    fn merge(&mut self, other: ExampleSample) {
        other.examples.into_values().for_each(|example| self.add(example));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use framewright_core::{Head, Slot};
    use xxhash_rust::xxh3::xxh3_64;

    #[test]
    fn a_trimmed_sample_is_the_same_in_any_order() {
        let example = |number: usize| Example {
            rank: xxh3_64(&number.to_le_bytes()),
            document: String::new(),
            text: number.to_string(),
            frame: Frame::new([Slot::ALL[number % 41]], Head::Verb, [Slot::ALL[number % 43]])
                .unwrap(),
        };
        let sample_of = |numbers: &mut dyn Iterator<Item = usize>| {
            let mut sample = ExampleSample::default();
            numbers.for_each(|number| sample.add(example(number)));
            sample
        };
        let whole = sample_of(&mut (0..9000)).into_examples();
        let mut merged = sample_of(&mut (4000..9000).rev());
        merged.merge(sample_of(&mut (0..4000)));
        assert_eq!(whole.len(), FRAMES_PER_TERM);
        assert_eq!(merged.into_examples(), whole);
    }
}
