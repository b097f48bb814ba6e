//! How the values of a table are added to one another, and taken out again.

/// A value that joins another in any order with the same result.
pub trait Merge {
    fn merge(&mut self, other: Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: u64) {
        *self = self.saturating_add(other);
    }
}

/// A value that a part of it can be taken from. `None` if that is no part of it.
pub trait Subtract: Sized {
    fn minus(self, part: Self) -> Option<Self>;
}

impl Subtract for u64 {
    fn minus(self, part: u64) -> Option<u64> {
        self.checked_sub(part)
    }
}

/// The text behind a hash, which is the same on both sides.
impl Merge for String {
    fn merge(&mut self, _: String) {}
}
