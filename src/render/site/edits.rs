//! Cambios: what the user has decided.

use maud::html;

use super::parts::{cell, table};
use super::{Address, Command, Form, Page, Paging};
use crate::answers::edits::EditEntry;
use crate::render::Align::{Left, Right};

pub fn list(form: &Form, edits: &[EditEntry], paging: Paging) -> Page {
    let from_this_page = paging.skip(edits);
    let columns = [
        ("Número", Right),
        ("Cambio", Left),
        ("Fecha", Left),
        ("Deshacer", Right),
    ];
    let row = |edit: &EditEntry| {
        let date = html! { time.faint datetime=(edit.made) { (edit.made_locally) } };
        let undo = Address::of("/deshacer").with("numero", edit.number);
        let undo = form.change_button(&undo, "Deshacer", &format!("el cambio {}", edit.number));
        vec![cell(edit.number), cell(&edit.description), date, undo]
    };
    let body = html! {
        section.card {
            @if edits.is_empty() {
                h2 { "Todavía no ha hecho ningún cambio." }
                p { "Aquí aparecerán los alias de jugadores, y las personas que una o separe." }
            } @else {
                (table("Cambios", &columns, paging.shown(from_this_page).iter().map(row)))
                (paging.links(&form.address, from_this_page.len()))
            }
        }
    };
    Page::new("Cambios", body).same_as([Command::new("cambios")])
}
