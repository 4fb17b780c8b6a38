//! One date, with its calendar and what qualifies it.

use super::calendar::{Calendar, Span, covering};
use super::tokens::{Number, Token, is_among};
use super::words::{Meaning, ROMAN_MONTHS, meaning};
use super::{Date, Precision};

/// Without their dots and spaces.
const BEFORE_CHRIST: &str = "bc bce ac adc adec aec ajc ane antesdecristo";
const AFTER_CHRIST: &str = "ad ce dc ddec";

const LAST_YEAR: i32 = 9999;
/// A number that is further than so many years from the first is no second year.
const WIDEST_DOUBT: i32 = 200;
const UNKNOWN_MONTH: i32 = 0;

/// What the tokens of a single date say.
#[derive(Default)]
pub struct Parts {
    named_calendar: Option<Calendar>,
    /// That of the month's name.
    implied_calendar: Option<Calendar>,
    numbers: Vec<Number>,
    named_month: Option<i32>,
    /// A number came before the month's name.
    has_day: bool,
    has_epoch: bool,
    pub is_before_christ: bool,
    pub is_before: bool,
    pub is_after: bool,
    pub is_approximate: bool,
    is_between: bool,
    is_negated: bool,
    has_particle: bool,
    has_question_mark: bool,
    has_unread_word: bool,
}

impl Parts {
    /// `None` in a calendar that we don't know.
    pub fn new(tokens: &[Token]) -> Option<Parts> {
        let (dated, is_before_christ) = without_epoch(tokens);
        let mut parts = Parts {
            has_epoch: dated.len() < tokens.len(),
            is_before_christ,
            ..Parts::default()
        };
        for token in dated {
            match *token {
                Token::Word(word) => parts.add_word(word)?,
                // The number before was an hour, and the date has ended.
                Token::Number(Number { joint: ':', .. }) => {
                    parts.numbers.pop();
                    break;
                }
                Token::Number(number) => parts.add_number(number),
            }
        }
        if parts.is_negated {
            std::mem::swap(&mut parts.is_before, &mut parts.is_after);
        }
        let has_qualifier = parts.is_bound() || parts.is_approximate;
        parts.has_unread_word |= parts.has_particle && !has_qualifier;
        parts.has_unread_word |= parts.is_negated && !parts.is_bound();
        Some(parts)
    }

    fn is_bound(&self) -> bool {
        self.is_before || self.is_after
    }

    fn add_word(&mut self, word: &str) -> Option<()> {
        self.has_question_mark |= word == "?";
        match meaning(word) {
            Some(Meaning::Calendar(calendar)) => self.named_calendar = Some(calendar),
            Some(Meaning::Month(calendar, month)) => {
                self.has_unread_word |= self.named_month.is_some();
                self.implied_calendar = Some(calendar);
                self.add_month(month);
            }
            Some(Meaning::Before) => self.is_before = true,
            Some(Meaning::After) => self.is_after = true,
            Some(Meaning::About) => self.is_approximate = true,
            Some(Meaning::Between) => self.is_between = true,
            Some(Meaning::Not) => self.is_negated = true,
            Some(Meaning::Particle) => self.has_particle = true,
            // In Portuguese, the `no` of `no ano de 1640` denies nothing.
            Some(Meaning::Filler) if matches!(word, "ano" | "dia") => {
                self.is_negated &= self.is_bound()
            }
            Some(Meaning::Filler) => {}
            None if matches!(word, "droman" | "dunknown") => return None,
            None if word.starts_with('_') && word.contains(char::is_alphabetic) => return None,
            None => {
                let follows_day = matches!(self.numbers[..], [day] if day.digits <= 2);
                let roman = ROMAN_MONTHS.split(' ').zip(1..).find(|it| it.0 == word);
                let month = roman.filter(|_| follows_day && self.named_month.is_none());
                self.has_unread_word |= month.is_none();
                // Between a day and a year, any other word is likely a month in another language.
                if follows_day {
                    let month = self.named_month.or(month.map(|it| it.1));
                    self.add_month(month.unwrap_or(UNKNOWN_MONTH));
                }
            }
        }
        Some(())
    }

    fn add_month(&mut self, month: i32) {
        self.named_month = Some(month);
        self.has_day = !self.numbers.is_empty();
    }

    fn add_number(&mut self, number: Number) {
        if number.digits != "yyyymmdd".len() {
            return self.numbers.push(number);
        }
        let Number { value, .. } = number;
        let pieces = [
            (value / 10_000, 4),
            (value / 100 % 100, 2),
            (value % 100, 2),
        ];
        // Eight digits in another order would give a wrong year.
        if (1000..2200).contains(&pieces[0].0) && pieces[1].0 <= 12 {
            self.numbers.extend(pieces.map(|(value, digits)| Number {
                value,
                digits,
                joint: '-',
                ..number
            }));
        }
    }

