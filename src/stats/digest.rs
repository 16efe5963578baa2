//! Hashes that seeds may rest on. Unlike a derived `Hash`, one depends on nothing but the numbers
//! and the text that go into it, so it is the same on every platform and in every release.

use xxhash_rust::xxh3::xxh3_128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub u128);

impl Digest {
    /// A leaf: one value of some kind.
    pub fn of(kind: u64, value: u64) -> Self {
        Self(u128::from(kind) << 64 | u128::from(value))
    }

    pub fn and(self, next: Self) -> Self {
        Self(xxh3_128([self.0, next.0].map(u128::to_le_bytes).as_flattened()))
    }

    pub fn text(self, text: &str) -> Self {
        self.and(Self(xxh3_128(text.as_bytes())))
    }

    pub fn numbers(self, numbers: &[f64]) -> Self {
        self.and(Self(xxh3_128(&Vec::from_iter(numbers.iter().flat_map(|x| x.to_le_bytes())))))
    }
}
