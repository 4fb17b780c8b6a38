//! Parsers for numbers, since clap's own explain themselves in English.

use crate::text::quoted;

pub fn natural(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| {
        let text = quoted(text);
        format!("{text} debe ser un número entero, de 0 en adelante y de hasta 19 cifras")
    })
}

/// How many of something. More than memory can hold is as good as all.
pub fn count(text: &str) -> Result<usize, String> {
    natural(text).map(|count| usize::try_from(count).unwrap_or(usize::MAX))
}

pub fn positive(text: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(number @ 1..) => Ok(number),
        _ => Err(format!(
            "{} debe ser un número entero, de 1 en adelante",
            quoted(text)
        )),
    }
}

pub fn score(text: &str) -> Result<i32, String> {
    text.parse().map_err(|_| {
        let text = quoted(text);
        format!("{text} debe ser un número entero de hasta 9 cifras, como 3 o -24")
    })
}

/// How many items `--limite` lets through.
pub fn or_all(limit: Option<usize>) -> usize {
    limit.unwrap_or(usize::MAX)
}
