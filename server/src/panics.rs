//! Keeps a bug in a game from stopping the server.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, and returns `None` if it panics. The panic hook has then logged the cause.
///
/// What `work` was changing may be half changed, so the caller must throw it away or reset it.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
