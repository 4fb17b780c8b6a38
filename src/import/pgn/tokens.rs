//! Splitting PGN text into tokens.

use memchr::{memchr, memchr_iter, memchr2};

use crate::chess::Outcome;

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// The value still has its escapes. `is_whole` is false if a quote or the bracket was missing.
    Tag {
        name: &'a [u8],
        value: &'a [u8],
        is_whole: bool,
    },
    Move(&'a [u8]),
    /// `1.` at the start of a paragraph, where a game without tags may begin.
    FirstMoveNumber,
    Result(Outcome),
    OpenVariation,
    CloseVariation,
    /// A `{` that is still open when the next game, or the end, comes.
    UnclosedComment,
}

/// Yields each token with its offset.
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    /// Where the line of the last tag ends, so that many tags on one line don't each look for it.
    tag_line_end: usize,
}

const ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(
            byte as u8,
            0..=b' ' | b'{' | b'}' | b'(' | b')' | b';' | b'$' | b'['
        );
        byte += 1;
    }
    table
};

/// Whether a line starts like `[Name "`.
pub fn is_tag_line(line: &[u8]) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"[") else {
        return false;
    };
    let (name, value) = split_name(rest);
    !name.is_empty() && (value.starts_with(b"\"") || value.starts_with("“".as_bytes()))
}

fn split_name(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    let length = text
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+'))
        .count();
    (&text[..length], text[length..].trim_ascii_start())
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Tokens {
            text,
            at: 0,
            tag_line_end: 0,
        }
    }

    fn line_end(&self) -> usize {
        memchr(b'\n', &self.text[self.at..]).map_or(self.text.len(), |end| self.at + end)
    }

    /// A comment may quote a tag; but if it never closes, or another opens first, the tag starts the next game.
    fn comment(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = &self.text[self.at + 1..];
            let brace = memchr2(b'{', b'}', rest);
            let inside = &rest[..brace.unwrap_or(rest.len())];
            if brace.is_none_or(|brace| rest[brace] == b'{') {
                let mut lines = memchr_iter(b'\n', inside).map(|end| end + 1);
                let next_game = lines.find(|&start| {
                    inside[start..].starts_with(b"[") && is_tag_line(&inside[start..])
                });
                if let Some(end) = next_game.or(brace.is_none().then_some(inside.len())) {
                    self.at += 1 + end;
                    return Some(Token::UnclosedComment);
                }
            }
            self.at += 1 + inside.len();
            if self.text[self.at] == b'}' {
                self.at += 1;
                return None;
            }
        }
    }

    fn tag(&mut self) -> Option<Token<'a>> {
        if self.tag_line_end <= self.at {
            self.tag_line_end = self.line_end();
        }
        let end = self.tag_line_end;
        let (name, rest) = split_name(&self.text[self.at + 1..end]);
        if let Some(inside) = rest.strip_prefix(b"\"")
            && let Some((value, after)) = quoted_value(inside)
            && !name.is_empty()
        {
            self.at = end - after.len();
            return Some(Token::Tag {
                name,
                value,
                is_whole: true,
            });
        }
        // Without its closing quote and bracket, only a line of its own is taken for a tag.
        let is_loose_tag =
            !name.is_empty() && (rest.starts_with(b"\"") || (self.starts_line() && rest.len() > 1));
        if !is_loose_tag {
            self.at =
                memchr(b']', &self.text[self.at..end]).map_or(end, |close| self.at + close + 1);
            return None;
        }
        self.at = end;
        let mut value = rest.trim_ascii_end();
        for mark in ["]", "\"", "”", "'"] {
            value = value.strip_suffix(mark.as_bytes()).unwrap_or(value);
        }
        for mark in ["\"", "“", "'"] {
            value = value.strip_prefix(mark.as_bytes()).unwrap_or(value);
        }
        Some(Token::Tag {
            name,
            value,
            is_whole: false,
        })
    }

    fn starts_line(&self) -> bool {
        self.at == 0 || self.text[self.at - 1] == b'\n'
    }

    fn starts_paragraph(&self) -> bool {
        self.at == 0 || self.text[..self.at].ends_with(b"\n\n")
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let rest = &self.text[self.at..];
        if let [white @ (b'0' | b'1'), b' ', b'-', b' ', b'0' | b'1', ..] = rest {
            self.at += 5;
            return Some(Token::Result(if *white == b'1' {
                Outcome::WhiteWins
            } else {
                Outcome::BlackWins
            }));
        }
        let mut length = 1 + rest[1..]
            .iter()
            .take_while(|&&byte| !ENDS_WORD[usize::from(byte)])
            .count();
        if let [
            b'1' | b'8',
            b'(',
            b'Q' | b'R' | b'B' | b'N' | b'D' | b'T' | b'A' | b'C',
            b')',
            ..,
        ] = rest[length - 1..]
        {
            length += 3;
        }
        if !rest[..length].is_ascii()
            && let Some(space) = rest[..length].iter().position(|&byte| byte == 0xa0)
        {
            // A no-break space, in UTF-8 or Windows-1252, as pasted from a web page.
            self.at += space + 1;
            return classify(
                rest[..space]
                    .strip_suffix(&[0xc2])
                    .unwrap_or(&rest[..space]),
            );
        }
        self.at += length;
        classify(&rest[..length])
    }
}

