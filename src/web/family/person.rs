//! Finding a person, their card, and the files that can be taken from it.

use super::{ask_about, page_of, withheld};
use crate::answers::family::{self as answers, Card, ChartKind, Page, TreeQuery, Withheld};
use crate::answers::{Error, Result};
use crate::family::Direction;
use crate::render::Format;
use crate::render::family::{dot, surroundings_title, svg, tree_chart};
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::family::{self as pages, PersonPage, USUAL_GENERATIONS};
use crate::web::reply::Reply;
use crate::web::request::Request;

const SUGGESTIONS: usize = 8;

pub fn suggestions(request: &mut Request) -> Result<Reply> {
    let first = Page {
        offset: 0,
        limit: SUGGESTIONS + 1,
    };
    let typed = request.text("texto").unwrap_or_default();
    let found = answers::search(&request.database, &typed, first)?.value;
    Ok(Reply::Fragment(pages::suggestions(&found, SUGGESTIONS)))
}

pub fn person(request: &mut Request) -> Result<Reply> {
    let typed = request.text("persona").unwrap_or_default();
    if typed.is_empty() || answers::is_shared_name(&request.database, &typed)? {
        return search(request, &typed);
    }
    let card = match answers::card(&request.database, &typed) {
        Err(Error::UnknownPerson { .. } | Error::AmbiguousPerson { .. }) => {
            return search(request, &typed);
        }
        card => request.take(card?),
    };
    if request.wants("certificado") {
        return crate::web::population::certificate(request, &card.found.reference);
    }
    match download(request, &card.found.reference)? {
        Some(file) => Ok(file),
        None => card_page(request, card),
    }
}

fn card_page(request: &mut Request, card: Card) -> Result<Reply> {
    let reference = &card.found.reference;
    let surroundings = answers::surroundings(&request.database, reference, Withheld::Nothing)?;
    let page = PersonPage {
        surroundings: request.take(surroundings),
        references: answers::references(&request.database)?.value,
        card,
    };
    Ok(pages::person(&request.form, &page).into())
}

/// What names nobody, or several people, may still be part of some names.
fn search(request: &mut Request, typed: &str) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let found = answers::search(&request.database, typed, page_of(paging))?.value;
    if found.is_empty() && !typed.is_empty() {
        ask_about(request, &["persona"], |data| answers::card(data, typed))?;
    }
    Ok(pages::search(&request.form, &found, Some(paging)).into())
}

/// The file that was asked for, if one was and it can be made.
fn download(request: &mut Request, person: &str) -> Result<Option<Reply>> {
    let (wants_svg, wants_dot) = (request.wants("familia.svg"), request.wants("familia.dot"));
    if wants_svg || wants_dot {
        let figure = answers::surroundings(&request.database, person, withheld(request))?.value;
        let title = surroundings_title(&figure);
        return Ok(Some(match wants_svg {
            true => Reply::Download("familia.svg", svg(&title, &figure, None).into()),
            false => Reply::Download("familia.dot", dot(&title, &figure).into()),
        }));
    }
    let mut query = tree_query(request, person);
    let is_fan = request.is_on("abanico");
    let name;
    (name, query.chart) = match is_fan {
        true if request.wants("pdf") => ("abanico.pdf", Some(ChartKind::FanPdf)),
        true if request.wants("svg") => ("abanico.svg", Some(ChartKind::FanSvg)),
        _ if request.wants("pdf") => ("arbol.pdf", Some(ChartKind::Pdf)),
        _ if request.wants("svg") => ("arbol.svg", Some(ChartKind::Svg)),
        _ if request.wants("dot") => ("arbol.dot", Some(ChartKind::Dot)),
        _ if request.wants("csv") => ("arbol.csv", None),
        _ => {
            // A file can't carry a notice, so the page that comes before it does.
            if request.text("generaciones").is_some() {
                query.chart = is_fan.then_some(ChartKind::FanSvg);
                request.ask("generaciones", |database| answers::tree(database, &query))?;
            }
            return Ok(None);
        }
    };
    let tree = request.ask("generaciones", |database| answers::tree(database, &query))?;
    let file = tree.map(|tree| match tree_chart(&tree) {
        Some(bytes) => Ok(Reply::Download(name, bytes)),
        None => Reply::table(name, Format::Excel, tree),
    });
    file.transpose()
}

fn tree_query(request: &mut Request, person: &str) -> TreeQuery {
    let generations = request.number("generaciones", 1..=usize::MAX);
    TreeQuery {
        person: person.to_owned(),
        direction: match request.is_on("descendientes") {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations: generations.unwrap_or(USUAL_GENERATIONS),
        with_partners: request.is_on("conyuges"),
        chart: None,
        withheld: withheld(request),
    }
}

pub fn completeness(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let mut answer = None;
    if let Some(typed) = request.text("persona") {
        let question = |data: &_| answers::completeness(data, &typed, page_of(paging));
        answer = ask_about(request, &["persona"], question)?;
    }
    if let Some(answer) = answer.take_if(|_| request.wants("csv")) {
        return Reply::table("ascendencia.csv", Format::Excel, answer);
    }
    let references = answers::references(&request.database)?.value;
    Ok(pages::completeness(&request.form, answer.as_ref(), &references, paging).into())
}
