//! The layout of a table without a header: the likeliest of those that its rows allow.

use super::cells::QUOTES;
use super::headers::{Role, role_of};
use super::sample::{Found, Sample};
use super::shape::Shape;
use crate::source::{Kind, Numbered};
use crate::text::quoted;

pub struct Guess {
    pub shape: Shape,
    pub roles: Vec<Option<Role>>,
    pub first_line: u64,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    OneColumn,
    /// Only the user's `--tipo`.
    Told,
    /// What the fields look like.
    Style,
    /// Syllables that spell their word, column numbers, or ids that recur.
    Structure,
}

/// The error explains a doubt, if the rows make a table at all.
pub fn from_content(
    separator: char,
    rows: &[Numbered<Vec<String>>],
    forced: Option<Kind>,
) -> Result<Guess, Option<String>> {
    let filled = |fields: &[String]| {
        fields
            .iter()
            .filter(|field| !field.trim().is_empty())
            .count()
    };
    // A founder of a pedigree has one field too, but comes back as a parent.
    let recurs = |text: &String| rows.iter().any(|(_, fields)| fields[1..].contains(text));
    let titles = rows
        .iter()
        .take_while(|(_, fields)| filled(fields) < 2 && (fields.len() > 1 || !recurs(&fields[0])))
        .count();
    let Some(&(mut first_line, _)) = rows.get(titles) else {
        return one_column(separator, rows, forced).ok_or(None);
    };
    let mut sample = Sample::new(separator, &rows[titles..]);
    if sample.starts_with_unknown_header() {
        if forced.is_none() {
            let header = quoted(&sample.rows[0].join(&separator.to_string()));
            return Err(Some(format!(
                "línea {first_line}: no se conoce la cabecera {header}; cámbiela por «padre,hijo», «id,padre,madre», \
                 «palabra,definición» o «frase,autor», o indique --tipo"
            )));
        }
        (sample, first_line) = (Sample::new(separator, &rows[titles + 1..]), first_line + 1);
    }

    let is_table =
        titles <= sample.rows.len().max(3) && sample.share(|row| filled(row) >= 2) >= 0.5;
    // A comma with a space and a small letter after it is what prose has.
    let goes_on = |(_, fields): &&Numbered<Vec<String>>| {
        fields
            .get(1)
            .and_then(|field| field.strip_prefix(' '))
            .is_some_and(|rest| rest.starts_with(char::is_lowercase))
    };
    let is_prose = ",;".contains(separator)
        && rows.iter().filter(goes_on).count() * 2 > sample.rows.len() * 4 / 5;
    let is_table = is_table
        && !(is_prose
            && (forced == Some(Kind::Phrases) || (forced.is_none() && sample.rows.len() < 5)));
    let candidates = [
        (Evidence::Structure, sample.with_syllables()),
        (Evidence::Structure, sample.with_columns()),
        (Evidence::Structure, sample.pedigree()),
        (Evidence::Style, sample.two_columns().filter(|_| is_table)),
        (
            Evidence::Told,
            forced
                .and_then(|kind| sample.as_told(kind))
                .filter(|_| is_table),
        ),
    ];
    let allowed = |(shape, _): &Found| forced.is_none_or(|kind| kind == shape.kind());
    let found = candidates
        .into_iter()
        .find_map(|(evidence, found)| Some((evidence, found.filter(allowed)?)));
    let (evidence, (shape, columns)) = found.ok_or_else(|| {
        (is_table && sample.share(|row| row.len() == sample.margin + 2) >= 0.8).then(|| {
            "tiene dos columnas sin cabecera, y pueden ser varias cosas; indique --tipo parentesco (padre, hijo), \
             --tipo palabras (palabra, definición) o --tipo frases (frase, autor)"
                .to_owned()
        })
    })?;
    // A header of which only one word is ours, such as `Vocablo;Qué significa`.
    let is_named = |&(column, role): &(usize, Role)| {
        sample.rows[0].get(column).and_then(|field| role_of(field)) == Some(role)
    };
    let is_terse = sample.rows.len() > 1
        && sample.rows[0]
            .iter()
            .all(|field| field.split(' ').count() <= 2);
    first_line +=
        u64::from(evidence < Evidence::Structure && is_terse && columns.iter().any(is_named));
    Ok(Guess {
        shape,
        roles: sample.roles(&columns),
        first_line,
        evidence,
    })
}

/// A list of bare phrases.
fn one_column(
    separator: char,
    rows: &[Numbered<Vec<String>>],
    forced: Option<Kind>,
) -> Option<Guess> {
    let is_quoted =
        |(_, fields): &Numbered<Vec<String>>| fields[0].starts_with(QUOTES.map(|(open, _)| open));
    let are_phrases = forced.map_or(!rows.is_empty() && rows.iter().all(is_quoted), |kind| {
        kind == Kind::Phrases
    });
    let roles = vec![Some(Role::Phrase)];
    (are_phrases && separator == '|').then_some(Guess {
        shape: Shape::Phrases,
        roles,
        first_line: 1,
        evidence: Evidence::OneColumn,
    })
}
