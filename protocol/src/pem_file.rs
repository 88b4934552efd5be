//! Reads a file of certificates or keys, however an editor or a mail program has saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A system's whole list of authorities is a fifth of this.
const MAX_BYTES: u64 = 1 << 20;

/// The file's text with plain line ends, and with no space round its lines.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it is over 1 MB"));
    }
    Ok(tidy(bytes))
}

fn tidy(mut bytes: Vec<u8>) -> Vec<u8> {
    // PEM is all ASCII, so this takes out a byte order mark and turns UTF-16 into ASCII.
    bytes.retain(|byte| byte.is_ascii() && *byte != 0);
    let lines = bytes.split(|byte| matches!(byte, b'\r' | b'\n')).map(<[u8]>::trim_ascii);
    lines
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, b"\n"])
        .flatten()
        .copied()
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn marks_indents_line_ends_and_utf_16_make_no_difference() {
        let messy = "\u{feff}  -----BEGIN X----- \r\n\tAAAA\r\n\r\n-----END X-----";
        let utf_16 = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [messy.into(), utf_16] {
            assert_eq!(super::tidy(bytes), b"-----BEGIN X-----\nAAAA\n-----END X-----\n");
        }
    }
}
