//! Whether a family's partners married, and whether they are divorced. They count as married unless
//! the file says otherwise.

use compact_str::CompactString;
use foldhash::HashSet;

use super::denial::denies_marriage;
use super::fields;
use super::kept::Node;
use super::line::Line;
use super::part::Wedding;
use super::register::Xref;
use crate::family::{Date, Period};
use crate::formats::bytes::encoding::Fallback;

/// What one record, of a family or of a person, says about marrying.
#[derive(Clone, Copy, Default)]
pub struct MarriageClaims {
    is_denied: bool,
    is_asserted: bool,
}

impl MarriageClaims {
    pub fn are_denied(self) -> bool {
        self.is_denied
    }

    /// A wedding outweighs a denial, as with a couple who lived together first.
    pub fn make_a_marriage(self, has_single_partner: bool) -> bool {
        self.is_asserted || !(self.is_denied || has_single_partner)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Wedding,
    Divorce,
    /// `NO MARR`, which with a date denies a wedding only within that period.
    NoWedding,
    Denial,
    /// The two are only known to share children.
    Coparents,
    Selfed,
}

pub struct Event {
    kind: Kind,
    /// The `NOTE` records that it points to.
    notes: Vec<Xref>,
    says_yes: bool,
    date: CompactString,
    place: CompactString,
}

impl Event {
    fn has_date_or_place(&self) -> bool {
        !(self.date.is_empty() && self.place.is_empty())
    }
}

#[derive(Clone, Copy)]
enum Detail {
    Date,
    Place,
    Other,
}

/// Gathers the events of one record after another.
#[derive(Default)]
pub struct MarriageReader {
    /// In the order of the file.
    events: Vec<Event>,
    /// What the latest line is to the last event, unless it belongs to none.
    detail: Option<Detail>,
    /// That line's value, which a `CONC` may still go on with.
    value: Vec<u8>,
}

impl MarriageReader {
    /// Takes in any line of the record but a `CONC` or a `CONT`.
    pub fn describe(&mut self, line: &Line, fallback: Fallback) {
        let is_within_event = self.detail.is_some();
        self.close_line(fallback);
        self.detail = match (line.level, line.tag) {
            (0, _) => None,
            (1, _) => kind_of(line, fallback).map(|kind| {
                self.events.push(Event {
                    kind,
                    notes: Vec::new(),
                    says_yes: line.says("Y"),
                    date: CompactString::default(),
                    place: CompactString::default(),
                });
                Detail::Other
            }),
            _ if !is_within_event => None,
            (2, b"DATE") => Some(Detail::Date),
            (2, b"PLAC") => Some(Detail::Place),
            _ => Some(Detail::Other),
        };
        if self.detail.is_some() {
            self.value.extend_from_slice(line.value);
        }
        if matches!(line.tag, b"NOTE" | b"SNOTE")
            && let Some(event) = self.detail.and(self.events.last_mut())
        {
            event.notes.extend(line.pointer().map(Xref::new));
        }
    }

    pub fn continue_line(&mut self, line: &Line) {
        if self.detail.is_some() {
            line.continue_lines(&mut self.value);
        }
    }

    fn close_line(&mut self, fallback: Fallback) {
        let Some((detail, event)) = self.detail.take().zip(self.events.last_mut()) else {
            return;
        };
        if event.kind == Kind::Wedding && denies_marriage(&fallback.decode(&self.value)) {
            event.kind = Kind::Denial;
        }
        match detail {
            Detail::Date if event.date.is_empty() => {
                event.date = fields::text(&self.value, fallback)
            }
            Detail::Place if event.place.is_empty() => {
                event.place = fields::place(&self.value, fallback);
            }
            _ => {}
        }
        self.value.clear();
    }

    /// Ends the record.
    pub fn finish(&mut self, fallback: Fallback) -> Wedding {
        self.close_line(fallback);
        let mut wedding = Wedding::of(&self.events);
        if self.events.iter().any(|event| !event.notes.is_empty()) {
            wedding.noted_events = self.events.drain(..).collect();
        }
        self.events.clear();
        wedding
    }
}

impl Wedding {
    /// `denials` are the file's `NOTE` records that deny a marriage.
    pub fn follow_notes(&mut self, denials: &HashSet<Xref>) {
        let mut events = std::mem::take(&mut self.noted_events);
        if events.is_empty() {
            return;
        }
        for event in events.iter_mut().filter(|it| it.kind == Kind::Wedding) {
            if event.notes.iter().any(|note| denials.contains(note)) {
                event.kind = Kind::Denial;
            }
        }
        *self = Wedding::of(&events);
    }

