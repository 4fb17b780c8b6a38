//! From what was typed to a person.

use maud::{Markup, html};

use super::corrections::newcomer_form;
use super::{card_address, named, views};
use crate::answers::family::{FoundPerson, Namesakes, StoredPerson, file_in};
use crate::render::Align::Left;
use crate::render::site::page::made_inert;
use crate::render::site::parts::{cell, figure, link, table};
use crate::render::site::{Address, Command, Form, Page, Paging};
use crate::text::quoted;

pub(super) fn search_form(form: &Form, shown: Option<&str>) -> Markup {
    html! {
        form.inline.narrow action=(Address::of("/familia")) role="search" {
            (form.person("persona", "Nombre, año o id", shown))
            button.button.main { "Buscar" }
        }
    }
}

/// Without `paging`, the page has only the form.
pub fn search(form: &Form, found: &[FoundPerson], paging: Option<Paging>) -> Page {
    let row = |it: &FoundPerson| {
        vec![
            html! { a.row-link href=(card_address(&it.reference)) { (named(&it.who.person, None)) } },
            cell(file_in(&it.reference, &it.who)),
        ]
    };
    let body = html! {
        (views(form))
        (search_form(form, None))
        @if let Some(paging) = paging.filter(|_| !found.is_empty()) {
            section.card {
                (table("Personas", &[("Persona", Left), ("Fichero", Left)], paging.shown(found).iter().map(row)))
                (paging.links(&form.address, found.len()))
            }
        }
        (newcomer_form(form))
    };
    let typed = form.address.get("persona");
    let command = paging.map(|paging| {
        let command = typed
            .into_iter()
            .fold(Command::new("familia buscar"), Command::argument);
        command.paged(paging)
    });
    Page::new("Familia", body).same_as(command)
}

/// People found beyond the first `most` only serve to show that there are more.
pub fn suggestions(found: &[FoundPerson], most: usize) -> String {
    made_inert(html! {
        @for it in found.iter().take(most) {
            li role="option" data-value=(it.reference) { (named_among(&it.who, &it.reference, found.iter().map(|it| &it.who))) }
        }
        @if found.len() > most {
            li.faint role="option" aria-disabled="true" { "Hay más: añada un apellido o un año" }
        }
    })
}

/// With the file, if any of the others is from another.
fn named_among<'a>(
    who: &StoredPerson,
    reference: &str,
    mut others: impl Iterator<Item = &'a StoredPerson>,
) -> Markup {
    let is_telling = others.any(|other| other.file != who.file);
    named(&who.person, is_telling.then(|| file_in(reference, who)))
}

pub fn namesakes(address: &Address, field: &str, typed: &str, namesakes: &Namesakes) -> Markup {
    html! {
        (quoted(typed)) " puede ser " (figure(namesakes.count)) " personas. Elija una:"
        ul.plain {
            @for it in &namesakes.listed {
                li { (link(&address.with(field, &it.reference), named_among(&it.who, &it.reference, namesakes.listed.iter().map(|it| &it.who)))) }
            }
            @if namesakes.count > namesakes.listed.len() { li { "… o escriba también un año." } }
        }
    }
}

pub fn unknown(address: &Address, field: &str, typed: &str, nearest: &[String]) -> Markup {
    html! {
        (quoted(typed)) " no está en el árbol familiar."
        @if !nearest.is_empty() {
            " ¿Quiso decir…?"
            ul.plain { @for name in nearest { li { (link(&address.with(field, name), name)) } } }
        }
    }
}
