//! The layout of the vocabulary's hash table, which `build.rs` writes and the crate reads.
//!
//! The tokens' bytes stand in one run, in the order of their ranks. A slot is four little-endian bytes: a token's
//! length, then where it starts in that run. A free slot is zero.

pub const SLOTS: usize = 400_009;

/// Where a token may be, in the order to look. The hash is FNV-1a, which is the same on every computer.
pub fn slots_for(token: &[u8]) -> impl Iterator<Item = usize> {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let first = token.iter().fold(0x811c_9dc5, mix) as usize % SLOTS;
    (first..SLOTS).chain(0..first)
}
