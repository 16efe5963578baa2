//! Results of pure steps, kept between rebuilds under the hash of their whole input.

mod errands;
mod pace;

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

pub use errands::Errands;
pub use pace::{checkpoint, keep_brief, long_step, renew, supersede, unless_postponed, unless_superseded};

/// A hash wide enough to stand for its input.
pub fn fingerprint(input: &(impl Hash + ?Sized)) -> u128 {
    let mut hasher = Xxh3::new();
    input.hash(&mut hasher);
    hasher.digest128()
}

/// A cache for one step. Values are cloned out, so they are usually behind an `Arc`.
#[derive(Debug)]
pub struct Memo<V> {
    entries: Mutex<FxHashMap<u128, Entry<V>>>,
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
        self.get_valid_or(key, |_| true, step)
    }

    /// Like [`Self::get_or`], for a step with inputs that are known only once it has run.
    pub fn get_valid_or(&self, key: u128, valid: impl FnOnce(&V) -> bool, step: impl FnOnce() -> V) -> V {
        let stored = self.lock().get_mut(&key).map(|entry| {
            entry.used = true;
            entry.value.clone()
        });
        if let Some(value) = stored.filter(valid) {
            return value;
        }
        let value = step();
        self.lock().insert(key, Entry { value: value.clone(), used: true });
        value
    }

    /// Drops whatever was not asked for since the last sweep.
    pub fn sweep(&self) {
        self.lock().retain(|_, entry| std::mem::take(&mut entry.used));
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<u128, Entry<V>>> {
        lock(&self.entries)
    }
}

/// Locks a value that every holder leaves whole, so that another thread's panic does not matter.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
