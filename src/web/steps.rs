//! The three course algorithms, a step at a time.

use super::family::ask_about;
use super::reply::Reply;
use super::request::Request;
use crate::answers::Result;
use crate::answers::chess::BoardSource;
use crate::answers::family::{self, PairOptions, PairQuery, Withheld};
use crate::answers::steps::{self, SortQuery};
use crate::render::site::steps::{self as pages, USUAL_SAMPLE, USUAL_SCORE};

/// More would not fit in the drawing.
const LARGEST_SAMPLE: usize = 32;
/// No board has so much material.
const HIGHEST_SCORE: i32 = 999;

fn step(request: &mut Request) -> usize {
    request.number("paso", 1..=usize::MAX).unwrap_or(1)
}

pub fn search(request: &mut Request) -> Result<Reply> {
    let score = request.number("puntuacion", -HIGHEST_SCORE..=HIGHEST_SCORE);
    let step = step(request);
    let search = request.ask("puntuacion", |database| {
        steps::score_search(&BoardSource::Stored(database), score.unwrap_or(USUAL_SCORE))
    })?;
    Ok(pages::search(&request.form, search.as_ref(), step).into())
}

pub fn sort(request: &mut Request) -> Result<Reply> {
    let query = SortQuery {
        sample: request
            .number("muestra", 2..=LARGEST_SAMPLE)
            .or(Some(USUAL_SAMPLE)),
        from: 0,
        limit: None,
    };
    let step = step(request);
    let sort = request.ask("muestra", |database| {
        steps::board_sort(&BoardSource::Stored(database), &query)
    })?;
    Ok(pages::sort(&request.form, sort.as_ref(), step).into())
}

pub fn family(request: &mut Request) -> Result<Reply> {
    let step = step(request);
    let mut search = None;
    if let Some((a, b)) = request.text("a").zip(request.text("b")) {
        let query = PairQuery {
            a,
            b,
            options: PairOptions {
                only_degree: true,
                with_marriages: request.is_on("con-matrimonios"),
            },
            lines: None,
            with_figure: false,
            withheld: Withheld::Nothing,
        };
        search = ask_about(request, &["a", "b"], |database| {
            steps::family_search(database, &query)
        })?;
    }
    let references = family::references(&request.database)?.value;
    Ok(pages::family(&request.form, search.as_ref(), &references, step).into())
}
