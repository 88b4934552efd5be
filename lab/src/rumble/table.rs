//! Markdown tables of the percentages of decided duels that were won.

use crate::series::Record;

/// The head of a table with these columns, and one for their total.
pub fn print_header(columns: &[&str]) {
    println!("| | {} | all |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() + 1));
}

/// A cell for each record, and one for all together.
pub fn print_row(name: &str, records: &[Record]) {
    let cell = |record: Record| match record.matches() {
        0 => "  -".to_owned(),
        _ => format!("{:3.0}", record.win_rate()),
    };
    let total = records.iter().copied().sum();
    let cells: Vec<String> = records.iter().copied().chain([total]).map(cell).collect();
    println!("| {name:19} | {} |", cells.join(" | "));
}
