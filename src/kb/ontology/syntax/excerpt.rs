//! Quotes a file in an error.

use crate::input::Fault;

/// Enough of `text` to find the place by.
pub fn excerpt(text: &str) -> String {
    Fault::shortened(text, Fault::EXCERPT)
}
