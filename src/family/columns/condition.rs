//! What a filter asks of one column, or of the year of birth.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::numbers::NumberStyle;
use crate::family::birth::Birth;
use crate::text::{clean, name_key, quoted};

/// Such as `Ganadería=Norte` or `Peso>450`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub column: String,
    sign: &'static str,
    pub value: String,
}

/// The longer of two that start alike goes first.
const SIGNS: [&str; 6] = ["<=", ">=", "!=", "=", "<", ">"];

impl Condition {
    /// `text` is a value, or a sign and a value.
    pub fn on(column: &str, text: &str) -> Result<Condition, String> {
        let text = text.trim();
        let signed = |sign| Some((sign, text.strip_prefix(sign)?));
        let (sign, value) = SIGNS.into_iter().find_map(signed).unwrap_or(("=", text));
        let condition = Condition {
            column: clean(column).into_owned(),
            sign,
            value: clean(value).into_owned(),
        };
        if condition.is_on_numbers() && NumberStyle::UNSETTLED.read(&condition.value).is_none() {
            let value = quoted(&condition.value);
            return Err(format!(
                "tras «{sign}» debe ir un número, y {value} no lo es"
            ));
        }
        Ok(condition)
    }

    pub fn is_on_numbers(&self) -> bool {
        self.sign.starts_with(['<', '>'])
    }

    pub fn is_equality(&self) -> bool {
        self.sign == "="
    }

    /// For a column that writes its numbers in that style.
    pub fn test(&self, style: NumberStyle) -> impl Fn(&str) -> bool {
        let key = name_key(&self.value);
        let bound = style.read(&self.value);
        let has_decimals = |text: &str| text.contains([',', '.']);
        move |cell| {
            let order = || number_or_year(cell, style)?.partial_cmp(&bound?);
            // `12,50` is `12.5`, but `007` may be another farm than `7`.
            let is_same_number = || {
                (has_decimals(cell) || has_decimals(&key))
                    && bound.is_some()
                    && style.read(cell) == bound
            };
            let is_same = || name_key(cell) == key || is_same_number();
            match self.sign {
                "=" => is_same(),
                "!=" => !is_same(),
                "<" => order().is_some_and(Ordering::is_lt),
                "<=" => order().is_some_and(Ordering::is_le),
                ">" => order().is_some_and(Ordering::is_gt),
                _ => order().is_some_and(Ordering::is_ge),
            }
        }
    }
}

/// What `<` and `>` compare. A date counts as its year.
pub fn number_or_year(cell: &str, style: NumberStyle) -> Option<f64> {
    let year = || Birth::of(cell).map(|date| f64::from(date.year));
    style.read(cell).or_else(year)
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Condition, String> {
        let sign = SIGNS.iter().filter_map(|sign| text.find(sign)).min();
        match sign.map(|at| text.split_at(at)) {
            Some((column, rest)) if !column.trim().is_empty() => Condition::on(column, rest),
            _ => Err(format!(
                "{} debe ser una columna, un signo y un valor, como «Ganadería=Norte» o «Peso>450»",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.column, self.sign, self.value)
    }
}

/// Both ends are included, and either may be open.
#[derive(Clone, Copy, Debug)]
pub struct Years {
    pub first: Option<i32>,
    pub last: Option<i32>,
}

impl Years {
    pub fn contains(self, year: i32) -> bool {
        self.first.is_none_or(|first| first <= year) && self.last.is_none_or(|last| year <= last)
    }
}

impl FromStr for Years {
    type Err = String;

    fn from_str(text: &str) -> Result<Years, String> {
        let dashed = || {
            text.split_once(['-', '–'])
                .filter(|(first, _)| !first.is_empty())
        };
        let (first, last) = text
            .split_once("..")
            .or_else(dashed)
            .unwrap_or((text, text));
        let year = |end: &str| match end.trim() {
            "" => Ok(None),
            year => year.parse::<u16>().map(|year| Some(i32::from(year))),
        };
        let text = quoted(text);
        match (year(first), year(last)) {
            (Ok(Some(first)), Ok(Some(last))) if first > last => {
                Err(format!("en {text}, el primer año es posterior al último"))
            }
            (Ok(first), Ok(last)) if first.or(last).is_some() => Ok(Years { first, last }),
            _ => Err(format!(
                "{text} debe ser un año o un intervalo, como 2010, 2010..2012 o 2010.."
            )),
        }
    }
}
