//! Giving up a long step. It unwinds, so that nothing half done is stored.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

/// Set while the input of the running steps is known to be out of date.
static SUPERSEDED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_BRIEF: Cell<bool> = const { Cell::new(false) };
    /// Whether a caller is ready to go on without the result.
    static MAY_POSTPONE: Cell<bool> = const { Cell::new(false) };
}

struct Superseded;
struct Postponed;

/// Asks the steps that are running to give up at their next [`checkpoint`].
pub fn supersede() {
    SUPERSEDED.store(true, Ordering::SeqCst);
}

/// Forgets any earlier call of [`supersede`].
pub fn renew() {
    SUPERSEDED.store(false, Ordering::SeqCst);
}

/// A long step calls this often.
pub fn checkpoint() {
    if SUPERSEDED.load(Ordering::Relaxed) && !IS_BRIEF.get() {
        panic::resume_unwind(Box::new(Superseded));
    }
}

/// `None` if `work` gave up.
pub fn unless_superseded<T>(work: impl FnOnce() -> T) -> Option<T> {
    unless::<Superseded, T>(work)
}

/// From now on this thread postpones long steps, and so has no need to be superseded.
pub fn keep_brief() {
    IS_BRIEF.set(true);
}

/// A step calls this once it knows that it will be long.
pub fn long_step() {
    if MAY_POSTPONE.get() {
        panic::resume_unwind(Box::new(Postponed));
    }
}

/// `None` if this thread keeps brief, and `work` would be long.
pub fn unless_postponed<T>(work: impl FnOnce() -> T) -> Option<T> {
    let outer = MAY_POSTPONE.replace(IS_BRIEF.get());
    let done = unless::<Postponed, T>(work);
    MAY_POSTPONE.set(outer);
    done
}

fn unless<Cause: Any, T>(work: impl FnOnce() -> T) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(value) => Some(value),
        Err(cause) if cause.is::<Cause>() => None,
        Err(cause) => panic::resume_unwind(cause),
    }
}
