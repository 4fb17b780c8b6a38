//! The days that a written date can mean, on its most generous reading.

use super::date::{Date, Precision, years_later};

/// The most days that so many years can have.
pub const fn days_in(years: i32) -> i32 {
    365 * years + (years + 3) / 4
}

/// How many years either way `ABT` reaches.
const ABOUT: i32 = 5;
/// Beyond any date, with room to subtract two of them.
const FAR: i32 = i32::MAX / 4;

/// Both days are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: i32,
    pub last: i32,
}

impl Period {
    pub const UNKNOWN: Period = Period {
        first: -FAR,
        last: FAR,
    };

    /// A date that is only half understood may be any day.
    pub fn of(written: &str) -> Period {
        let Some(date) = Date::parse(written).filter(|date| date.is_understood) else {
            return Period::UNKNOWN;
        };
        let widened = |day: i32, years| match date.precision {
            Precision::Approximate => years_later(day, years),
            Precision::Stated | Precision::Between => day,
        };
        Period {
            first: date
                .earliest
                .map_or(-FAR, |day| widened(day.number, -ABOUT)),
            last: date.latest.map_or(FAR, |day| widened(day.number, ABOUT)),
        }
    }

    /// Any day up to its last.
    pub fn or_earlier(self) -> Period {
        Period {
            first: -FAR,
            ..self
        }
    }

    /// The fewest days that can pass from this to another. Negative if the other may come first.
    fn least_until(self, later: Period) -> i32 {
        later.first - self.last
    }

    /// Whether more than so many years must pass from this to another.
    pub fn is_years_before(self, years: i32, later: Period) -> bool {
        // Counting days settles nearly every case, and rules out the unknown dates.
        self.least_until(later) > 365 * years && years_later(self.last, years) < later.first
    }

    /// How many whole years pass from this to a later one, if that is the same on every reading.
    pub fn whole_years_until(self, later: Period) -> Option<i32> {
        let guess = later.middle_year()? - self.middle_year()?;
        let fits = |&years: &i32| {
            years_later(self.last, years) <= later.first
                && later.last < years_later(self.first, years + 1)
        };
        (guess - 2..=guess + 1)
            .filter(|&years| years >= 0)
            .find(fits)
    }

    pub fn most_until(self, later: Period) -> i32 {
        later.last - self.first
    }

    pub fn is_before(self, other: Period) -> bool {
        self.last < other.first
    }

    /// The days between two periods, or 0 if they overlap.
    pub fn gap(self, other: Period) -> i32 {
        self.least_until(other).max(other.least_until(self)).max(0)
    }

    pub fn days(self) -> i32 {
        self.last - self.first + 1
    }

    /// Only near enough to sort by. `None` unless both ends are known.
    pub fn middle_year(self) -> Option<i32> {
        const DAYS_A_YEAR: f64 = 365.2425;
        let middle = f64::from(self.first.midpoint(self.last));
        (self.first > -FAR && self.last < FAR).then_some((middle / DAYS_A_YEAR) as i32)
    }

    pub fn narrows(self, other: Period) -> bool {
        self != other && self.first >= other.first && self.last <= other.last
    }
}
