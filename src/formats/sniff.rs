//! Telling a file's kind from its first lines.

use super::bytes::encoding::Fallback;
use super::bytes::lines::split_lines;
use super::lists::{self, Glossary, ListFault, Sayings, Style};
use super::table::{self, Clues, Layout, Role, Shape};
use super::{Refusal, Result, course_games, foreign, gedcom, pgn, sheet};
use crate::source::{ColumnUse, Kind};

/// Text has no zeros, but a damaged one may have a few among its first bytes.
const MOST_ZEROS: usize = 2;
const BYTES_CHECKED_FOR_ZEROS: usize = 1024;
const LINES_TO_GEDCOM_HEADER: usize = 10;
/// In the course's format at least one line in so many is a board.
const LINES_FOR_ONE_BOARD: usize = 10;

pub enum Format {
    Table(Layout),
    /// Words or phrases that are not in a table.
    List(Style),
    /// A family in JSON.
    Json,
    CourseGames,
    Pgn,
    Gedcom,
}

impl Format {
    pub fn kind(&self) -> Kind {
        match self {
            Format::Table(layout) => layout.shape.kind(),
            Format::List(style) => style.kind(),
            Format::Json => Kind::Links,
            Format::CourseGames => Kind::CourseGames,
            Format::Pgn => Kind::Pgn,
            Format::Gedcom => Kind::Gedcom,
        }
    }

    /// Whether nothing had to be assumed.
    pub fn is_sure(&self) -> bool {
        !matches!(self, Format::Table(layout) if !layout.assumptions.is_empty())
    }

    pub fn column_uses(&self) -> Vec<ColumnUse> {
        match self {
            Format::Table(layout) => layout.column_uses(),
            _ => Vec::new(),
        }
    }

    /// The name of the encoding that its reader gives to lines that are not UTF-8.
    pub fn fallback_encoding(&self, head: &[u8]) -> &'static str {
        match self {
            Format::Gedcom => gedcom::declared_encoding(head).name(),
            _ => Fallback::default().name(),
        }
    }
}

/// The file's name only helps to explain a refusal.
pub fn sniff(head: &[u8], name: &str, clues: &Clues) -> Result<Format> {
    if head.trim_ascii().is_empty() {
        return Err(Refusal::Empty);
    }
    let foreign = foreign::by_extension(name);
    let format = by_content(head, clues).and_then(|format| match format {
        Format::List(Style::Sayings(sayings))
            if sayings.are_bare
                && clues.kind.is_none()
                && (clues.is_found || foreign.is_some()) =>
        {
            Err(Refusal::List(ListFault::BareLines))
        }
        format => Ok(format),
    });
    format.map_err(|refusal| match foreign {
        Some(format) if clues.columns.is_none() => Refusal::Foreign(format),
        _ => refusal,
    })
}

fn by_content(head: &[u8], clues: &Clues) -> Result<Format> {
    let start = head.iter().take(BYTES_CHECKED_FOR_ZEROS);
    if start.filter(|&&byte| byte == 0).count() > MOST_ZEROS {
        return Err(Refusal::NotText);
    }
    if sheet::is_sheet(head) {
        return Err(Refusal::List(ListFault::IsSheet));
    }
    let is_surely_a_table = clues.columns.is_some() || clues.separator.is_some();
    let other = match clues.kind {
        Some(Kind::Gedcom) => Some(Format::Gedcom),
        Some(Kind::Pgn) => Some(Format::Pgn),
        Some(Kind::CourseGames) => Some(Format::CourseGames),
        _ if is_surely_a_table => None,
        Some(Kind::Links) => is_json(head).then_some(Format::Json),
        _ if is_json(head) => Some(of_json(head, clues.kind)?),
        Some(Kind::Words | Kind::Phrases) => None,
        None => other_than_a_table(head)?,
    };
    match other {
        Some(format) => Ok(format),
        None => table_or_list(head, clues),
    }
}

