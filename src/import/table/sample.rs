//! What the first rows of a table look like, and so what each column may hold.

use foldhash::HashSet;

use super::headers::{Role, role_of};
use super::shape::Shape;
use crate::grid::{Columns, letters};
use crate::import::unknown::is_unknown;
use crate::source::{Kind, Numbered};

/// A shape, and the column of each of its roles.
pub type Found = (Shape, Vec<(usize, Role)>);

pub struct Sample {
    separator: char,
    pub rows: Vec<Vec<String>>,
    /// The empty columns on the left.
    pub margin: usize,
}

impl Sample {
    /// Only the first columns are compared in pairs.
    const COLUMNS: usize = 5;

    pub fn new(separator: char, rows: &[Numbered<Vec<String>>]) -> Sample {
        let trimmed = |(_, fields): &Numbered<Vec<String>>| {
            fields.iter().map(|field| field.trim().to_owned()).collect()
        };
        let rows: Vec<Vec<String>> = rows.iter().map(trimmed).collect();
        let margin = rows
            .iter()
            .map(|row| row.iter().take_while(|field| field.is_empty()).count())
            .min()
            .unwrap_or(0);
        Sample {
            separator,
            rows,
            margin,
        }
    }

    pub fn share(&self, holds: impl Fn(&[String]) -> bool) -> f64 {
        self.rows.iter().filter(|row| holds(row)).count() as f64 / self.rows.len().max(1) as f64
    }

    fn column_share(&self, column: usize, holds: impl Fn(&str) -> bool) -> f64 {
        self.share(|row| row.get(column).is_some_and(|field| holds(field)))
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows
            .iter()
            .filter_map(move |row| row.get(column))
            .map(String::as_str)
            .filter(|field| !field.is_empty())
    }

    fn columns(&self) -> std::ops::Range<usize> {
        self.margin
            ..self
                .rows
                .iter()
                .map(Vec::len)
                .max()
                .unwrap_or(0)
                .min(self.margin + Self::COLUMNS)
    }

    /// The columns of text that are not taken.
    fn others(&self, taken: &[usize]) -> Vec<usize> {
        let mut others: Vec<usize> = self
            .columns()
            .filter(|column| !taken.contains(column))
            .collect();
        others.retain(|&column| {
            self.column_share(column, |field| field.contains(char::is_alphabetic)) > 0.0
        });
        others
    }

    /// Columns without a role count only if nearly every row has them; otherwise they are stray separators.
    pub fn roles(&self, columns: &[(usize, Role)]) -> Vec<Option<Role>> {
        let needed = columns
            .iter()
            .map(|&(column, _)| column + 1)
            .max()
            .unwrap_or(0);
        let usual = self.rows.first().map_or(0, Vec::len);
        let is_split_columns =
            self.separator == ',' && columns.iter().any(|&(_, role)| role == Role::Columns);
        let is_steady = self.rows.len() >= 5
            && !is_split_columns
            && self.share(|row| row.len() == usual) >= 0.9;
        let role = |column| {
            columns
                .iter()
                .find(|known| known.0 == column)
                .map(|known| known.1)
        };
        (0..if is_steady { needed.max(usual) } else { needed })
            .map(role)
            .collect()
    }

    /// A first row of plain lower-case words above rows of names, or one with some of our headers.
    pub fn starts_with_unknown_header(&self) -> bool {
        let [first, rest @ ..] = &self.rows[..] else {
            return false;
        };
        let first = &first[self.margin..];
        let is_label = |field: &String| field.chars().all(|c| c.is_lowercase() || c == '_');
        let are_names = rest
            .iter()
            .filter(|row| row[self.margin..].iter().all(|field| is_name(field)))
            .count();
        let is_familiar = first.iter().any(|field| role_of(field).is_some())
            && first.iter().all(|field| is_word(field));
        !rest.is_empty()
            && are_names * 5 >= rest.len() * 4
            && (first.iter().all(is_label) || is_familiar)
    }

    pub fn with_syllables(&self) -> Option<Found> {
        let pairs = self
            .columns()
            .flat_map(|word| self.columns().map(move |syllables| (word, syllables)));
        let spell = |row: &[String], (word, syllables): (usize, usize)| {
            let Some((word, syllables)) = row.get(word).zip(row.get(syllables)) else {
                return false;
            };
            is_word(word) && syllables.len() >= word.len() && letters(syllables) == letters(word)
        };
        let (word, syllables) = pairs.filter(|pair| pair.0 != pair.1).find(|&pair| {
            let is_blank = pair.1 == pair.0 + 1 && self.column(pair.1).next().is_none();
            let is_split = self.column(pair.1).map(str::len).sum::<usize>()
                >= self.column(pair.0).map(str::len).sum();
            let spelled = self.share(|row| spell(row, pair));
            (spelled >= 0.3 && (is_split || pair.1 > pair.0))
                || (is_blank && self.column_share(pair.0 + 2, is_sentence) >= 0.5)
        })?;
        let others = self.others(&[word, syllables]);
        let clue = others
            .iter()
            .find(|&&column| column > word.max(syllables))
            .or(others.last())?;
        Some((
            Shape::Words,
            vec![
                (word, Role::Word),
                (syllables, Role::Syllables),
                (*clue, Role::Clue),
            ],
        ))
    }

