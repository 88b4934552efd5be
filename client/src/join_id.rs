//! The secret with which a client takes its seats back.

use std::io;

/// *Unstable.* The random bytes in an id. An id is twice this many hexadecimal digits.
pub const ID_BYTES: usize = 16;

/// *Unstable.* A new id, which nobody can guess.
pub fn random_id() -> io::Result<String> {
    let mut bytes = [0; ID_BYTES];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(hex::encode(bytes))
}
