//! How far two names are alike, going by their letters alone.

use crate::names::{pair_words, typos_within};
use crate::text::{name_key, name_words};

/// A shorter word is an abbreviation, or too like other words for its spelling to vary.
const SHORTEST_TO_RESPELL: usize = 4;
const LONGEST_INITIALS: usize = 2;
const MOST_WORDS: usize = 6;

/// How languages write the same sounds of a foreign name. They apply in this order.
const TRANSLITERATIONS: [(&str, &str); 19] = [
    ("tsch", "ch"),
    ("tch", "ch"),
    ("sch", "sh"),
    ("cz", "ch"),
    ("kh", "h"),
    ("c", "k"),
    ("x", "ks"),
    ("ph", "f"),
    ("th", "t"),
    ("ff", "f"),
    ("of", "ov"),
    ("w", "v"),
    ("j", "i"),
    ("y", "i"),
    ("ou", "u"),
    ("ae", "a"),
    ("oe", "o"),
    ("ue", "u"),
    ("tz", "ts"),
];

/// From the least alike to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The surnames differ by a letter or two, or are spelled otherwise beside a mere initial.
    NearSurname,
    /// A given name is cut short, or differs by a letter or two.
    Abbreviated,
    /// They differ in transliteration, or one has more given names.
    Respelled,
    /// They differ in case, accents, punctuation or order.
    Same,
}

pub struct Name {
    key: String,
    /// A name without a comma has several, and the likeliest comes first. A nickname has none.
    readings: Vec<Reading>,
}

struct Reading {
    surname: Word,
    /// There is at least one.
    given: Vec<Word>,
}

struct Word {
    letters: String,
    /// What is left when transliterations are made alike: `Kortschnoj` and `Korchnoi` have the same.
    sound: String,
}

impl Name {
    pub fn new(name: &str) -> Name {
        Name {
            key: name_key(name),
            readings: readings(name),
        }
    }

    /// Whether a given name is written out.
    pub fn is_whole(&self) -> bool {
        self.readings.first().is_some_and(Reading::is_whole)
    }

    pub fn letter_count(&self) -> usize {
        self.key.chars().filter(|c| c.is_alphabetic()).count()
    }

    /// What most spellings of it have in common.
    pub fn outline(&self) -> String {
        let likeliest = self.readings.first();
        likeliest.map_or_else(|| self.key.clone(), |reading| reading.outline(usize::MAX))
    }

    /// Names that are alike share one of these, so that each is compared with few others.
    pub fn index_keys(&self) -> Vec<String> {
        const SURNAME_LETTERS: usize = 4;
        let outlines = self.readings.iter().map(|it| it.outline(SURNAME_LETTERS));
        outlines.chain([self.key.clone()]).collect()
    }

    pub fn likeness(&self, other: &Name) -> Option<Likeness> {
        if self.readings.is_empty() || other.readings.is_empty() {
            return (self.key == other.key).then_some(Likeness::Same);
        }
        let best = |ours: &Reading| {
            other
                .readings
                .iter()
                .filter_map(|it| ours.likeness(it))
                .max()
        };
        self.readings.iter().filter_map(best).max()
    }
}

/// A number tells two people apart, and a team is not any of its members: such names have none.
fn readings(name: &str) -> Vec<Reading> {
    let is_team = name.contains([':', '&', '+', '/']) || name.matches(',').count() > 1;
    let words = name_words(name);
    if is_team || words.len() > MOST_WORDS || name.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    if let Some((surname, given)) = name.split_once(',') {
        return Vec::from_iter(Reading::new(&name_words(surname), &name_words(given)));
    }
    let splits = (1..words.len()).rev().map(|place| words.split_at(place));
    let both_orders = splits.flat_map(|(start, end)| [(end, start), (start, end)]);
    let readings = both_orders.filter_map(|(surname, given)| Reading::new(surname, given));
    readings.collect()
}

impl Reading {
    fn new(surname: &[String], given: &[String]) -> Option<Reading> {
        let has_surname = surname.iter().any(|word| word.len() > 1);
        (has_surname && !given.is_empty()).then(|| Reading {
            surname: Word::new(&surname.concat()),
            given: given.iter().map(|word| Word::new(word)).collect(),
        })
    }

    fn is_whole(&self) -> bool {
        self.given[0].letters.len() > LONGEST_INITIALS
    }

    fn outline(&self, surname_letters: usize) -> String {
        let initial = self.given[0].sound.chars().take(1);
        let surname = self.surname.sound.chars().take(surname_letters);
        initial.chain(surname).collect()
    }

