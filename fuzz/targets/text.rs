//! Tao of Soccer's dialect.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| botliga_fuzz::arena::send_as_a_stranger(input));
