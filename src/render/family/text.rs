//! People and coefficients in a few characters.

use crate::answers::family::Partner;
use crate::family::{Coefficient, Couple, Person, Tie};
use crate::text::{inert, shortened};

pub const UNKNOWN: &str = "sin calcular";
/// In a chart, in characters.
const LONGEST_NAME: usize = 120;
const DECIMALS: usize = 6;
const SCIENTIFIC_DECIMALS: usize = 3;
const PERCENT_DECIMALS: usize = 2;
/// Below this, `DECIMALS` would show fewer than three digits.
const SMALLEST_DECIMAL: f64 = 1e-4;
/// Below this, `PERCENT_DECIMALS` would show next to nothing.
const SMALLEST_PERCENT: f64 = 0.01;

/// `Carlos II (1661–1700, I1)`.
pub fn described(person: &Person) -> String {
    match detail(person).as_str() {
        "" => person.name.to_string(),
        detail => format!("{} ({detail})", person.name),
    }
}

/// The years and the id, as far as they add to the name.
pub fn detail(person: &Person) -> String {
    let years = person.years();
    if person.xref == person.name {
        years
    } else if years.is_empty() {
        person.xref.to_string()
    } else {
        format!("{years}, {}", person.xref)
    }
}

/// `Carlos II (1661–1700)`.
pub fn with_years(person: &Person) -> String {
    match person.years().as_str() {
        "" => person.name.to_string(),
        years => format!("{} ({years})", person.name),
    }
}

pub fn chart_name(person: &Person) -> String {
    shortened(&inert(&person.name), LONGEST_NAME)
}

/// A row of a ranking.
pub fn ranked(value: Coefficient, person: &Person) -> String {
    format!("{:<8}  {}", decimal(value), described(person))
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}

/// The genealogists' sign, with a space after it.
pub fn union_sign(partner: &Partner) -> &'static str {
    match (partner.is_married, partner.is_divorced) {
        (true, false) => "⚭ ",
        (true, true) => "⚮ ",
        (false, _) => "+ ",
    }
}

pub fn union_name(couple: Couple) -> &'static str {
    match couple.tie {
        Tie::Marriage => "matrimonio",
        Tie::Partnership => "pareja",
        Tie::Siblings => "hermanos",
    }
}

/// Six decimals, or a power of ten where those would say too little.
pub fn decimal(value: Coefficient) -> String {
    let Some(value) = value.known() else {
        return UNKNOWN.to_owned();
    };
    if value.is_zero() || value.approximate() >= SMALLEST_DECIMAL {
        return trimmed(value.approximate(), DECIMALS);
    }
    let (digits, exponent) = value.scientific();
    format!("{}e{exponent}", trimmed(digits, SCIENTIFIC_DECIMALS))
}

/// The same, with its percentage where that is worth reading.
pub fn percentage(value: Coefficient) -> String {
    let percent = value.approximate() * 100.0;
    if percent >= SMALLEST_PERCENT {
        let percent = trimmed(percent, PERCENT_DECIMALS);
        format!("{} ({percent} %)", decimal(value))
    } else {
        decimal(value)
    }
}

fn trimmed(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}")
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

/// `A, B y C`, or the first of many and how many more.
pub fn first_few(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 10;
    let mut shown: Vec<String> = names
        .iter()
        .take(MOST)
        .map(|it| it.as_ref().into())
        .collect();
    if names.len() > MOST {
        shown.push(format!("{} más", names.len() - MOST));
    }
    crate::text::listed(&shown, "y")
}
