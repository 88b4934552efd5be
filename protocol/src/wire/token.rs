//! The secret that stands for a session.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// 128 random bits: 32 hex digits in JSON, and 16 bytes in binary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(pub [u8; 16]);

impl fmt::Debug for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // A secret stays out of logs.
        out.write_str("Token(..)")
    }
}

impl Serialize for Token {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&hex::encode(self.0))
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Token {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        if !source.is_human_readable() {
            return Deserialize::deserialize(source).map(Self);
        }
        let mut bytes = [0; 16];
        hex::decode_to_slice(String::deserialize(source)?, &mut bytes)
            .map_err(|_| D::Error::custom("`token` must be the 32 hex digits from `welcome`"))?;
        Ok(Self(bytes))
    }
}
