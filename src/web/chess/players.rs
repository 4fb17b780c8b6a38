//! The rankings, and one player.

use super::filter;
use super::games::{worksheet_download, worksheet_extent};
use crate::answers::Result;
use crate::answers::chess::{
    self as answers, FilterScope, Grouping, MistakesQuery, PlayerQuery, RankingQuery,
};
use crate::render::Format;
use crate::render::chess::rating_svg;
use crate::render::site::chess::{
    self as pages, PlayerPage, Ranking, Rankings, USUAL_FEWEST_GAMES,
};
use crate::render::site::{Address, ROWS_A_PAGE};
use crate::web::reply::Reply;
use crate::web::request::Request;

const GROUPS_A_PAGE: usize = 12;
const MISTAKES_A_PAGE: usize = 12;

pub fn rankings(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let fewest_games = request.number("min-partidas", 1..=usize::MAX);
    let query = RankingQuery {
        filter: filter::read(request, FilterScope::Players),
        fewest_games: fewest_games.unwrap_or(USUAL_FEWEST_GAMES),
        limit: if request.wants("csv") {
            usize::MAX
        } else {
            paging.limit_from_start()
        },
    };
    let is_undefeated = request.address().get("vista") == Some("invictos");
    let mut rankings = None;
    if let Some(best) = request.ask("jugador", |data| answers::best_player(data, &query.filter))? {
        let ranking = if is_undefeated {
            let players = answers::undefeated(&request.database, &query)?;
            Ranking::Undefeated(request.take(players))
        } else {
            let players = answers::win_rates(&request.database, None, &query)?;
            Ranking::WinRates(request.take(players))
        };
        let ranking = match (ranking, request.wants("csv")) {
            (Ranking::Undefeated(all), true) => {
                return Reply::table("invictos.csv", Format::Excel, all);
            }
            (Ranking::WinRates(all), true) => {
                return Reply::table("jugadores.csv", Format::Excel, all);
            }
            (ranking, false) => ranking,
        };
        rankings = Some(Rankings { best, ranking });
    }
    Ok(pages::rankings(&request.form, rankings.as_ref(), is_undefeated, paging).into())
}

pub fn player(request: &mut Request) -> Result<Reply> {
    let Some(name) = request.text("nombre") else {
        return Ok(Reply::Redirect(Address::of("/jugadores")));
    };
    let query = PlayerQuery {
        filter: filter::read(request, FilterScope::Players),
        name,
        letters: None,
    };
    let grouping = request.parse("por").unwrap_or(Grouping::Opening);
    let groups_paging = request.paging("pagina", GROUPS_A_PAGE);
    let mistakes_paging = request.paging("errores", MISTAKES_A_PAGE);
    let extent = worksheet_extent(request);
    let Some(profile) = request.ask("nombre", |database| answers::profile(database, &query))?
    else {
        return Ok(pages::player(&request.form, None).into());
    };
    if let Some(file) = player_file(request, &query, grouping, extent)? {
        return Ok(file);
    }
    let database = &request.database;
    let mistakes = MistakesQuery {
        filter: query.filter.about(&query.name),
        offset: mistakes_paging.offset(),
        limit: mistakes_paging.limit(),
        letters: None,
    };
    // These answers' notices would repeat the profile's.
    let page = PlayerPage {
        profile,
        ratings: answers::rating_history(database, &query)?.value,
        groups: answers::groups(database, &query, grouping, groups_paging.limit_from_start())?
            .value,
        groups_paging,
        mistakes: answers::mistakes(database, &mistakes)?.value,
        mistakes_paging,
    };
    Ok(pages::player(&request.form, Some(&page)).into())
}

/// `None` if no file is wanted, or there is nothing to put in it.
fn player_file(
    request: &mut Request,
    query: &PlayerQuery,
    grouping: Grouping,
    (offset, limit): (usize, usize),
) -> Result<Option<Reply>> {
    let database = &request.database;
    let mistakes = |offset, limit| MistakesQuery {
        filter: query.filter.about(&query.name),
        offset,
        limit,
        letters: None,
    };
    if request.wants("pdf") {
        let sheet = answers::mistakes_worksheet(database, mistakes(offset, limit))?;
        return Ok(worksheet_download(request, "errores.pdf", sheet));
    }
    if request.wants("svg") {
        let plot = rating_svg(&answers::rating_history(database, query)?.value);
        return Ok(plot.map(|plot| Reply::Download("elo.svg", plot.into_bytes())));
    }
    if request.wants("csv") {
        let groups = answers::groups(database, query, grouping, usize::MAX)?.value;
        return Reply::table("grupos.csv", Format::Excel, groups).map(Some);
    }
    if request.wants("errores") {
        let all = answers::mistakes(database, &mistakes(0, usize::MAX))?.value;
        return Reply::table("errores.csv", Format::Excel, all).map(Some);
    }
    Ok(None)
}
