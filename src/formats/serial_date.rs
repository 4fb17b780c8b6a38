//! Spreadsheets keep a date as a count of days.

use chrono::{Datelike, NaiveDate, TimeDelta};

/// Old Macintosh workbooks count from 1904.
pub const DAYS_TO_1904: i32 = 1462;

/// As `1820-03-12`. Day 0 is 30 December 1899, which makes up for Excel's 29 February 1900.
pub fn serial_date(days: i32) -> Option<String> {
    let day_zero = NaiveDate::from_ymd_opt(1899, 12, 30)?;
    let date = day_zero.checked_add_signed(TimeDelta::days(days.into()))?;
    (date.year() > 0).then(|| date.to_string())
}

/// The date that a cell of five digits stands for in a column of dates, where it can be no year.
pub fn five_digit_date(cell: &str) -> Option<String> {
    let whole = cell.split(['.', ',']).next()?;
    if whole.trim_start_matches(['-', '0']).len() != 5 || whole.starts_with('0') {
        return None;
    }
    let serial: f64 = cell.replace(',', ".").parse().ok()?;
    serial_date(serial.floor() as i32)
}
