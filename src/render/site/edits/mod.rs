//! Cambios: what the user has decided.

mod games;
mod joins;

use maud::{Markup, html};

pub use self::games::{aliases, duplicate_games};
pub(super) use self::joins::join_button;
pub use self::joins::{joins, likely_same_address, parents_to_join};
use super::parts::{cell, download, link, table, tabs};
use super::{Address, Command, Form, Page, Paging, Section};
use crate::answers::edits::EditEntry;
use crate::render::Align::{Left, Right};

/// `current` is the path of the view on show, which a form that has failed does not have.
fn views(current: &str) -> Markup {
    let views = [
        ("/cambios", "Todos"),
        ("/alias", "Alias de jugadores"),
        ("/uniones", "Uniones"),
        ("/duplicadas", "Partidas duplicadas"),
    ];
    tabs(
        "Cambios",
        views.map(|(path, label)| (Address::of(path), label, path == current)),
    )
}

fn undo_address(edit: &EditEntry) -> Address {
    Address::of("/deshacer").with("numero", edit.number)
}

pub fn list(form: &Form, edits: &[EditEntry], paging: Paging) -> Page {
    let latest_first = Vec::from_iter(edits.iter().rev());
    let from_this_page = paging.skip(&latest_first);
    let mut columns = vec![("Número", Right), ("Cambio", Left), ("Fecha", Left)];
    if form.can_change {
        columns.push(("Deshacer", Right));
    }
    let row = |edit: &&EditEntry| {
        let date = html! { time.faint datetime=(edit.made) { (edit.made_locally) } };
        let undo = link(
            &undo_address(edit),
            html! { "Deshacer" span.unseen { " el cambio " (edit.number) } },
        );
        vec![cell(edit.number), cell(&edit.description), date, undo]
    };
    let body = html! {
        (views("/cambios"))
        section.card {
            @if edits.is_empty() {
                h2 { "Todavía no ha hecho ningún cambio." }
                p { "Aquí aparecerán los alias de jugadores, y las personas que corrija, añada, una o separe. Cualquiera de esos cambios se puede deshacer." }
            } @else {
                (table("Lista de cambios", &columns, paging.shown(from_this_page).iter().map(row)))
                (paging.links(&form.address, from_this_page.len()))
                .actions { (download(&Section::Edits.address().with("salida", "csv"), "Todos, en CSV")) }
            }
        }
    };
    Page::new("Cambios", body).same_as([Command::new("cambios")])
}

pub fn undoing(form: &Form, edit: &EditEntry) -> Page {
    let choices = html! {
        button.button.danger { "Deshacer el cambio" }
        a.button href=(Section::Edits.address()) { "Dejarlo como está" }
    };
    let body = html! {
        section.card.narrow {
            p.lead { (edit.description) }
            p { "Todo quedará como si no lo hubiera hecho nunca, y los demás cambios se conservan. Para recuperarlo tendría que hacerlo de nuevo." }
            (form.change(&undo_address(edit), "actions", choices))
        }
    };
    Page::new(format!("¿Deshacer el cambio {}?", edit.number), body)
}
