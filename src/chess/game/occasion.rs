//! Where and when a game was played, which tells a rematch from a copy.

use xxhash_rust::xxh3::xxh3_64;

use super::Game;
use super::date::Date;

const URL: usize = 0;
const YEAR: usize = 1;
const MONTH: usize = 2;
const DAY: usize = 3;
const FACTS: usize = 13;
const UNSTATED: u64 = 0;

/// A hash for each fact that a game states. Dates and rounds are split into parts, so that a partial
/// one states fewer facts. Two occasions agree if the facts that both state are equal.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occasion([u64; FACTS]);

/// Which facts an occasion states, a bit for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stated(u16);

impl Occasion {
    pub fn of(game: &Game) -> Occasion {
        let url = game.tag("Link").filter(|link| says_something(link));
        let site = || game.tag("Site").filter(|site| site.starts_with("http"));
        let date = game.date();
        let unread_date = game.day_played().filter(|_| date.is_none());
        let mut round = game.tag("Round").unwrap_or_default().splitn(3, '.');
        let mut round_part = || text(round.next().map(without_leading_zeros));
        let time = |name| game.tag(name).map_or(UNSTATED, time_of_day);
        Occasion([
            text(url.or_else(site)),
            number(date.and_then(Date::year)),
            number(date.and_then(|date| date.month)),
            number(date.and_then(|date| date.day)),
            number(date.and_then(|date| period(date, 10))),
            number(date.and_then(|date| period(date, 100))),
            text(unread_date.map(|date| date.trim_matches(['0', '.']))),
            round_part(),
            round_part(),
            round_part(),
            time("UTCTime"),
            time("StartTime"),
            time("EndTime"),
        ])
    }

    pub fn stated(&self) -> Stated {
        let places = (0..FACTS).filter(|&place| self.0[place] != UNSTATED);
        Stated(places.map(|place| 1 << place).sum())
    }

    /// This occasion without any but some facts.
    pub fn only(&self, facts: Stated) -> Occasion {
        let kept = |place| Some(self.0[place]).filter(|_| facts.has(place));
        Occasion(std::array::from_fn(|place| kept(place).unwrap_or(UNSTATED)))
    }

    /// All that two occasions state, which must agree.
    pub fn with(&self, other: &Occasion) -> Occasion {
        Occasion(std::array::from_fn(|place| {
            self.0[place].max(other.0[place])
        }))
    }
}

impl Stated {
    fn has(self, place: usize) -> bool {
        self.0 & (1 << place) != 0
    }

    /// Whether two occasions that agree have the same URL, the same full date, or everything the same.
    pub fn pins_down(self, other: Stated) -> bool {
        let both = Stated(self.0 & other.0);
        both.has(URL) || [YEAR, MONTH, DAY].iter().all(|&it| both.has(it)) || self == other
    }
}

/// `?` and `-` do not.
fn says_something(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

fn text(text: Option<&str>) -> u64 {
    let stated = text.filter(|text| says_something(text));
    stated.map_or(UNSTATED, |text| xxh3_64(text.as_bytes()))
}

fn number(number: Option<impl Into<u64>>) -> u64 {
    number.map_or(UNSTATED, |number| number.into() + 1)
}

/// The decade or the century, which `198?` and `19??` state without a year.
fn period(date: Date, years: u16) -> Option<u16> {
    let (first, last) = date.years;
    (first / years == last / years).then_some(first / years)
}

fn without_leading_zeros(number: &str) -> &str {
    match number.trim().trim_start_matches('0') {
        "" => number.get(..1).unwrap_or_default(),
        rest => rest,
    }
}

/// `9:05:00 PST`, `09:05:00Z` and `09:05` are one time.
fn time_of_day(written: &str) -> u64 {
    let is_other = |c: char| !c.is_ascii_digit();
    let Some((before, after)) = written.split_once(':') else {
        return text(written.split(' ').next());
    };
    let clock = after.split(|c| is_other(c) && c != ':').next();
    let mut parts = clock.unwrap_or_default().split(':');
    let parts = [before.rsplit(is_other).next(), parts.next(), parts.next()];
    let [hour, minute, second] = parts.map(|part| part?.parse::<u8>().ok().map(u64::from));
    number(hour.map(|hour| (hour * 60 + minute.unwrap_or(0)) * 60 + second.unwrap_or(0)))
}
