//! The body of an upload, and the entry that is found in it.
#![no_main]

use botliga_bots::Upload;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok((entry, findings)) = Upload::parse(input).and_then(Upload::into_entry) {
        botliga_fuzz::check_entry(&entry, &findings);
    }
});