    pub fn with_columns(&self) -> Option<Found> {
        let mut rows = self.rows.clone();
        rows.iter_mut()
            .for_each(|row| rejoin_columns(self.separator, row));
        let joined = Sample { rows, ..*self };
        let numbers = joined.columns().find(|&column| {
            joined.column_share(column, |field| field.parse::<Columns>().is_ok()) >= 0.3
        })?;
        let others = joined.others(&[numbers]);
        let sentences = |&column: &usize| joined.column_share(column, is_sentence);
        let phrase = *others
            .iter()
            .find(|column| sentences(column) >= 0.5)
            .or(others.first().filter(|_| numbers == self.margin + 1))?;
        let author = others
            .iter()
            .find(|&&column| column != phrase)
            .copied()
            .unwrap_or(phrase.max(numbers) + 1);
        Some((
            Shape::Phrases,
            vec![
                (phrase, Role::Phrase),
                (numbers, Role::Columns),
                (author, Role::Author),
            ],
        ))
    }

    /// Distinct ids, which come back as parents in the next two columns.
    pub fn pedigree(&self) -> Option<Found> {
        let id = self.margin;
        let ids: HashSet<&str> = self.column(id).collect();
        let parents = || {
            self.column(id + 1)
                .chain(self.column(id + 2))
                .filter(|parent| !is_unknown(parent))
        };
        let listed = parents().filter(|parent| ids.contains(parent)).count();
        let has_three =
            self.share(|row| row.len() > id + 2) >= 0.3 && ids.len() * 10 >= self.rows.len() * 9;
        (has_three && listed > 0 && listed * 2 >= parents().count())
            .then(|| self.in_order(Shape::Pedigree))
    }

    pub fn two_columns(&self) -> Option<Found> {
        let (first, second) = (self.margin, self.margin + 1);
        let mostly = |column, holds: fn(&str) -> bool| self.column_share(column, holds) >= 0.5;
        let is_lower_word = |field: &str| is_word(field) && field.starts_with(char::is_lowercase);
        let is_capitalised = |field: &str| field.starts_with(char::is_uppercase);
        let parents: HashSet<&str> = self.column(first).collect();
        let has_generations = self.column(second).any(|child| parents.contains(child));
        let has_siblings = parents.len() < self.column(first).count()
            && mostly(first, is_name)
            && mostly(second, is_name);
        let are_pairs = self.share(|row| row.len() <= second + 1) >= 0.6;

        if mostly(first, is_word)
            && (mostly(second, is_sentence)
                || (mostly(first, is_lower_word) && mostly(second, is_capitalised)))
        {
            Some(self.in_order(Shape::Words))
        } else if are_pairs && has_generations {
            Some(self.in_order(Shape::Links))
        } else if are_pairs && mostly(first, is_sentence) && mostly(second, is_lower_word) {
            Some((
                Shape::Words,
                vec![(first, Role::Clue), (second, Role::Word)],
            ))
        } else if mostly(first, is_sentence)
            && (!",;".contains(self.separator) || mostly(second, is_capitalised))
        {
            Some(self.in_order(Shape::Phrases))
        } else {
            (are_pairs && has_siblings).then(|| self.in_order(Shape::Links))
        }
    }

    pub fn as_told(&self, kind: Kind) -> Option<Found> {
        let has_three = self.share(|row| row.len() > self.margin + 2) >= 0.5;
        match kind {
            Kind::Words => Some(self.in_order(Shape::Words)),
            Kind::Phrases => Some(self.in_order(Shape::Phrases)),
            Kind::Links => Some(self.in_order(if has_three {
                Shape::Pedigree
            } else {
                Shape::Links
            })),
            _ => None,
        }
    }

    /// The columns in their usual order.
    fn in_order(&self, shape: Shape) -> Found {
        let roles: &[Role] = match shape {
            Shape::Words => &[Role::Word, Role::Clue],
            Shape::Phrases => &[Role::Phrase, Role::Author],
            Shape::Links => &[Role::Parent, Role::Child],
            Shape::Pedigree => &[Role::Id, Role::Parent, Role::OtherParent, Role::Sex],
        };
        (shape, (self.margin..).zip(roles.iter().copied()).collect())
    }
}

fn is_word(field: &str) -> bool {
    !field.is_empty()
        && field
            .chars()
            .all(|c| c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c))
}

/// Words that are in lower case even within a name.
fn is_particle(word: &str) -> bool {
    matches!(
        word,
        "de" | "del"
            | "la"
            | "las"
            | "los"
            | "el"
            | "y"
            | "i"
            | "da"
            | "di"
            | "van"
            | "von"
            | "der"
            | "of"
            | "the"
    )
}

fn is_name(field: &str) -> bool {
    let is_name_part = |word: &str| {
        word.starts_with(char::is_uppercase) || word.contains(|c: char| c.is_ascii_digit())
    };
    field
        .split_whitespace()
        .all(|word| is_name_part(word) || is_particle(word))
}

fn is_sentence(field: &str) -> bool {
    let is_plain = |word: &str| {
        word.starts_with(char::is_lowercase)
            && !is_particle(word)
            && !word.contains(|c: char| c.is_ascii_digit())
    };
    field.split_whitespace().skip(1).any(is_plain) || field.starts_with(['"', '“', '«', '¡', '¿'])
}

/// Puts `2,5` together again where it was split as two fields.
pub fn rejoin_columns(separator: char, fields: &mut Vec<String>) {
    let joined = |pair: &[String]| format!("{},{}", pair[0], pair[1]);
    if separator == ','
        && let Some(at) = fields
            .windows(2)
            .position(|pair| joined(pair).parse::<Columns>().is_ok())
    {
        fields[at] = joined(&fields[at..]);
        fields.remove(at + 1);
    }
}
