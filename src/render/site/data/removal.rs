//! The question before files are removed.

use std::path::is_separator;

use maud::html;

use super::kind_name;
use crate::answers::sources::FileSummary;
use crate::import::{EXAMPLES, STREAMED};
use crate::render::Align::{Left, Right};
use crate::render::site::parts::{cell, figure, file_name, link, table, without_upload_folder};
use crate::render::site::{Address, Form, Page, ROWS_A_PAGE, Section};
use crate::text::counted;

pub(in crate::render::site) fn removal_address(path: &str) -> Address {
    Address::of("/quitar").with("ruta", path)
}

/// `lost` are the paths whose content no file on disk is known to have.
pub fn removal(form: &Form, path: &str, stored: &[FileSummary], lost: &[String]) -> Page {
    let under = |path: &str| Vec::from_iter(stored.iter().filter(|file| file.is_under(path)));
    let leaving = under(path);
    let folder = path.rsplit_once(is_separator).map(|(folder, _)| folder);
    let folder = folder
        .filter(|folder| ![STREAMED, ""].contains(folder) && under(folder).len() > leaving.len());
    let columns = [("Fichero", Left), ("Tipo", Left), ("Filas", Right)];
    let row = |file: &&FileSummary| {
        vec![
            file_name(&file.path),
            cell(kind_name(file.kind)),
            cell(figure(file.records)),
        ]
    };
    let choices = html! {
        button.button.danger { "Quitar " (counted(leaving.len(), "fichero", "ficheros")) }
        a.button href=(Section::Home.address()) { "No quitar nada" }
    };
    let body = html! {
        section.card.narrow {
            (table("Ficheros que se quitan", &columns, leaving.iter().take(ROWS_A_PAGE).map(row)))
            p { "La base de datos quedará como si nunca lo hubiera importado. Sus propios ficheros no se tocan." }
            @if !lost.is_empty() {
                p.notice {
                    "Esto no se puede deshacer. Si ya no tiene el original, guarde antes una "
                    (link(&Address::of("/copia"), "copia de seguridad")) "."
                }
            }
            (form.change(&removal_address(path), "actions", choices))
            @if let Some(folder) = folder {
                p.faint.path {
                    "También puede " (link(&removal_address(folder), format!("quitar los {} ficheros de {}", under(folder).len(), without_upload_folder(folder)))) "."
                }
            }
        }
    };
    let title = match path {
        EXAMPLES => "¿Quitar los ejemplos?".to_owned(),
        _ => format!(
            "¿Quitar {}?",
            path.rsplit(is_separator).next().unwrap_or(path)
        ),
    };
    Page::new(title, body)
}
