use crate::chess::{BoardQuery, Evaluation, Speed};
use crate::render::{Style, Text};

/// A board with its FEN. Figurines need colour to tell the sides apart, so without it pieces are letters.
pub fn diagram(board_query: BoardQuery, with_color: bool) -> Text {
    let mut text = Text::default();
    for (rank, symbols) in board_query.board.symbols().chunks(8).enumerate() {
        text.push(Style::Faint, format!("{} ", 8 - rank));
        for (file, &symbol) in symbols.iter().enumerate() {
            let style = Style::Square {
                is_light: (rank + file) % 2 == 0,
                is_white: symbol.is_ascii_uppercase(),
            };
            let square = if with_color {
                format!(" {} ", figurine(symbol))
            } else {
                format!(" {}", char::from(symbol))
            };
            text.push(style, square);
        }
        text.end();
    }
    let files = if with_color {
        "   a  b  c  d  e  f  g  h"
    } else {
        "   a b c d e f g h"
    };
    text.push(Style::Faint, files).end();
    text.line(format!("FEN: {}", board_query.fen()));
    text
}

fn figurine(symbol: u8) -> &'static str {
    match symbol.to_ascii_lowercase() {
        b'k' => "♚",
        b'q' => "♛",
        b'r' => "♜",
        b'b' => "♝",
        b'n' => "♞",
        // The selector keeps it from being drawn as an emoji.
        b'p' => "♟\u{fe0e}",
        _ => " ",
    }
}

/// Writes an evaluation from White's side, as engines do.
pub fn evaluation(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Pawns(pawns) => format!("{pawns:+.2}"),
        Evaluation::Mate(moves) => format!("#{moves}"),
    }
}

pub fn speed_name(speed: Speed) -> &'static str {
    match speed {
        Speed::Rapid => "rápida",
        Speed::Classical => "clásica",
        _ => speed.name(),
    }
}
