//! Text for a terminal. Only a [`Style`] can produce an escape sequence.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor};

use crate::text::inert;

const WHITE_PIECE: Ansi256Color = Ansi256Color(231);
const BLACK_PIECE: Ansi256Color = Ansi256Color(16);
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(179);
const DARK_SQUARE: Ansi256Color = Ansi256Color(130);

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
    fn ansi(self) -> anstyle::Style {
        let plain = anstyle::Style::new();
        match self {
            Style::Plain => plain,
            Style::Strong => plain.bold(),
            Style::Faint => plain.dimmed(),
            Style::Highlight => AnsiColor::Yellow.on_default().bold(),
            Style::Square { is_light, is_white } => {
                let square = if is_light { LIGHT_SQUARE } else { DARK_SQUARE };
                if is_white {
                    WHITE_PIECE.on(square).bold()
                } else {
                    BLACK_PIECE.on(square)
                }
            }
        }
    }
}

enum Piece {
    Styled(Style, String),
    LineEnd,
}

#[derive(Default)]
pub struct Text(Vec<Piece>);

impl<T: Into<String>> From<T> for Text {
    fn from(line: T) -> Text {
        let mut text = Text::default();
        text.line(line);
        text
    }
}

impl Text {
    pub fn push(&mut self, style: Style, piece: impl Into<String>) -> &mut Text {
        self.0.push(Piece::Styled(style, piece.into()));
        self
    }

    /// Ends the current line, which makes a blank one if it has nothing.
    pub fn end(&mut self) -> &mut Text {
        self.0.push(Piece::LineEnd);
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

    pub(super) fn edit_pieces(&mut self, edit: fn(&mut String)) {
        for piece in &mut self.0 {
            if let Piece::Styled(_, text) = piece {
                edit(text);
            }
        }
    }

    pub fn line_count(&self) -> usize {
        let is_end = |piece: &&Piece| matches!(piece, Piece::LineEnd);
        self.0.iter().filter(is_end).count()
    }

    pub fn write(&self, out: &mut dyn Write, with_color: bool) -> io::Result<()> {
        for piece in &self.0 {
            match piece {
                Piece::LineEnd => out.write_all(b"\n")?,
                Piece::Styled(style, text) if with_color => {
                    let style = style.ansi();
                    write!(out, "{style}{}{style:#}", inert(text))?;
                }
                Piece::Styled(_, text) => out.write_all(inert(text).as_bytes())?,
            }
        }
        Ok(())
    }
}
