//! The explorer: a position, what was played from it, and the games that reach it.

use super::filter;
use super::games::{board_download, bottom_side, page_of};
use crate::answers::Result;
use crate::answers::chess::{
    self as answers, ExplorerQuery, FilterScope, GameOrder, GamesQuery, LegalMove, conditions,
};
use crate::chess::{BoardQuery, GameFilter};
use crate::render::Format;
use crate::render::site::Address;
use crate::render::site::chess::{self as pages, Explored, SHOWN, Typo};
use crate::text::quoted;
use crate::web::reply::Reply;
use crate::web::request::Request;

const GAMES_UNDER_THE_BOARD: usize = 10;

pub fn explorer(request: &mut Request) -> Result<Reply> {
    let mut typo = set_typo_aside(request);
    let paging = request.paging("pagina", GAMES_UNDER_THE_BOARD);
    let filter = filter::read(request, FilterScope::Games);
    // The count and the list are both of the games that reach this.
    let position = filter.board_query.unwrap_or(BoardQuery::INITIAL);
    let query = ExplorerQuery {
        filter: GameFilter {
            board_query: Some(position),
            ..filter
        },
        letters: None,
    };
    if request.wants("svg") {
        return Ok(board_download(request, position));
    }
    // A board that no game could have has no legal moves, and is still shown.
    let legal = answers::legal_moves(&query)
        .map(|it| it.value.moves)
        .unwrap_or_default();
    match typed_move(request.address(), &legal) {
        Some(Ok(typed)) => return Ok(Reply::Redirect(pages::after_move(request.address(), typed))),
        Some(Err(wrong)) => typo = typo.or(Some(wrong)),
        None => {}
    }

    let exploration = match request.ask("jugador", |data| answers::explore(data, &query))? {
        Some(moves) if request.wants("csv") => {
            return Reply::table("jugadas.csv", Format::Excel, moves);
        }
        exploration => exploration,
    };
    let mut games = Vec::new();
    if exploration.is_some() {
        let strongest = GamesQuery {
            order: Some(GameOrder::Strongest),
            ..page_of(query.filter.clone(), paging)
        };
        // The exploration has given the notices.
        games = answers::games(&request.database, &strongest)?
            .value
            .collect()?;
    }
    if let Some(typo) = &typo {
        request.form.fail(typo.field, &typo.reason);
    }
    let explored = Explored {
        filter: &query.filter,
        exploration,
        legal,
        games,
        bottom: bottom_side(request),
        typo,
    };
    Ok(pages::explorer(&request.form, &explored, paging).into())
}

/// If the moves or the FEN are wrong, the address goes back to the board that was on show.
fn set_typo_aside(request: &mut Request) -> Option<Typo> {
    let given = filter::with_position_as_board(request.address());
    let (field, other) = match given.get("tablero") {
        Some(_) => ("tablero", "jugadas"),
        None => ("jugadas", "tablero"),
    };
    let address = given.without(&[other, SHOWN]);
    let Err(reason) = filter::check(&address, field) else {
        request.form.address = address;
        return None;
    };
    let text = address.get(field)?.to_owned();
    let start = address.without(&[field]);
    request.form.address = match given.get(SHOWN) {
        Some("inicial") => start,
        Some(fen) if fen.parse::<BoardQuery>().is_ok() => start.with("tablero", fen),
        Some(moves) => start.with("jugadas", conditions::legal_start(moves)),
        None => start.with("jugadas", conditions::legal_start(&text)),
    };
    Some(Typo {
        field,
        text,
        reason,
    })
}

/// The one move that is typed after a pasted board.
fn typed_move<'a>(
    address: &Address,
    legal: &'a [LegalMove],
) -> Option<Result<&'a LegalMove, Typo>> {
    let text = address.get("jugada")?.trim();
    let found = legal.iter().find(|legal| legal.is_written(text));
    Some(found.ok_or_else(|| Typo {
        field: "jugada",
        text: text.to_owned(),
        reason: format!(
            "{} no es una jugada legal aquí; use R, D, T, A y C",
            quoted(text)
        ),
    }))
}
