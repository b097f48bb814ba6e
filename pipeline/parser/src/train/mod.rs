//! Makes the weights from trees. The same files give the same bytes.
//!
//! The three nets learn together, on the tags and moves that they choose themselves, so that each gets
//! used to the mistakes of the others.

mod lemmas;
mod net;
mod oracle;
mod shortlists;
mod treebank;
mod vocabulary;

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;

use crate::features;
use crate::names::{Label, Tag};
use crate::sentence::{FIRST, Move, Sentence};
use crate::vocabulary::{CLUSTERS, COARSE_CLASSES, Entry, Spelling, Vocabulary};
use crate::weights::{LABELLER_PAIRS, LABELS, MOVER_PAIRS, TAGGER_PAIRS, TAGS, Weights};
use net::{Example, Learner};
use treebank::{Tree, Word};

const SEED: u64 = 1;
// These were chosen on the development sets of CRAFT and of the English Web Treebank.
const EPOCHS: usize = 6;
/// How often an epoch has each tree of CRAFT and of spaCy. It has each of the teacher's once.
const CRAFT_REPEATS: usize = 3;
const SPACY_REPEATS: usize = 2;
/// How often a wrong move is followed, so that the parser learns to go on from its mistakes.
const EXPLORATION: f32 = 0.9;
/// How often a word is taken for an unknown one, and how often for any word of its cluster.
const AS_UNKNOWN: f32 = 0.02;
const AS_CLUSTER: f32 = 0.06;
/// How often a sentence loses its last stop, and how often its capitals, as notes and labels do.
const WITHOUT_STOP: f32 = 0.05;
const IN_LOWER_CASE: f32 = 0.03;

/// What the parser learns from.
pub struct Files<'f> {
    /// The clusters that `teacher/vectors.py` wrote.
    pub clusters: &'f Path,
    /// The CRAFT treebank, in CoNLL-U.
    pub craft: &'f Path,
    /// Literature that the teacher has parsed.
    pub teacher: &'f Path,
    /// General English that spaCy has parsed.
    pub spacy: &'f Path,
}

/// The words of a sentence, with a space between each two.
pub fn tokenised(sentence: &str) -> String {
    let mut spans = Vec::new();
    crate::tokenise::tokenise(sentence, &mut spans);
    spans.into_iter().map(|span| &sentence[span]).collect::<Vec<_>>().join(" ")
}

/// The bytes of `weights.bin`.
pub fn train(files: &Files) -> Result<Vec<u8>> {
    let mut lemmas = lemmas::Examples::default();
    let mut read = |path| treebank::read(path, |form, lemma, tag| lemmas.add(form, lemma, tag));
    let (craft, teacher, spacy) = (read(files.craft)?, read(files.teacher)?, read(files.spacy)?);
    let vocabulary = vocabulary::make(files.clusters, &[&craft, &teacher], &[&spacy])?;
    let sources = [(&craft, CRAFT_REPEATS), (&teacher, 1), (&spacy, SPACY_REPEATS)];
    let mut order: Vec<&Tree> = sources
        .into_iter()
        .flat_map(|(trees, repeats)| std::iter::repeat_n(trees, repeats).flatten())
        .collect();

    let (mut student, instructions) = (Student::new(), pulp::Arch::new());
    for epoch in 0..EPOCHS {
        student.random.shuffle(&mut order);
        for (at, tree) in order.iter().enumerate() {
            let pace = 1.0 - (epoch as f32 + at as f32 / order.len() as f32) / EPOCHS as f32;
            crate::instructions::with(
                instructions,
                #[inline(always)]
                || student.learn(tree, &vocabulary, pace),
            );
        }
        eprintln!("parser, epoch {} of {EPOCHS}", epoch + 1);
    }
    let weights = Weights {
        vocabulary,
        lemmatiser: lemmas.lemmatiser(),
        tagger: student.tagger.rounded(),
        mover: student.mover.rounded(),
        labeller: student.labeller.rounded(),
    };
    Ok(rkyv::to_bytes::<rkyv::rancor::Error>(&weights)?.into_vec())
}

