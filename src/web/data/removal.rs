//! Removing imported files. A request's path only picks among those that are stored.

use std::path::PathBuf;

use crate::answers::sources::{FileSummary, stored_files};
use crate::answers::{Error, Result};
use crate::changes;
use crate::render::site::{Section, data as pages};
use crate::text::counted;
use crate::web::reply::Reply;
use crate::web::request::Request;

pub fn ask(request: &mut Request) -> Result<Reply> {
    let stored = stored_files(&request.database)?;
    let (path, paths) = chosen(request, &stored)?;
    let lost = changes::only_in_database(&request.database, &paths, false)?;
    Ok(pages::removal(&request.form, &path, &stored, &lost).into())
}

pub fn remove(request: &mut Request) -> Result<Reply> {
    let (_, paths) = chosen(request, &stored_files(&request.database)?)?;
    request.take(changes::remove(&request.database, &paths, false)?);
    let files = counted(paths.len(), "fichero quitado", "ficheros quitados");
    Ok(Reply::Done(files, Section::Home.address()))
}

/// The path that was asked for, and the stored ones that it covers.
fn chosen(request: &Request, stored: &[FileSummary]) -> Result<(String, Vec<PathBuf>)> {
    let path = request.text("ruta").unwrap_or_default();
    let covered = stored
        .iter()
        .filter(|file| !path.is_empty() && file.is_under(&path));
    let paths = Vec::from_iter(covered.map(|file| PathBuf::from(&file.path)));
    if paths.is_empty() {
        let nearest = Vec::new();
        return Err(Error::NotImported {
            path: path.into(),
            nearest,
        });
    }
    Ok((path, paths))
}
