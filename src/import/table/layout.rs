//! Which separator a table has, where its records start, and what each column holds.

use std::borrow::Cow;

use anyhow::Result;

use super::guess::{self, Guess};
use super::headers::{Role, role_of};
use super::rows::Rows;
use super::sample::rejoin_columns;
use super::shape::Shape;
use crate::import::lines::Lines;
use crate::import::notes::Notes;
use crate::source::{Kind, Numbered};
use crate::text::{clean, name_key, quoted};

/// From the least likely in ordinary text to the most.
pub const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];
const TITLE_ROWS: usize = 30;

#[derive(Debug)]
pub struct Layout {
    pub shape: Shape,
    separator: char,
    /// One for each column; a row with more fields has stray separators.
    roles: Vec<Option<Role>>,
    first_line: u64,
    /// Its fields as keys. Files joined end to end repeat it.
    header: Vec<String>,
}

impl Layout {
    /// The error explains a doubt, if the file is a table at all.
    pub fn find(head: &[u8], forced: Option<Kind>) -> Result<Layout, Option<String>> {
        let samples = SEPARATORS.map(|separator| (separator, Rows::sample(head, separator)));
        let with_header = samples
            .iter()
            .filter_map(|(separator, rows)| Layout::from_header(*separator, rows));
        let allowed = with_header.filter(|layout| forced.is_none_or(|kind| kind == layout.kind()));
        // A title can pass for a header of one column, so the widest wins, and then the first.
        if let Some(layout) =
            allowed.min_by_key(|layout| (layout.roles.len() == 1, layout.first_line))
            && (layout.roles.len() > 1 || samples[0].1.iter().all(|(_, fields)| fields.len() == 1))
        {
            return Ok(layout);
        }
        let guesses = samples
            .iter()
            .map(|(separator, rows)| (*separator, guess::from_content(*separator, rows, forced)));
        let mut doubt = None;
        let mut best: Option<(char, Guess)> = None;
        for (separator, guess) in guesses {
            match guess {
                Ok(guess)
                    if best
                        .as_ref()
                        .is_none_or(|(_, best)| guess.evidence > best.evidence) =>
                {
                    best = Some((separator, guess))
                }
                Ok(_) => {}
                Err(explanation) => doubt = doubt.or(explanation),
            }
        }
        let (
            separator,
            Guess {
                shape,
                roles,
                first_line,
                ..
            },
        ) = best.ok_or(doubt)?;
        Ok(Layout {
            shape,
            separator,
            roles,
            first_line,
            header: Vec::new(),
        })
    }

    fn from_header(separator: char, rows: &[Numbered<Vec<String>>]) -> Option<Layout> {
        rows.iter()
            .take(TITLE_ROWS)
            .enumerate()
            .find_map(|(index, (line, fields))| {
                let mut roles: Vec<_> = fields.iter().map(|field| role_of(field)).collect();
                // In PLINK's files `FID` is a family, and `PAT` after it the father.
                if roles[0] == Some(Role::Father) && roles[1..].contains(&roles[0]) {
                    roles[0] = Some(Role::Family);
                }
                // Several full rows above a header are records of another file, not its title.
                let full: Vec<u64> = rows[..index]
                    .iter()
                    .filter(|row| row.1.len() >= roles.len())
                    .map(|row| row.0)
                    .collect();
                let first_line = if full.len() >= 3 { full[0] } else { line + 1 };
                let header = fields.iter().map(|field| name_key(field)).collect();
                Some(Layout {
                    shape: Shape::of(&roles)?,
                    separator,
                    roles,
                    first_line,
                    header,
                })
            })
    }

    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }

    pub fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&known| known == Some(role))
    }

    pub fn each_record(
        &self,
        lines: &mut Lines,
        notes: &mut Notes,
        mut visit: impl FnMut(Record, &mut Notes) -> Result<()>,
    ) -> Result<()> {
        let mut rows = Rows::new(lines, self.separator);
        while let Some((line, mut fields)) = rows.next()? {
            let is_header = fields.len() == self.header.len()
                && fields
                    .iter()
                    .zip(&self.header)
                    .all(|(a, b)| name_key(a) == *b);
            let is_rule = fields
                .iter()
                .all(|field| field.chars().all(|c| " `-=_~*:+".contains(c)));
            let is_comment = is_rule || (fields.len() == 1 && fields[0].starts_with("# "));
            if is_header || is_comment {
                continue;
            }
            if line < self.first_line {
                // Only a header says for sure where the titles end.
                let title = quoted(&clean(&fields.join(" ")));
                notes.warnings.extend(
                    (!self.has_header()).then(|| {
                        format!("línea {line}: {title} se toma por un título, y se omite")
                    }),
                );
            } else {
                if self.shape == Shape::Phrases {
                    rejoin_columns(self.separator, &mut fields);
                }
                visit(
                    Record {
                        line,
                        fields,
                        layout: self,
                    },
                    notes,
                )?;
            }
        }
        Ok(())
    }
}

/// A row of data.
pub struct Record<'a> {
    pub line: u64,
    fields: Vec<String>,
    layout: &'a Layout,
}

impl Record<'_> {
    /// Clean, and empty if the table or the row lacks it.
    pub fn get(&self, role: Role) -> Cow<'_, str> {
        self.layout
            .column(role)
            .and_then(|column| self.fields.get(column))
            .map_or("".into(), |field| clean(field))
    }

    /// The same, but if it is the last column it also takes what stray separators split from it.
    pub fn prose(&self, role: Role) -> Cow<'_, str> {
        match self.layout.column(role) {
            Some(column)
                if column + 1 == self.layout.roles.len() && self.fields.len() > column + 1 =>
            {
                clean(&self.fields[column..].join(&self.layout.separator.to_string()))
                    .into_owned()
                    .into()
            }
            _ => self.get(role),
        }
    }

    /// For a row with a middle column that its table lacks: that field, if it `fits`, and the prose after it.
    pub fn middle_and_prose(
        &self,
        middle: Role,
        last: Role,
        fits: impl Fn(&str) -> bool,
    ) -> (String, String) {
        let (own, prose) = (self.get(middle), self.prose(last));
        let split = prose
            .split_once(self.layout.separator)
            .filter(|(first, _)| !self.layout.has(middle) && fits(first.trim()));
        let (middle, last) = split.unwrap_or((&own, &prose));
        (middle.trim().to_owned(), last.trim().to_owned())
    }

    /// For tables of names, where there is no telling which field a stray separator belongs to.
    pub fn check_width(&self) -> Result<(), String> {
        let (found, expected, separator) = (
            self.fields.len(),
            self.layout.roles.len(),
            self.layout.separator,
        );
        if found <= expected {
            return Ok(());
        }
        let separator = separator.escape_debug();
        Err(format!(
            "{} tiene {found} campos en vez de {expected}; ponga entre comillas los que lleven «{separator}»",
            self.quoted()
        ))
    }

    pub fn quoted(&self) -> String {
        quoted(&clean(
            &self.fields.join(&self.layout.separator.to_string()),
        ))
    }
}
