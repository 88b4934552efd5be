//! Lines up text for a terminal.

use unicode_width::UnicodeWidthStr;

/// A heading that begins with `>` stands, with its column, to the right.
pub fn aligned<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut lines = vec![headings.map(|heading| heading.trim_start_matches('>').to_owned())];
    lines.extend(rows);
    let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let show = |line: &[String; N]| {
        let cells: [String; N] = std::array::from_fn(|column| {
            let (cell, gap) = (&line[column], " ".repeat(widths[column] - line[column].width()));
            if headings[column].starts_with('>') { gap + cell } else { format!("{cell}{gap}") }
        });
        cells.join("  ").trim_end().to_owned()
    };
    lines.iter().map(show).collect::<Vec<_>>().join("\n")
}
