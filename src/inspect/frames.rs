//! The frames of an event type or a role, commonest first.

use std::cmp::Reverse;

use framewright_core::sort::SharedSort;
use serde_json::Value;

use crate::generate::paper::Distributions;
use crate::model::sections::FrameCounts;

/// Two tables by frame: its count, and its probability.
pub fn tables(paper: &Distributions, counts: &FrameCounts) -> (Value, Value) {
    let mut frames: Vec<_> = paper.frames(counts).collect();
    frames.order_by_key(|&(_, _, count)| Reverse(count));
    let raw = frames.iter().map(|&(_, frame, count)| (frame.to_string(), count));
    let smoothed = (frames.iter())
        .map(|&(index, frame, _)| (frame.to_string(), paper.frame_probability(counts, index)));
    (raw.collect(), smoothed.collect())
}
