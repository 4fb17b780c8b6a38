//! A table's rows of data, by role. Every other row is counted as skipped, or rejected.

use std::borrow::Cow;

use super::codes::{UNSAVED_FORMULA, adoption, is_rounded, is_unknown, link_kind, unsaved_formula};
use super::directives::Directives;
use super::header::{is_all_known, named_roles};
use super::layout::Layout;
use super::role::Role;
use super::rows::{Row, Rows};
use super::shape::Shape;
use crate::family::LinkKind;
use crate::formats::bytes::lines::Lines;
use crate::formats::notes::Notes;
use crate::formats::{Refusal, Result};
use crate::text::{clean, name_key, quoted};

pub fn each_record(
    layout: &Layout,
    lines: &mut Lines,
    notes: &mut Notes,
    mut visit: impl FnMut(Record, &mut Notes) -> Result<()>,
) -> Result<()> {
    notes.warnings.extend(layout.assumptions.iter().cloned());
    let directive_lines = Directives::of(lines.head()).lines;
    let header_line = layout.header.as_ref().map(|header| header.line);
    let header_keys = layout.header.as_ref().map(keys);
    let mut current = Cow::Borrowed(layout);
    let mut rows = Rows::new(lines, layout.separator);
    while let Some(mut row) = rows.next()? {
        if Some(row.line) == header_line {
            continue;
        }
        if row.line <= directive_lines || row.is_decoration() {
            notes.skipped += 1;
        } else if row.line < layout.first_line {
            pass_over_title(&row, layout, notes)?;
        } else if header_keys
            .as_ref()
            .is_some_and(|header| has_keys(&row, header))
        {
            // Files joined end to end repeat their header, or bring another.
            notes.skipped += 1;
            current = Cow::Borrowed(layout);
        } else if let Some(next) = under_another_header(&row, layout)? {
            notes.skipped += 1;
            current = Cow::Owned(next);
        } else {
            if layout.has_markup {
                Directives::strip(&mut row);
            }
            if current.roles.has(Role::Columns) || current.roles.has(Role::Author) {
                row.rejoin_columns(layout.separator);
            }
            if let Some(phrase) = current.roles.column(Role::Phrase) {
                row.rejoin_phrase(phrase, current.width, layout.separator);
            }
            visit(
                Record {
                    row,
                    layout: &current,
                },
                notes,
            )?;
        }
    }
    Ok(())
}

fn keys(row: &Row) -> Vec<String> {
    row.cells.iter().map(|cell| name_key(cell)).collect()
}

fn has_keys(row: &Row, keys: &[String]) -> bool {
    row.cells.len() == keys.len()
        && row
            .cells
            .iter()
            .zip(keys)
            .all(|(cell, key)| name_key(cell) == *key)
}

fn pass_over_title(row: &Row, layout: &Layout, notes: &mut Notes) -> Result<()> {
    let title = row.quoted();
    let could_be_a_record = row.filled_cells().count() >= layout.width.max(2);
    if could_be_a_record && layout.separator != ' ' {
        let reason = format!(
            "{title} está encima de la cabecera; si lleva datos, póngala debajo, y si no, quítela"
        );
        return notes.reject(row.line, reason);
    }
    // Only a header says for sure where the titles end.
    if layout.header.is_none() {
        let line = row.line;
        notes.warn(format!(
            "línea {line}: {title} se toma por un título, y se omite"
        ));
    }
    notes.skipped += 1;
    Ok(())
}

/// The layout from here on, if a row is a header that we know in every cell.
fn under_another_header(row: &Row, layout: &Layout) -> Result<Option<Layout>> {
    if !is_all_known(row) {
        return Ok(None);
    }
    let roles = named_roles(row);
    match roles.shape() {
        Some(shape) if shape == layout.shape => Ok(Some(Layout {
            width: row.cells.len(),
            header: Some(row.clone()),
            roles,
            ..layout.clone()
        })),
        // `frase|Cita` is a word and its clue.
        Some(Shape::Phrases) if !roles.has(Role::Author) && !roles.has(Role::Columns) => Ok(None),
        Some(_) => {
            let reason = format!(
                "{} es la cabecera de otra tabla; ponga cada una en su fichero o en su hoja",
                row.quoted()
            );
            Err(Refusal::at(row.line, reason))
        }
        None => Ok(None),
    }
}

