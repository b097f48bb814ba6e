//! The dynamic oracle of Goldberg and Nivre (2013): which moves are best, even after a mistake.

use super::treebank::Word;
use crate::sentence::{FIRST, Move, Sentence};
use crate::shortlists::Answers;

/// The place of a word's true head. The root's is the end of the sentence.
pub fn true_head(sentence: &Sentence, truth: &[Word], at: u32) -> u32 {
    match truth[(at - FIRST) as usize].head {
        0 => sentence.end,
        head => u32::from(head) - 1 + FIRST,
    }
}

/// The `legal` moves that lose the fewest true arcs. The stack and the buffer both have a word.
pub fn best_moves(sentence: &Sentence, truth: &[Word], legal: Answers) -> Answers {
    let head = |at: u32| true_head(sentence, truth, at);
    let (stack, next, end) = (sentence.stack(), sentence.next, sentence.end);
    let [.., below, top] = sentence.top();
    let waiting_children = (next..end).filter(|&at| head(at) == top).count();
    let has_later_head = head(top) > next && (head(top) < end || stack.len() == 1);
    let cost = |step: Move| match step {
        Move::Shift => {
            let loses_head = head(next) == end || head(next) != top && stack.contains(&head(next));
            stack.iter().filter(|&&at| head(at) == next).count() + usize::from(loses_head)
        }
        Move::Left => waiting_children + usize::from(head(top) == below || has_later_head),
        Move::Right => waiting_children + usize::from(head(top) == next || has_later_head),
    };
    let costs = Move::ALL.map(|step| (legal >> step as u8 & 1 == 1).then(|| cost(step)));
    let least = costs.iter().flatten().min().copied();
    costs.iter().rev().fold(0, |best, &cost| best << 1 | Answers::from(cost == least))
}
