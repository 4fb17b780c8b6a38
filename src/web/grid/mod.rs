//! Playing a puzzle, making a booklet, and checking the phrases.

pub mod editor;
mod options;

use self::options::{checked_reading, handout, own_phrase, words};
use super::reply::Reply;
use super::request::Request;
use crate::answers::Result;
use crate::answers::grid::{self, BookletQuery, PuzzleQuery, SheetFile};
use crate::grid::lesson::Plan;
use crate::grid::{Puzzle, Version};
use crate::render::Format;
use crate::render::grid::{BOOKLET_PRINTERS, PRINTERS};
use crate::render::site::grid::{self as pages, LISTS, Made, USUAL_SHEETS};
use crate::render::site::{Attachment, ROWS_A_PAGE};

/// A year of weeks, and some to spare.
const MOST_SHEETS: u64 = 60;
const PREVIEWS_A_PAGE: usize = 4;
/// In the order of their printers.
const SHEET_FILES: [&str; 5] = [
    "grilla.pdf",
    "grilla.svg",
    "grilla.html",
    "grilla.ipuz",
    "grilla.txt",
];
const BOOKLET_FILES: [&str; 2] = ["cuaderno.pdf", "cuaderno.txt"];

pub fn play(request: &mut Request) -> Result<Reply> {
    let query = PuzzleQuery {
        number: request.number("numero", 0..=u64::MAX),
        resumes: false,
        own_phrase: own_phrase(request),
        words: words(request),
        handout: handout(request),
        with_solution: false,
    };
    if query.words.columns.is_some() && query.own_phrase.is_none() && !query.words.indents() {
        request.form.fail(
            "columnas",
            "las columnas se eligen con una frase propia o con una lección",
        );
    }
    let (reading, is_held) = checked_reading(request, &query.words)?;
    let field = query.own_phrase.as_ref().map_or("numero", |_| "frase");
    let made = match is_held {
        true => None,
        false => request.ask(field, |database| grid::puzzle(database, &query))?,
    };
    let Some(file) = made.map(|made| made.file) else {
        return Ok(pages::play(&request.form, reading.filter(|_| is_held).as_ref(), None).into());
    };
    let puzzle = &file.puzzles[0];
    if query.number.is_none() {
        // A puzzle that was picked at random gets its own address too.
        return Ok(Reply::Redirect(
            request.address().with("numero", puzzle.number),
        ));
    }
    let download = sheet_download(request, puzzle, &file);
    Ok(download
        .unwrap_or_else(|| pages::play(&request.form, None, Some(&kept(request, &file))).into()))
}

pub fn booklet(request: &mut Request) -> Result<Reply> {
    for (field, _, file_name) in LISTS {
        if let Some(list) = request.text(field).filter(|_| request.wants(field)) {
            return Ok(Reply::Download(file_name, list.into_bytes()));
        }
    }
    let count = request.number("cantidad", 1..=MOST_SHEETS);
    let query = BookletQuery {
        count: count.unwrap_or(USUAL_SHEETS),
        first_number: request.number("numero", 0..=u64::MAX).or(Some(1)),
        words: words(request),
        plan: Plan {
            is_series: request.is_on("serie"),
            versions: request.number("versiones", 1..=Version::MOST).unwrap_or(1),
        },
        handout: handout(request),
    };
    if query.words.columns.is_some() && query.plan == Plan::INDEPENDENT && !query.words.indents() {
        request.form.fail(
            "columnas",
            "las columnas se eligen con una lección, un relleno o una serie",
        );
    }
    let paging = request.paging("pagina", PREVIEWS_A_PAGE);
    let (reading, is_held) = checked_reading(request, &query.words)?;
    let mut file = None;
    if !is_held && (reading.is_some() || count.is_some()) {
        let asked = request.ask("fichas", |database| grid::booklet(database, &query))?;
        file = asked.map(|booklet| booklet.file);
    }
    if let Some(download) = file.as_ref().and_then(|it| booklet_download(request, it)) {
        return Ok(download);
    }
    let made = file.as_ref().map(|file| kept(request, file));
    Ok(pages::booklet(&request.form, reading.as_ref(), made.as_ref(), paging).into())
}

pub fn check(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let check = request.take(grid::check(&request.database)?);
    if request.wants("csv") {
        return Reply::table("frases.csv", Format::Excel, check);
    }
    Ok(pages::check(&request.form, &check, paging).into())
}

/// Gives some sheets a handle, by which the editor's links carry them.
fn kept<'a>(request: &Request, file: &'a SheetFile) -> Made<'a> {
    let handle = request.site.attachments.keep(Attachment::Text(file.text()));
    Made { file, handle }
}

/// `file` has only that puzzle.
fn sheet_download(request: &Request, puzzle: &Puzzle, file: &SheetFile) -> Option<Reply> {
    let mut kinds = PRINTERS.into_iter().zip(SHEET_FILES);
    let ((_, print), name) = kinds.find(|((extension, _), _)| request.wants(extension))?;
    Some(Reply::Download(
        name,
        print(puzzle, file, request.is_on("solucion")),
    ))
}

fn booklet_download(request: &Request, file: &SheetFile) -> Option<Reply> {
    let mut kinds = BOOKLET_PRINTERS.into_iter().zip(BOOKLET_FILES);
    let ((_, print), name) = kinds.find(|((extension, _), _)| request.wants(extension))?;
    Some(Reply::Download(name, print(file)))
}
