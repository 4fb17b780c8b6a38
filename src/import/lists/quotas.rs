//! `macho,hembras`: how many females each male may take.

use super::{List, Table};
use crate::formats;
use crate::formats::table::{Row, Rows, plain_id};
use crate::import::error::Result;
use crate::source::Numbered;
use crate::text::{clean, name_words};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const SAMPLE_ROWS: usize = 40;
/// The words of each header, without case or accents, from the likeliest on.
const MALE_HEADERS: &str = "macho machos id crotal semental toro padre male sire nombre name";
const COUNT_HEADERS: &str = "hembras cupo cupos cruces cubriciones females quota";

/// Each row's male and number, as they are written.
pub fn read_quotas(
    list: &List,
    is_stored: &dyn Fn(&str) -> bool,
) -> Result<Vec<Numbered<[String; 2]>>> {
    let (mut tables, _) = list.read_tables(|table, _| Ok(vec![in_table(table, is_stored)?]))?;
    // A workbook may have other sheets beside that of the quotas.
    if tables.iter().any(|&(is_headed, _)| is_headed) {
        tables.retain(|&(is_headed, _)| is_headed);
    }
    Ok(tables.into_iter().flat_map(|(_, rows)| rows).collect())
}

/// Also says whether a header names both columns.
fn in_table(
    table: &Table,
    is_stored: &dyn Fn(&str) -> bool,
) -> formats::Result<(bool, Vec<Numbered<[String; 2]>>)> {
    let rows = rows(table)?;
    let headers = rows.iter().take(SAMPLE_ROWS).enumerate();
    let header = headers
        .filter_map(|(place, row)| Some((place, named_columns(row)?)))
        .next();
    let columns = header.map_or([0, 1], |(_, columns)| columns);
    let cells = |row: &Row| {
        // A pasted list may part the two with a space.
        let typed = row
            .cell(0)
            .rsplit_once(' ')
            .filter(|_| row.cells.len() == 1);
        let cells = typed.map_or(columns.map(|column| row.cell(column)), Into::into);
        (
            row.line,
            cells.map(|cell| plain_id(&clean(cell)).to_owned()),
        )
    };
    let is_title = |(_, [male, count]): &Numbered<[String; 2]>| {
        header.is_none() && count.parse::<f64>().is_err() && !is_stored(male)
    };
    let body = &rows[header.map_or(0, |(place, _)| place + 1)..];
    let quotas = body.iter().map(cells).skip_while(is_title).collect();
    Ok((header.is_some(), quotas))
}

fn rows(table: &Table) -> formats::Result<Vec<Row>> {
    let mut lines = table.lines()?;
    let whole_rows = |&separator: &char| {
        let sample = Rows::sample(lines.head(), separator, SAMPLE_ROWS);
        sample.iter().filter(|row| row.cells.len() < 2).count()
    };
    let likeliest = || SEPARATORS.into_iter().min_by_key(whole_rows);
    let separator = table.separator.or_else(likeliest).unwrap_or(',');
    let mut reader = Rows::new(&mut lines, separator);
    let mut rows = Vec::new();
    while let Some(row) = reader.next()? {
        if !row.is_decoration() {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn named_columns(row: &Row) -> Option<[usize; 2]> {
    let headers: Vec<Vec<String>> = row.cells.iter().map(|cell| name_words(cell)).collect();
    let column = |words: &str, taken: Option<usize>| {
        let has = |word, column: usize| headers[column].iter().any(|it| it == word);
        let free = || (0..headers.len()).filter(move |&column| Some(column) != taken);
        words
            .split(' ')
            .find_map(|word| free().find(|&column| has(word, column)))
    };
    let counts = column(COUNT_HEADERS, None)?;
    Some([column(MALE_HEADERS, Some(counts))?, counts])
}
