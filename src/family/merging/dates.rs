//! What two dates say about being of one event.

use super::Bits;
use crate::family::period::{Period, days_in};

/// A baptism for a birth, a burial for a death, or the other calendar.
const DAYS_OFF: i32 = 31;
/// `ABT` spans eleven years.
const VAGUEST: i32 = days_in(12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateMatch {
    SameDay,
    SameMonth,
    SameYear,
    Close,
    Silent,
    Apart,
}

pub(super) fn compare(a: Period, b: Period) -> (DateMatch, Bits) {
    let (gap, vagueness) = (a.gap(b), a.days().max(b.days()));
    let are_days = vagueness == 1;
    // A slip in the year leaves the day and the month as they were.
    let is_anniversary = are_days && gap <= days_in(10) && gap % 365 <= gap / 365 / 4 + 1;
    match gap {
        0 if are_days => (DateMatch::SameDay, 13.0),
        0 if vagueness <= DAYS_OFF => (DateMatch::SameMonth, 8.5),
        0 if vagueness <= days_in(1) => (DateMatch::SameYear, 5.0),
        0 if vagueness <= VAGUEST => (DateMatch::Close, 2.0),
        0 => (DateMatch::Silent, 0.0),
        ..=DAYS_OFF if vagueness <= DAYS_OFF => (DateMatch::Close, 7.0),
        _ if is_anniversary => (DateMatch::Apart, 1.0),
        // A year that is worked out from an age is often one off.
        _ if gap <= days_in(1) && !are_days && vagueness <= days_in(1) => (DateMatch::Close, 1.0),
        _ if gap <= days_in(1) => (DateMatch::Apart, -2.0),
        _ if gap <= days_in(5) && !are_days => (DateMatch::Apart, -5.0),
        _ if gap <= days_in(15) => (DateMatch::Apart, -7.0),
        _ => (DateMatch::Apart, -12.0),
    }
}

impl DateMatch {
    pub(super) fn agrees(self) -> bool {
        !matches!(self, DateMatch::Silent | DateMatch::Apart)
    }
}
