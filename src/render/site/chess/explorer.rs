//! Explorador: a board, what was played from it, and the games that reach it.

use maud::{Markup, html};
use shakmaty::Color;

use super::board::{Step, board, controls, result_bar};
use super::board_links::{BoardLinks, EARLIER, POSITION};
use super::filter::{filter, filtered};
use super::games::games_table;
use crate::algo::merge_sort_by_key;
use crate::answers::chess::{Exploration, LegalMove, NextMove, NumberedGame};
use crate::chess::{BoardQuery, GameFilter, TypedLine};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::explorer_heading;
use crate::render::site::parts::{cell, figure, link, table};
use crate::render::site::{Address, Command, Form, Page, Paging};
use crate::text::counted;

pub struct Explored<'a> {
    pub filter: &'a GameFilter,
    /// `None` if a field is wrong.
    pub exploration: Option<Exploration>,
    pub legal: Vec<LegalMove>,
    pub games: Vec<NumberedGame>,
    /// The side at the bottom of the board.
    pub bottom: Color,
}

pub fn explorer(form: &Form, explored: &Explored, paging: Paging) -> Page {
    let line = explored.filter.line.as_ref();
    let links = BoardLinks::new(
        &form.address,
        line.map(TypedLine::words).unwrap_or_default(),
    );
    let board_query = explored.filter.board_query.unwrap_or(BoardQuery::INITIAL);
    let destination = |next: &NextMove| {
        let mut legal = explored.legal.iter();
        legal
            .find(|it| Some(&it.uci) == next.uci.as_ref())
            .map(|it| links.after(it))
    };
    let most_played = explored
        .exploration
        .iter()
        .flat_map(|it| &it.moves)
        .find_map(destination);
    let steps = [
        (Step::First, links.start()),
        (Step::Back, links.back()),
        (Step::Forward, links.forward().or(most_played)),
        (Step::Last, links.end()),
    ];
    let movable: Vec<&str> = explored.legal.iter().map(|legal| &legal.uci[..2]).collect();
    let last_move = line.and_then(TypedLine::last_uci);
    let body = html! {
        .beside-board {
            .stack {
                (board(board_query, explored.bottom, last_move.as_deref(), &movable))
                (legal_links(&links, &explored.legal))
                (controls(&form.address, explored.bottom, &steps, false))
            }
            section.card.moves-played {
                @if let Some(exploration) = &explored.exploration {
                    (continuations(exploration, destination))
                }
                (position_forms(form, board_query))
            }
        }
        (filter(form, &["jugadas", "tablero"], &[EARLIER, "girar"]))
        @if !explored.games.is_empty() {
            section.card {
                h2 { "Partidas que llegan aquí, las más fuertes primero" }
                (games_table(paging.shown(&explored.games), Some(board_query)))
                (paging.links(&form.address, explored.games.len()))
                p { (link(&form.address.at("/partidas", &CONDITIONS), "Ordenarlas o descargarlas")) }
            }
        }
    };
    Page::new("Explorador", body).same_as(commands(&form.address, paging))
}

fn commands(address: &Address, paging: Paging) -> [Command; 2] {
    let mut explore = filtered("explorar", &address.without(&["tablero"]));
    if let Some(board) = address.get("tablero") {
        explore = explore.argument(board);
    }
    let games = filtered("partidas --orden elo", address);
    [explore, games.paged(paging)]
}

/// Hidden links. The script follows the one that a tap or a drag names, and shows those of a promotion.
fn legal_links(links: &BoardLinks, legal: &[LegalMove]) -> Markup {
    let queens_first = merge_sort_by_key(legal.iter().collect(), |it| !it.uci.ends_with('q'));
    html! {
        #legales.actions {
            @for legal in queens_first {
                a.button hidden href=(links.after(legal))
                    data-from=(legal.uci[..2]) data-to=(legal.uci[2..4]) { (legal.shown) }
            }
        }
    }
}

fn continuations(
    exploration: &Exploration,
    destination: impl Fn(&NextMove) -> Option<Address>,
) -> Markup {
    let columns = [
        ("Jugada", Left),
        ("Partidas", Right),
        ("Blancas, tablas y negras (%)", Left),
    ];
    let row = |(place, next): (usize, &NextMove)| {
        let shown = next.shown.as_deref().unwrap_or("(fin)");
        let ended = &next.outcomes;
        let own = next.is_own.map_or(0, usize::from);
        vec![
            match destination(next) {
                Some(to) => {
                    html! { a.row-link id={ "jugada-" (own) "-" (place) } href=(to) { (shown) } }
                }
                None => cell(shown),
            },
            cell(figure(ended.games)),
            result_bar([
                (ended.white_wins, "blancas"),
                (ended.draws, "tablas"),
                (ended.black_wins, "negras"),
            ]),
        ]
    };
    let sides = exploration
        .moves
        .chunk_by(|a, b| (a.mover, a.is_own) == (b.mover, b.is_own));
    html! {
        p.lead role="status" {
            @if exploration.games == 0 { "Ninguna partida llega aquí" }
            @else { (figure(counted(exploration.games, "partida", "partidas"))) }
        }
        @for moves in sides {
            @let heading = explorer_heading(&moves[0], &exploration.players);
            div { h2.minor { (heading) } (table(&heading, &columns, moves.iter().enumerate().map(row))) }
        }
    }
}

fn position_forms(form: &Form, board_query: BoardQuery) -> Markup {
    let kept = CONDITIONS.iter().copied().chain(["girar"]);
    let kept: Vec<&str> = kept.filter(|name| !POSITION.contains(name)).collect();
    html! {
        form.inline action=(Address::of("/explorador")) {
            (form.hidden(&kept))
            @if form.address.get("tablero").is_some() && !form.has_fault_in("tablero") {
                (form.hidden(&POSITION))
                (form.text("jugada", "Jugada", "Cf3"))
            } @else {
                (form.text("jugadas", "Jugadas", "e4 c5 Cf3"))
            }
            button.button { "Ir" }
        }
        form.inline action=(Address::of("/explorador")) {
            (form.hidden(&kept))
            (form.text_with("tablero", "FEN", "", Some(&board_query.fen())))
            button.button { "Poner" }
        }
    }
}
