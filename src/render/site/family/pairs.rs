//! What the two people of each row of a list are to each other.

use maud::html;

use super::{person_link, views};
use crate::answers::family::{References, Relationship};
use crate::render::Align::{Left, Right};
use crate::render::family::{decimal, sentence};
use crate::render::site::parts::{cell, download, link, table};
use crate::render::site::{Command, Form, Page, Paging};

/// `rows` start with this page's first.
pub fn pairs(
    form: &Form,
    rows: Option<&[Relationship]>,
    references: &References,
    paging: Paging,
) -> Page {
    let address = &form.address;
    let shown = paging.shown(rows.unwrap_or_default());
    let references = references.among(shown.iter().flat_map(|it| [&it.a, &it.b]));
    let columns = [
        ("Personas", Left),
        ("Qué son", Left),
        ("Grado", Right),
        ("Coancestría", Right),
    ];
    let row = |it: &Relationship| {
        let pair = address.at("/parentesco", &["con-matrimonios"]);
        let pair = pair
            .with("a", references.of(&it.a))
            .with("b", references.of(&it.b));
        vec![
            html! { @for who in [&it.a, &it.b] { p { (person_link(who, &references)) } } },
            link(&pair, sentence(it)),
            it.degree.map_or(cell("—"), cell),
            it.measures
                .as_ref()
                .map_or(cell("—"), |it| cell(decimal(it.kinship))),
        ]
    };
    let body = html! {
        (views(form))
        (form.posted("/pares", "card", html! {
            (form.lines("pares", "Dos personas en cada línea, separadas por una coma", "Ana Paz, Luis Gil 1900"))
            .actions {
                button.button.main { "Ver qué son" }
                (form.switch("con-matrimonios", "Contar también los matrimonios"))
                (form.switch("solo-grado", "Solo el grado, que es más rápido"))
            }
        }))
        @if let Some(rows) = rows {
            section.card {
                (table("Pares", &columns, shown.iter().map(row)))
                (paging.links(address, rows.len()))
                .actions { (download(&address.with("salida", "csv"), "Todos en CSV")) }
            }
        }
    };
    let command = Command::new("parentesco --pares pares.csv");
    let command = command.options(address, &["con-matrimonios", "solo-grado"]);
    Page::new("Muchos pares", body).same_as(rows.map(|_| command))
}
