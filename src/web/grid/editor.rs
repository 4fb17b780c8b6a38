//! Sheets that are edited, saved and opened again. Each state of them is a text with its own handle,
//! so the browser's Back undoes a change.

use super::options::handout;
use super::{booklet_download, kept, sheet_download};
use crate::answers::grid::{self, List, OpenSheet, RowChange, SheetFile, WordOptions};
use crate::answers::{Answer, Result};
use crate::changes;
use crate::grid::{Title, letters};
use crate::render::site::grid::{self as pages, Editing};
use crate::render::site::{Address, Attachment, ROWS_A_PAGE};
use crate::text::quoted;
use crate::web::reply::Reply;
use crate::web::request::Request;

/// The fields that ask for a change, and that its result's address must not repeat.
const CHANGE_FIELDS: [&str; 4] = ["palabra", "definicion", "aplicar", "mas"];

pub fn edit(request: &mut Request) -> Result<Reply> {
    if request.address().get("hoja").is_none()
        && let Some(name) = request.text("guardada")
        && let Some(text) = request.ask("guardada", |it| grid::saved_text(it, &name))?
    {
        let handle = request.site.attachments.keep(Attachment::Text(text));
        return Ok(Reply::Redirect(request.address().with("hoja", handle)));
    }
    let Some(mut open) = opened(request)? else {
        return library(request);
    };
    if let Some(download) = download(request, &open) {
        return Ok(download);
    }
    let row = request.number("fila", 1..=open.puzzle().rows.len());
    let is_changed = change_row(request, &mut open, row)? || change_handout(request, &mut open);
    // A chosen file becomes a text too, which the page can then show for editing.
    let is_file = matches!(
        request.address().attachment("hoja"),
        Some(Attachment::File { .. })
    );
    if is_changed || is_file {
        let next = request.address().without(&CHANGE_FIELDS).without(&["fila"]);
        let next = next.with("cambiada", row.map(|it| it.to_string()).unwrap_or_default());
        return Ok(Reply::Redirect(
            next.with("hoja", kept(request, &open.file).handle),
        ));
    }
    editor(request, &open, row)
}

pub fn play(request: &mut Request) -> Result<Reply> {
    let level = request.parse("nivel");
    let Some(open) = opened(request)? else {
        return library(request);
    };
    let mut puzzle = open.puzzle().clone();
    puzzle.handout.level = level.or(puzzle.handout.level);
    let file = open.file.with_puzzles(vec![puzzle]);
    let download = sheet_download(request, &file.puzzles[0], &file);
    Ok(download.unwrap_or_else(|| pages::play_sheet(&request.form, &kept(request, &file)).into()))
}

pub fn save(request: &mut Request) -> Result<Reply> {
    let name: Option<Title> = request.parse("nombre");
    if request.text("nombre").is_none() {
        request
            .form
            .fail("nombre", "escriba un nombre para encontrarlas después");
    }
    let Some(open) = opened(request)? else {
        return library(request);
    };
    let name = name.as_ref().map_or("", Title::as_str);
    let may_replace = request.is_on("sustituir") || request.address().get("guardada") == Some(name);
    let saved = request.ask("nombre", |it| {
        changes::save_sheets(it, name, &open.file, may_replace)
    })?;
    let address = pages::editor_address(request.address());
    if saved.is_none() {
        request.form.address = address.with("nombre", request.text("nombre").unwrap_or_default());
        return editor(request, &open, None);
    }
    let message = format!(
        "Guardado como {}. Lo encontrará en «Mis fichas»",
        quoted(name)
    );
    Ok(Reply::Done(message, address.with("guardada", name)))
}

pub fn delete(request: &mut Request) -> Result<Reply> {
    let name = request.text("guardada").unwrap_or_default();
    request.take(changes::delete_sheets(&request.database, &name)?);
    Ok(Reply::Done(
        format!("Se ha borrado {}", quoted(&name)),
        Address::of("/hoja"),
    ))
}

/// The sheet that the address names, if it has one that can be read.
fn opened(request: &mut Request) -> Result<Option<OpenSheet>> {
    let Some(list) = request.list("hoja", "la hoja") else {
        return Ok(None);
    };
    let file = match grid::open_file(&list) {
        Ok(file) => file,
        Err(error) => {
            show_as_text(request, list);
            return request.blame("hoja", error).map(|()| None);
        }
    };
    let place = request.number("ficha", 1..=file.puzzles.len()).unwrap_or(1) - 1;
    Ok(Some(OpenSheet { file, place }))
}

/// Puts a faulty file's text in the field, where its line can be mended.
fn show_as_text(request: &mut Request, list: List) {
    if let List::Given { bytes, .. } = list
        && let Ok(text) = String::from_utf8(bytes)
    {
        request.form.address = request.address().with("hoja", text);
    }
}

fn library(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let saved = grid::saved_sheets(&request.database)?;
    Ok(pages::library(&request.form, &saved, paging).into())
}

fn download(request: &Request, open: &OpenSheet) -> Option<Reply> {
    if request.is_on("cuaderno") {
        return booklet_download(request, &open.file);
    }
    let alone = open.file.with_puzzles(vec![open.puzzle().clone()]);
    sheet_download(request, open.puzzle(), &alone)
}

/// Whether the row has been changed as the fields ask.
fn change_row(request: &mut Request, open: &mut OpenSheet, row: Option<usize>) -> Result<bool> {
    let (word, clue) = (request.text("palabra"), request.text("definicion"));
    let Some(row) = row.filter(|_| word.is_some() || clue.is_some()) else {
        return Ok(false);
    };
    let old = &open.puzzle().rows[row - 1].entry;
    let word = word.unwrap_or_else(|| old.word.clone());
    // The form comes filled in, so the old clue beside another word was only left there.
    let is_same_word = letters(&word) == letters(&old.word);
    let clue = clue.filter(|clue| is_same_word || *clue != old.clue);
    let text = format!("{word}|{}", clue.unwrap_or_default());
    let change = RowChange { row, text };
    let options = WordOptions::default();
    let changed = request.ask("palabra", |it| {
        open.change(it, &options, &change).map(Answer::from)
    })?;
    Ok(changed.is_some())
}

fn change_handout(request: &mut Request, open: &mut OpenSheet) -> bool {
    let Some(scope) = request.text("aplicar") else {
        return false;
    };
    let handout = handout(request);
    if request.form.has_faults() {
        return false;
    }
    let mut puzzles = open.file.puzzles.clone();
    for (place, puzzle) in puzzles.iter_mut().enumerate() {
        if place == open.place || scope == "todas" {
            puzzle.handout = handout.clone();
        }
    }
    open.file = open.file.with_puzzles(puzzles);
    true
}

fn editor(request: &mut Request, open: &OpenSheet, row: Option<usize>) -> Result<Reply> {
    // The words that the teacher has excluded come along from the page that made the sheets.
    let options = WordOptions {
        excluded: request.list("excluir", "las palabras excluidas"),
        ..WordOptions::default()
    };
    let asked = row.map(|row| grid::alternatives(&request.database, open, &options, row));
    let alternatives = asked.transpose()?.map(|answer| request.take(answer));
    let editing = Editing {
        open,
        row,
        alternatives: alternatives.map(|it| it.words).unwrap_or_default(),
        is_saved: is_saved(request, &open.file),
    };
    Ok(pages::editor(&request.form, &editing).into())
}

fn is_saved(request: &Request, file: &SheetFile) -> bool {
    let name = request.address().get("guardada");
    let saved = name.and_then(|name| grid::saved_text(&request.database, name).ok());
    saved.is_some_and(|saved| saved.value == file.text())
}
