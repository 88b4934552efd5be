//! A hand-in's files. The input is a name, a line end and a text for each, with `\n===` between.
#![no_main]

use botliga_bots::HandIn;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = String::from_utf8_lossy(input);
    let files = input.split("\n===").filter_map(|file| file.split_once('\n'));
    let files = files.map(|(name, text)| (name.to_owned(), text.into())).collect();
    match HandIn::of_files(files).and_then(HandIn::into_entry) {
        Ok((entry, findings)) => botliga_fuzz::check_entry(&entry, &findings),
        Err(problem) => assert!(!problem.to_string().contains('\u{1b}')),
    }
});
