//! Playing a puzzle, and making a booklet.

use super::reply::Reply;
use super::visit::Visit;
use crate::answers::Result;
use crate::answers::grid::{self, BookletQuery, Generator, LessonQuery, List, PuzzleQuery};
use crate::grid::Handout;
use crate::render;
use crate::render::site::grid::{self as pages, LIST_FILE, USUAL_SHEETS};

const MOST_SHEETS: u64 = 60;
const PREVIEWS_A_PAGE: usize = 4;

pub fn play(visit: &mut Visit) -> Result<Reply> {
    let query = PuzzleQuery {
        number: visit.form.number("numero", 0..=u64::MAX),
        resumes: false,
        own_phrase: None,
        generator: generator(visit),
        handout: handout(visit),
        with_solution: false,
    };
    let sheet = visit.ask("numero", |database| grid::puzzle(database, &query))?;
    let puzzle = sheet.map(|sheet| sheet.game.puzzle);
    Ok(match &puzzle {
        // A puzzle that was picked at random gets its own address too.
        Some(puzzle) if query.number.is_none() => {
            Reply::Elsewhere(visit.address().with("numero", puzzle.number))
        }
        Some(puzzle) if visit.wants("pdf") => {
            Reply::Download("grilla.pdf", render::grid::pdf(puzzle, false))
        }
        _ => pages::play(&visit.form, puzzle.as_ref()).into(),
    })
}

pub fn booklet(visit: &mut Visit) -> Result<Reply> {
    if let Some(list) = visit.text("vocabulario").filter(|_| visit.wants("txt")) {
        return Ok(Reply::Download(LIST_FILE, list.into_bytes()));
    }
    let count = visit.form.number("cantidad", 1..=MOST_SHEETS);
    let query = BookletQuery {
        count: count.unwrap_or(USUAL_SHEETS),
        first_number: visit.form.number("numero", 0..=u64::MAX).or(Some(1)),
        generator: generator(visit),
        handout: handout(visit),
    };
    let paging = visit.paging("pagina", PREVIEWS_A_PAGE);
    let is_asked = visit.address().get("vocabulario").is_some() || count.is_some();
    let mut booklet = None;
    if is_asked {
        booklet = visit.ask("vocabulario", |database| grid::booklet(database, &query))?;
    }
    Ok(match &booklet {
        Some(booklet) if visit.wants("pdf") => {
            Reply::Download("cuaderno.pdf", render::grid::booklet(&booklet.puzzles))
        }
        _ => pages::booklet(&visit.form, booklet.as_ref(), paging).into(),
    })
}

fn generator(visit: &mut Visit) -> Generator {
    let rows = visit.form.parse("filas");
    let Some(pasted) = visit.text("vocabulario") else {
        if rows.is_some() {
            let reason = "el tamaño se elige con una lista de palabras; péguela, o bórrelo";
            visit.form.fail("filas", reason);
        }
        return Generator::Dictionary { preferred: None };
    };
    Generator::Lesson(LessonQuery {
        vocabulary: List::Given {
            name: "la lista".to_owned(),
            bytes: pasted.into_bytes(),
        },
        phrases: None,
        excluded: None,
        rows,
        columns: None,
    })
}

fn handout(visit: &mut Visit) -> Handout {
    Handout {
        title: visit.form.parse("titulo"),
        level: visit.form.parse("nivel"),
        is_large_print: visit.is_on("letra-grande"),
    }
}