    /// The date and the place are both those of the first wedding that has either.
    fn of(events: &[Event]) -> Wedding {
        let is_denial = |event: &Event| {
            event.kind == Kind::Denial || (event.kind == Kind::NoWedding && event.date.is_empty())
        };
        let has = |kind| events.iter().any(|event| event.kind == kind);
        let mut weddings = events.iter().filter(|it| it.kind == Kind::Wedding);
        let first = weddings.clone().find(|it| it.has_date_or_place());
        Wedding {
            date: first.map(|it| it.date.clone()).unwrap_or_default(),
            place: first.map_or("", |it| &it.place).into(),
            divorced: is_divorced(events),
            marriage: MarriageClaims {
                is_denied: events.iter().any(is_denial),
                // A bare `MARR` may only hold notes. A date or a place says that it happened.
                is_asserted: first.is_some() || weddings.any(|it| it.says_yes),
            },
            are_only_parents: has(Kind::Coparents) && !has(Kind::Wedding),
            is_selfed: has(Kind::Selfed),
            noted_events: Box::default(),
        }
    }
}

/// Of a line of level 1.
fn kind_of(line: &Line, fallback: Fallback) -> Option<Kind> {
    match line.tag {
        b"MARR" | b"_MARR" | b"_MARRIED" if line.says("N") || line.says("NO") => Some(Kind::Denial),
        b"MARR" => Some(Kind::Wedding),
        tag if tag == Node::COPARENTS.as_bytes() => Some(Kind::Coparents),
        tag if tag == Node::SELFED.as_bytes() => Some(Kind::Selfed),
        b"DIV" | b"ANUL" if !line.says("N") => Some(Kind::Divorce),
        b"NO" if line.says("MARR") => Some(Kind::NoWedding),
        b"_NMR" if !line.says("N") => Some(Kind::Denial),
        b"_STAT" | b"_MSTAT" if denies_marriage(&fallback.decode(line.value)) => Some(Kind::Denial),
        _ => None,
    }
}

/// Whether some divorce has no wedding after it.
fn is_divorced(events: &[Event]) -> bool {
    let of_kind = |kind| {
        let placed = events.iter().enumerate();
        placed.filter(move |(_, event)| event.kind == kind)
    };
    if of_kind(Kind::Divorce).next().is_none() {
        return false;
    }
    let weddings = of_kind(Kind::Wedding);
    let Some(((first_place, first), (last_place, last))) =
        weddings.clone().next().zip(weddings.clone().next_back())
    else {
        return true;
    };
    let last_listed = Period::of(&last.date);
    let dates = weddings.map(|(_, wedding)| Period::of(&wedding.date));
    let latest = dates.max_by_key(|date| date.first).unwrap_or(last_listed);
    let is_one_wedding = !first.date.is_empty() && first.date == last.date;
    of_kind(Kind::Divorce).any(|(place, divorce)| {
        let date = Period::of(&divorce.date);
        // Programs list events in any order, so theirs counts only between two weddings, and
        // where the dates allow it.
        let is_between = (first_place..last_place).contains(&place) && !is_one_wedding;
        let has_later_wedding = first_place < last_place
            && of_kind(Kind::Wedding).any(|(_, wedding)| seems_later(wedding, divorce));
        let is_undone = date.is_before(latest) || has_later_wedding;
        !(is_undone || (is_between && !last_listed.is_before(date)))
    })
}

/// By the dates as written: `ABT 1910` and `AFT 1905` both come after `ABT 1905`.
fn seems_later(event: &Event, other: &Event) -> bool {
    let understood = |it: &Event| Date::parse(&it.date).filter(|date| date.is_understood);
    let Some((date, other)) = understood(event).zip(understood(other)) else {
        return false;
    };
    match (date.earliest, date.latest, other.earliest, other.latest) {
        (Some(start), None, Some(other_start), Some(_)) => start >= other_start,
        (Some(start), _, _, Some(other_end)) => start > other_end,
        _ => false,
    }
}
