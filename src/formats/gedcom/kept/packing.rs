//! From a block of a file, in any encoding, to compressed UTF-8 with the same lines.

use std::borrow::Cow;
use std::io;

use unicode_normalization::UnicodeNormalization;

use crate::formats::bytes::encoding::Fallback;
use crate::formats::bytes::lines::split_lines;
use crate::formats::gedcom::line::Line;

/// Higher levels save a few bytes in a hundred, and slow the import.
const LEVEL: i32 = 1;
const FIRST_ANSEL_ACCENT: u8 = 0xe0;

pub fn pack(bytes: &[u8], fallback: Fallback) -> io::Result<Vec<u8>> {
    let text = str::from_utf8(bytes).map_or_else(|_| decoded(bytes, fallback).into(), Cow::from);
    zstd::bulk::compress(text.as_bytes(), LEVEL)
}

/// A letter that a `CONC` splits moves whole to the later line.
fn decoded(bytes: &[u8], fallback: Fallback) -> String {
    let mut text = String::with_capacity(bytes.len());
    let mut carried = Vec::new();
    let mut lines = split_lines(bytes).peekable();
    while let Some(line) = lines.next() {
        let value_start = line.len() - concatenated(line).map_or(0, <[u8]>::len);
        let mut line = [&line[..value_start], &carried, &line[value_start..]].concat();
        let next_value = lines.peek().and_then(|next| concatenated(next));
        let split = next_value.map_or(0, |next| split_letter(&line, next, fallback));
        carried = line.split_off(line.len() - split);

        let letters = fallback.decode(&line);
        // An id must stay as the reader decoded it.
        if matches!(fallback, Fallback::Ansel) && !letters.contains('@') {
            text.extend(letters.nfc());
        } else {
            text += &letters;
        }
        text.push('\n');
    }
    text
}

/// The value of a `CONC` line.
fn concatenated(line: &[u8]) -> Option<&[u8]> {
    let line = Line::parse(0, line).filter(|line| line.tag == b"CONC");
    line.map(|line| line.value)
        .filter(|value| !value.is_empty())
}

/// How many of a line's last bytes are part of the letter that the next value starts with.
fn split_letter(line: &[u8], next: &[u8], fallback: Fallback) -> usize {
    let Err(fault) = str::from_utf8(line) else {
        return 0;
    };
    let is_continuation = |byte: &u8| byte & 0xc0 == 0x80;
    if fault.error_len().is_none() && next.first().is_some_and(is_continuation) {
        return line.len() - fault.valid_up_to();
    }
    let is_accent =
        |byte: &&u8| matches!(fallback, Fallback::Ansel) && **byte >= FIRST_ANSEL_ACCENT;
    line.iter().rev().take_while(is_accent).count()
}