fn of_json(head: &[u8], given: Option<Kind>) -> Result<Format> {
    Ok(
        match lists::sniff_json(head, given).map_err(Refusal::List)? {
            Kind::Links => Format::Json,
            kind => Format::List(Style::Json(kind)),
        },
    )
}

/// A typed list may have a comma on every line, so it comes before a table that only looks like one.
fn table_or_list(head: &[u8], clues: &Clues) -> Result<Format> {
    let table = table::find(head, clues);
    let is_certain = table.as_ref().is_ok_and(is_certain);
    if is_certain || clues.columns.is_some() || clues.kind == Some(Kind::Links) {
        return table.map(Format::Table);
    }
    let lines = lists::sample(head);
    let glossary = || Glossary::evident(&lines).map(Style::Glossary);
    let sayings = || Sayings::evident(&lines).map(Style::Sayings);
    let shape = table.as_ref().ok().map(|layout| layout.shape);
    let is_prose = table.as_ref().is_ok_and(is_spaced) && lists::is_prose(&lines);
    let style = match clues.kind {
        Some(Kind::Phrases) => Sayings::assumed(&lines).map(Style::Sayings),
        None if is_prose || matches!(shape, None | Some(Shape::Phrases)) => {
            glossary().or_else(sayings)
        }
        _ => glossary(),
    };
    let may_be_words = match shape {
        None => clues.kind != Some(Kind::Phrases),
        Some(shape) => shape == Shape::Words && clues.kind.is_none(),
    };
    match style {
        Some(style) => Ok(Format::List(style)),
        None if is_prose => Err(Refusal::List(ListFault::Prose)),
        None if may_be_words && Glossary::lacks_clues(&lines) => {
            Err(Refusal::List(ListFault::NoClues))
        }
        None => table.map(Format::Table),
    }
}

/// In any text some words come back, as the parents in a pedigree do.
fn is_spaced(layout: &Layout) -> bool {
    layout.separator == ' '
}

/// Whether a header names the layout, or its cells answer to each other.
fn is_certain(layout: &Layout) -> bool {
    let is_named = layout.header.is_some() && layout.assumptions.is_empty();
    let is_divided = layout.roles.has(Role::Syllables) || layout.roles.has(Role::Columns);
    let is_pedigree = layout.shape == Shape::Pedigree && !is_spaced(layout);
    is_named || is_divided || is_pedigree || layout.has_markup
}

fn other_than_a_table(head: &[u8]) -> Result<Option<Format>> {
    let trimmed = split_lines(head).map(<[u8]>::trim_ascii);
    let lines: Vec<&[u8]> = trimmed.filter(|line| !line.is_empty()).collect();
    if lines
        .iter()
        .copied()
        .take(LINES_TO_GEDCOM_HEADER)
        .any(opens_gedcom)
    {
        return Ok(Some(Format::Gedcom));
    }
    if pgn::is_pgn(&lines) {
        return Ok(Some(Format::Pgn));
    }
    let boards = lines
        .iter()
        .filter(|line| course_games::resembles_board(line))
        .count();
    if boards == lines.len() {
        return Err(Refusal::BoardList);
    }
    Ok((boards * LINES_FOR_ONE_BOARD >= lines.len()).then_some(Format::CourseGames))
}

/// Comments or a Markdown fence may come first, so that the JSON reader can name them in its refusal.
pub fn is_json(head: &[u8]) -> bool {
    let is_preamble = |line: &&[u8]| {
        matches!(
            line.trim_ascii(),
            [] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]
        )
    };
    let rest = split_lines(head).skip_while(is_preamble).flatten();
    let mut marks = rest.filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}') | None) | (Some(b'['), Some(b'{' | b'[' | b'"' | b']'))
    )
}

/// `0 HEAD`, or `0 @I1@ INDI`.
fn opens_gedcom(line: &[u8]) -> bool {
    let mut words = line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let is_opening = |tag: &[u8]| tag.eq_ignore_ascii_case(b"HEAD") || tag == b"INDI";
    words.next() == Some(b"0") && words.take(2).any(is_opening)
}
