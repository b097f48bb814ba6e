//! Searches short stretches of bytes, sixteen at a time.
//!
//! In XML the next byte of interest is seldom more than a few dozen away. At that distance the call
//! to `memchr` costs more than the search, so these are small enough to be inlined.

use wide::u8x16;

pub const BLOCK: usize = 16;

/// A bit for each byte of the block that is one of `wanted`.
#[inline(always)]
pub fn any_of<const N: usize>(block: [u8; BLOCK], wanted: [u8; N]) -> u32 {
    let block = u8x16::new(block);
    let each = wanted.map(|byte| block.simd_eq(u8x16::splat(byte)));
    each.into_iter().fold(u8x16::splat(0), |all, one| all | one).to_bitmask()
}

/// A bit for each byte of the block that is outside `low..=high`.
#[inline(always)]
pub fn outside(block: [u8; BLOCK], low: u8, high: u8) -> u32 {
    let block = u8x16::new(block);
    block.max(u8x16::splat(low)).min(u8x16::splat(high)).simd_eq(block).to_bitmask() ^ 0xffff
}

/// The first sixteen bytes, filled up with zeros.
#[inline(always)]
pub fn block(bytes: &[u8]) -> [u8; BLOCK] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [0; BLOCK];
        block[..bytes.len()].copy_from_slice(bytes);
        block
    })
}

/// Where the first of `wanted` is. None of them may be zero.
#[inline(always)]
pub fn find<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    let mut at = 0;
    while at < bytes.len() {
        let found = any_of(block(&bytes[at..]), wanted);
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize);
        }
        at += BLOCK;
    }
    None
}

/// Where the last of `wanted` is. None of them may be zero.
#[inline(always)]
pub fn rfind<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    let mut end = bytes.len();
    while end > 0 {
        let at = end.saturating_sub(BLOCK);
        let found = any_of(block(&bytes[at..]), wanted);
        if found != 0 {
            return Some(at + found.ilog2() as usize);
        }
        end = at;
    }
    None
}
