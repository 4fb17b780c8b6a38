//! Reading a date, as GEDCOM writes it or as people type it.

use super::calendar::covering;
use super::parts::Parts;
use super::tokens::{Token, is_among, tokens};
use super::{Date, Precision};

const OPENS_RANGE: &str = "bet btw between from entre desde de";
const PARTS_RANGE: &str = "and to y a hasta";

impl Date {
    /// `None` if the text gives no year.
    pub fn parse(text: &str) -> Option<Date> {
        if text.is_empty() {
            return None;
        }
        let text = text.to_lowercase();
        // A phrase in brackets counts only where there is no date before it.
        let (date, phrase) = text.split_once('(').unwrap_or((&text, ""));
        [date, phrase].into_iter().find_map(|text| {
            let tokens = tokens(text);
            range(&tokens).or_else(|| Parts::new(&tokens)?.date())
        })
    }
}

/// `BET 1700 AND 1705`, or `FROM 1700 TO 1705`.
fn range(tokens: &[Token]) -> Option<Date> {
    let [Token::Word(opening), rest @ ..] = tokens else {
        return None;
    };
    if !is_among(opening, OPENS_RANGE) {
        return None;
    }
    let parts_range =
        |token: &Token| matches!(token, Token::Word(word) if is_among(word, PARTS_RANGE));
    // In `a. C.`, the `a` parts nothing.
    let is_middle =
        |&at: &usize| parts_range(&rest[at]) && rest.get(at + 1) != Some(&Token::Word("c"));
    let middle = (0..rest.len()).find(is_middle)?;
    let mut from = Parts::new(&rest[..middle])?;
    let to = Parts::new(&rest[middle + 1..])?;
    from.is_before_christ |= to.is_before_christ;
    let end = to.span()?;
    // In `BET 3 AND 5 JUN 1900`, the year is given once.
    let shares_year = from.long_number().is_none() && end[0].year >= 1000;
    let start = match from.span() {
        Some(span) if !shares_year => span,
        _ => [to.calendar.span(to.year()?, None, None)[0]; 2],
    };
    let [earliest, latest] = covering(start, end);
    Some(Date {
        earliest: Some(earliest),
        latest: Some(latest),
        precision: Precision::Between,
    })
}
