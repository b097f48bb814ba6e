//! The answers that a net gave in training, for each context that was common there.
//!
//! A net weighs only those, and is not asked at all where there is one: a determiner before a noun is
//! `det`. That halves the work.

use rkyv::{Archive, Deserialize, Serialize};

/// A set of answers, with a bit for each.
pub type Answers = u64;

/// A context has 30 bits. After mixing, some name its place in the table, and the rest stand there.
const PLACE_BITS: u32 = 14;
const CHECK_BITS: u32 = 16;

#[derive(Archive, Serialize, Deserialize)]
pub struct Shortlists(Vec<u64>);

/// An odd factor gives no two contexts the same 30 bits.
#[inline(always)]
fn place_and_check(context: u32) -> (usize, u16) {
    let mixed = context.wrapping_mul(0x278d_de6d);
    ((mixed >> CHECK_BITS) as usize % (1 << PLACE_BITS), mixed as u16)
}

impl Shortlists {
    /// Of the contexts that want the same place, the last gets it.
    #[cfg(any(test, feature = "train"))]
    pub fn new(lists: impl IntoIterator<Item = (u32, Answers)>) -> Shortlists {
        let mut table = vec![0; 1 << PLACE_BITS];
        for (context, answers) in lists {
            let (place, check) = place_and_check(context);
            table[place] = answers << CHECK_BITS | u64::from(check);
        }
        Shortlists(table)
    }

    /// The `allowed` answers that are on the context's list, or all of them if none is.
    #[inline(always)]
    pub fn narrow(&self, context: u32, allowed: Answers) -> Answers {
        let (place, check) = place_and_check(context);
        let entry = self.0[place];
        let usual = (entry >> CHECK_BITS & allowed) * u64::from(entry as u16 == check);
        if usual == 0 { allowed } else { usual }
    }
}