    pub fn calendar(&self) -> Calendar {
        let calendar = self.named_calendar.or(self.implied_calendar);
        calendar.unwrap_or(Calendar::Gregorian)
    }

    /// A range often names its calendar at one end only.
    pub fn take_calendar(&mut self, other_end: &Parts) {
        let calendar = other_end.calendar();
        let is_own_year = self.year().is_some_and(|year| calendar.is_own_year(year));
        if is_own_year && self.implied_calendar.is_none() {
            self.named_calendar.get_or_insert(calendar);
        }
    }

    pub fn opens_range(&self) -> bool {
        self.is_between || self.is_after
    }

    /// In `BET 3 AND 5 JUN 1900` and in `BET MAR AND JUN 1900`, the year is given once.
    pub fn shares_year_of(&self, end: &Parts) -> bool {
        match self.numbers[..] {
            [] => true,
            [only] if only.digits > 2 || self.has_epoch => false,
            [_] if self.named_month.is_none() => end.has_day || end.numbers.len() == 3,
            [_] => self.has_day || (self.calendar().is_christian() && end.long_number().is_some()),
            _ => self.year().is_none(),
        }
    }

    /// Of a start that has no year of its own.
    pub fn is_earlier_in_year(&self, end: &Parts) -> bool {
        !self.has_unread_word && self.numbers.len() <= 1 && self.named_month <= end.named_month
    }

    /// `07` may be the year 7, or short for 1907.
    pub fn lacks_century(&self) -> bool {
        let is_short = self.long_number().is_none() && self.year() > Some(0);
        is_short && !self.has_epoch && self.calendar().is_christian()
    }

    /// Whether every word and every number has its place in the date.
    pub fn is_understood(&self) -> bool {
        let is_of_two_calendars = self.implied_calendar.is_some_and(|it| {
            it != self.calendar() && !(it.is_christian() && self.calendar().is_christian())
        });
        let is_contradictory = is_of_two_calendars || (self.is_before && self.is_after);
        !(self.has_unread_word || is_contradictory || self.lacks_century())
            && self.has_spare_number() == Some(false)
    }

    /// Whether it gives a month or a day that the calendar lacks, which [`Parts::span`] takes as missing.
    pub fn has_impossible_day(&self) -> bool {
        let (Some(year), Some(place)) = (self.year(), self.year_place()) else {
            return false;
        };
        let (before, after) = (&self.numbers[..place], &self.numbers[place + 1..]);
        let others = match before {
            [] if second_year(year, after).is_none() => after,
            _ => before,
        };
        let is_month = |number: &Number| (1..=12).contains(&number.value);
        let is_one_day = self
            .span()
            .is_some_and(|[first, last]| first.number == last.number);
        let may_be_months = self.named_month.is_none() && others.iter().all(is_month);
        let is_dual = !before.is_empty() && !after.is_empty();
        !(others.is_empty() || is_one_day || may_be_months || is_dual)
    }

    /// `None` if there is no year.
    fn has_spare_number(&self) -> Option<bool> {
        let (before, from_year) = self.numbers.split_at(self.year_place()?);
        let after = match second_year(self.year()?, &from_year[1..]) {
            Some(_) => &[],
            None => &from_year[1..],
        };
        let room = if self.named_month.is_some() { 1 } else { 2 };
        let is_no_day = |number: &Number| number.value > 31;
        let is_on_both_sides = !before.is_empty() && !after.is_empty();
        let is_too_many = before.len() + after.len() > room;
        Some(is_on_both_sides || is_too_many || before.iter().chain(after).any(is_no_day))
    }

    pub fn date(&self) -> Option<Date> {
        let [first, last] = self.span()?;
        // `18??`, `185x` and `siglo 18` are nowhere near the years 18 and 185.
        let is_short = (1..1000).contains(&first.year) && !self.has_epoch;
        let is_incomplete = is_short && (self.has_unread_word || self.has_question_mark);
        if is_incomplete {
            return None;
        }
        // As in GEDCOM 7, `BEF 1700` is no later than 1700, and may be within it.
        let (earliest, latest) = match (self.is_before, self.is_after) {
            (true, false) => (None, Some(last)),
            (false, true) => (Some(first), None),
            _ => (Some(first), Some(last)),
        };
        let precision = if self.is_approximate || self.has_unread_word {
            Precision::Approximate
        } else {
            Precision::Stated
        };
        let lacks_an_end = self.is_between && first.year == last.year;
        Some(Date {
            earliest,
            latest,
            precision,
            is_understood: self.is_understood() && !lacks_an_end,
        })
    }

