//! What two people are to each other, and the same for a list of pairs.

use super::{ask_about, withheld};
use crate::answers::Result;
use crate::answers::family::{self as answers, PairOptions, PairQuery, USUAL_LINES, Withheld};
use crate::render::Format;
use crate::render::family::{dot, figure_title, svg};
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::family::{self as pages, MOST_LINES, PairPage};
use crate::web::reply::Reply;
use crate::web::request::Request;

fn options(request: &Request) -> PairOptions {
    PairOptions {
        only_degree: request.is_on("solo-grado"),
        with_marriages: request.is_on("con-matrimonios"),
    }
}

pub fn pair(request: &mut Request) -> Result<Reply> {
    let lines = request.number("limite", 1..=MOST_LINES);
    let (Some(a), Some(b)) = (request.text("a"), request.text("b")) else {
        return Ok(pages::pair(&request.form, None).into());
    };
    let wants_drawing = request.wants("svg") || request.wants("dot");
    let wants_file = wants_drawing || request.wants("csv");
    let is_nearest_only = wants_file && request.text("lineas").is_some();
    let query = PairQuery {
        a,
        b,
        options: options(request),
        lines: (!is_nearest_only).then_some(lines.unwrap_or(USUAL_LINES)),
        with_figure: true,
        withheld: match wants_drawing {
            true => withheld(request),
            false => Withheld::Nothing,
        },
    };
    let Some(pair) = ask_about(request, &["a", "b"], |data| answers::pair(data, &query))? else {
        return Ok(pages::pair(&request.form, None).into());
    };
    if request.wants("csv") {
        return Reply::table("parentesco.csv", Format::Excel, pair);
    }
    if let Some(figure) = pair.figure.as_ref().filter(|_| wants_drawing) {
        let title = figure_title(&pair, figure);
        return Ok(match request.wants("svg") {
            true => Reply::Download("parentesco.svg", svg(&title, figure, None).into()),
            false => Reply::Download("parentesco.dot", dot(&title, figure).into()),
        });
    }
    let references = answers::references(&request.database)?.value;
    Ok(pages::pair(&request.form, Some(&PairPage { pair, references })).into())
}

pub fn pairs(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let options = options(request);
    let mut pairs = None;
    if let Some(list) = request.list("pares", "Pares") {
        let shown = match request.wants("csv") {
            true => answers::Page::WHOLE,
            false => super::page_of(paging),
        };
        pairs = request.ask("pares", |data| answers::pairs(data, &list, options, shown))?;
    }
    if let Some(pairs) = pairs.take_if(|_| request.wants("csv")) {
        return Reply::table("parentescos.csv", Format::Excel, pairs);
    }
    let rows = pairs.map(|it| it.relationships.slice(0, paging.limit()));
    let references = answers::references(&request.database)?.value;
    Ok(pages::pairs(
        &request.form,
        rows.transpose()?.as_deref(),
        &references,
        paging,
    )
    .into())
}
