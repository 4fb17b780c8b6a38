//! Finding a tournament, and its crosstable.

use super::filter;
use crate::answers::chess::{self as answers, ChessError, FilterScope, TournamentQuery};
use crate::answers::{Error, Result};
use crate::filter_options::CONDITIONS;
use crate::render::Format;
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::chess::tournament as pages;
use crate::web::reply::Reply;
use crate::web::request::Request;

const PLAYERS_A_PAGE: usize = 100;

pub fn list(request: &mut Request) -> Result<Reply> {
    let filter = filter::read(request, FilterScope::Games);
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let limit = paging.limit_from_start();
    let editions = request.ask("evento", |data| answers::tournaments(data, &filter, limit))?;
    Ok(pages::list(&request.form, editions.as_deref(), paging).into())
}

pub fn crosstable(request: &mut Request) -> Result<Reply> {
    let conditions = request.address().at("/torneos", &CONDITIONS);
    if conditions.parameters().is_empty() {
        return Ok(Reply::Redirect(conditions));
    }
    let query = TournamentQuery {
        filter: filter::read(request, FilterScope::Games),
        tie_breaks: request
            .read("desempate", answers::tie_breaks)
            .unwrap_or_default(),
        layout: request.parse("vista"),
        joins_all: request.is_on("juntos"),
        limit: usize::MAX,
    };
    let paging = request.paging("pagina", PLAYERS_A_PAGE);
    if request.form.has_faults() {
        return Ok(pages::crosstable(&request.form, None, paging).into());
    }
    let table = match answers::tournament(&request.database, &query) {
        Ok(answer) => Some(request.take(answer)),
        Err(Error::Chess(ChessError::SeveralTournaments(editions))) => {
            return Ok(pages::choice(&request.form, &editions, paging).into());
        }
        Err(error) => request.blame("evento", error).map(|()| None)?,
    };
    match table {
        Some(table) if request.wants("csv") => Reply::table("torneo.csv", Format::Excel, table),
        table => Ok(pages::crosstable(&request.form, table.as_ref(), paging).into()),
    }
}
