//! The `TimeControl` tag, as the PGN standard has it and as arbiters type it.

const MINUTE: f64 = 60.0;
const HOUR: f64 = 3600.0;
pub const DAY: f64 = 86_400.0;

/// Each unit's seconds, its abbreviations, and how its whole words start.
const UNITS: [(f64, &[&str], &[&str]); 5] = [
    (1.0, &["s", "sg"], &["sec", "seg", "sek"]),
    (MINUTE, &["m", "mn"], &["min"]),
    (
        HOUR,
        &["h", "hr", "hrs", "hs", "std"],
        &["hour", "hora", "heure", "stunde"],
    ),
    (DAY, &["tag", "tage"], &["day", "dia", "día", "jour"]),
    (7.0 * DAY, &[], &["week", "semana"]),
];
const PRIMES: [char; 6] = ['\'', '′', '’', '‘', '´', '`'];
const DOUBLE_PRIMES: [char; 5] = ['"', '″', '”', '“', '¨'];
/// The words for a move, in the singular.
const MOVES: [&str; 8] = [
    "move",
    "mov",
    "movimiento",
    "jugada",
    "jug",
    "jogada",
    "lance",
    "coup",
];
/// How the words for an increment or a delay start.
const BONUSES: [&str; 9] = [
    "inc", "del", "retard", "retras", "demora", "bron", "fisch", "plus", "más",
];
/// American controls put one of these before their minutes: `G/90`.
const SUDDEN_DEATH: [&str; 3] = ["g", "sd", "game"];

/// The first period of a control.
pub struct TimeControl {
    pub base: f64,
    /// The seconds in each unit of the base, if the tag says.
    pub unit: Option<f64>,
    /// The seconds that each move adds, or that the clock waits.
    pub increment: f64,
    /// Whether the increment comes only with a later period, as in `40/7200:900+30`.
    pub is_increment_later: bool,
}

/// A number, with the texts that part it from its neighbours.
#[derive(Clone, Copy)]
struct Term<'a> {
    before: &'a str,
    value: f64,
    after: &'a str,
    is_last: bool,
}

impl TimeControl {
    pub fn parse(tag: &str) -> Option<TimeControl> {
        let tag = tag.to_lowercase();
        let times = without_move_counts(&terms(&tag)?);
        let (first, mut later) = times.split_first()?;
        let (mut base, mut unit) = (first.value, first.unit());
        if first.before == "-" || (unit.is_none() && first.counts_something_else()) {
            return None;
        }
        if later.is_empty() && words(first.after).any(|word| MOVES.contains(&word)) {
            return Some(TimeControl::per_move(base * unit.unwrap_or(1.0)));
        }
        if let Some((next, rest)) = later.split_first()
            && first.is_continued_by(next)
        {
            (base, later) = (base + next.value / 60.0, rest);
        }
        let is_american = words(first.before).any(|word| SUDDEN_DEATH.contains(&word));
        if is_american || first.after.trim() == "|" {
            unit = unit.or(Some(MINUTE));
        }
        let in_seconds = later.iter().position(|term| term.unit() == Some(1.0));
        let first_period = later.iter().take_while(|it| it.before != ":").count();
        let marked = |terms: &[Term]| terms.iter().rposition(Term::is_marked_as_bonus);
        let bonus = in_seconds
            .or(marked(&later[..first_period]))
            .or(marked(later));
        Some(TimeControl {
            base,
            unit,
            increment: bonus.map_or(0.0, |index| later[index].value),
            is_increment_later: bonus.is_some_and(|index| index >= first_period),
        })
    }

    fn per_move(seconds: f64) -> TimeControl {
        TimeControl {
            base: 0.0,
            unit: Some(1.0),
            increment: seconds,
            is_increment_later: false,
        }
    }
}

