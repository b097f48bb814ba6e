//! The exit statuses.

pub const FAILED: u8 = 1;
pub const WRONG_USAGE: u8 = 2;

/// How a command that did not fail ended.
#[derive(Clone, Copy)]
pub enum Outcome {
    Done,
    LeftSomethingOut,
}

impl Outcome {
    pub fn status(self) -> u8 {
        match self {
            Outcome::Done => 0,
            Outcome::LeftSomethingOut => 3,
        }
    }

    pub fn of(left_out: usize) -> Outcome {
        if left_out == 0 { Outcome::Done } else { Outcome::LeftSomethingOut }
    }
}
