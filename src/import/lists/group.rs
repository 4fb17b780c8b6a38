//! A group is a column of ids or names. Its header says which column, or else whom its cells name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{List, Table};
use crate::formats::bytes::encoding::decode;
use crate::formats::table::{
    Role, Row, Rows, UNSAVED_FORMULA, heads_tags, plain_id, unsaved_formula,
};
use crate::formats::{self, Refusal};
use crate::import::error::Result;
use crate::source::Numbered;
use crate::text::{clean, name_key};

/// A name may have a comma of its own, so the tab, which leaves a line whole, goes first.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// So many rows and columns are looked up, to choose the column.
const SAMPLE_ROWS: usize = 40;
const SAMPLE_COLUMNS: usize = 30;
/// What heads a breeder's list, without case or accents.
const LIST_HEADERS: &str = "ids nombres names crotales animales animals individuos ejemplares \
    personas grupo group lista rebano vivos vivas reproductores reproductoras candidatos macho \
    machos hembra hembras sementales toro toros vaca vacas oveja ovejas cabra cabras yegua \
    yeguas caballo caballos perro perros";

/// The names or ids in one table.
pub struct GroupColumn {
    pub names: Vec<Numbered<String>>,
    /// How many of the first are titles, unless they name someone.
    pub titles: usize,
    /// Its number from 1, if the table has several and no header names it.
    pub assumed: Option<usize>,
}

/// A column for each table that names someone who `is_stored`. If none does, the first table's.
pub fn read_group(list: &List, is_stored: &dyn Fn(&str) -> bool) -> Result<Vec<GroupColumn>> {
    let (mut columns, _) = list.read_tables(|table, _| Ok(vec![in_table(table, is_stored)?]))?;
    if columns.iter().any(|&(found, _)| found > 0) {
        columns.retain(|&(found, _)| found > 0);
    } else {
        columns.truncate(1);
    }
    Ok(columns.into_iter().map(|(_, column)| column).collect())
}

/// Also says how many stored people the first rows name.
fn in_table(
    table: &Table,
    is_stored: &dyn Fn(&str) -> bool,
) -> formats::Result<(usize, GroupColumn)> {
    let rows = rows(table, is_stored)?;
    let choice = Choice::new(&rows, is_stored);
    Ok((choice.found, choice.read(&rows, is_stored)?))
}

