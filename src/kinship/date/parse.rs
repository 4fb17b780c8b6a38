//! Reading a date, as GEDCOM writes it or as people type it.

use super::calendar::{Calendar, Span};
use super::tokens::{Number, Token, tokens};
use super::{Date, Precision};

const BEFORE: &str = "bef before to antes ant hasta <";
const AFTER: &str = "aft after from después despues desp desde >";
const OPENS_RANGE: &str = "bet btw between from entre desde de";
const PARTS_RANGE: &str = "and to y a hasta";
/// These add nothing to the numbers. `t` and `z` come with a time of day.
const FILLERS: &str = "int de del el en año in on of the st nd rd th º r t z am pm utc";
/// Without their dots and spaces.
const BEFORE_CHRIST: &str = "bc bce ac adec ajc ane antesdecristo";
const AFTER_CHRIST: &str = "ad ce dc ddec";

const LAST_YEAR: i32 = 9999;
const MARCH: i32 = 3;

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl Date {
    /// `None` if the text gives no year.
    pub fn parse(text: &str) -> Option<Date> {
        if text.is_empty() {
            return None;
        }
        let text = text.to_lowercase();
        // A phrase in brackets counts only where there is no date before it.
        let (date, phrase) = text.split_once('(').unwrap_or((&text, ""));
        [date, phrase].into_iter().find_map(|text| {
            let tokens = tokens(text);
            range(&tokens).or_else(|| Parts::new(&tokens)?.date())
        })
    }
}

/// `BET 1700 AND 1705`, or `FROM 1700 TO 1705`.
fn range(tokens: &[Token]) -> Option<Date> {
    let [Token::Word(opening), rest @ ..] = tokens else {
        return None;
    };
    if !is_among(opening, OPENS_RANGE) {
        return None;
    }
    let parts_range =
        |token: &Token| matches!(token, Token::Word(word) if is_among(word, PARTS_RANGE));
    // In `a. C.`, the `a` parts nothing.
    let is_middle =
        |&at: &usize| parts_range(&rest[at]) && rest.get(at + 1) != Some(&Token::Word("c"));
    let middle = (0..rest.len()).find(is_middle)?;
    let mut from = Parts::new(&rest[..middle])?;
    let to = Parts::new(&rest[middle + 1..])?;
    from.is_before_christ |= to.is_before_christ;
    let end = to.span()?;
    // In `BET 3 AND 5 JUN 1900`, the year is given once.
    let shares_year = from.long_number().is_none() && end[0].year >= 1000;
    let start = match from.span() {
        Some(span) if !shares_year => span,
        _ => [to.calendar.span(to.year()?, None, None)[0]; 2],
    };
    let [earliest, latest] = covering(start, end);
    Some(Date {
        earliest: Some(earliest),
        latest: Some(latest),
        precision: Precision::Between,
    })
}

fn covering(one: Span, other: Span) -> Span {
    [one[0].min(other[0]), one[1].max(other[1])]
}

/// What the tokens of a single date say.
struct Parts {
    calendar: Calendar,
    numbers: Vec<Number>,
    named_month: Option<i32>,
    is_before_christ: bool,
    is_before: bool,
    is_after: bool,
    /// `ABT`, `EST` and `CAL`, and any word that we don't know, which may mean as much.
    is_approximate: bool,
}

impl Parts {
    /// `None` in a calendar that we don't know.
    fn new(tokens: &[Token]) -> Option<Parts> {
        let (tokens, is_before_christ) = without_epoch(tokens);
        let mut parts = Parts {
            calendar: Calendar::Gregorian,
            numbers: Vec::new(),
            named_month: None,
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
            _ if let Some(month) = self.calendar.month(word) => self.named_month = Some(month),
            _ if is_among(word, BEFORE) => self.is_before = true,
            _ if is_among(word, AFTER) => self.is_after = true,
            _ if is_among(word, FILLERS) => {}
            // Between a day and a year, it is a month in another language.
            _ if matches!(self.numbers[..], [day] if day.digits <= 2) && word != "?" => {
                self.named_month.get_or_insert(0);
            }
            _ => self.is_approximate = true,
        }
        Some(())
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

    fn date(&self) -> Option<Date> {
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
    fn long_number(&self) -> Option<usize> {
        self.numbers.iter().position(|number| number.digits > 2)
    }

    fn year_place(&self) -> Option<usize> {
        let is_on_its_own = |number: &Number| number.joint == ' ';
        self.long_number().or(match self.numbers[..] {
            // `12 AUG` has no year.
            [only] if self.named_month.is_some() => {
                let is_year = only.value > 31 || only.is_negative || self.is_before_christ;
                let is_year = is_year || self.calendar == Calendar::French;
                (is_year && is_on_its_own(&only)).then_some(0)
            }
            [_] => Some(0),
            [_, year] if self.named_month.is_some() && is_on_its_own(&year) => Some(1),
            [year, ..] if year.is_negative => Some(0),
            // `30/06/50` and `30-Jun-50` don't say their century.
            _ => None,
        })
    }

    fn year(&self) -> Option<i32> {
        let year = self.numbers[self.year_place()?];
        let is_negative = year.is_negative || self.is_before_christ;
        let sign = if is_negative { -1 } else { 1 };
        (1..=LAST_YEAR)
            .contains(&year.value)
            .then_some(sign * year.value)
    }

    fn span(&self) -> Option<Span> {
        let year = self.year()?;
        let (before, from_year) = self.numbers.split_at(self.year_place()?);
        let after = &from_year[1..];
        let second_year = second_year(year, after);
        let others = match before {
            [] if second_year.is_none() => after,
            _ => before,
        };
        let in_year = |year| {
            let span = |month, day| self.calendar.span(year, month, day);
            let value = |place: usize| others.get(place).map(|number| number.value);
            match (self.named_month, value(0), value(1)) {
                (Some(month), day, _) => span(Some(month), day),
                (None, month, day) if before.is_empty() || day.is_none() => span(month, day),
                (None, day, month) if day > Some(12) => span(month, day),
                (None, month, day) if day > Some(12) => span(month, day),
                // `03/04/1950` is in April or in March, by the country.
                (None, one, other) => covering(span(one, other), span(other, one)),
            }
        };
        let Some(second_year) = second_year else {
            return Some(in_year(year));
        };
        let [mut first, last] = in_year(second_year);
        // Where years began on 25 March, `12 FEB 1699/00` is one day, in what we call 1700.
        let is_early = self.named_month.is_some_and(|month| month <= MARCH);
        let is_christian = matches!(self.calendar, Calendar::Gregorian | Calendar::Julian);
        if is_early && is_christian && second_year == year + 1 {
            first.year = year;
            return Some([first, last]);
        }
        Some(covering(in_year(year), [first, last]))
    }
}

/// In `1699/00`, `1699/1700` or `1700-1705`; but `1950/06` and `1950-06` have a month.
fn second_year(year: i32, after: &[Number]) -> Option<i32> {
    let &[second] = after else {
        return None;
    };
    let with_sign = |value: i32| value * year.signum();
    if second.digits > 2 {
        let is_year =
            (1..=LAST_YEAR).contains(&second.value) && (second.value - year.abs()).abs() < 200;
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
