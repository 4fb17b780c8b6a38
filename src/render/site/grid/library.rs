//! Mis fichas: those that are saved, and a way to open a text file.

use maud::{Markup, html};

use super::{fields, views};
use crate::answers::grid::SavedSheets;
use crate::render::Align::Left;
use crate::render::site::parts::{cell, link, table};
use crate::render::site::{Address, Form, Page, Paging};

const EXAMPLE: &str =
    "Frase: Buen viaje\nColumnas: 2,5\n\n1. abanico | Se despliega para darse aire\n…";

pub fn library(form: &Form, saved: &[SavedSheets], paging: Paging) -> Page {
    let from_this_page = paging.skip(saved);
    let mut columns = vec![("Nombre", Left), ("Guardadas", Left)];
    columns.extend(form.can_change.then_some(("Borrar", Left)));
    let row = |sheets: &SavedSheets| {
        let opening = fields::carried(&form.address, "/hoja").with("guardada", &sheets.name);
        vec![
            link(&opening, &sheets.name),
            cell(&sheets.saved_locally),
            deleting(form, &sheets.name),
        ]
    };
    let controls = html! {
        h2 { "Abrir un texto" }
        (form.hidden(&[fields::carried_names(), vec!["guardada"]].concat()))
        (form.lines("hoja", "Pegue una ficha o un cuaderno que haya descargado como texto", EXAMPLE))
        .actions { button.button.main { "Abrir" } }
    };
    let body = html! {
        (views(form))
        .pair {
            section.card {
                h2 { "Fichas guardadas" }
                @if saved.is_empty() {
                    p { "Todavía no ha guardado ninguna. Hágalas en «Preparar fichas», y pulse allí «Editar o guardar»." }
                } @else {
                    (table("Fichas guardadas", &columns, paging.shown(from_this_page).iter().map(row)))
                    (paging.links(&fields::carried(&form.address, "/hoja"), from_this_page.len()))
                }
            }
            (form.posted("/hoja", "card sheet-text", controls))
        }
    };
    Page::new("Mis fichas", body)
}

/// It asks first, because this can't be undone.
fn deleting(form: &Form, name: &str) -> Markup {
    let action = Address::of("/borrar-fichas").with("guardada", name);
    html! {
        details.deleting {
            summary { "Borrar" span.unseen { " " (name) } }
            p { "No se puede deshacer." }
            (form.change_button(&action, "Sí, borrar", name))
        }
    }
}
