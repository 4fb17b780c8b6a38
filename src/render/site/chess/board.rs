//! A board of squares that a script can pick up, and the buttons under it.

use maud::{Markup, PreEscaped, html};
use shakmaty::{Color, Square};

use crate::chess::{BoardQuery, Letters};
use crate::render::chess::piece_svg;
use crate::render::site::Address;

/// `last_move` is in UCI notation. A piece on one of the `movable` squares can be dragged.
pub fn board(
    board_query: BoardQuery,
    side: Color,
    last_move: Option<&str>,
    movable: &[&str],
) -> Markup {
    let mut squares: Vec<(Square, u8)> = pieces(board_query).collect();
    if side.is_black() {
        squares.reverse();
    }
    html! {
        .chessboard.playable[!movable.is_empty()] role="img" aria-label=(description(board_query)) {
            @for (place, (square, symbol)) in squares.into_iter().enumerate() {
                @let name = square.to_string();
                div data-square=(name) .dark[square.is_dark()] .movable[movable.contains(&&*name)]
                    .last[last_move.is_some_and(|uci| uci.contains(&name))] {
                    @if place % 8 == 0 { span.rank { (square.rank().char()) } }
                    @if place / 8 == 7 { span.file { (square.file().char()) } }
                    @if let Some(piece) = piece_svg(0, 0, symbol) {
                        svg viewBox="0 0 50 50" { (PreEscaped(piece.to_string())) }
                    }
                }
            }
        }
    }
}

/// From a8 to h1, empty squares included.
fn pieces(board_query: BoardQuery) -> impl Iterator<Item = (Square, u8)> {
    let squares = Square::ALL.map(Square::flip_vertical);
    squares.into_iter().zip(board_query.board.symbols())
}

/// The position in words, for a screen reader.
fn description(board_query: BoardQuery) -> String {
    let of_side = |is_own: fn(&u8) -> bool| {
        let own = pieces(board_query).filter(|(_, symbol)| is_own(symbol));
        let named = own.map(|(square, symbol)| {
            let letter = char::from(symbol.to_ascii_uppercase());
            Letters::Spanish.spell(format!("{letter}{square}").trim_start_matches('P'))
        });
        named.collect::<Vec<_>>().join(", ")
    };
    let (white, black) = (
        of_side(u8::is_ascii_uppercase),
        of_side(u8::is_ascii_lowercase),
    );
    format!("Tablero. Blancas: {white}. Negras: {black}.")
}

#[derive(Clone, Copy)]
pub enum Step {
    First,
    Back,
    Forward,
    Last,
}

/// A step that leads nowhere keeps its place. A game's steps add nothing to the browser's history.
pub fn controls(
    address: &Address,
    bottom: Color,
    steps: &[(Step, Option<Address>)],
    is_game: bool,
) -> Markup {
    let flipped = address.with("girar", bottom.fold_wb("si", ""));
    html! {
        nav.controls aria-label="Tablero" {
            @for (step, to) in steps {
                @let (sign, label, key) = match step {
                    Step::First => ("«", "Al principio", "Home"),
                    Step::Back => ("‹", "Atrás", "ArrowLeft"),
                    Step::Forward => ("›", "Adelante", "ArrowRight"),
                    Step::Last => ("»", "Al final", "End"),
                };
                @if let Some(to) = to {
                    a.button id=(key) href=(to) aria-label=(label) title=(label)
                        aria-keyshortcuts=(key) data-step[is_game] { (sign) }
                } @else {
                    span.button aria-hidden="true" { (sign) }
                }
            }
            a.button #girar href=(flipped) aria-keyshortcuts="f" data-step { "Girar" }
        }
    }
}

/// Three shares in one bar, named as they are read aloud. With `games`, each opens its own.
pub fn result_bar(shares: [(u64, &str); 3], games: Option<[Address; 3]>) -> Markup {
    /// A narrower share has no room for its figure.
    const LEAST_LABELLED: f64 = 14.0;
    let total = shares.iter().map(|&(games, _)| games).sum::<u64>().max(1);
    let widths = shares.map(|(games, _)| 100.0 * games as f64 / total as f64);
    let starts = [0.0, widths[0], widths[0] + widths[1]];
    let spoken = [0, 1, 2].map(|part| format!("{} {:.0} %", shares[part].1, widths[part]));
    let percent = |value: f64| format!("{value:.1}%");
    let share = |part: usize| {
        html! {
            g class=(shares[part].1) {
                rect x=(percent(starts[part])) width=(percent(widths[part])) height="100%" {}
                @if widths[part] >= LEAST_LABELLED {
                    text x=(percent(starts[part] + widths[part] / 2.0)) y="50%" {
                        (format!("{:.0}", widths[part]))
                    }
                }
            }
        }
    };
    html! {
        svg.bar role=(if games.is_some() { "group" } else { "img" }) aria-label=(spoken.join(", ")) {
            title { (spoken.join(", ")) }
            @for part in (0..3).filter(|&part| shares[part].0 > 0) {
                @match &games {
                    Some(games) => a href=(games[part]) aria-label=(spoken[part]) tabindex="-1" { (share(part)) },
                    None => (share(part)),
                }
            }
        }
    }
}
