//! What is stored, what was left out, and what the user has changed.

use super::reply::Reply;
use super::request::Request;
use crate::answers::sources::{self, NoteKind};
use crate::answers::{self, Result};
use crate::changes;
use crate::render::Format;
use crate::render::site::{self, ROWS_A_PAGE, Section, home};

pub fn contents(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let contents = request.take(sources::contents(&request.database)?);
    Ok(home::contents(&request.form, &contents, paging).into())
}

pub fn record_notes(request: &mut Request) -> Result<Reply> {
    let kind = match request.is_on("reparadas") {
        true => NoteKind::Mended,
        false => NoteKind::Rejected,
    };
    // A file is named by its place in the list, never by its path.
    let file = request.number("fichero", 1..=usize::MAX);
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let notes = request
        .take(sources::record_notes(&request.database, kind, file)?)
        .notes;
    let notes = notes.slice(paging.offset(), paging.limit())?;
    Ok(home::record_notes(&request.form, kind, &notes, paging).into())
}

pub fn edits(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let edits = request.take(answers::edits::edits(&request.database)?);
    if request.wants("csv") {
        return Reply::table("cambios.csv", Format::Excel, edits);
    }
    Ok(site::edits::list(&request.form, &edits, paging).into())
}

pub fn undo(request: &mut Request) -> Result<Reply> {
    let number = request.number("numero", 1..=u64::MAX);
    let changes::Undone(entry) = request.take(changes::undo(&request.database, number)?);
    let message = format!("Deshecho el cambio {}: {}", entry.number, entry.description);
    Ok(Reply::Done(message, Section::Edits.address()))
}