/// The value up to the first quote that a `]` follows, and what comes after that bracket.
fn quoted_value(inside: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut escaped_end = None;
    for quote in memchr_iter(b'"', inside) {
        let Some(after) = inside[quote + 1..].trim_ascii_start().strip_prefix(b"]") else {
            continue;
        };
        if inside[..quote]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count()
            % 2
            == 0
        {
            return Some((&inside[..quote], after));
        }
        // Some programs end a value in a backslash without escaping it.
        escaped_end = Some((&inside[..quote], after));
    }
    escaped_end
}

/// `None` for move numbers and annotations.
fn classify(mut word: &[u8]) -> Option<Token<'_>> {
    if !word.first()?.is_ascii_alphabetic() {
        let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if word.get(digits) != Some(&b'.') || word.starts_with(b"0") {
            if let Some(outcome) = str::from_utf8(word).ok().and_then(Outcome::parse) {
                return Some(Token::Result(outcome));
            }
            if word.starts_with(b"0") {
                return Some(Token::Move(word));
            }
        }
        word = &word[digits..];
        while let [b'.', rest @ ..] | [0xe2, 0x80, 0xa6, rest @ ..] | [0x85, rest @ ..] = word {
            word = rest;
        }
        if matches!(
            word,
            [b'-', b'-'] | [b'-', b'-', b'+' | b'!' | b'?', ..] | b"@@@@"
        ) {
            return Some(Token::Move(word));
        }
        word = word.strip_prefix(b"-").unwrap_or(word);
    }
    let is_remark = matches!(
        word,
        b"e.p." | b"e.p" | b"ep" | b"e.p.+" | b"a.p." | b"N" | b"TN" | b"mate"
    );
    (word.iter().any(u8::is_ascii_alphanumeric) && !is_remark).then_some(Token::Move(word))
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            let mut skip = |length: usize, token| {
                self.at += length;
                token
            };
            let token = match *self.text.get(start)? {
                0..=b' ' | b'}' => skip(1, None),
                b'(' => skip(1, Some(Token::OpenVariation)),
                b')' => skip(1, Some(Token::CloseVariation)),
                b'$' => skip(
                    1 + self.text[start + 1..]
                        .iter()
                        .take_while(|byte| byte.is_ascii_digit())
                        .count(),
                    None,
                ),
                b'{' => self.comment(),
                b'[' => self.tag(),
                mark @ (b';' | b'%') if mark == b';' || self.starts_line() => {
                    self.at = self.line_end();
                    None
                }
                b'1' if self.starts_paragraph()
                    && matches!(self.text[start + 1..], [b'.', next, ..] if next != b'.') =>
                {
                    self.at += 2;
                    Some(Token::FirstMoveNumber)
                }
                _ => self.word(),
            };
            if let Some(token) = token {
                return Some((start, token));
            }
        }
    }
}
