//! What is stored, and what was left out.

use super::reply::Reply;
use super::visit::Visit;
use crate::answers::Result;
use crate::answers::sources::{self, Fate};
use crate::render::site::{ROWS_A_PAGE, home};

pub fn contents(visit: &mut Visit) -> Result<Reply> {
    let paging = visit.paging("pagina", ROWS_A_PAGE);
    let contents = visit.told(sources::contents(&visit.database)?);
    Ok(home::contents(&visit.form, &contents, paging).into())
}

pub fn record_notes(visit: &mut Visit) -> Result<Reply> {
    let fate = match visit.address().get("reparadas") {
        Some(_) => Fate::Mended,
        None => Fate::Rejected,
    };
    // A file is named by its place in the list, never by its path.
    let file = visit.form.number("fichero", 1..=usize::MAX);
    let paging = visit.paging("pagina", ROWS_A_PAGE);
    let notes = visit
        .told(sources::record_notes(&visit.database, fate, file)?)
        .notes;
    let notes = notes.slice(paging.offset(), paging.limit())?;
    Ok(home::record_notes(&visit.form, fate, &notes, paging).into())
}
