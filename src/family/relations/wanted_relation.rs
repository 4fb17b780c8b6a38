//! A relation as a user types it, to pick relatives by.

use std::str::FromStr;

use super::names::{Distance, blood_name};
use crate::family::person::Sex;
use crate::text::{name_words, quoted};

/// Generations up or down. Nobody types the name of anything further.
const FURTHEST: usize = 40;

/// The masculine picks both sexes, as it does in Spanish.
#[derive(Clone, Debug)]
pub struct WantedRelation {
    up: usize,
    down: usize,
    is_half: bool,
    is_double: bool,
    is_feminine: bool,
}

impl WantedRelation {
    pub fn civil_degree(&self) -> usize {
        self.up + self.down
    }

    /// A half cousin is a cousin, but a half sibling has a name of their own.
    pub fn fits_distance(&self, distance: Distance) -> bool {
        let is_half = distance.forks.is_half();
        let fits_half = if distance.is_of_siblings() {
            is_half == self.is_half
        } else {
            is_half || !self.is_half
        };
        let fits_double = distance.forks.is_double() || !self.is_double;
        (distance.up, distance.down) == (self.up, self.down) && fits_half && fits_double
    }

    pub fn fits_sex(&self, sex: Option<Sex>) -> bool {
        !self.is_feminine || sex == Some(Sex::Female)
    }
}

impl FromStr for WantedRelation {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let mut words = name_words(typed);
        for word in &mut words {
            word.truncate(word.trim_end_matches('s').len());
        }
        let is_double = words.pop_if(|word| word == "doble").is_some();
        let half = |word: &String| word == "medio" || word == "media";
        let is_half = words.first().is_some_and(half);
        let name = match words[usize::from(is_half)..].join(" ").as_str() {
            "primo" => "primo hermano".to_owned(),
            "prima" => "prima hermana".to_owned(),
            name => name.to_owned(),
        };
        for (up, down) in (0..=FURTHEST).flat_map(|up| (0..=FURTHEST).map(move |down| (up, down))) {
            let Some(relation) = blood_name(up, down, false) else {
                continue;
            };
            for sex in [Sex::Male, Sex::Female] {
                if name_words(&relation.for_sex(Some(sex))).join(" ") == name {
                    return Ok(WantedRelation {
                        up,
                        down,
                        is_half,
                        is_double,
                        is_feminine: sex == Sex::Female,
                    });
                }
            }
        }
        Err(format!(
            "{} no es un parentesco de sangre, como «nieto», «tía abuela» o «primos segundos»",
            quoted(typed)
        ))
    }
}
