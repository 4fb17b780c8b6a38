//! Reading a date, as GEDCOM writes it or as people type it.

use super::calendar::covering;
use super::parts::Parts;
use super::tokens::{Token, is_among, tokens};
use super::{Date, Precision};
use crate::text::push_spaced_key;

const PARTS_RANGE: &str = "and to until y e a al hasta ate";

impl Date {
    /// `None` if the text gives no year.
    pub fn parse(text: &str) -> Option<Date> {
        if text.is_empty() {
            return None;
        }
        let folded = folded(text);
        let tokens = tokens(&folded);
        range(&tokens).or_else(|| Parts::new(&tokens)?.date())
    }

    /// Whether it is understood, and has no day such as 31 February.
    pub fn is_sound(text: &str) -> bool {
        let folded = folded(text);
        let tokens = tokens(&folded);
        let parts = match ends(&tokens) {
            Some((from, to)) => vec![from, to],
            None => Vec::from_iter(Parts::new(&tokens)),
        };
        let is_understood = Date::parse(text).is_some_and(|date| date.is_understood);
        is_understood && !parts.iter().any(Parts::has_impossible_day)
    }
}

fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    push_spaced_key(&mut folded, text);
    if folded.contains('+') {
        folded = folded.replace("+/-", "±").replace("+-", "±");
    }
    // After `INT` and a date, the brackets hold what that date was worked out from.
    if folded.starts_with("int ") {
        folded.truncate(folded.find('(').unwrap_or(folded.len()));
    }
    folded
}

/// `BET 1700 AND 1705`, `FROM 1700 TO 1705` or `1700 a 1705`.
fn range(tokens: &[Token]) -> Option<Date> {
    let (mut from, mut to) = ends(tokens)?;
    if !from.opens_range() && to.long_number().is_none() {
        return None;
    }
    from.is_before_christ |= to.is_before_christ;
    from.take_calendar(&to);
    to.take_calendar(&from);

    let is_end_cut_short = from.long_number().is_some() && to.lacks_century();
    let Some(end) = to.span().filter(|_| !is_end_cut_short) else {
        // `FROM 1981 TO 07` may end in 2007 or in July, but it starts in 1981.
        return Some(Date {
            earliest: Some(from.span()?[0]),
            latest: None,
            precision: Precision::Stated,
            is_understood: false,
        });
    };
    let (start, is_start_understood) = if from.shares_year_of(&to) {
        let whole_year = to.calendar().span(to.year()?, None, None);
        ([whole_year[0]; 2], from.is_earlier_in_year(&to))
    } else {
        (from.span()?, from.is_understood())
    };
    let [earliest, latest] = covering(start, end);
    let precision = if from.is_approximate || to.is_approximate {
        Precision::Approximate
    } else {
        Precision::Between
    };
    let is_open = from.is_before || to.is_after;
    Some(Date {
        earliest: Some(earliest),
        latest: Some(latest),
        precision,
        is_understood: is_start_understood && to.is_understood() && !is_open,
    })
}

/// What stands on each side of the word that parts a range.
fn ends(tokens: &[Token]) -> Option<(Parts, Parts)> {
    let is_word = |at: usize, list: &str| matches!(tokens.get(at), Some(Token::Word(word)) if is_among(word, list));
    // The letters of `a. C.`, `a. de C.` and `B.C.E.` part nothing.
    let is_in_epoch = |at: usize| {
        (is_word(at, "a") && is_word(at + 1, "c d de j n"))
            || (is_word(at, "e") && is_word(at - 1, "c n"))
    };
    let mut middles = (1..tokens.len()).filter(|&at| is_word(at, PARTS_RANGE) && !is_in_epoch(at));
    // The first `a` of `posterior a 1640 y anterior a 1650` has no date before it.
    let first_value = tokens.iter().position(Token::is_number_or_month)?;
    let middle = middles.find(|&at| at > first_value)?;
    Parts::new(&tokens[..middle]).zip(Parts::new(&tokens[middle + 1..]))
}
