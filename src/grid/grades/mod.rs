//! The words and phrases that pupils of each grade can do. The grades are model-labelled.
//!
//! These lists are no part of any database, so they change no dictionary and none of its puzzles.
//! The numbers of the sheets that use them are promised like any others.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::{Entry, Phrase, letters, syllabify};
use crate::text::{name_key, quoted};

/// `palabra|sílabas|definición`, under a header.
const EXAMPLE_WORDS: &str = include_str!("../../../data/palabras.csv");
/// `"frase"|columnas|autor`, under a header.
const EXAMPLE_PHRASES: &str = include_str!("../../../data/frases.csv");
/// `palabra|definición`, or an example word alone if its own clue will do.
const PRIMARY_WORDS: &str = include_str!("primary_words.txt");
const SECONDARY_WORDS: &str = include_str!("secondary_words.txt");
/// `frase|autor`, or the phrase alone.
const PRIMARY_PHRASES: &str = include_str!("primary_phrases.txt");

/// Each word by its letters, with the lowest grade that knows it.
static GRADED: LazyLock<HashMap<String, (Grade, Entry)>> = LazyLock::new(graded_words);

/// The easier one sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// What a child of ten knows.
    Primary,
    /// What a pupil of fourteen knows.
    Secondary,
}

impl Grade {
    pub fn of(word_letters: &str) -> Option<Grade> {
        GRADED.get(word_letters).map(|(grade, _)| *grade)
    }

    pub fn entry(self, word_letters: &str) -> Option<&'static Entry> {
        let (grade, entry) = GRADED.get(word_letters)?;
        (*grade <= self).then_some(entry)
    }

    /// The words of this grade and of the lower one after their letters, in no order.
    pub fn words(self) -> impl Iterator<Item = (&'static str, &'static Entry)> {
        let known = GRADED.iter().filter(move |(_, (grade, _))| *grade <= self);
        known.map(|(key, (_, entry))| (key.as_str(), entry))
    }

    /// The phrases for these pupils. Of the stored ones, only the examples are known to be too hard.
    pub fn phrases(self, mut stored: Vec<Phrase>) -> Vec<Phrase> {
        if self == Grade::Primary {
            let examples = EXAMPLE_PHRASES
                .lines()
                .filter_map(|it| it.split('|').next());
            let examples: HashSet<String> = examples.map(letters).collect();
            stored.retain(|phrase| !examples.contains(&letters(&phrase.text)));
        }
        stored.extend(PRIMARY_PHRASES.lines().map(|line| {
            let (text, author) = line.split_once('|').unwrap_or((line, ""));
            Phrase {
                text: text.to_owned(),
                label: String::new(),
                author: author.to_owned(),
                columns: None,
            }
        }));
        stored
    }
}

fn graded_words() -> HashMap<String, (Grade, Entry)> {
    let examples: HashMap<&str, (&str, &str)> = EXAMPLE_WORDS
        .lines()
        .filter_map(|line| {
            let (word, rest) = line.split_once('|')?;
            Some((word, rest.split_once('|')?))
        })
        .collect();
    let mut graded = HashMap::default();
    let lists = [
        (Grade::Primary, PRIMARY_WORDS),
        (Grade::Secondary, SECONDARY_WORDS),
    ];
    for (grade, list) in lists {
        for line in list.lines() {
            let (word, own_clue) = line.split_once('|').unzip();
            let word = word.unwrap_or(line);
            let (syllables, clue) = examples.get(word).copied().unzip();
            let split = |syllables: &str| syllables.split('-').map(String::from).collect();
            let entry = Entry {
                word: word.to_owned(),
                syllables: syllables.map_or_else(|| syllabify(word), split),
                clue: own_clue.or(clue).unwrap_or_default().to_owned(),
            };
            graded.insert(letters(word), (grade, entry));
        }
    }
    graded
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Grade::Primary => "primaria",
            Grade::Secondary => "secundaria",
        })
    }
}

impl FromStr for Grade {
    type Err = String;

    fn from_str(text: &str) -> Result<Grade, String> {
        match name_key(text).as_str() {
            "primaria" => Ok(Grade::Primary),
            "secundaria" => Ok(Grade::Secondary),
            _ => Err(format!(
                "{} no es un relleno; use primaria o secundaria",
                quoted(text)
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::lesson::revealing_word;

    #[test]
    fn each_graded_word_comes_once_with_a_fair_clue_of_its_own() {
        let lines = PRIMARY_WORDS.lines().chain(SECONDARY_WORDS.lines());
        assert_eq!(lines.count(), GRADED.len());
        let mut clues = HashSet::default();
        for (key, entry) in Grade::Secondary.words() {
            assert_eq!(letters(&entry.syllables.concat()), key);
            assert!(
                !entry.clue.is_empty() && clues.insert(entry.clue_key()),
                "{entry:?}"
            );
            assert!(!entry.gives_itself_away(), "{entry:?}");
            assert_eq!(revealing_word(entry), None, "{entry:?}");
        }
    }
}
