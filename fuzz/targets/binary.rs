//! The binary dialect.
#![no_main]

use botliga_protocol::wire::Dialect;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    botliga_fuzz::arena::send_as_a_player(input, Dialect::Binary);
});
