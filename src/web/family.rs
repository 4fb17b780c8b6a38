//! Finding a person, their card and charts, and a pair.

use super::reply::Reply;
use super::visit::Visit;
use crate::answers::family::{
    self as answers, ChartKind, Page, PairOptions, PairQuery, TreeQuery, USUAL_LINES,
};
use crate::answers::{Answer, Database, Error, Result};
use crate::kinship::Direction;
use crate::render::family::{sentence, svg, tree_chart};
use crate::render::site::family::{self as pages, Bond, Portrait, USUAL_GENERATIONS};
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

/// A question about the people whom some fields name. A name that fails is blamed on its own field.
pub fn ask_about<T>(
    visit: &mut Visit,
    fields: &[&str],
    question: impl FnOnce(&Database) -> Result<Answer<T>>,
) -> Result<Option<T>> {
    if visit.form.has_faults() {
        return Ok(None);
    }
    let error = match question(&visit.database) {
        Ok(answer) => return Ok(Some(visit.told(answer))),
        Err(error) => error,
    };
    let field_with = |typed: &str| {
        let has_it = |field: &&str| visit.address().get(field).map(str::trim) == Some(typed.trim());
        fields.iter().copied().find(has_it).unwrap_or(fields[0])
    };
    match error {
        Error::AmbiguousPerson { typed, candidates } => {
            let field = field_with(&typed);
            let offer = pages::namesakes(visit.address(), field, &typed, &candidates);
            visit.form.fail_with(field, offer);
        }
        Error::UnknownPerson { typed, nearest, .. } => {
            let field = field_with(&typed);
            let offer = pages::unknown(visit.address(), field, &typed, &nearest);
            visit.form.fail_with(field, offer);
        }
        error => visit.blame(fields[fields.len() - 1], error)?,
    }
    Ok(None)
}

pub fn suggestions(visit: &mut Visit) -> Result<Reply> {
    let first = Page {
        offset: 0,
        limit: SUGGESTIONS + 1,
    };
    let typed = visit.text("texto").unwrap_or_default();
    let found = answers::search(&visit.database, &typed, first)?.value;
    Ok(Reply::Fragment(pages::suggestions(&found, SUGGESTIONS)))
}

pub fn person(visit: &mut Visit) -> Result<Reply> {
    let typed = visit.text("persona").unwrap_or_default();
    if typed.is_empty() {
        return search(visit, &typed);
    }
    let card = match answers::card(&visit.database, &typed) {
        Err(Error::UnknownPerson { .. }) => return search(visit, &typed),
        card => ask_about(visit, &["persona"], |_| card)?,
    };
    let Some(card) = card else {
        return Ok(pages::search(&visit.form, &[], None).into());
    };
    if let Some(chart) = chart(visit, &typed)? {
        return Ok(chart);
    }
    let portrait = Portrait {
        card,
        surroundings: answers::surroundings(&visit.database, &typed)?.value,
        references: answers::references(&visit.database)?.value,
    };
    Ok(pages::person(&visit.form, &portrait).into())
}

/// What names nobody may still be part of some names.
fn search(visit: &mut Visit, typed: &str) -> Result<Reply> {
    let paging = visit.paging("pagina", ROWS_A_PAGE);
    let found = answers::search(&visit.database, typed, page_of(paging))?.value;
    if found.is_empty() && !typed.is_empty() {
        ask_about(visit, &["persona"], |data| answers::card(data, typed))?;
    }
    Ok(pages::search(&visit.form, &found, Some(paging)).into())
}

/// The file that was asked for, if one was and it can be drawn.
fn chart(visit: &mut Visit, person: &str) -> Result<Option<Reply>> {
    let (name, kind) = match (
        visit.wants("pdf"),
        visit.wants("svg"),
        visit.is_on("abanico"),
    ) {
        (true, _, true) => ("abanico.pdf", ChartKind::FanPdf),
        (true, _, false) => ("arbol.pdf", ChartKind::Pdf),
        (_, true, true) => ("abanico.svg", ChartKind::FanSvg),
        (_, true, false) => ("arbol.svg", ChartKind::Svg),
        _ => return Ok(None),
    };
    let generations = visit.form.number("generaciones", 1..=MOST_GENERATIONS);
    let query = TreeQuery {
        person: person.to_owned(),
        direction: match visit.is_on("descendientes") {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations: generations.unwrap_or(USUAL_GENERATIONS),
        with_partners: visit.is_on("conyuges"),
        chart: Some(kind),
    };
    let tree = visit.ask("generaciones", |database| answers::tree(database, &query))?;
    let bytes = tree.and_then(|tree| tree_chart(&tree, None));
    Ok(bytes.map(|bytes| Reply::Download(name, bytes)))
}

pub fn pair(visit: &mut Visit) -> Result<Reply> {
    let lines = visit.form.number("limite", 1..=MOST_LINES);
    let (Some(a), Some(b)) = (visit.text("a"), visit.text("b")) else {
        return Ok(pages::pair(&visit.form, None).into());
    };
    let query = PairQuery {
        a,
        b,
        options: PairOptions {
            only_degree: false,
            with_marriages: visit.is_on("con-matrimonios"),
        },
        lines: Some(lines.unwrap_or(USUAL_LINES)),
        with_figure: true,
    };
    let Some(pair) = ask_about(visit, &["a", "b"], |data| answers::pair(data, &query))? else {
        return Ok(pages::pair(&visit.form, None).into());
    };
    if let Some(figure) = pair.figure.as_ref().filter(|_| visit.wants("svg")) {
        let drawing = svg(&sentence(&pair.relationship), figure, None);
        return Ok(Reply::Download("parentesco.svg", drawing.into_bytes()));
    }
    let nearest = PairQuery {
        lines: None,
        ..query
    };
    let bond = Bond {
        pair,
        nearest_line: answers::pair(&visit.database, &nearest)?.value.figure,
        references: answers::references(&visit.database)?.value,
    };
    Ok(pages::pair(&visit.form, Some(&bond)).into())
}
