//! Text for a terminal. Only a [`Style`] can produce an escape sequence.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::text::inert;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Faint,
    Highlight,
    /// A chessboard's square, light or dark, under a white or a black piece.
    Square {
        is_light: bool,
        is_white: bool,
    },
}

impl Style {
    fn code(self) -> &'static str {
        match self {
            Style::Plain => "",
            Style::Strong => "1",
            Style::Faint => "2",
            Style::Highlight => "1;33",
            Style::Square {
                is_light: true,
                is_white: true,
            } => "1;38;5;231;48;5;179",
            Style::Square {
                is_light: true,
                is_white: false,
            } => "38;5;16;48;5;179",
            Style::Square {
                is_light: false,
                is_white: true,
            } => "1;38;5;231;48;5;130",
            Style::Square {
                is_light: false,
                is_white: false,
            } => "38;5;16;48;5;130",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Styled pieces; `None` ends a line.
#[derive(Default)]
pub struct Text(Vec<Option<(Style, String)>>);

impl<T: Into<String>> From<T> for Text {
    fn from(line: T) -> Text {
        let mut text = Text::default();
        text.line(line);
        text
    }
}

impl Text {
    pub fn push(&mut self, style: Style, piece: impl Into<String>) -> &mut Text {
        self.0.push(Some((style, piece.into())));
        self
    }

    /// Ends the current line, which makes a blank one if it has nothing.
    pub fn end(&mut self) -> &mut Text {
        self.0.push(None);
        self
    }

    pub fn line(&mut self, line: impl Into<String>) -> &mut Text {
        self.push(Style::Plain, line).end()
    }

    pub fn heading(&mut self, line: impl Into<String>) -> &mut Text {
        self.push(Style::Strong, line).end()
    }

    pub fn append(&mut self, more: Text) -> &mut Text {
        self.0.extend(more.0);
        self
    }

    /// Aligned columns under their headings.
    pub fn table(
        &mut self,
        columns: &[(&str, Align)],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> &mut Text {
        // One freak cell should not push every row aside.
        const WIDEST: usize = 60;
        let headings = columns
            .iter()
            .map(|&(heading, _)| heading.to_owned())
            .collect();
        let rows: Vec<Vec<String>> = std::iter::once(headings).chain(rows).collect();
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.width().min(WIDEST))
                .max()
        };
        let widths: Vec<usize> = (0..columns.len()).filter_map(width).collect();
        for (index, row) in rows.iter().enumerate() {
            let padded = row
                .iter()
                .zip(columns)
                .zip(&widths)
                .map(|((cell, (_, align)), width)| {
                    let padding = " ".repeat(width.saturating_sub(cell.width()));
                    if *align == Align::Left {
                        format!("{cell}{padding}")
                    } else {
                        format!("{padding}{cell}")
                    }
                });
            let line = padded.collect::<Vec<_>>().join("  ");
            self.push(
                if index == 0 {
                    Style::Strong
                } else {
                    Style::Plain
                },
                line.trim_end(),
            )
            .end();
        }
        self
    }

    pub fn write(&self, out: &mut dyn Write, with_color: bool) -> io::Result<()> {
        self.0.iter().try_for_each(|piece| match piece {
            None => out.write_all(b"\n"),
            Some((style, piece)) if with_color && *style != Style::Plain => {
                write!(out, "\x1b[{}m{}\x1b[0m", style.code(), inert(piece))
            }
            Some((_, piece)) => out.write_all(inert(piece).as_bytes()),
        })
    }
}
