//! A class's zip, and the entries that are found in it.
#![no_main]

use botliga_bots::{HandIn, read_class};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for pupil in read_class(&botliga_fuzz::file_of(input)).unwrap_or_default() {
        if let Ok((entry, findings)) = pupil.open().and_then(HandIn::into_entry) {
            botliga_fuzz::check_entry(&entry, &findings);
        }
    }
});
