//! Results of pure steps, kept between rebuilds under the hash of their whole input.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::Xxh3;

/// A hash wide enough to stand for its input.
pub fn fingerprint(input: &(impl Hash + ?Sized)) -> u128 {
    let mut hasher = Xxh3::new();
    input.hash(&mut hasher);
    hasher.digest128()
}

/// A cache for one step. Values are cloned out, so they are usually behind an `Arc`.
#[derive(Debug)]
pub struct Memo<V> {
    entries: Mutex<HashMap<u128, Entry<V>>>,
}

#[derive(Debug)]
struct Entry<V> {
    value: V,
    used: bool,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { entries: Mutex::default() }
    }
}

impl<V: Clone> Memo<V> {
    /// The value stored under `key`, or else that of `step`, which runs without the lock.
    pub fn get_or(&self, key: u128, step: impl FnOnce() -> V) -> V {
        if let Some(entry) = self.lock().get_mut(&key) {
            entry.used = true;
            return entry.value.clone();
        }
        let value = step();
        self.lock().insert(key, Entry { value: value.clone(), used: true });
        value
    }

    /// Drops whatever was not asked for since the last sweep.
    pub fn sweep(&self) {
        self.lock().retain(|_, entry| std::mem::take(&mut entry.used));
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<u128, Entry<V>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
