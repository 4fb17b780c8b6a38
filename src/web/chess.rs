//! The explorer, the list of games, and one game.

use shakmaty::Color;

use super::filter;
use super::reply::Reply;
use super::request::Request;
use crate::answers::chess::{
    self as answers, ExplorerQuery, FilterScope, GameOrder, GameQuery, GamesQuery, Moment, Purpose,
};
use crate::answers::{Error, Result};
use crate::chess::{GameFilter, Letters};
use crate::render::chess::{write_game, write_pgn};
use crate::render::site::chess::{self as pages, Cursor, Explored, GameList, MOST_IN_PGN};
use crate::render::site::{Paging, ROWS_A_PAGE};
use crate::text::quoted;

const GAMES_UNDER_THE_BOARD: usize = 10;

pub fn explorer(request: &mut Request) -> Result<Reply> {
    if request.address().get("tablero").is_some() {
        request.form.address = request.address().without(&["jugadas"]);
    }
    let filter = filter::read(request, FilterScope::Games);
    let paging = request.paging("pagina", GAMES_UNDER_THE_BOARD);
    let mut query = ExplorerQuery {
        filter: filter.clone(),
        letters: None,
    };
    // Here a FEN also says whose turn it is.
    if let Some(Ok(board_query)) = request.address().get("tablero").map(str::parse) {
        query.filter.board_query = Some(board_query);
    }
    // A board that no game could have has no legal moves, and is still shown.
    let legal = answers::legal_moves(&query)
        .map(|it| it.value.moves)
        .unwrap_or_default();
    let typed = request.read("jugada", |text| {
        let found = legal.iter().find(|legal| legal.is_written(text));
        found.ok_or_else(|| {
            format!(
                "{} no es una jugada legal aquí; use R, D, T, A y C",
                quoted(text)
            )
        })
    });
    if let Some(typed) = typed {
        return Ok(Reply::Redirect(pages::after_move(request.address(), typed)));
    }
    let exploration = request.ask("jugador", |database| answers::explore(database, &query))?;
    let games = GamesQuery {
        order: Some(GameOrder::Strongest),
        ..page_of(filter, paging)
    };
    let games = request.ask("jugador", |database| answers::games(database, &games))?;
    let explored = Explored {
        filter: &query.filter,
        exploration,
        legal,
        games: games
            .map(|games| games.collect())
            .transpose()?
            .unwrap_or_default(),
        bottom: bottom_side(request),
    };
    Ok(pages::explorer(&request.form, &explored, paging).into())
}

fn bottom_side(request: &Request) -> Color {
    Color::from_black(request.is_on("girar"))
}

fn page_of(filter: GameFilter, paging: Paging) -> GamesQuery {
    GamesQuery {
        filter,
        order: None,
        is_reversed: false,
        offset: paging.offset(),
        limit: paging.limit(),
        purpose: Purpose::List,
        destination: None,
    }
}

pub fn games(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let mut query = GamesQuery {
        order: request.parse("orden"),
        is_reversed: request.is_on("invertir"),
        ..page_of(filter::read(request, FilterScope::Games), paging)
    };
    if request.wants("pgn") {
        query.offset = 0;
        query.limit = MOST_IN_PGN;
        query.purpose = Purpose::AnnotatedPgn;
    }
    let Some(games) = request.ask("jugador", |database| answers::games(database, &query))? else {
        return Ok(pages::games(&request.form, None, query.is_reversed, paging).into());
    };
    if request.wants("pgn") {
        let mut pgn = Vec::new();
        write_pgn(games, true, &mut pgn, |_| ())?;
        return Ok(Reply::Download("partidas.pgn", pgn));
    }
    let list = GameList {
        games: games.collect()?,
        total: request
            .take(answers::count_games(&request.database, &query.filter)?)
            .games,
    };
    Ok(pages::games(&request.form, Some(&list), query.is_reversed, paging).into())
}

pub fn game(request: &mut Request) -> Result<Reply> {
    let query = GameQuery {
        number: request.number("numero", 1..=u64::MAX).unwrap_or(1),
        moment: request.parse("jugada").or(Some(Moment::Ply(0))),
        letters: Letters::default(),
    };
    let view = request.ask("numero", |database| answers::game(database, &query))?;
    if let Some(view) = view.as_ref().filter(|_| request.wants("pgn")) {
        let mut pgn = Vec::new();
        match write_game(view, &mut pgn) {
            Ok(()) => return Ok(Reply::Download("partida.pgn", pgn)),
            Err(error) => request.blame("salida", Error::File(error))?,
        }
    }
    let number = |name| request.address().get(name)?.parse().ok();
    let variation = number("variante").zip(number("paso"));
    let variation = variation.map(|(index, plies)| Cursor::in_variation(index, plies));
    Ok(pages::game(
        &request.form,
        view.as_ref(),
        variation,
        bottom_side(request),
    )
    .into())
}
