//! The days that a written date can mean, on its most generous reading.

use super::date::{Date, Precision};

/// The most days that so many years can have.
pub const fn days_in(years: i32) -> i32 {
    365 * years + (years + 3) / 4
}

/// How far either way `ABT` reaches.
const ABOUT: i32 = days_in(5);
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

    pub fn of(written: &str) -> Period {
        let Some(date) = Date::parse(written) else {
            return Period::UNKNOWN;
        };
        let doubt = match date.precision {
            Precision::Approximate => ABOUT,
            Precision::Stated | Precision::Between => 0,
        };
        Period {
            first: date.earliest.map_or(-FAR, |day| day.number - doubt),
            last: date.latest.map_or(FAR, |day| day.number + doubt),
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
    pub fn least_until(self, later: Period) -> i32 {
        later.first - self.last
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

    pub fn narrows(self, other: Period) -> bool {
        self != other && self.first >= other.first && self.last <= other.last
    }
}
