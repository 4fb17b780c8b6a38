//! The words of movetext: where one ends, and whether it is a move, a result or neither.

use super::tokens::Token;
use crate::chess::Outcome;

/// In Windows-1252. UTF-8 writes [`NO_BREAK_SPACE_LEAD`] before it.
const NO_BREAK_SPACE: u8 = 0xa0;
const NO_BREAK_SPACE_LEAD: u8 = 0xc2;
const ELLIPSIS_UTF_8: &[u8] = "…".as_bytes();
const ELLIPSIS_WINDOWS_1252: u8 = 0x85;

/// In English and in Spanish.
const PROMOTION_LETTERS: &[u8] = b"QRBNDTAC";

/// A table, because it is asked about every byte of every move.
const ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(
            byte as u8,
            0..=b' ' | b'{' | b'}' | b'(' | b')' | b';' | b'$' | b'['
        );
        byte += 1;
    }
    table
};

/// The token that the first word of a text makes, if any, and how many bytes that word takes.
pub fn first_word(text: &[u8]) -> (Option<Token<'_>>, usize) {
    if let Some(outcome) = spaced_result(text) {
        return (Some(Token::Result(outcome)), "1 - 0".len());
    }
    let word = &text[..word_length(text)];
    // Text pasted from a web page has no-break spaces.
    if !word.is_ascii()
        && let Some(space) = word.iter().position(|&byte| byte == NO_BREAK_SPACE)
    {
        let word = &word[..space];
        let word = word.strip_suffix(&[NO_BREAK_SPACE_LEAD]).unwrap_or(word);
        return (classify(word), space + 1);
    }
    (classify(word), word.len())
}

pub fn leading_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// `1 - 0` or `0 - 1`.
fn spaced_result(text: &[u8]) -> Option<Outcome> {
    match text {
        [b'1', b' ', b'-', b' ', b'0' | b'1', ..] => Some(Outcome::WhiteWins),
        [b'0', b' ', b'-', b' ', b'0' | b'1', ..] => Some(Outcome::BlackWins),
        _ => None,
    }
}

/// At least 1, so that reading always moves on.
fn word_length(text: &[u8]) -> usize {
    let is_in_word = |&&byte: &&u8| !ENDS_WORD[usize::from(byte)];
    let length = 1 + text[1..].iter().take_while(is_in_word).count();
    match &text[length - 1..] {
        // The brackets of `e8(Q)` are no variation.
        [b'1' | b'8', b'(', piece, b')', ..] if PROMOTION_LETTERS.contains(piece) => {
            length + "(Q)".len()
        }
        _ => length,
    }
}

/// `None` for move numbers and annotations.
fn classify(word: &[u8]) -> Option<Token<'_>> {
    let first = *word.first()?;
    if first.is_ascii_alphabetic() {
        return as_move(word);
    }
    let after_digits = &word[leading_digits(word)..];
    let is_numbered = first != b'0' && after_digits.starts_with(b".");
    if !is_numbered && let Some(outcome) = str::from_utf8(word).ok().and_then(Outcome::parse) {
        return Some(Token::Result(outcome));
    }
    // Castling written `0-0`, or the null move `0000`.
    if first == b'0' {
        return Some(Token::Move(word));
    }
    let unnumbered = skip_dots(after_digits);
    if is_null_move(unnumbered) {
        return Some(Token::Move(unnumbered));
    }
    // A number may be written `3.-`.
    as_move(unnumbered.strip_prefix(b"-").unwrap_or(unnumbered))
}

fn skip_dots(mut word: &[u8]) -> &[u8] {
    loop {
        word = match word {
            [b'.' | ELLIPSIS_WINDOWS_1252, rest @ ..] => rest,
            _ if word.starts_with(ELLIPSIS_UTF_8) => &word[ELLIPSIS_UTF_8.len()..],
            _ => return word,
        };
    }
}

/// The spellings that have no letter or digit, and so would pass for annotations.
fn is_null_move(word: &[u8]) -> bool {
    matches!(word, b"--" | b"@@@@" | [b'-', b'-', b'+' | b'!' | b'?', ..])
}

/// Any word with a letter or a digit is a move, legal or not, unless it is a usual remark.
fn as_move(word: &[u8]) -> Option<Token<'_>> {
    let is_remark = matches!(
        word,
        b"e.p." | b"e.p" | b"ep" | b"e.p.+" | b"a.p." | b"N" | b"TN" | b"mate"
    );
    let is_move = !is_remark && word.iter().any(u8::is_ascii_alphanumeric);
    is_move.then_some(Token::Move(word))
}
