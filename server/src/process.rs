//! Settings of the whole process that a busy server needs.

/// Each recording and each browser takes an open file, and the usual limit is 1,024 or fewer.
pub fn allow_many_open_files() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource, getrlimit, setrlimit};
        // macOS calls its hard limit infinite, and refuses more than the second of these.
        const WISHES: [u64; 2] = [65_536, 10_240];
        if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
            let mut limits = WISHES.into_iter().map(|wish| hard.min(wish as _).max(soft));
            limits.any(|limit| setrlimit(Resource::RLIMIT_NOFILE, limit, hard).is_ok());
        }
    }
}

/// Windows wakes a sleeping program only every 15.6 ms, unless it asks for better.
pub(crate) fn ask_for_exact_timers() {
    #[cfg(windows)]
    #[allow(unsafe_code)]
    // SAFETY: It takes only a number, and Windows undoes it when the process ends.
    unsafe {
        windows_sys::Win32::Media::timeBeginPeriod(1);
    }
}
