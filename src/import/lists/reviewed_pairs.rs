//! The pairs of records that are to be joined: as `fusionar` writes them and a spreadsheet saves them again,
//! or just two people a row.

use std::io::{Cursor, Read};

use serde_json::Value;

use super::List;
use super::plain::separator;
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{SIGNATURE_BYTES, explain};
use crate::formats::table::{Row, Rows};
use crate::formats::{self, Refusal, workbook};
use crate::import::error::Result;
use crate::text::{clean, name_key, quoted};

/// Without case or accents.
const YES: &str = "si s x 1 yes y true verdadero ok vale ✓ ✔";
const NO: &str = "no n 0 false falso - ?";
/// So many rows may be titles above the header.
const MOST_TITLES: usize = 10;

pub struct ListedPair {
    pub line: u64,
    /// What is typed for each record.
    pub references: [String; 2],
    /// The name that the list gives each, or nothing.
    pub names: [String; 2],
}

#[derive(Default)]
pub struct ReviewedPairs {
    pub chosen: Vec<ListedPair>,
    /// How many rows say that they are not to be joined.
    pub declined: usize,
}

/// Where each thing is in a row.
struct Columns {
    references: [usize; 2],
    names: [Option<usize>; 2],
    choice: Option<usize>,
}

/// A text is read as it comes, so it may be longer than other lists.
pub fn read_reviewed_pairs(list: &List) -> Result<ReviewedPairs> {
    list.read(|mut bytes, _| {
        let mut signature = Vec::new();
        let mut start = bytes.by_ref().take(SIGNATURE_BYTES);
        start.read_to_end(&mut signature).map_err(explain)?;
        let is_workbook = workbook::may_be_one(&signature);
        let whole = Cursor::new(signature).chain(bytes);
        let mut pairs = ReviewedPairs::default();
        if !is_workbook {
            pairs.add_table(&mut Lines::new(whole, None)?, None)?;
            return Ok(pairs);
        }
        // A reviewer's other sheets are their own notes.
        if let Some(sheet) = super::sheets(&workbook::read(whole)?)?.first() {
            pairs.add_table(&mut sheet.lines()?, sheet.separator)?;
        }
        Ok(pairs)
    })
}

impl ReviewedPairs {
    fn add_table(&mut self, lines: &mut Lines, given: Option<char>) -> formats::Result<()> {
        let separator = given.unwrap_or_else(|| likeliest_separator(lines.head()));
        let sample = Rows::sample(lines.head(), separator, MOST_TITLES);
        let headed = |row: Row| Some((Columns::of_header(&unpacked(row.clone()))?, row.line));
        let header = sample.into_iter().find_map(headed);
        let mut rows = Rows::new(lines, separator);
        while let Some(row) = rows.next()? {
            match &header {
                Some((_, line)) if row.line <= *line => {}
                _ if row.is_decoration() => {}
                Some((columns, _)) => self.add_row(&unpacked(row), columns)?,
                None if row.cells.len() == 2 => self.add_row(&row, &Columns::PLAIN)?,
                None => return Err(not_a_pair(&row)),
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Row, columns: &Columns) -> formats::Result<()> {
        if let Some(column) = columns.choice
            && !is_yes(row, column)?
        {
            self.declined += 1;
            return Ok(());
        }
        let references = columns.references.map(|it| reference(row.cell(it)));
        if references.iter().any(String::is_empty) {
            return Err(not_a_pair(row));
        }
        let name = |column: Option<usize>| column.map(|it| text(row.cell(it)));
        self.chosen.push(ListedPair {
            line: row.line,
            references,
            names: columns.names.map(|it| name(it).unwrap_or_default()),
        });
        Ok(())
    }
}

impl Columns {
    const PLAIN: Columns = Columns {
        references: [0, 1],
        names: [None; 2],
        choice: None,
    };

    fn of_header(row: &Row) -> Option<Columns> {
        let column = |key: &str| row.cells.iter().position(|cell| name_key(cell) == key);
        Some(Columns {
            references: [column("a")?, column("b")?],
            names: ["nombre_a", "nombre_b"].map(column),
            choice: column("unir"),
        })
    }
}

fn likeliest_separator(head: &[u8]) -> char {
    let has_header = |&separator: &char| {
        let rows = Rows::sample(head, separator, MOST_TITLES);
        rows.iter().any(|row| Columns::of_header(row).is_some())
    };
    let mut usual = [',', ';', '\t', '|'].into_iter();
    let headed = usual.find(has_header);
    headed.unwrap_or_else(|| separator(head, |cells| cells.len() == 2))
}

/// A spreadsheet that expects another separator puts each whole line in one cell.
fn unpacked(row: Row) -> Row {
    let [whole] = &row.cells[..] else {
        return row;
    };
    let inner = Rows::sample(format!("{whole}\n").as_bytes(), ',', 1).pop();
    let line = row.line;
    inner.map_or(row, |inner| Row { line, ..inner })
}

fn is_yes(row: &Row, column: usize) -> formats::Result<bool> {
    let cell = row.cell(column);
    // A spreadsheet that takes UTF-8 for its own encoding spoils the accent.
    let key = name_key(&cell.replace("Ã\u{ad}", "i").replace('Ã', "i"));
    let is_among = |words: &str| words.split(' ').any(|word| word == key);
    if is_among(YES) || is_among(NO) || key.is_empty() {
        return Ok(is_among(YES));
    }
    let reason = format!(
        "{} no vale en la columna «unir»; escriba sí o no",
        quoted(cell)
    );
    Err(Refusal::at(row.line, reason))
}

/// Without the apostrophe that keeps a text from being run as a formula.
fn text(cell: &str) -> String {
    let bare = cell.strip_prefix('\'');
    let bare = bare.filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    clean(bare.unwrap_or(cell)).into_owned()
}

/// The CSV of `duplicados` has a whole person in each cell.
fn reference(cell: &str) -> String {
    let person = cell.starts_with('{').then(|| cell.parse::<Value>().ok());
    let person = person.flatten().unwrap_or_default();
    text(person["referencia"].as_str().unwrap_or(cell))
}

fn not_a_pair(row: &Row) -> Refusal {
    let reason = format!(
        "{} no es un par; escriba dos personas en cada fila, o conserve la cabecera con las columnas «a» y «b»",
        row.quoted()
    );
    Refusal::at(row.line, reason)
}
