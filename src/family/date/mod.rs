//! A date as the days that it may stand for. What a file wrote is kept beside it, as text.

mod calendar;
mod gedcom;
mod parse;
mod parts;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use std::fmt;

pub use calendar::years_later;
pub use gedcom::{DayOrder, MONTHS, gedcom_date};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    /// `None` if it is only known to be before `latest`.
    pub earliest: Option<Day>,
    /// `None` if it is only known to be after `earliest`.
    pub latest: Option<Day>,
    pub precision: Precision,
    /// `false` if some word or number was left unread. Such a date may be shown, but proves nothing.
    pub is_understood: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// A day, a month or a year.
    Stated,
    /// Near its bounds, and maybe outside them.
    Approximate,
    /// Anywhere from one stated date to another.
    Between,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    /// The same count in every calendar: 1 is the Gregorian 1 January 1.
    pub number: i32,
    /// As it is shown: -44 is 44 BC. A Julian or dual year stays as it was written.
    pub year: i32,
}

impl Date {
    /// Whether it is shown as a bare year.
    pub fn is_plain(&self) -> bool {
        match (self.earliest, self.latest, self.precision) {
            (Some(_), Some(_), Precision::Stated) => true,
            (Some(first), Some(last), Precision::Between) => first.year == last.year,
            _ => false,
        }
    }
}

/// Only the years: `1700`, `1699/1700`, `hacia 44 a. C.`, `antes de 1700`, `entre 1700 y 1705`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let year = |day: Day| Year(day.year);
        let (first, last) = match (self.earliest.map(year), self.latest.map(year)) {
            (Some(first), Some(last)) => (first, last),
            (Some(first), None) => return write!(f, "después de {first}"),
            (None, Some(last)) => return write!(f, "antes de {last}"),
            (None, None) => return Ok(()),
        };
        if self.precision == Precision::Approximate {
            f.write_str("hacia ")?;
        }
        match self.precision {
            _ if first == last => write!(f, "{first}"),
            Precision::Between => write!(f, "entre {first} y {last}"),
            Precision::Stated | Precision::Approximate => write!(f, "{first}/{last}"),
        }
    }
}

#[derive(PartialEq)]
struct Year(i32);

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let epoch = if self.0 < 0 { " a. C." } else { "" };
        write!(f, "{}{epoch}", self.0.abs())
    }
}
