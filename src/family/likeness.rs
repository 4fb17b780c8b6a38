//! Recognising a record in a new version of its file. Some programs renumber their people on each
//! export, so the id alone is never trusted.

use xxhash_rust::xxh3::xxh3_64;

use super::period::{Period, days_in};
use super::person::Person;
use super::spelling::are_alike;
use crate::text::{name_key, name_words};

/// A correction may move a date by so many years.
const CORRECTION_YEARS: i32 = 5;

/// Siblings have so many close relatives in common.
const PARENTS: usize = 2;

/// A hash of each close relative's name and tie. Hashes keep no name of someone whose file is removed.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Kinfolk(Vec<u32>);

impl Kinfolk {
    pub fn add(&mut self, tie: &str, name: &str) {
        let hash = xxh3_64(format!("{tie} {}", name_key(name)).as_bytes()) as u32;
        if !self.0.contains(&hash) {
            self.0.push(hash);
        }
    }

    pub fn hashes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.0.iter().copied()
    }

    fn shared_with(&self, other: &Kinfolk) -> usize {
        self.0.iter().filter(|hash| other.0.contains(hash)).count()
    }
}

/// What tells a record from the others of its file.
#[derive(Clone)]
pub struct Traits {
    pub person: Person,
    pub kinfolk: Kinfolk,
    /// Nobody else in the file has that name and that date of birth.
    pub is_unique: bool,
    pub has_namesakes: bool,
}

/// How well a record fits some traits. The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    /// The birth is written alike, and it told the record from its namesakes.
    pub has_same_birth: bool,
    pub shared_relatives: usize,
    has_like_birth: bool,
    has_like_death: bool,
    has_same_name: bool,
    pub has_same_id: bool,
}

impl Traits {
    /// `None` if the record can't be this one, even corrected.
    pub fn fit(&self, other: &Person, kinfolk: &Kinfolk) -> Option<Match> {
        let own = &self.person;
        let fit = Match {
            has_same_birth: self.is_unique && !own.born.is_empty() && own.born == other.born,
            shared_relatives: self.kinfolk.shared_with(kinfolk),
            has_like_birth: days_apart(&own.born, &other.born) == Some(0),
            has_like_death: days_apart(&own.died, &other.died) == Some(0),
            has_same_name: name_key(&own.name) == name_key(&other.name),
            has_same_id: own.xref == other.xref,
        };
        let has_relative = fit.shared_relatives > 0;
        let is_borne_out = has_relative || fit.has_same_birth;

        let has_same_first_word = name_words(&own.name).first() == name_words(&other.name).first();
        let is_renamed =
            are_alike(&own.name, &other.name) || (has_same_first_word && fit.has_same_birth);
        let is_named_so = fit.has_same_name || (fit.has_same_id && is_renamed);

        // Namesakes are often siblings, whom only the dates tell apart.
        let is_born_so = match days_apart(&own.born, &other.born) {
            None | Some(0) => true,
            Some(_) if self.has_namesakes => fit.has_same_id && fit.shared_relatives > PARENTS,
            Some(days) => has_relative || (fit.has_same_id && days <= days_in(CORRECTION_YEARS)),
        };

        let has_other_relatives = !self.kinfolk.0.is_empty() && !kinfolk.0.is_empty();
        let is_alone = self.kinfolk.0.is_empty() && kinfolk.0.is_empty();
        let is_told_apart = match self.has_namesakes {
            true => {
                is_borne_out
                    || (is_alone && (fit.has_same_id || fit.has_like_birth))
                    || (self.is_unique && fit.has_like_birth)
            }
            false => is_borne_out || fit.has_like_birth || !has_other_relatives,
        };
        (is_named_so && is_born_so && is_told_apart).then_some(fit)
    }
}

/// `None` unless both dates are known.
fn days_apart(a: &str, b: &str) -> Option<i32> {
    let (a, b) = (Period::of(a), Period::of(b));
    (a != Period::UNKNOWN && b != Period::UNKNOWN).then(|| a.gap(b))
}
