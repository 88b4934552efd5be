//! Reads the kernel's files that have a name and a number on each line.

use std::fs;
use std::path::Path;

/// The number that follows `name`.
pub(crate) fn named_number(file: &Path, name: &str) -> Option<u64> {
    // It may also hold a process's name, which can be any bytes.
    let bytes = fs::read(file).ok()?;
    String::from_utf8_lossy(&bytes).lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|word| *word == name)?;
        words.next()?.parse().ok()
    })
}