struct Student {
    tagger: Learner<{ 2 * TAGGER_PAIRS }>,
    mover: Learner<{ 2 * MOVER_PAIRS }>,
    labeller: Learner<{ 2 * LABELLER_PAIRS }>,
    sentence: Sentence,
    random: Rng,
}

impl Student {
    fn new() -> Student {
        // Any sentence shows how many rows the features have.
        let mut sentence = Sentence::default();
        sentence.fill([(Spelling::default(), Entry::UNKNOWN)].into_iter());
        let word = features::of_word(&sentence, FIRST);
        let step = features::of_stack(&sentence, features::of_buffer(&sentence).end);
        let arc = features::of_arc(&sentence, FIRST);
        let mut random = Rng::with_seed(SEED);
        Student {
            tagger: Learner::new(word.end, Tag::COUNT, &mut random),
            mover: Learner::new(step.end, Move::ALL.len(), &mut random),
            labeller: Learner::new(arc.end, Label::COUNT, &mut random),
            sentence,
            random,
        }
    }

    #[inline(always)]
    fn learn(&mut self, truth: &[Word], vocabulary: &Vocabulary, pace: f32) {
        let Student { tagger, mover, labeller, sentence, random } = self;
        let truth = if random.f32() < WITHOUT_STOP { without_stop(truth) } else { truth };
        let is_lower_case = random.f32() < IN_LOWER_CASE;
        sentence.fill(truth.iter().map(|word| {
            let spelling =
                if is_lower_case { word.spelling.in_lower_case() } else { word.spelling };
            (spelling, disguised(vocabulary.entry(spelling), random))
        }));
        let true_word = |at: u32| truth[(at - FIRST) as usize];
        sentence.tag(
            #[inline(always)]
            |sentence, at| {
                let rows = features::of_word(sentence, at);
                let example = Example {
                    rows: rows.as_slice(),
                    context: features::context_of_word(sentence, at),
                    allowed: TAGS,
                    right: 1 << true_word(at).tag as u8,
                };
                Tag::ALL[tagger.learn(&example, pace).best]
            },
        );
        sentence.parse(
            #[inline(always)]
            |sentence, legal| {
                let buffer = features::of_buffer(sentence);
                let stack = features::of_stack(sentence, buffer.end);
                let example = Example {
                    rows: &[buffer.as_slice(), stack.as_slice()].concat(),
                    context: features::context_of_move(sentence),
                    allowed: legal,
                    right: oracle::best_moves(sentence, truth, legal),
                };
                let guess = mover.learn(&example, pace);
                let explores = random.f32() < EXPLORATION;
                Move::ALL[if explores { guess.best } else { guess.best_of_the_right }]
            },
            #[inline(always)]
            |sentence, head| {
                let [.., child] = sentence.top();
                // A wrong arc has no right label.
                let is_true_arc = oracle::true_head(sentence, truth, child) == head;
                let rows = features::of_arc(sentence, head);
                let example = Example {
                    rows: rows.as_slice(),
                    context: features::context_of_arc(sentence, head),
                    allowed: LABELS,
                    right: u64::from(is_true_arc) << true_word(child).label as u8,
                };
                Label::ALL[labeller.learn(&example, pace).best]
            },
        );
    }
}

fn without_stop(words: &[Word]) -> &[Word] {
    match words.split_last() {
        Some((last, rest))
            if last.tag == Tag::Stop
                && last.head > 0
                && rest.iter().all(|word| usize::from(word.head) <= rest.len()) =>
        {
            rest
        }
        _ => words,
    }
}

/// Other texts have more words that the parser does not know. The very commonest it always will.
fn disguised(entry: Entry, random: &mut Rng) -> Entry {
    match random.f32() {
        _ if (CLUSTERS..COARSE_CLASSES).contains(&entry.class.into()) => entry,
        draw if draw < AS_UNKNOWN => Entry::UNKNOWN,
        draw if draw < AS_UNKNOWN + AS_CLUSTER => {
            Entry { class: entry.cluster, cluster: entry.cluster, ..Entry::NONE }
        }
        _ => entry,
    }
}
