//! The ways in which a table says that it does not know.

const MARKS: [&str; 14] = [
    "", "0", "0.0", "-9", "NA", "na", "<NA>", "#N/A", "NaN", "nan", ".", "-", "?", "*",
];
/// In any case.
const WORDS: [&str; 7] = [
    "unk",
    "unknown",
    "n/a",
    "null",
    "none",
    "desconocido",
    "desconocida",
];

/// Whether a cell stands for nobody, or nothing.
pub fn is_unknown(cell: &str) -> bool {
    MARKS.contains(&cell) || WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
