//! One game, a move at a time.

use maud::{Markup, html};
use shakmaty::Color;

use super::board::{Step, board, controls};
use super::games::rated;
use super::graph::graph;
use super::moves::{Cursor, moves, variation_links};
use super::tournament::link_from_game;
use crate::answers::chess::{GameView, PlayedMove};
use crate::chess::is_nobody;
use crate::render::chess::{clock, game_details, move_caption};
use crate::render::site::parts::download;
use crate::render::site::{Address, Command, Form, Page};

/// The board is that of `variation` if the game has such a move, and otherwise that of the view's ply.
pub fn game(
    form: &Form,
    view: Option<&GameView>,
    variation: Option<Cursor>,
    bottom: Color,
) -> Page {
    let Some(view) = view else {
        return Page::new(
            "Partida",
            html! { p { a href=(Address::of("/partidas")) { "Ver todas las partidas" } } },
        );
    };
    let game = &view.stored.game;
    let address = form.address.at("/partida", &["numero", "girar"]);
    let cursor = Cursor::shown(view, variation);
    let played = cursor.played(view);
    let fen = played
        .and_then(|played| played.fen.as_deref())
        .unwrap_or(&view.fen);
    let board_query = cursor.position(view);
    let to = |cursor: Option<Cursor>| cursor.map(|cursor| cursor.address(&address));
    let end = Cursor::main(view.moves.len());
    let steps = [
        (
            Step::First,
            to(Some(Cursor::main(0)).filter(|&start| start != cursor)),
        ),
        (Step::Back, to(cursor.previous(view))),
        (Step::Forward, to(cursor.next(view))),
        (Step::Last, to(Some(end).filter(|&end| end != cursor))),
    ];
    let body = html! {
        p.faint { (game_details(view).join(" · ")) (link_from_game(game)) }
        .beside-board {
            .stack.tight {
                (player_line(view, cursor, !bottom))
                (board(board_query, bottom, played.and_then(|it| it.uci.as_deref()), &[]))
                (player_line(view, cursor, bottom))
                (controls(&form.address, bottom, &steps, true))
                (variation_links(view, cursor, &address))
            }
            section.card {
                p #momento role="status" {
                    @match played {
                        Some(played) if cursor.variation.is_none() => (move_caption(played, view.ply, view.letters)),
                        Some(_) => "En una variante",
                        None => "Al empezar",
                    }
                }
                (moves(view, cursor, &address))
                (graph(view, &address))
                .actions {
                    a.button href=(Address::of("/explorador").with("tablero", fen)) { "Explorar desde aquí" }
                    (download(&address.with("salida", "pgn"), "PGN"))
                    (download(&cursor.address(&address).with("salida", "svg"), "Tablero en SVG"))
                    (super::analysis::game_button(form, view))
                }
            }
        }
    };
    let [white, black] = Color::ALL.map(|color| game.player(color));
    let mut command = Command::new("ajedrez partida").argument(view.number);
    if cursor.variation.is_none() {
        command = command.option("jugada", view.ply);
    }
    Page::new(
        format!("{white} – {black}, {}", game.outcome.as_str()),
        body,
    )
    .same_as([command])
}

/// A variation was never played, so it has only the clocks that are written in it.
fn player_line(view: &GameView, cursor: Cursor, color: Color) -> Markup {
    let game = &view.stored.game;
    let name = game.player(color);
    let is_own = |played: &&PlayedMove| played.number.mover == color;
    let latest = cursor.made(view).iter().rfind(is_own);
    let first = view
        .moves
        .iter()
        .find(is_own)
        .filter(|_| cursor.variation.is_none());
    html! {
        .heading {
            @if is_nobody(name) { span { (name) } } @else {
                a href=(Address::of("/jugador").with("nombre", name)) { (rated(name, game.rating(color))) }
            }
            @if let Some(seconds) = latest.or(first).and_then(|played| played.clock) {
                span.clock title="Reloj" { (clock(seconds)) }
            }
        }
    }
}
