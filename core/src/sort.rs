//! A stable sort whose code all of its callers share.
//!
//! The standard one is compiled anew for each comparison, at about 10 KB each time, and the lightweight
//! binary has dozens of lists to sort. This one suits any list that is not large and hot.

use std::cmp::Ordering;

/// Sorts a slice, keeping equal items in their order.
pub trait SharedSort<T> {
    /// As `sort_by` does.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_key` does.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let mut sources = sorted_places(self.len(), &|a, b| compare(&self[a], &self[b]));
        for start in 0..sources.len() {
            let mut place = start;
            while sources[place] != start {
                let source = std::mem::replace(&mut sources[place], place);
                self.swap(place, source);
                place = source;
            }
            sources[place] = place;
        }
    }
}

/// The place from which each item comes, or nothing if none has to move.
#[inline(never)]
fn sorted_places(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut places = Vec::from_iter(0..length);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<(u8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 % 8);
            items.order_by_key(|item| item.0 % 8);
            assert_eq!(items, expected);
        }
    }
}
