//! Frames: a head with its dependents' slots, in sentence order ([`Frame`]) or as a set
//! ([`SlotSet`]). Both are small, fixed-size values, so that counting them allocates nothing.

use std::fmt;

use rkyv::{Archive, Deserialize, Serialize};

use crate::Slot;

/// The word class of a frame's head. Its codes follow those of the slots and are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Head {
    /// `VB`
    Verb = 62,
    /// `NN`
    Noun = 63,
}

impl Head {
    /// The name used in frames.
    pub fn name(self) -> &'static str {
        match self {
            Head::Verb => "VB",
            Head::Noun => "NN",
        }
    }
}

/// A head and its dependents' slots in sentence order, such as `nsubj,VB,dobj`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize)]
pub struct Frame([u8; Frame::MAX_SLOTS + 1]);

impl Frame {
    /// The most slots that a frame holds.
    pub const MAX_SLOTS: usize = 15;

    /// The frame with these slots before and after its head, unless they are too many.
    pub fn new(
        before: impl IntoIterator<Item = Slot>,
        head: Head,
        after: impl IntoIterator<Item = Slot>,
    ) -> Option<Frame> {
        let (before, after) = (before.into_iter(), after.into_iter());
        let codes =
            before.map(|slot| slot as u8).chain([head as u8]).chain(after.map(|slot| slot as u8));
        let (frame, length) = Frame::packed(codes);
        (length <= Frame::MAX_SLOTS + 1).then_some(frame)
    }

    /// The frame of these codes, and their number. It is built in a register: hashing bytes that
    /// were just stored one by one would stall.
    fn packed(codes: impl Iterator<Item = u8>) -> (Frame, usize) {
        let add = |(bits, length): (u128, usize), code| {
            (bits | u128::from(code) << (8 * (length % 16)), length + 1)
        };
        let (bits, length) = codes.fold((0, 0), add);
        (Frame(bits.to_le_bytes()), length)
    }

    /// The head's word class.
    pub fn head(&self) -> Head {
        if self.0.contains(&(Head::Noun as u8)) { Head::Noun } else { Head::Verb }
    }

    fn codes(&self) -> impl Iterator<Item = u8> + use<> {
        self.0.into_iter().take_while(|&code| code != 0)
    }

    /// The slots before the head.
    pub fn before(&self) -> impl Iterator<Item = Slot> + use<> {
        self.codes().map_while(Slot::from_code)
    }

    /// All slots, in order.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.codes().filter_map(Slot::from_code)
    }

    /// The slots that a participant fills: all but `auxpass`.
    pub fn arguments(&self) -> impl Iterator<Item = Slot> + use<> {
        self.slots().filter(|&slot| slot != Slot::Auxpass)
    }

    /// The number of [`arguments`](Frame::arguments).
    pub fn arity(&self) -> usize {
        self.arguments().count()
    }

    /// This frame without the slots that the paper leaves out.
    pub fn in_paper(&self) -> Frame {
        Frame::packed(
            self.codes().filter(|&code| Slot::from_code(code).is_none_or(Slot::is_in_paper)),
        )
        .0
    }
}

impl From<&ArchivedFrame> for Frame {
    fn from(frame: &ArchivedFrame) -> Frame {
        Frame(frame.0)
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |code| Slot::from_code(code).map_or(self.head().name(), Slot::name);
        f.pad(&self.codes().map(name).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Slots without order or repeats.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct SlotSet(u64);

impl SlotSet {
    /// The set of these slots.
    pub const fn of(slots: &[Slot]) -> SlotSet {
        match slots {
            [] => SlotSet(0),
            [first, rest @ ..] => SlotSet::of(rest).with(*first),
        }
    }

    /// This set and one slot more.
    #[must_use]
    pub const fn with(self, slot: Slot) -> SlotSet {
        SlotSet(self.0 | 1 << slot as u8)
    }

    /// This set less the slots of another.
    #[must_use]
    pub const fn without(self, other: SlotSet) -> SlotSet {
        SlotSet(self.0 & !other.0)
    }

    /// Whether the slot is in the set.
    pub const fn has(self, slot: Slot) -> bool {
        self.0 & 1 << slot as u8 != 0
    }

    /// Whether the sets share a slot.
    pub const fn has_any(self, other: SlotSet) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every slot of `other` is in the set.
    pub const fn has_all(self, other: SlotSet) -> bool {
        self.0 & other.0 == other.0
    }

    /// The number of slots.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no slot.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The slots, in the order of their codes.
    pub fn iter(self) -> impl Iterator<Item = Slot> {
        let rests = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rests
            .take_while(|&bits| bits != 0)
            .filter_map(|bits| Slot::from_code(bits.trailing_zeros() as u8))
    }
}

impl FromIterator<Slot> for SlotSet {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> SlotSet {
        slots.into_iter().fold(SlotSet::default(), SlotSet::with)
    }
}

impl From<&ArchivedSlotSet> for SlotSet {
    fn from(set: &ArchivedSlotSet) -> SlotSet {
        SlotSet(set.0.to_native())
    }
}

impl fmt::Debug for SlotSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Slot::name).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Slot::*;

    #[test]
    fn arity_leaves_out_the_head_and_auxpass() {
        let frame = Frame::new([Nsubjpass, Auxpass], Head::Verb, [PrepOn, PrepIn]).unwrap();
        assert_eq!(frame.to_string(), "nsubjpass,auxpass,VB,prep_on,prep_in");
        assert_eq!(frame.in_paper().to_string(), "nsubjpass,auxpass,VB,prep_in");
        assert_eq!(frame.in_paper().arity(), 2);
        assert!(frame.before().eq([Nsubjpass, Auxpass]));
    }

    #[test]
    fn too_many_slots_make_no_frame() {
        assert_eq!(Frame::new([Amod; 15], Head::Noun, []).unwrap().head(), Head::Noun);
        assert_eq!(Frame::new([Amod; 15], Head::Noun, [PrepOf]), None);
    }

    #[test]
    fn a_set_forgets_order_and_repeats() {
        let set: SlotSet = [Modifier, Nsubj, Modifier].into_iter().collect();
        assert!(set.iter().eq([Nsubj, Modifier]));
    }
}
