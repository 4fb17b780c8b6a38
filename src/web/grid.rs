//! Playing a puzzle, and making a booklet.

use super::reply::Reply;
use super::request::Request;
use crate::answers::Result;
use crate::answers::grid::{self, BookletQuery, List, PuzzleQuery, WordOptions};
use crate::grid::Handout;
use crate::grid::lesson::Plan;
use crate::render;
use crate::render::site::grid::{self as pages, LIST_FILE, USUAL_SHEETS};

const MOST_SHEETS: u64 = 60;
const PREVIEWS_A_PAGE: usize = 4;

pub fn play(request: &mut Request) -> Result<Reply> {
    let query = PuzzleQuery {
        number: request.number("numero", 0..=u64::MAX),
        resumes: false,
        own_phrase: None,
        words: words(request),
        handout: handout(request),
        with_solution: false,
    };
    let sheet = request.ask("numero", |database| grid::puzzle(database, &query))?;
    let puzzle = sheet.map(|made| made.sheet.game.puzzle);
    Ok(match &puzzle {
        // A puzzle that was picked at random gets its own address too.
        Some(puzzle) if query.number.is_none() => {
            Reply::Redirect(request.address().with("numero", puzzle.number))
        }
        Some(puzzle) if request.wants("pdf") => {
            Reply::Download("grilla.pdf", render::grid::pdf(puzzle, false))
        }
        _ => pages::play(&request.form, puzzle.as_ref()).into(),
    })
}

pub fn booklet(request: &mut Request) -> Result<Reply> {
    if let Some(list) = request.text("vocabulario").filter(|_| request.wants("txt")) {
        return Ok(Reply::Download(LIST_FILE, list.into_bytes()));
    }
    let count = request.number("cantidad", 1..=MOST_SHEETS);
    let query = BookletQuery {
        count: count.unwrap_or(USUAL_SHEETS),
        first_number: request.number("numero", 0..=u64::MAX).or(Some(1)),
        words: words(request),
        plan: Plan::INDEPENDENT,
        handout: handout(request),
    };
    let paging = request.paging("pagina", PREVIEWS_A_PAGE);
    let is_asked = request.address().get("vocabulario").is_some() || count.is_some();
    let mut booklet = None;
    if is_asked {
        booklet = request.ask("vocabulario", |database| grid::booklet(database, &query))?;
    }
    Ok(match &booklet {
        Some(booklet) if request.wants("pdf") => {
            Reply::Download("cuaderno.pdf", render::grid::booklet(&booklet.file.puzzles))
        }
        _ => pages::booklet(&request.form, booklet.as_ref(), paging).into(),
    })
}

fn words(request: &mut Request) -> WordOptions {
    WordOptions {
        vocabulary: request.text("vocabulario").map(|pasted| List::Given {
            name: "la lista".to_owned(),
            bytes: pasted.into_bytes(),
        }),
        rows: request.parse("filas"),
        ..WordOptions::default()
    }
}

fn handout(request: &mut Request) -> Handout {
    Handout {
        title: request.parse("titulo"),
        level: request.parse("nivel"),
        is_large_print: request.is_on("letra-grande"),
    }
}