    /// The place of the first number that can only be a year.
    pub fn long_number(&self) -> Option<usize> {
        self.numbers.iter().position(|number| number.digits > 2)
    }

    fn year_place(&self) -> Option<usize> {
        let is_on_its_own = |number: &Number| number.joint == ' ';
        self.long_number().or(match self.numbers[..] {
            // `AUG 14` is in the year 14, and `14 AUG` has none.
            [only] if self.named_month.is_some() => {
                (!self.has_day && is_on_its_own(&only)).then_some(0)
            }
            [_] => Some(0),
            [_, year] if self.named_month.is_some() && is_on_its_own(&year) => Some(1),
            [year, ..] if year.is_negative => Some(0),
            // `30/06/50` and `30-Jun-50` don't say their century.
            _ => None,
        })
    }

    pub fn year(&self) -> Option<i32> {
        let year = self.numbers[self.year_place()?];
        let is_negative = year.is_negative || self.is_before_christ;
        let sign = if is_negative { -1 } else { 1 };
        (1..=LAST_YEAR)
            .contains(&year.value)
            .then_some(sign * year.value)
    }

    pub fn span(&self) -> Option<Span> {
        let year = self.year()?;
        let calendar = self.calendar();
        // The `flor.` of `flor. 1850` is no French month.
        if self.named_calendar.is_none() && !calendar.is_christian() && !calendar.is_own_year(year)
        {
            return None;
        }
        let (before, from_year) = self.numbers.split_at(self.year_place()?);
        let after = &from_year[1..];
        let second_year = second_year(year, after);
        let others = match before {
            [] if second_year.is_none() => after,
            _ => before,
        };
        let in_year = |year| self.span_in(year, others, before.is_empty());
        let Some(second_year) = second_year else {
            return Some(in_year(year));
        };
        let [mut first, last] = in_year(second_year);
        // Where years began on 25 March, `12 FEB 1699/00` is one day, in what we call 1700.
        let is_early = matches!(self.named_month, Some(1..=3));
        if is_early && calendar.is_christian() && second_year == year + 1 {
            first.year = year;
            return Some([first, last]);
        }
        Some(covering(in_year(year), [first, last]))
    }

    /// `others` are the numbers that are left for the month and the day.
    fn span_in(&self, year: i32, others: &[Number], is_year_first: bool) -> Span {
        let span = |month, day| self.calendar().span(year, month, day);
        let [first, second] = [0, 1].map(|place| Some(others.get(place)?.value));
        if self.named_month.is_some() {
            span(self.named_month, first)
        } else if is_year_first || second.is_none() || second > Some(12) {
            span(first, second)
        } else if first > Some(12) {
            span(second, first)
        } else {
            // `03/04/1950` is in April or in March, by the country.
            covering(span(first, second), span(second, first))
        }
    }
}

/// In `1699/00`, `1699/1700` or `1700-1705`; but `1950/06` and `1950-06` have a month.
fn second_year(year: i32, after: &[Number]) -> Option<i32> {
    let &[second] = after else {
        return None;
    };
    let with_sign = |value: i32| value * year.signum();
    if second.digits > 2 {
        let is_year = (1..=LAST_YEAR).contains(&second.value)
            && (second.value - year.abs()).abs() < WIDEST_DOUBT;
        return is_year.then(|| with_sign(second.value));
    }
    let unit = 10_i32.pow(second.digits as u32);
    let ends_next_year = year > 0 && (year + 1) % unit == second.value;
    let in_same_century = year - year % unit + second.value;
    if second.joint == '/' && ends_next_year {
        Some(year + 1)
    } else {
        let is_later = second.value > 12 && year > 0 && in_same_century > year;
        (is_later && second.joint != ' ').then_some(in_same_century)
    }
}

/// The tokens less a closing `BC` or `AD`, and whether it was the first.
fn without_epoch<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], bool) {
    let last_number = tokens
        .iter()
        .rposition(|token| matches!(token, Token::Number(_)));
    let (date, ending) = tokens.split_at(last_number.map_or(0, |place| place + 1));
    // Nearly every date ends with its year, and is spared the two lists.
    if ending.is_empty() {
        return (tokens, false);
    }
    let letters = ending.iter().filter_map(|token| match token {
        Token::Word(word) if *word != "?" => Some(*word),
        _ => None,
    });
    let epoch: String = letters.collect();
    let is_before_christ = is_among(&epoch, BEFORE_CHRIST);
    if is_before_christ || is_among(&epoch, AFTER_CHRIST) {
        (date, is_before_christ)
    } else {
        (tokens, false)
    }
}
