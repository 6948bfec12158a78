//! A quick hash for small keys, with no seed, so that nothing varies from run to run.

use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type QuickHash = BuildHasherDefault<FoldHasher>;

/// The hash of some `words`. Unlike that of their bytes, it is the same on every machine.
pub(crate) fn mix<const N: usize>(words: [u64; N]) -> u64 {
    let mut hasher = FoldHasher::default();
    words.into_iter().for_each(|word| hasher.write_u64(word));
    hasher.finish()
}

/// Multiplies each word in, and folds the product's high half onto its low half, so that
/// every bit of the key can reach every bit of the hash.
#[derive(Clone, Copy, Default)]
pub(crate) struct FoldHasher(u64);

impl Hasher for FoldHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        /// 2⁶⁴ over the golden ratio.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0.wrapping_add(MULTIPLIER) ^ word) * u128::from(MULTIPLIER);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
