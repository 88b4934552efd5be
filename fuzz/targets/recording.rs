//! Recordings, ours and Tao of Soccer's: reading, verifying and exporting them.
#![no_main]

use std::io::sink;

use botliga_protocol::recording::{self, Reader};
use botliga_protocol::tos::Release;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let path = botliga_fuzz::file_of(input);
    if let Ok(reader) = Reader::open(&path) {
        let _ = recording::verify(reader);
        let _ = recording::export_csv(&path, sink());
        let release = [Release::V1_3, Release::V1_5, Release::V2_2][input.len() % 3];
        let _ = recording::export_tos(&path, release, sink());
    }
});
