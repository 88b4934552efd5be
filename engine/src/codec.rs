//! *Unstable.* The bytes of hashed states and of binary datagrams. Only this module uses bincode.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// bincode counts decoded size against this, so it is well above any datagram or state.
const DECODE_LIMIT_BYTES: usize = 256 * 1024;

fn format() -> impl Config {
    config::standard().with_limit::<DECODE_LIMIT_BYTES>()
}

/// Bytes that do not hold the expected value.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(bincode::error::DecodeError);

/// Appends the encoding of `value` to `buffer`.
pub fn encode(value: &impl Serialize, buffer: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, buffer, format())
        .expect("our types have a binary form, and a Vec takes every write");
}

/// Decodes a value from the start of `bytes`. What follows it is padding or a later addition.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    let (value, _length) =
        bincode::serde::decode_from_slice(bytes, format()).map_err(DecodeError)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_claimed_length_is_an_error_and_not_an_allocation() {
        let nine_bytes = [253, 255, 255, 255, 255, 255, 255, 255, 127];
        assert!(decode::<String>(&nine_bytes).is_err());
        assert!(decode::<Vec<u64>>(&nine_bytes).is_err());
    }
}
