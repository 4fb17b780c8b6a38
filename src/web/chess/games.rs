//! The list of games, one game, and the totals of them all.

use shakmaty::Color;

use super::filter;
use crate::answers::chess::{
    self as answers, BoardSource, FilterScope, GameQuery, GamesQuery, MOST_EXERCISES, Moment,
    Purpose, Worksheet,
};
use crate::answers::{Answer, Error, Result};
use crate::chess::{BoardQuery, GameFilter, Letters};
use crate::render::Format;
use crate::render::chess::{svg, worksheet_pdf, write_game, write_pgn};
use crate::render::site::chess::{
    self as pages, Cursor, GameList, HIGHEST, SCORE, USUAL_EXERCISES,
};
use crate::render::site::{Address, Paging, ROWS_A_PAGE};
use crate::web::reply::Reply;
use crate::web::request::Request;

pub fn bottom_side(request: &Request) -> Color {
    Color::from_black(request.is_on("girar"))
}

pub fn board_download(request: &Request, position: BoardQuery) -> Reply {
    Reply::Download(
        "tablero.svg",
        svg(position, bottom_side(request)).into_bytes(),
    )
}

/// How many exercises a worksheet skips, and how many it has.
pub fn worksheet_extent(request: &mut Request) -> (usize, usize) {
    let offset = request.number("saltar", 0..=usize::MAX).unwrap_or(0);
    let limit = request.number("limite", 1..=MOST_EXERCISES);
    (offset, limit.unwrap_or(USUAL_EXERCISES))
}

/// `None` if it has no exercises, which its notice then says on the page.
pub fn worksheet_download(
    request: &mut Request,
    name: &'static str,
    sheet: Answer<Worksheet>,
) -> Option<Reply> {
    let sheet = request.take(sheet);
    (!sheet.exercises.is_empty()).then(|| Reply::Download(name, worksheet_pdf(&sheet)))
}

pub fn page_of(filter: GameFilter, paging: Paging) -> GamesQuery {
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
    let query = GamesQuery {
        order: request.parse("orden"),
        is_reversed: request.is_on("invertir"),
        ..page_of(filter::read(request, FilterScope::Games), paging)
    };
    let extent = worksheet_extent(request);
    if !request.form.has_faults()
        && let Some(file) = games_file(request, &query, extent)?
    {
        return Ok(file);
    }
    let mut list = None;
    // Only the count knows of every game, so the notices are its own and not the page's.
    if let Some(count) = request.ask("jugador", |data| answers::count_games(data, &query.filter))? {
        list = Some(GameList {
            games: answers::games(&request.database, &query)?.value.collect()?,
            total: count.games,
            filter: &query.filter,
        });
    }
    Ok(pages::games(&request.form, list.as_ref(), query.is_reversed, paging).into())
}

/// `None` if no file is wanted, or it would be an empty worksheet.
fn games_file(
    request: &mut Request,
    listed: &GamesQuery,
    (offset, limit): (usize, usize),
) -> Result<Option<Reply>> {
    let whole = |purpose| GamesQuery {
        filter: listed.filter.clone(),
        offset: 0,
        limit: usize::MAX,
        purpose,
        destination: None,
        ..*listed
    };
    if request.wants("pdf") {
        let query = GamesQuery {
            offset,
            limit,
            ..whole(Purpose::List)
        };
        let sheet = request.ask("jugador", |data| {
            Ok(answers::mates_worksheet(data, query, None)?.into())
        })?;
        return Ok(sheet.and_then(|sheet| worksheet_download(request, "mates.pdf", sheet)));
    }
    let kinds = [
        ("csv", Purpose::List),
        ("pgn", Purpose::AnnotatedPgn),
        ("pgn-sin-anotar", Purpose::PlainPgn),
    ];
    let Some((_, purpose)) = kinds.into_iter().find(|(kind, _)| request.wants(kind)) else {
        return Ok(None);
    };
    let games = request.ask("jugador", |data| answers::games(data, &whole(purpose)))?;
    let write = |games| match purpose {
        Purpose::List => Reply::table("partidas.csv", Format::Excel, games),
        _ => Reply::written("partidas.pgn", |file| {
            write_pgn(games, purpose == Purpose::AnnotatedPgn, file, |_| ()).map(drop)
        }),
    };
    games.map(write).transpose()
}

pub fn game(request: &mut Request) -> Result<Reply> {
    let query = GameQuery {
        number: request.number("numero", 1..=u64::MAX).unwrap_or(1),
        moment: request.parse("jugada").or(Some(Moment::Ply(0))),
        letters: Letters::default(),
    };
    let mut view = request.ask("numero", |database| answers::game(database, &query))?;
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
    if let Some(view) = &mut view {
        let cursor = Cursor::shown(view, variation);
        if request.wants("svg") {
            return Ok(board_download(request, cursor.position(view)));
        }
        // In a variation, the graph marks where it left the game.
        view.ply = cursor.main_line_plies(view);
    }
    Ok(pages::game(
        &request.form,
        view.as_ref(),
        variation,
        bottom_side(request),
    )
    .into())
}

pub fn summary(request: &mut Request) -> Result<Reply> {
    let stored = BoardSource::Stored(&request.database);
    let found = match request.address().get(SCORE).map(|it| (it, it.parse())) {
        Some((HIGHEST, _)) => answers::highest_board(&stored)?.value.board,
        Some((_, Ok(score))) => answers::first_board(&stored, score)?.value.board,
        _ => None,
    };
    if let Some(board) = found {
        return Ok(Reply::Redirect(
            Address::of("/explorador").with("tablero", board.placement()),
        ));
    }
    let summary = request.take(answers::summary(&request.database, None)?);
    if request.wants("csv") {
        return Reply::table("resumen.csv", Format::Excel, summary);
    }
    Ok(pages::summary(&summary).into())
}