    fn likeness(&self, other: &Reading) -> Option<Likeness> {
        let has_same_surname = self.surname.sounds_as(&other.surname);
        if !has_same_surname && !self.surname.is_near(&other.surname) {
            return None;
        }
        match self.given_likeness(other)? {
            given if self.surname.letters == other.surname.letters => Some(given),
            Likeness::Abbreviated => has_same_surname.then_some(Likeness::NearSurname),
            _ if has_same_surname => Some(Likeness::Respelled),
            _ => Some(Likeness::NearSurname),
        }
    }

    /// The first given names must match, and so must the others of the name that has fewer.
    fn given_likeness(&self, other: &Reading) -> Option<Likeness> {
        let (ours, theirs) = (&self.given[0], &other.given[0]);
        if !ours.sounds_as(theirs) && !ours.is_near(theirs) && !ours.abbreviates(theirs) {
            return None;
        }
        let mut rests = [self, other].map(|name| name.given[1..].iter().map(Word::as_str));
        rests.sort_by_key(ExactSizeIterator::len);
        let [fewer, more] = rests;
        let has_same_rest = fewer.clone().eq(more.clone());
        let are_same = |a: &str, b: &str| Word::new(a).sounds_as(&Word::new(b));
        pair_words(fewer, more, are_same, |a, b| {
            a.starts_with(b) || b.starts_with(a)
        })?;
        Some(if !self.is_whole() || !ours.sounds_as(theirs) {
            Likeness::Abbreviated
        } else if has_same_rest && ours.letters == theirs.letters {
            Likeness::Same
        } else {
            Likeness::Respelled
        })
    }
}

impl Word {
    fn new(letters: &str) -> Word {
        let mut sound = letters.to_owned();
        for (written, plain) in TRANSLITERATIONS {
            if sound.contains(written) {
                sound = sound.replace(written, plain);
            }
        }
        let mut undoubled: Vec<char> = sound.chars().collect();
        undoubled.dedup();
        Word {
            letters: letters.to_owned(),
            sound: undoubled.into_iter().collect(),
        }
    }

    fn as_str(&self) -> &str {
        &self.letters
    }

    fn are_both_long(&self, other: &Word) -> bool {
        self.letters.len().min(other.letters.len()) >= SHORTEST_TO_RESPELL
    }

    fn sounds_as(&self, other: &Word) -> bool {
        self.letters == other.letters || (self.are_both_long(other) && self.sound == other.sound)
    }

    /// A last `a` makes another person: Mario and María, Petrov and Petrova.
    fn differs_in_sex(&self, other: &Word) -> bool {
        let are_about_as_long = self.letters.len().abs_diff(other.letters.len()) <= 1;
        let ends_differ = self.letters.ends_with('a') != other.letters.ends_with('a');
        self.are_both_long(other) && are_about_as_long && ends_differ
    }

    fn is_near(&self, other: &Word) -> bool {
        const LETTERS_PER_TYPO: usize = 5;
        let most_typos = self.sound.len().min(other.sound.len()) / LETTERS_PER_TYPO;
        self.are_both_long(other)
            && !self.differs_in_sex(other)
            && typos_within(&self.sound, &other.sound, most_typos).is_some()
    }

    /// Whether either is the start of the other.
    fn abbreviates(&self, other: &Word) -> bool {
        let (a, b) = (self.as_str(), other.as_str());
        (a.starts_with(b) || b.starts_with(a)) && !self.differs_in_sex(other)
    }
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;

    #[test]
    fn names_are_alike_in_degrees() {
        for (a, b, likeness) in [
            ("Gil Paz, Ana", "Ana Gil-Paz", Some(Same)),
            ("Kortschnoj, Viktor", "Victor Korchnoi", Some(Respelled)),
            ("Jussupow, Artur", "Yusupov, Artur", Some(Respelled)),
            ("Gil, Ana", "Gil, Ana María", Some(Respelled)),
            ("Kortschnoj, Viktor", "Korchnoi,V", Some(NearSurname)),
            ("Gil, A.", "Gil,A", Some(Abbreviated)),
            ("Martínez, Eva", "Martines, Eva", Some(NearSurname)),
            ("Martínez, Eva", "Martines,E", None),
            ("Gil, Mario", "Gil, María", None),
            ("Petrov,A", "Petrova,A", None),
            ("Gil, Ana María", "Gil, Ana Rosa", None),
            ("Gil, Ana", "Gil, Ana2", None),
            ("Gil, Ana", "Gil,Ana:Paz,Eva", None),
        ] {
            assert_eq!(Name::new(a).likeness(&Name::new(b)), likeness, "{a}; {b}");
            assert_eq!(Name::new(b).likeness(&Name::new(a)), likeness, "{b}; {a}");
        }
    }
}
