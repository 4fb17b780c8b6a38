//! Writing an answer in the format that was asked for. JSON and CSV come from its struct.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value};

use super::spreadsheet::{Dialect, text_cell};
use super::terminal::Text;
use crate::answers::Listing;
use crate::text::{inert, is_unsafe};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    /// CSV that a Spanish Excel opens as it is.
    Excel,
}

/// An answer that can be written in every [`Format`].
pub trait Render {
    fn render(self, out: &mut Output) -> Result<()>;
}

pub struct Output<'a> {
    writer: &'a mut dyn Write,
    pub format: Format,
    pub with_color: bool,
    /// Completes the commands that a piece of text suggests.
    pub complete_hints: fn(&mut String),
}

impl<'a> Output<'a> {
    pub fn new(writer: &'a mut dyn Write, format: Format, with_color: bool) -> Self {
        Output {
            writer,
            format,
            with_color,
            complete_hints: |_| {},
        }
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        self.writer
    }

    pub fn text(&mut self, text: impl Into<Text>) -> Result<()> {
        let mut text = text.into();
        text.edit_pieces(self.complete_hints);
        Ok(text.write(self.writer, self.with_color)?)
    }

    /// Lets what follows on stderr, or what the user types, come after what has been written.
    pub(super) fn is_tabular(&self) -> bool {
        matches!(self.format, Format::Csv | Format::Excel)
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }

    /// An answer that is one JSON object, and so one CSV row.
    pub(super) fn object(&mut self, answer: &impl Serialize, text: impl Into<Text>) -> Result<()> {
        match self.format {
            Format::Text => self.text(text),
            Format::Json => Ok(writeln!(self.writer, "{}", json(answer)?)?),
            Format::Csv | Format::Excel => {
                let mut rows = Rows::start(self.writer, self.format, answer)?;
                rows.add(answer)?;
                rows.finish()
            }
        }
    }

    /// A list that is short enough to lay out whole as text.
    pub fn list<T: Serialize + Default>(
        &mut self,
        list: &[T],
        text: impl FnOnce() -> Text,
    ) -> Result<()> {
        if self.format == Format::Text {
            return self.text(text());
        }
        let mut rows = Rows::start(self.writer, self.format, &T::default())?;
        list.iter().try_for_each(|row| rows.add(row))?;
        rows.finish()
    }

    /// A list that is written as it comes, a `line` for each row. Any `sample` row gives the CSV's header.
    pub(super) fn stream<T: Serialize + 'static>(
        &mut self,
        listing: Listing<T>,
        sample: &impl Serialize,
        when_empty: &str,
        line: impl Fn(&T) -> String,
    ) -> Result<()> {
        if self.format != Format::Text {
            let mut rows = Rows::start(self.writer, self.format, sample)?;
            listing.try_for_each(|row| rows.add(&row))?;
            return rows.finish();
        }
        let mut is_empty = true;
        listing.try_for_each(|row| {
            is_empty = false;
            writeln!(self.writer, "{}", inert(&line(&row))).map_err(anyhow::Error::from)
        })?;
        if is_empty {
            self.text(when_empty)
        } else {
            Ok(())
        }
    }
}

/// A list for other programs, on its way out.
enum Rows<'w> {
    Json {
        writer: &'w mut dyn Write,
        is_empty: bool,
    },
    Csv(Box<csv::Writer<&'w mut dyn Write>>, Dialect),
}

impl<'w> Rows<'w> {
    fn start(writer: &'w mut dyn Write, format: Format, sample: &impl Serialize) -> Result<Self> {
        if format == Format::Json {
            return Ok(Rows::Json {
                writer,
                is_empty: true,
            });
        }
        let dialect = match format {
            Format::Excel => Dialect::Excel,
            _ => Dialect::Plain,
        };
        let mut csv = dialect.start(writer)?;
        csv.write_record(fields(sample)?.keys()).map_err(io_error)?;
        Ok(Rows::Csv(Box::new(csv), dialect))
    }

    fn add(&mut self, row: &impl Serialize) -> Result<()> {
        match self {
            Rows::Json { writer, is_empty } => {
                let before = if *is_empty { "[" } else { "," };
                *is_empty = false;
                write!(writer, "{before}\n{}", json(row)?)?;
            }
            Rows::Csv(csv, dialect) => {
                let cells = fields(row)?
                    .into_values()
                    .map(|value| cell(value, *dialect))
                    .collect::<Result<Vec<_>>>()?;
                csv.write_record(cells).map_err(io_error)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        match self {
            Rows::Json {
                writer,
                is_empty: true,
            } => writer.write_all(b"[]\n")?,
            Rows::Json { writer, .. } => writer.write_all(b"\n]\n")?,
            Rows::Csv(mut csv, _) => csv.flush()?,
        }
        Ok(())
    }
}

/// A closed pipe must still be known for one.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        _ => io::ErrorKind::InvalidData.into(),
    }
}

fn fields(row: &impl Serialize) -> Result<Map<String, Value>> {
    match serde_json::to_value(row)? {
        Value::Object(fields) => Ok(fields),
        _ => Ok(Map::new()),
    }
}

/// JSON itself escapes only the first 32 control characters.
fn json(value: &impl Serialize) -> Result<String> {
    let text = serde_json::to_string(value)?;
    if !text.contains(is_unsafe) {
        return Ok(text);
    }
    let escape = |c: char| {
        if is_unsafe(c) {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    };
    Ok(text.chars().map(escape).collect())
}

fn cell(value: Value, dialect: Dialect) -> Result<String> {
    Ok(match value {
        Value::Null => String::new(),
        Value::Number(number) => dialect.number_cell(&number),
        Value::String(text) => text_cell(&text),
        other => json(&other)?,
    })
}
