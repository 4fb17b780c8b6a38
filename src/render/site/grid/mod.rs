//! Algogrilla: a puzzle to play, sheets to hand out, and their editor.

mod booklet;
mod check;
mod editor;
mod fields;
mod library;
mod play;
mod preview;
mod reading;

use maud::{Markup, html};

pub use self::booklet::{USUAL_SHEETS, booklet};
pub use self::check::check;
pub use self::editor::{Editing, editor, editor_address};
pub use self::fields::LISTS;
pub use self::library::library;
pub use self::play::{games_in_progress, play, play_sheet};
use super::parts::{download, tabs};
use super::{Address, Form};
use crate::answers::grid::SheetFile;

/// Some sheets, and the handle of their text.
pub struct Made<'a> {
    pub file: &'a SheetFile,
    pub handle: String,
}

/// The section's tabs, which keep the teacher's lists and options from page to page.
fn views(form: &Form) -> Markup {
    let view = |path, label| {
        let address = fields::carried(&form.address, path);
        (address, label, form.address.path() == path)
    };
    let views = [
        view("/grilla", "Jugar"),
        view("/fichas", "Preparar fichas"),
        view("/hoja", "Mis fichas"),
        view("/comprobar", "Comprobar frases"),
    ];
    html! {
        link rel="stylesheet" href="/sheets.css";
        (tabs("Algogrilla", views))
    }
}

/// Every file that one sheet can be written as.
fn sheet_downloads(address: &Address) -> Markup {
    let file = |extension| address.with("salida", extension);
    let solved = |extension| file(extension).with("solucion", "si");
    html! {
        (download(&file("pdf"), "PDF para imprimir"))
        (download(&solved("pdf"), "PDF con la solución"))
        (download(&file("html"), "Página para jugar (HTML)"))
        (download(&file("txt"), "Texto editable"))
        (download(&file("ipuz"), "ipuz"))
        (download(&file("svg"), "SVG"))
        (download(&solved("svg"), "SVG de la solución"))
    }
}

fn booklet_downloads(address: &Address) -> Markup {
    html! {
        (download(&address.with("salida", "pdf"), "Cuaderno en PDF"))
        (download(&address.with("salida", "txt"), "Cuaderno en texto"))
    }
}
