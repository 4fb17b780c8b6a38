//! GEDCOM's four calendars, on one count of days.

use super::Day;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calendar {
    Gregorian,
    Julian,
    Hebrew,
    French,
}

/// The first and the last day of something.
pub type Span = [Day; 2];

pub fn covering(one: Span, other: Span) -> Span {
    [one[0].min(other[0]), one[1].max(other[1])]
}

/// The numbers of the days on which year 1 starts.
const JULIAN_EPOCH: i32 = -1;
const HEBREW_EPOCH: i32 = -1_373_427;
const FRENCH_EPOCH: i32 = 654_415;

impl Calendar {
    pub fn is_christian(self) -> bool {
        matches!(self, Calendar::Gregorian | Calendar::Julian)
    }

    /// Whether a year is much likelier in this calendar than in the Gregorian.
    pub fn is_own_year(self, year: i32) -> bool {
        match self {
            Calendar::Gregorian | Calendar::Julian => false,
            Calendar::Hebrew => year > 3000,
            Calendar::French => (1..100).contains(&year),
        }
    }

    /// A month or a day that doesn't exist is as good as missing. A negative year is before Christ.
    pub fn span(self, year: i32, month: Option<i32>, day: Option<i32>) -> Span {
        // There is no year 0 between 1 BC and AD 1.
        let counted_year = if year < 0 { year + 1 } else { year };
        let lengths = self.month_lengths(counted_year);
        let mut first = self.new_year(counted_year);
        let mut length: i32 = lengths.iter().sum();
        let index = month.and_then(|month| usize::try_from(month - 1).ok());
        if let Some(index) = index.filter(|&index| lengths.get(index) > Some(&0)) {
            first += lengths[..index].iter().sum::<i32>();
            length = lengths[index];
            if let Some(day) = day.filter(|day| (1..=length).contains(day)) {
                first += day - 1;
                length = 1;
            }
        }
        [first, first + length - 1].map(|number| match self {
            Calendar::Gregorian | Calendar::Julian => Day { number, year },
            Calendar::Hebrew | Calendar::French => gregorian_day(number),
        })
    }

    /// The number of a year's first day.
    fn new_year(self, year: i32) -> i32 {
        let past = year - 1;
        let every = |years: i32| past.div_euclid(years);
        match self {
            Calendar::Gregorian => 1 + 365 * past + every(4) - every(100) + every(400),
            Calendar::Julian => JULIAN_EPOCH + 365 * past + every(4),
            // The years III, VII and XI were the leap ones.
            Calendar::French => FRENCH_EPOCH + 365 * past + year.div_euclid(4),
            Calendar::Hebrew => HEBREW_EPOCH + hebrew_new_year(year),
        }
    }

    /// A month that the year lacks has no days.
    fn month_lengths(self, year: i32) -> [i32; 13] {
        let days = self.new_year(year + 1) - self.new_year(year);
        match self {
            Calendar::Gregorian | Calendar::Julian => {
                let february = days - 337;
                [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0]
            }
            Calendar::French => [30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, days - 360],
            Calendar::Hebrew => {
                // A year has 353 to 355 days, or 30 more with its second Adar.
                let heshvan = if days % 10 == 5 { 30 } else { 29 };
                let kislev = if days % 10 == 3 { 29 } else { 30 };
                let (adar, veadar) = if days > 355 { (30, 29) } else { (29, 0) };
                [
                    30, heshvan, kislev, 29, 30, adar, veadar, 30, 29, 30, 29, 30, 29,
                ]
            }
        }
    }
}

/// The number of the same day of the year, so many Gregorian years on.
pub fn years_later(number: i32, years: i32) -> i32 {
    const DAYS_BEFORE_LEAP_DAY: i32 = 59;
    let new_year = |year| Calendar::Gregorian.new_year(year);
    let shown = gregorian_day(number).year;
    let mut year = if shown < 0 { shown + 1 } else { shown };
    // From March on, days keep their distance to the year's end.
    if number - new_year(year) >= DAYS_BEFORE_LEAP_DAY {
        year += 1;
    }
    number - new_year(year) + new_year(year + years)
}

fn gregorian_day(number: i32) -> Day {
    // Early enough even before the year 1, where dividing by 366 gives too late a year.
    let mut year = number.div_euclid(366) - 20;
    while Calendar::Gregorian.new_year(year + 1) <= number {
        year += 1;
    }
    let year = if year <= 0 { year - 1 } else { year };
    Day { number, year }
}

/// Days from the epoch. The day is put off where a year would have 356 days, or 382.
fn hebrew_new_year(year: i32) -> i32 {
    let [last, this, next] = [year - 1, year, year + 1].map(hebrew_new_moon);
    if next - this == 356 {
        this + 2
    } else if this - last == 382 {
        this + 1
    } else {
        this
    }
}

/// The day of a year's first mean new moon, or the next if that is a Sunday, Wednesday or Friday.
fn hebrew_new_moon(year: i32) -> i32 {
    const PARTS_A_DAY: i64 = 25_920;
    const PARTS_A_MONTH: i64 = 29 * PARTS_A_DAY + 13_753;
    const PARTS_AT_EPOCH: i64 = 12_084;
    // 19 years have 235 months.
    let months = (235 * i64::from(year) - 234).div_euclid(19);
    let day = (PARTS_AT_EPOCH + months * PARTS_A_MONTH).div_euclid(PARTS_A_DAY) as i32;
    let is_barred = (3 * (day + 1)).rem_euclid(7) < 3;
    day + i32::from(is_barred)
}
