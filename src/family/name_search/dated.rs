//! A name that is typed with years, as in `Luz Paz 1990` or `Felipe IV (1605–1665)`.

use crate::family::person::Person;
use crate::text::name_words;

/// What [`Person::years`] puts before a year, so that what it writes can be typed back.
const BEFORE_A_YEAR: [&str; 8] = ["n", "m", "hacia", "antes", "despues", "de", "entre", "y"];

pub struct DatedName {
    /// Its words, without case or accents.
    pub name: String,
    years: Vec<String>,
}

impl DatedName {
    /// `None` unless it has both a name and a year.
    pub fn parse(typed: &str) -> Option<DatedName> {
        let mut words: Vec<String> = Vec::new();
        let mut years = Vec::new();
        for word in name_words(typed) {
            if (3..=4).contains(&word.len()) && word.parse::<u16>().is_ok() {
                while words
                    .pop_if(|it| BEFORE_A_YEAR.contains(&it.as_str()))
                    .is_some()
                {}
                years.push(word);
            } else {
                words.push(word);
            }
        }
        let name = words.join(" ");
        (!name.is_empty() && !years.is_empty()).then_some(DatedName { name, years })
    }

    /// Whether each year is that of the birth or of the death.
    pub fn fits_years_of(&self, person: &Person) -> bool {
        let shown = name_words(&person.years());
        self.years.iter().all(|year| shown.contains(year))
    }

    /// The same, while the years are still being typed.
    pub fn may_fit_years_of(&self, person: &Person) -> bool {
        let shown = name_words(&person.years());
        let is_started = |year: &String| shown.iter().any(|it| it.starts_with(year.as_str()));
        self.years.iter().all(is_started)
    }
}
