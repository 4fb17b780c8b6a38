//! Answers on stdout as text, JSON or CSV; everything else on stderr.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Map, Value};

use crate::render::{Style, Text};
use crate::text::{inert, is_unsafe};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    #[value(name = "texto")]
    Text,
    Json,
    Csv,
}

pub struct Output<'a> {
    writer: &'a mut dyn Write,
    pub format: Format,
    pub with_color: bool,
}

impl<'a> Output<'a> {
    pub fn new(writer: &'a mut dyn Write, format: Format, with_color: bool) -> Self {
        Output {
            writer,
            format,
            with_color,
        }
    }

    pub fn raw(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.writer.write_all(bytes)?)
    }

    pub fn text(&mut self, text: impl Into<Text>) -> Result<()> {
        Ok(text.into().write(self.writer, self.with_color)?)
    }

    pub fn prompt(&mut self, question: &str) -> Result<()> {
        Text::default()
            .push(Style::Plain, question)
            .write(self.writer, false)?;
        self.flush()
    }

    /// Lets what follows on stderr appear after the answer.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }

    /// An answer that is one JSON object, and so one CSV row.
    pub fn answer(&mut self, object: &Value, text: impl Into<Text>) -> Result<()> {
        match (self.format, object) {
            (Format::Text, _) => self.text(text),
            (Format::Csv, Value::Object(fields)) => {
                self.csv_row(fields.keys().cloned())?;
                self.csv_row(fields.values().map(csv_field))
            }
            _ => Ok(writeln!(self.writer, "{}", json(object))?),
        }
    }

    /// A list that is short enough to lay out whole as text. Each row has a value for each key.
    pub fn rows(
        &mut self,
        keys: &[&str],
        rows: impl IntoIterator<Item = Value>,
        text: impl FnOnce() -> Text,
    ) -> Result<()> {
        if self.format == Format::Text {
            return self.text(text());
        }
        let mut list = self.list(keys)?;
        rows.into_iter()
            .try_for_each(|row| list.row(|| row, Text::default))?;
        list.finish("")
    }

    /// A list that is written as it comes.
    pub fn list<'l>(&'l mut self, keys: &'l [&'l str]) -> Result<List<'l, 'a>> {
        if self.format == Format::Csv {
            self.csv_row(keys.iter().map(|&key| key.to_owned()))?;
        }
        Ok(List {
            out: self,
            keys,
            is_empty: true,
        })
    }

    fn csv_row(&mut self, fields: impl Iterator<Item = String>) -> Result<()> {
        let mut row = csv::WriterBuilder::new()
            .buffer_capacity(256)
            .from_writer(Vec::new());
        row.write_record(fields)?;
        self.raw(&row.into_inner()?)
    }
}

pub struct List<'l, 'a> {
    out: &'l mut Output<'a>,
    keys: &'l [&'l str],
    is_empty: bool,
}

impl List<'_, '_> {
    /// `values` gives an array in the order of the keys, or an object with them in that order.
    pub fn row<T: Into<Text>>(
        &mut self,
        values: impl FnOnce() -> Value,
        text: impl FnOnce() -> T,
    ) -> Result<()> {
        let is_first = std::mem::take(&mut self.is_empty);
        if self.out.format == Format::Text {
            return self.out.text(text());
        }
        let values: Vec<Value> = match values() {
            Value::Object(fields) => fields.into_values().collect(),
            Value::Array(values) => values,
            single => vec![single],
        };
        if self.out.format == Format::Csv {
            return self.out.csv_row(values.iter().map(csv_field));
        }
        let object: Map<String, Value> = self
            .keys
            .iter()
            .map(|&key| key.to_owned())
            .zip(values)
            .collect();
        Ok(write!(
            self.out.writer,
            "{}\n{}",
            if is_first { "[" } else { "," },
            json(&object.into())
        )?)
    }

    /// `when_empty` is the text for a list with no rows.
    pub fn finish(self, when_empty: &str) -> Result<()> {
        match self.out.format {
            Format::Json => self.out.raw(if self.is_empty { b"[]\n" } else { b"\n]\n" }),
            Format::Text if self.is_empty => self.out.text(when_empty),
            _ => Ok(()),
        }
    }
}

/// JSON itself escapes only the first 32 control characters.
fn json(value: &Value) -> String {
    let text = value.to_string();
    if !text.contains(is_unsafe) {
        return text;
    }
    text.chars()
        .map(|c| {
            if is_unsafe(c) {
                format!("\\u{:04x}", c as u32)
            } else {
                c.into()
            }
        })
        .collect()
}

fn csv_field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // The apostrophe keeps a spreadsheet from running the text as a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", inert(text))
        }
        Value::String(text) => inert(text).into_owned(),
        other => json(other),
    }
}

/// Writes to stderr. If that is closed there is nobody left to tell.
pub fn tell(message: &str) {
    let lines: Vec<_> = message.lines().map(inert).collect();
    let _ = writeln!(std::io::stderr(), "{}", lines.join("\n"));
}

pub fn warn(message: &str) {
    tell(&format!("aviso: {message}"));
}

/// ` ¿Quiso decir «a» o «b»?`, or nothing.
pub fn did_you_mean(names: &[impl AsRef<str>]) -> String {
    let names: Vec<String> = names
        .iter()
        .map(|name| crate::text::quoted(name.as_ref()))
        .collect();
    if names.is_empty() {
        String::new()
    } else {
        format!(" ¿Quiso decir {}?", crate::text::listed(&names, "o"))
    }
}
