//! The words and numbers of a date.

use super::words::{Meaning, meaning};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(Number),
}

impl Token<'_> {
    pub fn is_number_or_month(&self) -> bool {
        match self {
            Token::Word(word) => matches!(meaning(word), Some(Meaning::Month(..))),
            Token::Number(_) => true,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub value: i32,
    pub digits: usize,
    /// What joins it to the token before, as in `30/06/1950`; or else a space.
    pub joint: char,
    /// A `-` before it joins it to nothing.
    pub is_negative: bool,
}

/// Marks that say as much as a word.
const SIGNS: [char; 5] = ['±', '~', '?', '<', '>'];

/// Other marks only part the tokens.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let starts_token = |c: char| c.is_ascii_digit() || is_in_word(c) || SIGNS.contains(&c);
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(starts_token) {
        let (gap, from_token) = rest.split_at(start);
        let (token, after) = from_token.split_at(token_length(from_token));
        rest = after;
        if !token.ends_with(|c: char| c.is_ascii_digit()) {
            tokens.push(Token::Word(token));
            continue;
        }
        let is_joined = gap.len() == 1 && !tokens.is_empty();
        let joint = gap.chars().next().filter(|_| is_joined);
        let value = token.parse().unwrap_or(i32::MAX);
        // A year may have a point for its thousands, as in `1.850`; `3.1.850` has a month.
        if let Some(Token::Number(thousands)) = tokens.last_mut()
            && (gap, token.len()) == (".", 3)
            && matches!((thousands.value, thousands.digits), (1 | 2, 1))
            && thousands.joint != '.'
        {
            thousands.value = thousands.value * 1000 + value;
            thousands.digits += token.len();
            continue;
        }
        tokens.push(Token::Number(Number {
            value,
            digits: token.len(),
            joint: joint.unwrap_or(' '),
            is_negative: !is_joined && gap.ends_with(['-', '−']),
        }));
    }
    tokens
}

/// Spaces part the words of `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn token_length(text: &str) -> usize {
    if let Some(rest) = text.strip_prefix(SIGNS) {
        return text.len() - rest.len();
    }
    let end = if text.starts_with(is_in_word) {
        text.find(|c| !is_in_word(c))
    } else {
        text.find(|c: char| !c.is_ascii_digit())
    };
    let end = end.unwrap_or(text.len());
    // Parish books write September as `7bre`.
    let ending = "bre";
    end + usize::from(text[end..].starts_with(ending)) * ending.len()
}
