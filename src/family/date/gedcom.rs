//! A date as people type it, in the words of GEDCOM.

use chrono::{Datelike, NaiveDate};

use super::calendar::Calendar;
use super::tokens::{Token, is_among, tokens};
use super::words::{Meaning, meaning};
use super::{Date, Day, Precision};
use crate::text::push_spaced_key;

pub const MONTHS: [&str; 12] = [
    "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC",
];
const KEYWORDS: &str = "ABT CAL EST BEF AFT BET AND FROM TO";

/// How `05/06/1931` is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayOrder {
    DayFirst,
    MonthFirst,
}

impl DayOrder {
    /// The orders in which a date of three numbers can be read, and none for any other date.
    pub fn fitting(typed: &str) -> &'static [DayOrder] {
        match tokens(typed).array_windows().find_map(day_and_month) {
            Some([(13..), ..=12]) => &[DayOrder::DayFirst],
            Some([..=12, (13..)]) => &[DayOrder::MonthFirst],
            Some([one, other]) if one != other => &[DayOrder::DayFirst, DayOrder::MonthFirst],
            _ => &[],
        }
    }
}

/// The first two of three numbers that end in a year.
fn day_and_month(tokens: &[Token; 3]) -> Option<[i32; 2]> {
    let [
        Token::Number(one),
        Token::Number(other),
        Token::Number(year),
    ] = tokens
    else {
        return None;
    };
    let are_short = one.digits <= 2 && other.digits <= 2;
    (are_short && year.digits > 2 && one.value > 0 && other.value > 0)
        .then_some([one.value, other.value])
}

/// `None` unless the whole text is understood, and names a date that exists.
pub fn gedcom_date(typed: &str, order: DayOrder) -> Option<String> {
    let date = Date::parse(typed).filter(|date| date.is_understood)?;
    if is_gedcom(typed) {
        return Some(typed.to_owned());
    }
    let mut folded = String::new();
    push_spaced_key(&mut folded, typed);
    let wording = Wording {
        tokens: tokens(&folded),
        is_one_day: date.earliest == date.latest,
        order,
    };
    let written = |day| wording.written(day);
    let (first, last) = match (date.earliest, date.latest) {
        (Some(first), Some(last)) => (written(first)?, written(last)?),
        (Some(first), None) => return Some(format!("AFT {}", written(first)?)),
        (None, last) => return Some(format!("BEF {}", written(last?)?)),
    };
    let single = first == last || date.precision != Precision::Between;
    Some(match wording.whole(date).filter(|_| single) {
        Some(whole) if date.precision == Precision::Approximate => format!("ABT {whole}"),
        Some(whole) => whole,
        None if first == last => return None,
        None => format!("BET {first} AND {last}"),
    })
}

fn is_gedcom(text: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let words: Vec<&str> = text.split(' ').collect();
    let is_known = |word: &&str| {
        let is_short_number = is_number(word) && word.len() <= 4;
        is_short_number || MONTHS.contains(word) || is_among(word, KEYWORDS)
    };
    // A number is a day, which its month follows, or else a year.
    let is_in_place = |&[word, next]: &[&str; 2]| {
        let is_day = MONTHS.contains(&next) && word.len() <= 2;
        !is_number(word) || is_day || (word.len() > 2 && is_among(next, "AND TO"))
    };
    let ends_in_year = words.last().is_some_and(|it| it.len() > 2 && is_number(it));
    let is_strict = words.iter().all(is_known) && words.array_windows().all(is_in_place);
    (is_strict && ends_in_year) || text.contains("@#D") || text.starts_with("INT ")
}

/// What was typed, which says how exact each day of its date is.
struct Wording<'a> {
    tokens: Vec<Token<'a>>,
    is_one_day: bool,
    order: DayOrder,
}

impl Wording<'_> {
    /// The one day, month or year that a date is. A date that two orders can read is one day too.
    fn whole(&self, date: Date) -> Option<String> {
        let [first, last] = [date.earliest?, date.latest?].map(|day| self.written(day));
        let has_day = self
            .tokens
            .array_windows()
            .any(|it| day_and_month(it).is_some());
        // The 31st of February was read as its month.
        let is_misread = has_day && first.as_ref().is_some_and(|it| it.split(' ').count() < 3);
        first.filter(|first| Some(first) == last.as_ref() && !is_misread)
    }

    /// An end of a date, as its day, its month or its year.
    fn written(&self, day: Day) -> Option<String> {
        let date = self.in_order(NaiveDate::from_num_days_from_ce_opt(day.number)?);
        let year = match date.year() {
            year @ 1.. => year.to_string(),
            year => format!("{} B.C.", 1 - year),
        };
        let month = MONTHS[date.month0() as usize];
        let ends_month = date.day() == 1 || date.succ_opt()?.day() == 1;
        let ends_year = matches!((date.month(), date.day()), (1, 1) | (12, 31));
        let has_month = self.names(date.month());
        // In `1/1900`, the one number is the month.
        let needed = 1 + usize::from(date.day() == date.month() && !has_month);
        Some(
            if self.is_one_day || !ends_month || self.count(date.day()) >= needed {
                format!("{} {month} {year}", date.day())
            } else if !ends_year || has_month || self.count(date.month()) > 0 {
                format!("{month} {year}")
            } else {
                year
            },
        )
    }

    /// Of the two days that `05/06/1931` may be, the one that the order gives.
    fn in_order(&self, date: NaiveDate) -> NaiveDate {
        let read = [date.day(), date.month()].map(u32::cast_signed);
        let misread = match self.order {
            DayOrder::DayFirst => [read[1], read[0]],
            DayOrder::MonthFirst => read,
        };
        let mut typed = self.tokens.array_windows().filter_map(day_and_month);
        let swapped = NaiveDate::from_ymd_opt(date.year(), date.day(), date.month());
        swapped
            .filter(|_| typed.any(|it| it == misread))
            .unwrap_or(date)
    }

    fn names(&self, month: u32) -> bool {
        let wanted = Some(Meaning::Month(Calendar::Gregorian, month.cast_signed()));
        let mut tokens = self.tokens.iter();
        tokens.any(|token| matches!(token, Token::Word(word) if meaning(word) == wanted))
    }

    /// How many times a day or a month was typed as a number. Eight digits have one of each.
    fn count(&self, value: u32) -> usize {
        let value = value.cast_signed();
        let times = |token: &Token| match token {
            Token::Number(it) if it.digits == "yyyymmdd".len() => {
                usize::from(it.value % 100 == value) + usize::from(it.value / 100 % 100 == value)
            }
            Token::Number(it) => usize::from(it.value == value),
            Token::Word(_) => 0,
        };
        self.tokens.iter().map(times).sum()
    }
}
