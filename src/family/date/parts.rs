//! One date, with its calendar and what qualifies it.

use super::calendar::{Calendar, Span, covering};
use super::tokens::{Number, Token, is_among};
use super::{Date, Precision};

const BEFORE: &str = "bef before to antes ant hasta <";
const AFTER: &str = "aft after from después despues desp desde >";
/// These add nothing to the numbers. `t` and `z` come with a time of day.
const FILLERS: &str = "int de del el en año in on of the st nd rd th º r t z am pm utc";
/// Without their dots and spaces.
const BEFORE_CHRIST: &str = "bc bce ac adec ajc ane antesdecristo";
const AFTER_CHRIST: &str = "ad ce dc ddec";

const LAST_YEAR: i32 = 9999;
/// A number that is further than so many years from the first is no second year.
const WIDEST_DOUBT: i32 = 200;
const UNKNOWN_MONTH: i32 = 0;

/// What the tokens of a single date say.
pub struct Parts {
    pub calendar: Calendar,
    numbers: Vec<Number>,
    named_month: Option<i32>,
    /// A number came before the month's name.
    has_day: bool,
    pub is_before_christ: bool,
    is_before: bool,
    is_after: bool,
    /// `ABT`, `EST` and `CAL`, and any word that we don't know, which may mean as much.
    is_approximate: bool,
}

impl Parts {
    /// `None` in a calendar that we don't know.
    pub fn new(tokens: &[Token]) -> Option<Parts> {
        let (tokens, is_before_christ) = without_epoch(tokens);
        let mut parts = Parts {
            calendar: Calendar::Gregorian,
            numbers: Vec::new(),
            named_month: None,
            has_day: false,
            is_before_christ,
            is_before: false,
            is_after: false,
            is_approximate: false,
        };
        for token in tokens {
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
        Some(parts)
    }

    fn add_word(&mut self, word: &str) -> Option<()> {
        // GEDCOM 5 writes `@#DJULIAN@`, and 7 `JULIAN`.
        match word {
            "dgregorian" | "gregorian" => self.calendar = Calendar::Gregorian,
            "djulian" | "julian" => self.calendar = Calendar::Julian,
            "dhebrew" | "hebrew" => self.calendar = Calendar::Hebrew,
            "dfrench" | "dfrench_r" | "french_r" => self.calendar = Calendar::French,
            "droman" | "dunknown" => return None,
            _ if word.starts_with('_') && word.contains(char::is_alphabetic) => return None,
            _ if let Some(month) = self.calendar.month(word) => self.add_month(month),
            _ if is_among(word, BEFORE) => self.is_before = true,
            _ if is_among(word, AFTER) => self.is_after = true,
            _ if is_among(word, FILLERS) => {}
            // Between a day and a year, it is a month in another language.
            _ if matches!(self.numbers[..], [day] if day.digits <= 2) && word != "?" => {
                self.add_month(self.named_month.unwrap_or(UNKNOWN_MONTH));
            }
            _ => self.is_approximate = true,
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

    pub fn date(&self) -> Option<Date> {
        let [first, last] = self.span()?;
        // As in GEDCOM 7, `BEF 1700` is no later than 1700, and may be within it.
        let (earliest, latest) = match (self.is_before, self.is_after) {
            (true, false) => (None, Some(last)),
            (false, true) => (Some(first), None),
            _ => (Some(first), Some(last)),
        };
        let precision = if self.is_approximate {
            Precision::Approximate
        } else {
            Precision::Stated
        };
        Some(Date {
            earliest,
            latest,
            precision,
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
        let is_christian = matches!(self.calendar, Calendar::Gregorian | Calendar::Julian);
        if is_early && is_christian && second_year == year + 1 {
            first.year = year;
            return Some([first, last]);
        }
        Some(covering(in_year(year), [first, last]))
    }

    /// `others` are the numbers that are left for the month and the day.
    fn span_in(&self, year: i32, others: &[Number], is_year_first: bool) -> Span {
        let span = |month, day| self.calendar.span(year, month, day);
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
