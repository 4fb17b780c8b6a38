//! When an animal was born, and how old its parents were.

use std::borrow::Cow;

use serde::Serialize;

use super::date::{Date, DayOrder, MONTHS, Precision, gedcom_date};
use super::details::Role;
use super::person::{Person, Sex};

const DAYS_A_YEAR: f64 = 365.25;
const LONGEST_MONTH: i32 = 31;

/// A date that falls within one year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Birth {
    pub year: i32,
    /// Its number, or that of the middle of its month. `None` if the date is only a year.
    pub day: Option<i32>,
    pub is_exact: bool,
}

impl Birth {
    pub fn of(written: &str) -> Option<Birth> {
        let date = Date::parse(&plain_date(written)).filter(|date| date.is_understood)?;
        let (first, last) = date.earliest.zip(date.latest)?;
        let is_within_month = last.number - first.number < LONGEST_MONTH;
        (first.year == last.year).then(|| Birth {
            year: first.year,
            day: is_within_month.then(|| first.number.midpoint(last.number)),
            is_exact: first == last && date.precision == Precision::Stated,
        })
    }

    /// Whether it was meant for a date and can't be read as one, like `3/4/10`, which lacks its century.
    pub fn is_unreadable(written: &str) -> bool {
        written.contains(|it| ('1'..='9').contains(&it))
            && !Date::parse(&plain_date(written)).is_some_and(|date| date.is_understood)
    }

    /// The year alone, of any event. An import asks for millions, so the usual spelling is not parsed.
    pub fn year_of(written: &str) -> Option<i32> {
        usual_year(written).or_else(|| Birth::of(written).map(|it| it.year))
    }

    pub fn years_until(self, later: Birth) -> f64 {
        match self.day.zip(later.day) {
            Some((from, to)) => f64::from(to - from) / DAYS_A_YEAR,
            None => f64::from(later.year - self.year),
        }
    }
}

/// Herd programs also write `20200312`, and a time after the date.
fn plain_date(written: &str) -> Cow<'_, str> {
    let is_digits = written.len() == 8 && written.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && written.starts_with(['1', '2']) {
        return format!("{}-{}-{}", &written[..4], &written[4..6], &written[6..]).into();
    }
    let before_time = written
        .split_once(':')
        .and_then(|(start, _)| start.rsplit_once([' ', 'T']));
    before_time.map_or(written, |(date, _)| date).into()
}

/// That of `1700`, `MAY 1700` or `3 MAY 1700`. A later day than the 28th may not exist.
fn usual_year(written: &str) -> Option<i32> {
    let mut words = written.rsplit(' ');
    let year = words.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let is_usual = (1000..=2100).contains(&year)
        && words.next().is_none_or(|month| MONTHS.contains(&month))
        && words
            .next()
            .is_none_or(|day| day.len() <= 2 && matches!(day.parse::<u8>(), Ok(1..=28)))
        && words.next().is_none();
    is_usual.then_some(year)
}

/// How one column of dates reads `03/04/2020`. With dates of both orders, it is only known to be of its year.
#[derive(Clone, Copy)]
pub struct DateStyle(Option<DayOrder>);

impl DateStyle {
    pub const SPANISH: DateStyle = DateStyle(Some(DayOrder::DayFirst));

    /// The day goes first, unless some dates show otherwise.
    pub fn of<'a>(dates: impl IntoIterator<Item = &'a str>) -> DateStyle {
        let mut shown = dates
            .into_iter()
            .filter_map(|date| match DayOrder::fitting(date) {
                &[only] => Some(only),
                _ => None,
            });
        let first = shown.next().unwrap_or(DayOrder::DayFirst);
        DateStyle(shown.all(|order| order == first).then_some(first))
    }

    pub fn read(self, written: &str) -> Option<Birth> {
        let order = self.0.filter(|_| DayOrder::fitting(written).len() > 1);
        let settled = order.and_then(|order| gedcom_date(&plain_date(written), order));
        Birth::of(settled.as_deref().unwrap_or(written))
    }
}

/// Whether someone's children have them for a father or for a mother.
pub fn sex_as_parent(person: &Person) -> Option<Sex> {
    match person.details.as_ref().and_then(|details| details.role) {
        Some(Role::Father) => Some(Sex::Male),
        Some(Role::Mother) => Some(Sex::Female),
        Some(Role::Both) | None => person.sex,
    }
}

/// The first two of some parents. One of unknown sex takes the place that the other leaves.
pub fn father_and_mother<T>(
    parents: impl IntoIterator<Item = T>,
    sex: impl Fn(&T) -> Option<Sex>,
) -> [Option<T>; 2] {
    let mut parents = parents.into_iter();
    let mut pair = [parents.next(), parents.next()];
    let [first, second] = pair.each_ref().map(|parent| parent.as_ref().and_then(&sex));
    if first != second && (first == Some(Sex::Female) || second == Some(Sex::Male)) {
        pair.reverse();
    }
    pair
}

/// The parents' mean age in years, by each of the four paths. It is `None` where there is no pair.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Intervals {
    #[serde(rename = "padre_hijo")]
    pub father_son: Option<f64>,
    #[serde(rename = "padre_hija")]
    pub father_daughter: Option<f64>,
    #[serde(rename = "madre_hijo")]
    pub mother_son: Option<f64>,
    #[serde(rename = "madre_hija")]
    pub mother_daughter: Option<f64>,
}

impl Intervals {
    /// From the sex of each parent and child, and the years between their births.
    pub fn of(ages: &[([Sex; 2], f64)]) -> Intervals {
        let mean = |path| {
            let on_path = || ages.iter().filter(|&&(sexes, _)| sexes == path);
            let count = on_path().count();
            (count > 0).then(|| on_path().map(|(_, age)| age).sum::<f64>() / count as f64)
        };
        Intervals {
            father_son: mean([Sex::Male, Sex::Male]),
            father_daughter: mean([Sex::Male, Sex::Female]),
            mother_son: mean([Sex::Female, Sex::Male]),
            mother_daughter: mean([Sex::Female, Sex::Female]),
        }
    }
}
