//! A net with one hidden layer, in integers, so that every processor gives the same scores.
//!
//! The hidden layer is the sum of one row for each feature, squared where it is positive. The loops are
//! plain Rust on arrays of fixed length. The compiler turns them into the vector instructions of the
//! function that they are inlined in: see [`crate::instructions`].

use rkyv::{Archive, Deserialize, Serialize};

use crate::shortlists::{Answers, Shortlists};

/// A unit's sum is cut off here, so that a 64th of its square fits in 14 bits.
const LARGEST_SUM: i16 = 1023;
/// With this, a score of 128 such units fits in 32 bits.
#[cfg(feature = "train")]
pub const LARGEST_OUTPUT_WEIGHT: i16 = 1000;
/// What is added to the weight in a low byte, so that it borrows nothing from the high one.
pub const LOW_BIAS: i16 = 128;

/// It starts a cache line.
#[derive(Clone, Archive, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Row<const PAIRS: usize>(pub [i16; PAIRS]);

/// It has twice `PAIRS` hidden units.
#[derive(Archive, Serialize, Deserialize)]
pub struct Net<const PAIRS: usize> {
    /// Each number holds two weights of 8 bits: for a unit of the first half in its low byte, and of
    /// the second half in its high byte. They are added without being widened first.
    pub rows: Vec<Row<PAIRS>>,
    /// The weights of each answer, for the two halves.
    pub outputs: Vec<[Row<PAIRS>; 2]>,
    pub shortlists: Shortlists,
}

/// The sum of some rows.
#[derive(Clone, Copy)]
pub struct Sum<const PAIRS: usize> {
    /// Of the whole numbers, which wraps around, and of their high bytes.
    whole: [i16; PAIRS],
    high: [i16; PAIRS],
    rows: i16,
}

impl<const PAIRS: usize> Net<PAIRS> {
    #[inline(always)]
    pub fn add(&self, sum: &Sum<PAIRS>, rows: &[u32]) -> Sum<PAIRS> {
        let (mut whole, mut high) = (sum.whole, sum.high);
        for &row in rows {
            let row = &self.rows[row as usize].0;
            for ((whole, high), &pair) in whole.iter_mut().zip(&mut high).zip(row) {
                *whole = whole.wrapping_add(pair);
                *high += pair >> 8;
            }
        }
        Sum { whole, high, rows: sum.rows + rows.len() as i16 }
    }

    /// The best of the `allowed` answers. `sum` is called only if `context` leaves a choice.
    #[inline(always)]
    pub fn choose(
        &self,
        context: u32,
        allowed: Answers,
        sum: impl FnOnce() -> Sum<PAIRS>,
    ) -> usize {
        let mut answers = self.shortlists.narrow(context, allowed);
        if answers.is_power_of_two() {
            return answers.trailing_zeros() as usize;
        }
        let units = sum().units();
        let (mut best, mut highest) = (0, i32::MIN);
        while answers != 0 {
            let answer = answers.trailing_zeros() as usize;
            answers &= answers - 1;
            let mut score = 0;
            for (units, weights) in units.iter().zip(&self.outputs[answer]) {
                for (&unit, &weight) in units.iter().zip(&weights.0) {
                    score += i32::from(unit) * i32::from(weight);
                }
            }
            if score > highest {
                (best, highest) = (answer, score);
            }
        }
        best
    }
}

impl<const PAIRS: usize> Sum<PAIRS> {
    pub const ZERO: Self = Sum { whole: [0; PAIRS], high: [0; PAIRS], rows: 0 };

    #[inline(always)]
    fn units(self) -> [[i16; PAIRS]; 2] {
        let squared = |sum: i16| {
            let scaled = u32::from((sum.clamp(0, LARGEST_SUM) as u16) << 5);
            ((scaled * scaled) >> 16) as i16
        };
        let (mut low, mut high) = (self.whole, self.high);
        for (low, high) in low.iter_mut().zip(&mut high) {
            *low = squared(low.wrapping_sub(*high << 8) - LOW_BIAS * self.rows);
            *high = squared(*high);
        }
        [low, high]
    }
}