fn rows(table: &Table, is_stored: &dyn Fn(&str) -> bool) -> formats::Result<Vec<Row>> {
    if let Some(rows) = json_rows(table)? {
        return Ok(rows);
    }
    let mut lines = table.lines()?;
    let misses = |&separator: &char| {
        let mut rows = Rows::sample(lines.head(), separator, SAMPLE_ROWS);
        rows.retain(|row| !row.is_decoration());
        // Names have spaces too, so only a header can say that they part columns.
        let has_roles = |row: &Row| row.filled_cells().filter_map(Role::of_header).count() > 1;
        if separator == ' ' && !rows.first().is_some_and(has_roles) {
            return Reverse(None);
        }
        let choice = Choice::new(&rows, is_stored);
        Reverse(Some((choice.found, choice.is_headed)))
    };
    let likeliest = || SEPARATORS.into_iter().min_by_key(misses);
    let separator = table.separator.or_else(likeliest).unwrap_or('\t');
    let mut reader = Rows::new(&mut lines, separator);
    let mut rows = Vec::new();
    while let Some(row) = reader.next()? {
        if !row.is_decoration() {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn name(row: &Row, column: usize) -> String {
    plain_id(&clean(row.cell(column).trim_end_matches([';', ',']))).to_owned()
}

/// What a column's header says of it, from the likeliest to hold the group to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Id,
    Name,
    Tag,
    Unknown,
    /// It counts the rows, so it fits any herd whose ids are numbers.
    RowNumbers,
    /// A parent, a sex or a date.
    Other,
}

impl Heading {
    fn of(header: &str) -> Heading {
        match Role::of_header(header) {
            Some(Role::Id) => Heading::Id,
            Some(Role::Name) => Heading::Name,
            Some(Role::Child) => Heading::Unknown,
            Some(_) => Heading::Other,
            None if heads_tags(header) => Heading::Tag,
            None => Heading::Unknown,
        }
    }

    fn names_animals(self) -> bool {
        self <= Heading::Tag
    }
}

struct Choice {
    /// The rows before it are titles, and a header.
    first_row: usize,
    column: usize,
    is_headed: bool,
    /// How many different stored people the column's first cells name.
    found: usize,
}

impl Choice {
    fn new(rows: &[Row], is_stored: &dyn Fn(&str) -> bool) -> Choice {
        let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
        let header = header_place(rows, is_stored);
        let first_row = header.map_or(0, |place| place + 1);
        let body = &rows[first_row..];
        let heading = |column| {
            let counts = |(row, number): (&Row, usize)| row.cell(column).parse() == Ok(number);
            let filled = || {
                body.iter()
                    .filter(|row| row.cell(column).parse::<usize>().is_ok())
            };
            let counts_rows = filled().count() > 1 && filled().zip(1..).all(counts);
            match header.map_or(Heading::Unknown, |at| Heading::of(rows[at].cell(column))) {
                Heading::Tag | Heading::Unknown if counts_rows => Heading::RowNumbers,
                heading => heading,
            }
        };
        let found = |column| {
            let names: HashSet<String> = body.iter().map(|row| name(row, column)).collect();
            names.iter().filter(|name| is_stored(name)).count()
        };
        let is_filled = |&column: &usize| rows.iter().any(|row| !row.cell(column).is_empty());
        let filled = (0..SAMPLE_COLUMNS).filter(is_filled);
        let columns: Vec<_> = filled.map(|it| (heading(it), found(it), it)).collect();

        // A few slips must not hand the group to another column.
        let most = columns.iter().map(|&(_, found, _)| found).max();
        let rank = |&(heading, found, _): &(Heading, usize, usize)| {
            let fits = 2 * found > most.unwrap_or(0) || (heading.names_animals() && found > 0);
            (heading == Heading::Other, !fits, heading)
        };
        let chosen = columns.into_iter().min_by_key(rank);
        let (heading, found, column) = chosen.unwrap_or((Heading::Unknown, 0, 0));
        Choice {
            first_row,
            column,
            is_headed: heading.names_animals(),
            found,
        }
    }

    fn read(&self, rows: &[Row], is_stored: &dyn Fn(&str) -> bool) -> formats::Result<GroupColumn> {
        let (above, body) = rows.split_at(self.first_row);
        let is_wide = |row: &Row| row.filled_cells().count() > 1;
        if let [only] = body
            && above.is_empty()
            && is_wide(only)
            && only.filled_cells().all(|cell| is_stored(&clean(cell)))
        {
            let names = only.filled_cells();
            return Ok(GroupColumn {
                names: names.map(|it| (only.line, clean(it).into())).collect(),
                titles: 0,
                assumed: None,
            });
        }

        let mut named = Vec::new();
        for row in body {
            if row.cell(self.column) == UNSAVED_FORMULA {
                return Err(Refusal::at(row.line, unsaved_formula(self.column)));
            }
            let repeats_header = above.last().is_some_and(|it| it.cells == row.cells);
            let name = name(row, self.column);
            if !name.is_empty() && !repeats_header {
                named.push((row, name));
            }
        }
        let is_assumed = !self.is_headed && body.iter().any(is_wide);
        Ok(GroupColumn {
            titles: if self.is_headed {
                0
            } else {
                titles(&named, is_stored)
            },
            assumed: is_assumed.then_some(self.column + 1),
            names: named.into_iter().map(|(row, it)| (row.line, it)).collect(),
        })
    }
}

/// The last row that heads a column of animals, before any row that names one.
fn header_place(rows: &[Row], is_stored: &dyn Fn(&str) -> bool) -> Option<usize> {
    // A number beside a title may be an id by chance.
    let names_someone = |row: &&Row| {
        let may_be_id = |(place, cell): &(usize, &str)| *place == 0 || cell.parse::<u32>().is_err();
        let cells = row.filled_cells().take(SAMPLE_COLUMNS).enumerate();
        cells.filter(may_be_id).any(|(_, it)| is_stored(&clean(it)))
    };
    let is_header = |row: &Row| row.filled_cells().any(|it| Heading::of(it).names_animals());
    let nameless = rows.iter().take_while(|row| !names_someone(row)).count();
    rows[..nameless].iter().rposition(is_header)
}

/// How many of the first names are unlike those from the first stored one on.
fn titles(named: &[(&Row, String)], is_stored: &dyn Fn(&str) -> bool) -> usize {
    let sample = &named[..named.len().min(SAMPLE_ROWS)];
    let first_stored = sample.iter().position(|(_, name)| is_stored(name));
    let (above, below) = sample.split_at(first_stored.unwrap_or(0));
    let form = |name: &str| (name.contains(char::is_numeric), name.contains(' '));
    let is_table = below.iter().all(|(row, _)| row.filled_cells().count() > 1);
    let is_title = |(row, name): &&(&Row, String)| {
        let is_tag = form(name) == (true, false);
        let is_unlike = below.len() > 1 && below.iter().all(|(_, it)| form(it) != form(name));
        let stands_alone = is_table && row.filled_cells().count() == 1;
        let key = name_key(name.trim_end_matches(':'));
        let is_header =
            LIST_HEADERS.split(' ').any(|header| header == key) || Role::of_header(name).is_some();
        !is_tag && (is_unlike || stands_alone || is_header)
    };
    above.iter().take_while(is_title).count()
}

/// A list of names or of objects, bare or under any keys. `None` for anything else.
fn json_rows(table: &Table) -> formats::Result<Option<Vec<Row>>> {
    let mut lines = table.lines()?;
    if !lines.head().trim_ascii().starts_with(b"[") && !lines.head().trim_ascii().starts_with(b"{")
    {
        return Ok(None);
    }
    let mut text = String::new();
    while let Some(block) = lines.next_block()? {
        for (_, line) in block.lines() {
            text.extend([&decode(line), "\n"]);
        }
    }
    let under_keys = |_| {
        let lists = serde_json::from_str::<BTreeMap<String, Vec<&RawValue>>>(&text);
        lists.map(|lists| lists.into_values().flatten().collect())
    };
    let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(&text).or_else(under_keys) else {
        return Ok(None);
    };

    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let cell = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let mut rows: Vec<Row> = Vec::new();
    for item in items {
        let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
        let row = |cells| Row {
            line: line_ends.partition_point(|&end| end < offset) as u64 + 1,
            cells,
            is_quoted: false,
        };
        let cells = match serde_json::from_str(item.get()).unwrap_or_default() {
            Value::Object(fields) => {
                if rows.is_empty() {
                    rows.push(row(fields.keys().cloned().collect()));
                }
                let values = rows[0].cells.iter().map(|key| fields.get(key));
                values.map(|it| it.map(cell).unwrap_or_default()).collect()
            }
            Value::Array(values) => values.iter().map(cell).collect(),
            value => vec![cell(&value)],
        };
        rows.push(row(cells));
    }
    Ok(Some(rows))
}
