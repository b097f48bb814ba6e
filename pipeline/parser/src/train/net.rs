//! The same net as [`crate::net`] in floating point, which learns by AdaGrad with one rate a row.

use fastrand::Rng;

use super::shortlists::Tally;
use crate::net::{LARGEST_OUTPUT_WEIGHT, LOW_BIAS, Net, Row};
use crate::shortlists::Answers;

// These were chosen on the development sets.
const FIRST_WEIGHTS: f32 = 0.05;
const ROW_RATE: f32 = 0.1;
const OUTPUT_RATE: f32 = 0.02;
/// An example whose wrong answers have less probability teaches nothing, and takes no time.
const LEAST_ERROR: f32 = 0.01;
const LEAST_GRADIENT: f32 = 0.001;
/// The answers in this last part of the training make the shortlists.
const SHORTLIST_PACE: f32 = 0.2;
/// The share of the weights that are cut off, so that the others are rounded more finely.
const OUTLIERS: f32 = 1e-5;

/// A question to a net.
pub struct Example<'e> {
    pub rows: &'e [u32],
    pub context: u32,
    pub allowed: Answers,
    /// If there is none, nothing is learnt.
    pub right: Answers,
}

#[derive(Clone)]
struct Learning<const UNITS: usize> {
    weights: [f32; UNITS],
    /// The sum of its mean squared gradients.
    history: f32,
}

impl<const UNITS: usize> Learning<UNITS> {
    fn random(range: f32, history: f32, random: &mut Rng) -> Self {
        Learning { weights: std::array::from_fn(|_| (2.0 * random.f32() - 1.0) * range), history }
    }

    /// The gradient is `factor` times `direction`, whose mean square is given.
    #[inline(always)]
    fn descend(&mut self, rate: f32, factor: f32, direction: &[f32; UNITS], mean_square: f32) {
        self.history += factor * factor * mean_square;
        add_scaled(&mut self.weights, -rate * factor / self.history.sqrt(), direction);
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], factor: f32, other: &[f32; N]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += factor * other;
    }
}

/// Adds in lanes, which vector instructions can do in the very same order.
#[inline(always)]
fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    lanes.iter().sum()
}

pub struct Learner<const UNITS: usize> {
    rows: Vec<Learning<UNITS>>,
    outputs: Vec<Learning<UNITS>>,
    tally: Tally,
    scores: Vec<f32>,
}

/// What a [`Learner`] would have said.
pub struct Guess {
    pub best: usize,
    pub best_of_the_right: usize,
}

impl<const UNITS: usize> Learner<UNITS> {
    pub fn new(rows: usize, answers: usize, random: &mut Rng) -> Self {
        let output_range = (3.0 / UNITS as f32).sqrt();
        Learner {
            rows: (0..rows).map(|_| Learning::random(FIRST_WEIGHTS, 1e-3, random)).collect(),
            outputs: (0..answers).map(|_| Learning::random(output_range, 0.1, random)).collect(),
            tally: Tally::default(),
            scores: vec![0.0; answers],
        }
    }

    /// Answers the example, then makes the right answers together more likely. `pace` runs from 1 to 0.
    #[inline(always)]
    pub fn learn(&mut self, example: &Example, pace: f32) -> Guess {
        let is_allowed = |answer: usize| example.allowed >> answer & 1 == 1;
        let is_right = |answer: usize| example.right >> answer & 1 == 1;
        let mut sums = [0.0; UNITS];
        for &row in example.rows {
            add_scaled(&mut sums, 1.0, &self.rows[row as usize].weights);
        }
        let mut units = sums;
        for (unit, sum) in units.iter_mut().zip(&mut sums) {
            *sum = sum.max(0.0);
            *unit = *sum * *sum;
        }
        for (answer, (score, output)) in self.scores.iter_mut().zip(&self.outputs).enumerate() {
            *score = if is_allowed(answer) { dot(&output.weights, &units) } else { f32::MIN };
        }
        let answers = 0..self.scores.len();
        let by_score =
            |one: &usize, other: &usize| self.scores[*one].total_cmp(&self.scores[*other]);
        let best = answers.clone().max_by(by_score).unwrap_or_default();
        if pace < SHORTLIST_PACE {
            self.tally.add(example.context, best);
        }
        let right = answers.filter(|&answer| is_right(answer)).max_by(by_score);
        let Some(best_of_the_right) = right else { return Guess { best, best_of_the_right: best } };

        let (highest, mut all, mut all_right) = (self.scores[best], 0.0, 0.0);
        for (answer, score) in self.scores.iter_mut().enumerate() {
            *score = softmax_weight(*score - highest);
            all += *score;
            all_right += if is_right(answer) { *score } else { 0.0 };
        }
        if 1.0 - all_right / all >= LEAST_ERROR {
            let (mut gradient, mean_square) = ([0.0; UNITS], dot(&units, &units) / UNITS as f32);
            for (answer, (score, output)) in self.scores.iter().zip(&mut self.outputs).enumerate() {
                let error = score / all - if is_right(answer) { score / all_right } else { 0.0 };
                if error.abs() > LEAST_GRADIENT {
                    add_scaled(&mut gradient, error, &output.weights);
                    output.descend(OUTPUT_RATE * pace, error, &units, mean_square);
                }
            }
            for (gradient, sum) in gradient.iter_mut().zip(&sums) {
                *gradient *= 2.0 * sum;
            }
            let mean_square = dot(&gradient, &gradient) / UNITS as f32;
            for &row in example.rows {
                self.rows[row as usize].descend(ROW_RATE * pace, 1.0, &gradient, mean_square);
            }
        }
        Guess { best, best_of_the_right }
    }

    /// The net has no biases, so scaling either layer changes no answer.
    pub fn rounded<const PAIRS: usize>(&self) -> Net<PAIRS> {
        const { assert!(UNITS == 2 * PAIRS) };
        let half =
            |units: [i16; UNITS], start: usize| Row(std::array::from_fn(|at| units[start + at]));
        let packed = |units: [i16; UNITS]| {
            Row(std::array::from_fn(|at| units[PAIRS + at] << 8 | (units[at] + LOW_BIAS)))
        };
        let outputs = round(&self.outputs, LARGEST_OUTPUT_WEIGHT);
        Net {
            rows: round(&self.rows, i8::MAX.into()).map(packed).collect(),
            outputs: outputs.map(|units| [half(units, 0), half(units, PAIRS)]).collect(),
            shortlists: self.tally.shortlists(),
        }
    }
}

/// Close to `exp` below zero, and never zero. Unlike the system's, it is the same on every machine.
#[inline(always)]
fn softmax_weight(score: f32) -> f32 {
    (0..8).fold(1.0 + score.max(-30.0) / 256.0, |power, _| power * power)
}

fn round<const UNITS: usize>(
    rows: &[Learning<UNITS>],
    largest: i16,
) -> impl Iterator<Item = [i16; UNITS]> {
    let mut sizes: Vec<f32> = rows.iter().flat_map(|row| row.weights.map(f32::abs)).collect();
    let cut = sizes.len() - 1 - (sizes.len() as f32 * OUTLIERS) as usize;
    let largest = f32::from(largest);
    let scale = largest / *sizes.select_nth_unstable_by(cut, f32::total_cmp).1;
    let rounded = move |weight: f32| (weight * scale).round().clamp(-largest, largest) as i16;
    rows.iter().map(move |row| row.weights.map(rounded))
}
