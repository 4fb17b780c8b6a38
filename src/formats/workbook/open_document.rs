//! OpenDocument's `content.xml`. calamine's reader gives no merged cells, and holds a sheet densely.

use std::io::BufRead;

use foldhash::HashSet;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Sheet;
use super::grid::{Grid, Position};
use crate::formats::{Refusal, Result};

pub fn sheets(content: impl BufRead) -> Result<Vec<(String, Sheet)>> {
    let mut xml = Xml(Reader::from_reader(content), Vec::new());
    xml.0.config_mut().expand_empty_elements = true;
    let mut sheets = Vec::new();
    let mut style = None;
    let mut hidden_styles = HashSet::default();
    loop {
        let element = match xml.next()? {
            Event::Start(element) => element,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        let attribute = |name| attribute(&element, name);
        match element.name().as_ref() {
            "style:style" => style = attribute("style:name"),
            "style:table-properties" if attribute("table:display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take());
            }
            "table:table" if let Some(name) = attribute("table:name") => {
                let style = attribute("table:style-name");
                let is_hidden = style.is_some_and(|style| hidden_styles.contains(&style));
                let sheet = xml.table()?.into_sheet(is_hidden)?;
                sheets.extend(sheet.map(|sheet| (name, sheet)));
            }
            _ => {}
        }
    }
}

/// A reader and its buffer.
struct Xml<R>(Reader<R>, Vec<u8>);

/// What a cell's element says of itself.
struct Cell {
    /// A text is in its paragraphs instead.
    value: Option<String>,
    is_formula: bool,
    repeats: u32,
    /// How many rows and columns it is merged over.
    spans: Position,
}

impl<R: BufRead> Xml<R> {
    fn next(&mut self) -> Result<Event<'_>> {
        self.1.clear();
        let event = self.0.read_event_into(&mut self.1);
        event.map_err(|_| Refusal::WorkbookUnreadable)
    }

    /// Reads to the end of the table that has just started.
    fn table(&mut self) -> Result<Grid> {
        let mut grid = Grid::new();
        let mut rows = 0..0_u32;
        let mut columns = 0..0_u32;
        loop {
            let element = match self.next()? {
                Event::Start(element) => element,
                Event::End(end) if end.name().as_ref() == "table:table" => return Ok(grid),
                Event::Eof => return Err(Refusal::WorkbookUnreadable),
                _ => continue,
            };
            let cell = match element.name().as_ref() {
                "table:table-cell" | "table:covered-table-cell" => Cell::new(&element),
                "table:table-row" => {
                    let repeats = count(&element, "table:number-rows-repeated");
                    rows = rows.end..rows.end.saturating_add(repeats);
                    columns = 0..0;
                    continue;
                }
                _ => continue,
            };
            columns = columns.end..columns.end.saturating_add(cell.repeats);
            let paragraphs = self.paragraphs()?;
            let value = cell.value.or(paragraphs);
            let is_blank = value
                .as_deref()
                .map(|text| crate::text::clean(text).is_empty());
            if is_blank.unwrap_or(!cell.is_formula) || columns.is_empty() {
                continue;
            }
            for row in rows.clone() {
                for column in columns.clone() {
                    match &value {
                        Some(text) => grid.set((row, column), text)?,
                        None => grid.set_unsaved_formula((row, column))?,
                    }
                    let bottom = row.saturating_add(cell.spans.0 - 1);
                    let right = column.saturating_add(cell.spans.1 - 1);
                    grid.merge((row, column), (bottom, right));
                }
            }
        }
    }

    /// Reads to the end of the cell that has just started. Its notes and drawings are not its text.
    fn paragraphs(&mut self) -> Result<Option<String>> {
        let mut text: Option<String> = None;
        let mut depth = 0;
        let mut is_in_paragraph = false;
        loop {
            let piece = match self.next()? {
                Event::Start(element) => {
                    let name = element.name();
                    if depth == 0 {
                        is_in_paragraph = name.as_ref() == "text:p";
                    }
                    depth += 1;
                    match name.as_ref() {
                        "text:p" | "text:s" | "text:tab" | "text:line-break" => " ".into(),
                        _ => continue,
                    }
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(_) => {
                    depth -= 1;
                    continue;
                }
                Event::Text(text) => text.xml10_content().into_owned(),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", name.xml10_content());
                    let character = unescape(&entity).map_err(|_| Refusal::WorkbookUnreadable)?;
                    character.into_owned()
                }
                Event::Eof => return Err(Refusal::WorkbookUnreadable),
                _ => continue,
            };
            if is_in_paragraph && depth > 0 {
                text.get_or_insert_default().push_str(&piece);
            }
        }
    }
}

impl Cell {
    fn new(element: &BytesStart) -> Cell {
        let attribute = |name| attribute(element, name);
        let number = |text: String| text.parse::<f64>().map_or(text, |it| it.to_string());
        let day = |date: String| date.split('T').next().unwrap_or_default().to_owned();
        let is_error = attribute("calcext:value-type").as_deref() == Some("error");
        let value = attribute("office:value")
            .map(number)
            .or_else(|| attribute("office:date-value").map(day))
            .or_else(|| attribute("office:string-value"))
            .or_else(|| attribute("office:boolean-value"))
            .or_else(|| attribute("office:time-value"));
        Cell {
            value: value.filter(|_| !is_error),
            is_formula: attribute("table:formula").is_some(),
            repeats: count(element, "table:number-columns-repeated"),
            spans: (
                count(element, "table:number-rows-spanned"),
                count(element, "table:number-columns-spanned"),
            ),
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let attribute = element.try_get_attribute(name).ok()??;
    let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}

/// A count is 1 unless it is given.
fn count(element: &BytesStart, name: &str) -> u32 {
    let given = attribute(element, name).and_then(|count| count.parse().ok());
    given.unwrap_or(1).max(1)
}
