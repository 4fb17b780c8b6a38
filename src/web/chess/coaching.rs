//! A player's report, and a repertoire against their games.

use shakmaty::Color;

use super::filter;
use crate::answers::Result;
use crate::answers::chess::{
    self as answers, Comparison, FilterScope, PlayerQuery, RepertoireQuery, ReportQuery,
    USUAL_OPENINGS, USUAL_WORST_MOVES,
};
use crate::import::{Inputs, List};
use crate::render::Format;
use crate::render::chess::report_pdf;
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::chess::{self as pages, LISTED, ListedGames, Part, REPERTOIRE};
use crate::web::reply::Reply;
use crate::web::request::Request;

pub fn report(request: &mut Request) -> Result<Reply> {
    let filter = filter::read(request, FilterScope::Players);
    let paging = request.paging("errores", USUAL_WORST_MOVES);
    let Some(name) = request.text("nombre") else {
        return Ok(pages::report(&request.form, None, paging).into());
    };
    let mut query = ReportQuery {
        player: PlayerQuery {
            name,
            filter,
            letters: None,
        },
        most_openings: USUAL_OPENINGS,
        worst_among: request.parse("fase"),
        worst_offset: paging.offset(),
        worst_limit: paging.limit(),
    };
    if request.wants("pdf") {
        (query.worst_offset, query.worst_limit) = (0, USUAL_WORST_MOVES);
    }
    Ok(
        match request.ask("nombre", |database| answers::report(database, &query))? {
            Some(report) if request.wants("pdf") => {
                Reply::Download("informe.pdf", report_pdf(&report))
            }
            report => pages::report(&request.form, report.as_ref(), paging).into(),
        },
    )
}

pub fn repertoire(request: &mut Request) -> Result<Reply> {
    if let Some(text) = request.text(REPERTOIRE).filter(|_| request.wants("pgn")) {
        return Ok(Reply::Download("repertorio.pgn", text.into_bytes()));
    }
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let part: Option<Part> = request.parse(LISTED);
    let limit = match part {
        _ if request.wants("csv") => usize::MAX,
        Some(Part::Row(row)) => row,
        Some(_) => 0,
        None => paging.limit_from_start(),
    };
    let comparison = match compare(request, limit)? {
        Some(all) if request.wants("csv") => {
            return Reply::table("repertorio.csv", Format::Excel, all);
        }
        comparison => comparison,
    };
    let mut listed = None;
    if let Some((part, comparison)) = part.zip(comparison.as_ref()) {
        let rest = paging.skip(part.games(comparison));
        let games =
            answers::compared_games(&request.database, &rest[..rest.len().min(paging.limit())])?;
        listed = Some(ListedGames { part, games });
    }
    Ok(pages::repertoire(&request.form, comparison.as_ref(), listed.as_ref(), paging).into())
}

/// `None` until the form has been filled in rightly.
fn compare(request: &mut Request, limit: usize) -> Result<Option<Comparison>> {
    let filter = filter::read(request, FilterScope::Players);
    let Some(List::Given { name, bytes }) = request.list(REPERTOIRE, "el repertorio") else {
        return Ok(None);
    };
    if filter.players.is_empty() && filter.rivals.is_empty() {
        request.form.fail(
            "jugador",
            "escriba de quién son las partidas, o un rival en «Contra»",
        );
    }
    let color = filter.color.unwrap_or(Color::White);
    request.form.address = request
        .address()
        .with("color", color.fold_wb("blancas", "negras"));
    let files = Inputs::given(name, bytes);
    let query = RepertoireQuery {
        files,
        color,
        filter,
        letters: None,
        limit,
    };
    request.ask(REPERTOIRE, |database| {
        answers::compare_repertoire(database, query)
    })
}
