//! Which address is which view, and what goes around a view's answer.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};

use super::reply::{Reply, download, html};
use super::request::Request;
use super::{chess, family, grid, home, players, population};
use crate::answers::{self, Database, DatabaseError, Error, Result};
use crate::render::site::{Address, Frame, Page, Section};

type View = fn(&mut Request) -> Result<Reply>;

const VIEWS: [(&str, Section, View); 14] = [
    ("/", Section::Home, home::contents),
    ("/rechazos", Section::Home, home::record_notes),
    ("/grilla", Section::Grid, grid::play),
    ("/fichas", Section::Grid, grid::booklet),
    ("/explorador", Section::Explorer, chess::explorer),
    ("/partidas", Section::Games, chess::games),
    ("/partida", Section::Games, chess::game),
    ("/jugadores", Section::Players, players::rankings),
    ("/jugador", Section::Players, players::player),
    ("/familia", Section::Family, family::person),
    ("/familia/sugerencias", Section::Family, family::suggestions),
    ("/parentesco", Section::Family, family::pair),
    ("/poblacion", Section::Population, population::report),
    ("/cruces", Section::Population, population::mating),
];

pub fn answer(database: Database, address: Address) -> Response {
    let found = VIEWS.iter().find(|(path, ..)| *path == address.path());
    let mut request = Request::new(database, address);
    let Some(&(_, section, view)) = found else {
        let page = Page::failure(
            "Página no encontrada",
            "elija una de las secciones de arriba",
        );
        return framed(&request, Section::Home, &page, StatusCode::NOT_FOUND);
    };
    let reply = has_data(&request.database, section).and_then(|has_data| match has_data {
        true => view(&mut request),
        false => Ok(section.without_data(request.database.path()).into()),
    });
    match reply {
        Ok(Reply::Page(page)) if request.form.has_faults() => {
            framed(&request, section, &page, StatusCode::BAD_REQUEST)
        }
        Ok(Reply::Page(page)) => framed(&request, section, &page, StatusCode::OK),
        Ok(Reply::Fragment(markup)) => html(StatusCode::OK, markup),
        Ok(Reply::Download(name, bytes)) => download(name, bytes),
        Ok(Reply::Elsewhere(address)) => Redirect::to(&address.to_string()).into_response(),
        Err(error) => failure(&request, section, &error),
    }
}

fn has_data(database: &Database, section: Section) -> Result<bool> {
    match answers::sources::stored_kinds(database) {
        Err(Error::Database(DatabaseError::Missing)) => Ok(false),
        kinds => Ok(section.is_fed_by(&kinds?)),
    }
}

fn failure(request: &Request, section: Section, error: &Error) -> Response {
    if matches!(error, Error::Database(DatabaseError::Busy)) {
        let remedy = "otro proceso está cambiando la base de datos; recargue cuando termine";
        let page = Page::failure("Un momento", remedy);
        return framed(request, section, &page, StatusCode::SERVICE_UNAVAILABLE);
    }
    let page = Page::failure("No se puede responder", &request.explain(error));
    framed(request, section, &page, StatusCode::INTERNAL_SERVER_ERROR)
}

fn framed(request: &Request, section: Section, page: &Page, status: StatusCode) -> Response {
    let frame = Frame {
        section,
        database: request.database.path(),
        form: &request.form,
        notices: &request.notices,
    };
    html(status, page.in_frame(&frame))
}
