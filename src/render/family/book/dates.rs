//! Dates and places as a sentence has them: `el 3 de mayo de 1700 en Teruel`.

use crate::family::{DayOrder, gedcom_date};

const MONTHS: [(&str, &str); 12] = [
    ("JAN", "enero"),
    ("FEB", "febrero"),
    ("MAR", "marzo"),
    ("APR", "abril"),
    ("MAY", "mayo"),
    ("JUN", "junio"),
    ("JUL", "julio"),
    ("AUG", "agosto"),
    ("SEP", "septiembre"),
    ("OCT", "octubre"),
    ("NOV", "noviembre"),
    ("DEC", "diciembre"),
];

/// How a book reads `05/06/1931`: as its other dates show, or else not at all.
#[derive(Clone, Copy)]
pub(super) struct Calendar(Option<DayOrder>);

impl Calendar {
    pub fn of<'a>(dates: impl Iterator<Item = &'a str>) -> Calendar {
        let shown = dates.map(DayOrder::fitting).filter(|it| it.len() == 1);
        let mut orders: Vec<DayOrder> = shown.map(|it| it[0]).collect();
        orders.dedup();
        Calendar(orders.first().copied().filter(|_| orders.len() == 1))
    }

    /// It starts with a space, unless both are unknown.
    pub fn when_and_where(self, [date, place]: [&str; 2]) -> String {
        let mut words = String::new();
        if !date.is_empty() {
            words += &format!(" {}", self.when(date));
        }
        let parts = place.split(',').map(str::trim).filter(|it| !it.is_empty());
        let parts = Vec::from_iter(parts);
        if !parts.is_empty() {
            words += &format!(" en {}", parts.join(", "));
        }
        words
    }

    fn when(self, written: &str) -> String {
        let order = match (DayOrder::fitting(written), self.0) {
            ([_, _], None) if written.starts_with(char::is_numeric) => {
                return format!("el {written}");
            }
            ([_, _], order) => order,
            (fitting, _) => Some(fitting.first().copied().unwrap_or(DayOrder::DayFirst)),
        };
        let standard = order.and_then(|order| gedcom_date(written, order));
        let worded = standard.and_then(|it| in_words(&it.to_uppercase()));
        worded.unwrap_or_else(|| {
            format!(
                "en fecha anotada como «{}»",
                written.trim_matches(['(', ')'])
            )
        })
    }
}

/// From GEDCOM's words. `None` for a calendar that has no Spanish months.
fn in_words(date: &str) -> Option<String> {
    let (keyword, rest) = date.split_once(' ').unwrap_or(("", date));
    let after_de = |date: &str| {
        let date = one_date(date)?;
        Some(
            date.strip_prefix("el ")
                .map_or(format!("de {date}"), |it| format!("del {it}")),
        )
    };
    Some(
        match (keyword, rest.split_once(" AND "), rest.split_once(" TO ")) {
            ("ABT" | "CAL" | "EST", ..) => format!("hacia {}", one_date(rest)?),
            ("BEF", ..) => format!("antes {}", after_de(rest)?),
            ("AFT", ..) => format!("después {}", after_de(rest)?),
            ("BET", Some((first, last)), _) => {
                format!("entre {} y {}", one_date(first)?, one_date(last)?)
            }
            ("FROM", _, Some((first, last))) => {
                format!("desde {} hasta {}", one_date(first)?, one_date(last)?)
            }
            ("FROM", ..) => format!("desde {}", one_date(rest)?),
            ("TO", ..) => format!("hasta {}", one_date(rest)?),
            ("INT", ..) => in_words(rest.split(" (").next()?)?,
            _ => Some(one_date(date)?).map(|it| {
                if it.starts_with("el ") {
                    it
                } else {
                    format!("en {it}")
                }
            })?,
        },
    )
}

/// `el 3 de mayo de 1700`, `mayo de 1700` or `1700`.
fn one_date(date: &str) -> Option<String> {
    let mut words = Vec::from_iter(date.split_whitespace());
    let mut take = |marks: &[&str]| words.extract_if(.., |word| marks.contains(word)).count() > 0;
    take(&["@#DGREGORIAN@", "GREGORIAN"]);
    let calendar = take(&["@#DJULIAN@", "JULIAN"]).then_some(" (calendario juliano)");
    let epoch = take(&["B.C.", "BC", "BCE"]).then_some(" a.\u{a0}C.");
    let month = |word: &str| MONTHS.iter().find(|it| it.0 == word).map(|it| it.1);
    let number = |word: &str| {
        let is_number = word.chars().all(|c| c.is_ascii_digit() || c == '/');
        is_number.then(|| word.trim_start_matches('0').to_owned())
    };
    let date = match words[..] {
        [year] => number(year)?,
        [name, year] => format!("{} de {}", month(name)?, number(year)?),
        [day, name, year] => format!(
            "el {} de {} de {}",
            number(day)?,
            month(name)?,
            number(year)?
        ),
        _ => return None,
    };
    Some(date + epoch.unwrap_or_default() + calendar.unwrap_or_default())
}
