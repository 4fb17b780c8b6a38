//! Explorador: a board, what was played from it, and the games that reach it.

use maud::{Markup, html};
use shakmaty::Color;

use super::board::{Step, board, controls, result_bar};
use super::board_links::{BoardLinks, EARLIER, POSITION};
use super::figures::{count_link, games_of, in_group};
use super::filter::{filter, filtered};
use super::games::games_table;
use crate::algo::merge_sort_by_key;
use crate::answers::chess::{Exploration, LegalMove, NextMove, NumberedGame};
use crate::chess::{BoardQuery, GameFilter, TypedLine};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::explorer_heading;
use crate::render::site::parts::{download, figure, link, table};
use crate::render::site::{Address, Command, Form, Page, Paging};
use crate::text::counted;

/// The parameter with the moves or the FEN of the board on show, which stays if what is typed is wrong.
pub const SHOWN: &str = "anterior";

/// What was typed in a field, and could not be played.
pub struct Typo {
    pub field: &'static str,
    pub text: String,
    pub reason: String,
}

pub struct Explored<'a> {
    pub filter: &'a GameFilter,
    /// `None` if a field is wrong.
    pub exploration: Option<Exploration>,
    pub legal: Vec<LegalMove>,
    pub games: Vec<NumberedGame>,
    /// The side at the bottom of the board.
    pub bottom: Color,
    pub typo: Option<Typo>,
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
    let reaching = match line {
        Some(_) => games_of(&form.address),
        None => games_of(&form.address)
            .with("tablero", form.address.get("tablero").unwrap_or("inicial")),
    };
    let here = form.address.without(&["jugada", paging.field]);
    let body = html! {
        .beside-board {
            .stack {
                (board(board_query, explored.bottom, last_move.as_deref(), &movable))
                (legal_links(&explored.legal, |legal| links.after(legal)))
                (controls(&form.address.without(&["jugada"]), explored.bottom, &steps, false))
            }
            section.card.moves-played {
                @if let Some(exploration) = &explored.exploration {
                    (continuations(exploration, &reaching, destination))
                }
                (position_forms(form, board_query, explored.typo.as_ref()))
                .actions {
                    (download(&here.with("salida", "svg"), "Tablero en SVG"))
                    @if explored.exploration.is_some() { (download(&here.with("salida", "csv"), "Jugadas en CSV")) }
                }
            }
        }
        (filter(form, &["jugadas", "tablero"], &[EARLIER, "girar"]))
        @if !explored.games.is_empty() {
            section.card {
                h2 { "Partidas que llegan aquí, las más fuertes primero" }
                (games_table(paging.shown(&explored.games), explored.filter))
                (paging.links(&here, explored.games.len()))
                p { (link(&reaching, "Ordenarlas o descargarlas")) }
            }
        }
    };
    Page::new("Explorador", body).same_as(commands(&form.address, &reaching, paging))
}

fn commands(address: &Address, reaching: &Address, paging: Paging) -> [Command; 2] {
    let mut explore = filtered("explorar", &address.without(&["tablero"]));
    if let Some(board) = address.get("tablero") {
        explore = explore.argument(board);
    }
    let games = filtered("partidas --orden elo", reaching);
    [explore, games.paged(paging)]
}

/// Hidden links. The script follows the one that a tap or a drag names, and shows those of a promotion.
pub(super) fn legal_links(legal: &[LegalMove], after: impl Fn(&LegalMove) -> Address) -> Markup {
    let queens_first = merge_sort_by_key(legal.iter().collect(), |it| !it.uci.ends_with('q'));
    html! {
        #legales.actions {
            @for legal in queens_first {
                a.button hidden href=(after(legal))
                    data-from=(legal.uci[..2]) data-to=(legal.uci[2..4]) { (legal.shown) }
            }
        }
    }
}

fn continuations(
    exploration: &Exploration,
    reaching: &Address,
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
        let named = html! {
            @match destination(next) {
                Some(to) => a.row-link id={ "jugada-" (own) "-" (place) } href=(to) { (shown) },
                None => (shown),
            }
            @if let Some(opening) = exploration.opening_entered(next) {
                small.faint.opening { (opening) }
            }
        };
        vec![
            named,
            count_link(
                ended.games,
                &continued_by(next, exploration.board_query, reaching),
            ),
            result_bar(
                [
                    (ended.white_wins, "blancas"),
                    (ended.draws, "tablas"),
                    (ended.black_wins, "negras"),
                ],
                None,
            ),
        ]
    };
    let sides = exploration
        .moves
        .chunk_by(|a, b| (a.mover, a.is_own) == (b.mover, b.is_own));
    html! {
        p.lead role="status" {
            @if exploration.games == 0 { "Ninguna partida llega aquí" }
            @else { (link(reaching, figure(counted(exploration.games, "partida", "partidas")))) }
        }
        @if let Some(opening) = &exploration.opening { p { (opening) } }
        @for moves in sides {
            @let heading = explorer_heading(&moves[0], &exploration.players);
            div { h2.minor { (heading) } (table(&heading, &columns, moves.iter().enumerate().map(row))) }
        }
    }
}

/// The games that played a move here, without those that reach its position some other way.
fn continued_by(next: &NextMove, position: BoardQuery, reaching: &Address) -> Address {
    let is_white = next.mover == "blancas";
    let played = next.uci.as_deref().or(next.san.as_deref()).unwrap_or("fin");
    let mut games = in_group(reaching, "sigue", played);
    if position.turn.is_none() {
        let turn = Some(Color::from_white(is_white));
        games = games.with("tablero", BoardQuery { turn, ..position }.fen());
    }
    match next.is_own {
        Some(is_own) => games.with(
            "color",
            if is_own == is_white {
                "blancas"
            } else {
                "negras"
            },
        ),
        None => games,
    }
}

fn position_forms(form: &Form, board_query: BoardQuery, typo: Option<&Typo>) -> Markup {
    let kept = CONDITIONS.iter().copied().chain(["girar"]);
    let kept: Vec<&str> = kept.filter(|name| !POSITION.contains(name)).collect();
    let (pasted, moves) = (form.address.get("tablero"), form.address.get("jugadas"));
    let shown =
        html! { input type="hidden" name=(SHOWN) value=(pasted.or(moves).unwrap_or("inicial")); };
    let field = |name, label, example, value| {
        let typed = typo
            .filter(|it| it.field == name)
            .map(|it| it.text.as_str());
        form.text_showing(name, label, example, typed.or(value))
    };
    let fen = board_query.fen();
    html! {
        form.inline action=(Address::of("/explorador")) {
            (form.hidden(&kept))
            @if pasted.is_some() {
                (form.hidden(&POSITION))
                (field("jugada", "Jugada", "Cf3", None))
            } @else {
                (shown)
                (field("jugadas", "Jugadas", "e4 c5 Cf3", moves))
            }
            button.button { "Ir" }
        }
        form.inline action=(Address::of("/explorador")) {
            (form.hidden(&kept))
            (shown)
            (field("tablero", "FEN", "", pasted.or(Some(&fen))))
            button.button { "Poner" }
        }
    }
}