impl Term<'_> {
    /// The word right after the number, which may be empty.
    fn word(&self) -> &str {
        let text = self.after.trim_start_matches([' ', '-']);
        text.split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default()
    }

    fn unit(&self) -> Option<f64> {
        let text = self.after.trim_start();
        if let Some(rest) = text.strip_prefix(PRIMES) {
            return Some(if rest.starts_with(PRIMES) {
                1.0
            } else {
                MINUTE
            });
        }
        if text.starts_with(DOUBLE_PRIMES) {
            return Some(1.0);
        }
        match self.word() {
            "" => None,
            // In `25 d5` it is a delay.
            "d" => (self.is_last || self.after.contains('+')).then_some(DAY),
            word => UNITS
                .iter()
                .find(|(_, short, long)| short.contains(&word) || starts_with_any(word, long))
                .map(|&(seconds, ..)| seconds),
        }
    }

    /// Whether a number with no unit is of something other than time, as in `5 rondas`.
    fn counts_something_else(&self) -> bool {
        let word = self.word();
        !matches!(word, "" | "per" | "por" | "con" | "with" | "sd") && !is_bonus_word(word)
    }

    /// Whether two numbers make one time, as in `1 h 30 min` and `2m30s`.
    fn is_continued_by(&self, next: &Term) -> bool {
        let is_only_unit = |gap: &str| !gap.contains([' ', '+', '/', ',', ';']);
        match (self.unit(), next.unit()) {
            (Some(HOUR), None | Some(MINUTE)) => is_only_unit(self.after.trim()),
            (Some(MINUTE), Some(1.0)) => is_only_unit(self.after),
            _ => false,
        }
    }

    fn is_marked_as_bonus(&self) -> bool {
        let is_marked = self.before.contains(['+', '|'])
            || words(self.before).any(is_bonus_word)
            || is_bonus_word(self.word());
        is_marked && (self.unit().is_none() || self.word() == "d")
    }
}

fn is_bonus_word(word: &str) -> bool {
    matches!(word, "d" | "b" | "i" | "x") || starts_with_any(word, &BONUSES)
}

fn starts_with_any(word: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| word.starts_with(start))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// `None` if a number is malformed.
fn terms(tag: &str) -> Option<Vec<Term<'_>>> {
    let mut terms = Vec::new();
    let (mut before, mut rest) = split_at_digit(tag);
    while !rest.is_empty() {
        // In `40/90:30` the colon starts a period.
        let may_be_clock = terms.is_empty() || rest.starts_with("0:00:");
        let (value, following) = number(rest, may_be_clock)?;
        let (after, next) = split_at_digit(following);
        terms.push(Term {
            before,
            value,
            after,
            is_last: next.is_empty(),
        });
        (before, rest) = (after, next);
    }
    Some(terms)
}

fn split_at_digit(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|c: char| c.is_ascii_digit())
            .unwrap_or(text.len()),
    )
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Reads `90`, `0.05`, `1,5` or `1:30:00`, and gives the text that follows.
fn number(text: &str, may_be_clock: bool) -> Option<(f64, &str)> {
    let (whole, mut rest) = split_digits(text);
    let mut value: f64 = whole.parse().ok()?;
    if let Some((decimals, after)) = rest.strip_prefix(['.', ',']).map(split_digits)
        && (decimals.len() == 1 || (rest.starts_with('.') && !decimals.is_empty()))
    {
        return Some((format!("{whole}.{decimals}").parse().ok()?, after));
    }
    while let Some((sixtieths, after)) = rest.strip_prefix(':').map(split_digits)
        && may_be_clock
        && whole.len() <= 2
        && sixtieths.len() == 2
    {
        value = value * 60.0 + sixtieths.parse::<f64>().ok()?;
        rest = after;
    }
    Some((value, rest))
}

/// Leaves out the 40 of `40/5400`, `90'/40`, `90/40` and `40 jugadas en 2 horas`.
fn without_move_counts<'a>(terms: &[Term<'a>]) -> Vec<Term<'a>> {
    const USUAL_MOVES: f64 = 40.0;
    let mut times = Vec::with_capacity(terms.len());
    let mut rest = terms;
    while let [term, following @ ..] = rest {
        rest = following;
        if MOVES.contains(&term.word().trim_end_matches('s')) {
            continue;
        }
        if let [next, following @ ..] = rest
            && term.after.trim_end().ends_with('/')
            && words(term.after).count() <= usize::from(term.unit().is_some())
            && next.unit() != Some(1.0)
        {
            let is_time_first =
                term.unit().is_some() || (next.value == USUAL_MOVES && term.value > USUAL_MOVES);
            times.push(if is_time_first { *term } else { *next });
            rest = following;
        } else if term.after.trim() != "/" {
            times.push(*term);
        }
    }
    times
}
