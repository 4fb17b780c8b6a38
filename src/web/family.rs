//! Finding a person, their card and charts, and a pair.

use super::reply::Reply;
use super::request::Request;
use crate::answers::family::{
    self as answers, ChartKind, Page, PairOptions, PairQuery, TreeQuery, USUAL_LINES, Withheld,
};
use crate::answers::{Answer, Database, Error, Result};
use crate::family::Direction;
use crate::render::family::{figure_title, svg, tree_chart};
use crate::render::site::family::{self as pages, PairPage, PersonPage, USUAL_GENERATIONS};
use crate::render::site::{Paging, ROWS_A_PAGE};

const SUGGESTIONS: usize = 8;
const MOST_GENERATIONS: usize = 12;
const MOST_LINES: usize = 500;

pub fn page_of(paging: Paging) -> Page {
    Page {
        offset: paging.offset(),
        limit: paging.limit(),
    }
}

/// What a download leaves out, by the field «Privacidad».
pub fn withheld(request: &Request) -> Withheld {
    pages::withheld(request.address())
}

/// A question about the people whom some fields name. A name that fails is blamed on its own field.
pub fn ask_about<T>(
    request: &mut Request,
    fields: &[&str],
    question: impl FnOnce(&Database) -> Result<Answer<T>>,
) -> Result<Option<T>> {
    if request.form.has_faults() {
        return Ok(None);
    }
    let error = match question(&request.database) {
        Ok(answer) => return Ok(Some(request.take(answer))),
        Err(error) => error,
    };
    let field_with = |typed: &str| {
        let has_it =
            |field: &&str| request.address().get(field).map(str::trim) == Some(typed.trim());
        fields.iter().copied().find(has_it).unwrap_or(fields[0])
    };
    match error {
        Error::AmbiguousPerson { typed, candidates } => {
            let field = field_with(&typed);
            let offer = pages::namesakes(request.address(), field, &typed, &candidates);
            request.form.fail_with(field, offer);
        }
        Error::UnknownPerson { typed, nearest, .. } => {
            let field = field_with(&typed);
            let offer = pages::unknown(request.address(), field, &typed, &nearest);
            request.form.fail_with(field, offer);
        }
        error => request.blame(fields[fields.len() - 1], error)?,
    }
    Ok(None)
}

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
    if typed.is_empty() {
        return search(request, &typed);
    }
    let card = match answers::card(&request.database, &typed) {
        Err(Error::UnknownPerson { .. }) => return search(request, &typed),
        card => ask_about(request, &["persona"], |_| card)?,
    };
    let Some(card) = card else {
        return Ok(pages::search(&request.form, &[], None).into());
    };
    if request.wants("certificado") {
        return super::population::certificate(request, &typed);
    }
    if let Some(chart) = chart(request, &typed)? {
        return Ok(chart);
    }
    let page = PersonPage {
        card,
        surroundings: answers::surroundings(&request.database, &typed, Withheld::Nothing)?.value,
        references: answers::references(&request.database)?.value,
    };
    Ok(pages::person(&request.form, &page).into())
}

/// What names nobody may still be part of some names.
fn search(request: &mut Request, typed: &str) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let found = answers::search(&request.database, typed, page_of(paging))?.value;
    if found.is_empty() && !typed.is_empty() {
        ask_about(request, &["persona"], |data| answers::card(data, typed))?;
    }
    Ok(pages::search(&request.form, &found, Some(paging)).into())
}

/// The file that was asked for, if one was and it can be drawn.
fn chart(request: &mut Request, person: &str) -> Result<Option<Reply>> {
    let (name, kind) = match (
        request.wants("pdf"),
        request.wants("svg"),
        request.is_on("abanico"),
    ) {
        (true, _, true) => ("abanico.pdf", ChartKind::FanPdf),
        (true, _, false) => ("arbol.pdf", ChartKind::Pdf),
        (_, true, true) => ("abanico.svg", ChartKind::FanSvg),
        (_, true, false) => ("arbol.svg", ChartKind::Svg),
        _ => return Ok(None),
    };
    let generations = request.number("generaciones", 1..=MOST_GENERATIONS);
    let query = TreeQuery {
        person: person.to_owned(),
        direction: match request.is_on("descendientes") {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations: generations.unwrap_or(USUAL_GENERATIONS),
        with_partners: request.is_on("conyuges"),
        chart: Some(kind),
        withheld: withheld(request),
    };
    let tree = request.ask("generaciones", |database| answers::tree(database, &query))?;
    let bytes = tree.as_ref().and_then(tree_chart);
    Ok(bytes.map(|bytes| Reply::Download(name, bytes)))
}

pub fn pair(request: &mut Request) -> Result<Reply> {
    let lines = request.number("limite", 1..=MOST_LINES);
    let (Some(a), Some(b)) = (request.text("a"), request.text("b")) else {
        return Ok(pages::pair(&request.form, None).into());
    };
    let query = PairQuery {
        a,
        b,
        options: PairOptions {
            only_degree: false,
            with_marriages: request.is_on("con-matrimonios"),
        },
        lines: Some(lines.unwrap_or(USUAL_LINES)),
        with_figure: true,
        withheld: if request.wants("svg") {
            withheld(request)
        } else {
            Withheld::Nothing
        },
    };
    let Some(pair) = ask_about(request, &["a", "b"], |data| answers::pair(data, &query))? else {
        return Ok(pages::pair(&request.form, None).into());
    };
    if let Some(figure) = pair.figure.as_ref().filter(|_| request.wants("svg")) {
        let drawing = svg(&figure_title(&pair, figure), figure, None);
        return Ok(Reply::Download("parentesco.svg", drawing.into_bytes()));
    }
    let nearest = PairQuery {
        lines: None,
        ..query
    };
    let page = PairPage {
        pair,
        nearest_line: answers::pair(&request.database, &nearest)?.value.figure,
        references: answers::references(&request.database)?.value,
    };
    Ok(pages::pair(&request.form, Some(&page)).into())
}