/// A row of data.
pub struct Record<'a> {
    row: Row,
    pub layout: &'a Layout,
}

impl Record<'_> {
    pub fn line(&self) -> u64 {
        self.row.line
    }

    /// The clean cell of a role, which is empty if the table or the row lacks it.
    pub fn get(&self, role: Role) -> Cow<'_, str> {
        self.at(self.layout.roles.column(role))
    }

    /// Whom a row of a family table is about.
    pub fn person(&self) -> Cow<'_, str> {
        self.at(self.layout.roles.person_column())
    }

    pub fn at(&self, column: Option<usize>) -> Cow<'_, str> {
        column.map_or("".into(), |column| clean(self.row.cell(column)))
    }

    /// As `get`, but the last column also takes what stray separators split from it.
    pub fn prose(&self, role: Role) -> Cow<'_, str> {
        match self.layout.roles.column(role) {
            Some(column) if column + 1 == self.layout.width => self.joined_from(column).into(),
            _ => self.get(role),
        }
    }

    /// Two values. A row may have a `middle` one that its table lacks, if it `fits`, before its `last`.
    pub fn middle_and_prose(
        &self,
        middle: Role,
        last: Role,
        fits: impl Fn(&str) -> bool,
    ) -> (String, String) {
        let roles = &self.layout.roles;
        if let Some(column) = roles.column(last)
            && !roles.has(middle)
            && self.row.cells.len() > column + 1
            && fits(self.row.cell(column))
        {
            return (self.get(last).into_owned(), self.joined_from(column + 1));
        }
        (self.get(middle).into_owned(), self.prose(last).into_owned())
    }

    fn joined_from(&self, column: usize) -> String {
        let cells = self.row.cells.get(column..).unwrap_or_default();
        clean(&cells.join(self.layout.separator.encode_utf8(&mut [0; 4]))).into_owned()
    }

    /// A link is by birth, unless a column says otherwise.
    pub fn link_kind(&self) -> Result<LinkKind, String> {
        let adopted = self.get(Role::Adopted);
        if !is_unknown(&adopted) {
            let fault = || {
                format!(
                    "{} no dice si hay adopción; escriba sí o no",
                    quoted(&adopted)
                )
            };
            return adoption(&adopted).ok_or_else(fault);
        }
        let kind = self.get(Role::LinkKind);
        if is_unknown(&kind) {
            return Ok(LinkKind::Birth);
        }
        link_kind(&kind).ok_or_else(|| {
            let kind = quoted(&kind);
            format!(
                "{kind} no es un tipo de vínculo; escriba biológico, adoptivo, acogida o hijastro"
            )
        })
    }

    /// Rejects a row with too many cells. In a table of names there is no telling which cell a stray separator belongs to.
    pub fn check_width(&self) -> Result<(), String> {
        let found = self.row.cells.len();
        let Layout {
            width, separator, ..
        } = self.layout;
        // No name has a tab, so what stands apart from such a table is only a note.
        let is_note =
            *separator == '\t' && (*width..width + 2).all(|it| self.row.cell(it).is_empty());
        if found <= *width || is_note {
            return Ok(());
        }
        Err(format!(
            "{} tiene {found} campos en vez de {width}; ponga entre comillas los que lleven «{}»",
            self.quoted(),
            separator.escape_debug()
        ))
    }

    /// A spreadsheet saves a long ear tag as `7,24E+14`, and with it many others. A formula with
    /// no saved value would pass for an unknown parent.
    pub fn check_ids(&self) -> Result<(), String> {
        let roles = &self.layout.roles;
        let parents = Role::PARENTS
            .into_iter()
            .filter_map(|role| roles.column(role));
        let columns = parents.chain(roles.person_column());
        let is_unsaved = |&column: &usize| self.row.cell(column) == UNSAVED_FORMULA;
        if let Some(column) = columns.clone().find(is_unsaved) {
            return Err(unsaved_formula(column));
        }
        match columns
            .map(|column| self.row.cell(column))
            .find(|id| is_rounded(id))
        {
            Some(id) => Err(format!(
                "{} es un número redondeado por la hoja de cálculo; \
                 importe el libro original, o guarde esa columna como texto",
                quoted(id)
            )),
            None => Ok(()),
        }
    }

    pub fn quoted(&self) -> String {
        quoted(&self.joined_from(0))
    }
}
