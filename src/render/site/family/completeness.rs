//! How much is known of someone's ancestors, and where to go on looking.

use maud::{Markup, html};

use super::{person_link, views};
use crate::answers::family::{Completeness, References};
use crate::family::Generation;
use crate::render::Align::{Left, Right};
use crate::render::family::{capitalized, completeness_summary, missing_words, share};
use crate::render::site::parts::{cell, download, figure, table};
use crate::render::site::{Address, Command, Form, Page, Paging};

pub fn completeness(
    form: &Form,
    answer: Option<&Completeness>,
    references: &References,
    paging: Paging,
) -> Page {
    let body = html! {
        (views(form))
        form.inline.narrow action=(Address::of("/ascendencia")) {
            (form.person("persona", "De quién", None))
            button.button.main { "Contar" }
        }
        @if let Some(answer) = answer {
            p.lead role="status" { (completeness_summary(answer)) }
            p { "Ficha de " (person_link(&answer.who.who, references)) }
            @if !answer.generations.is_empty() { .pair {
                (generations(form, &answer.generations))
                (line_ends(form, answer, references, paging))
            } }
        }
    };
    let command = answer.map(|it| Command::new("familia ascendencia").argument(&it.who.reference));
    Page::new("Ascendencia", body).same_as(command)
}

fn generations(form: &Form, generations: &[Generation]) -> Markup {
    let headings = ["Gen.", "Conocidos", "Distintos", "Completa", "Implexo"];
    let row = |it: &Generation| {
        vec![
            cell(it.number),
            html! { (figure(it.known)) small.faint { " de " (figure(it.possible)) } },
            cell(figure(it.distinct)),
            html! { (share(it.known_share())) meter.known aria-hidden="true" value=(format!("{:.3}", it.known_share())) {} },
            cell(share(it.collapse())),
        ]
    };
    html! {
        section.card {
            h2 { "Por generaciones" }
            (table("Generaciones", &headings.map(|it| (it, Right)), generations.iter().map(row)))
            p.faint {
                "La generación 1 es la de los padres. Un antepasado cuenta entre los conocidos una vez por cada "
                "línea que llega a él, y el implexo es la parte de ellos que se repite."
            }
            .actions { (download(&form.address.with("salida", "csv"), "Tabla en CSV")) }
        }
    }
}

fn line_ends(
    form: &Form,
    answer: &Completeness,
    references: &References,
    paging: Paging,
) -> Markup {
    let ends = paging.shown(&answer.line_ends);
    let references = references.among(ends.iter().map(|it| &it.who.who));
    let columns = [
        ("N.º", Right),
        ("Gen.", Right),
        ("Persona", Left),
        ("Falta", Left),
    ];
    let rows = ends.iter().map(|end| {
        vec![
            cell(&end.number),
            cell(end.generation),
            person_link(&end.who.who, &references),
            cell(capitalized(missing_words(end.missing))),
        ]
    });
    html! {
        section.card {
            h2 { "Sin padre o sin madre: " (figure(answer.line_end_count)) }
            (table("Antepasados cuyos padres faltan", &columns, rows))
            (paging.links(&form.address, answer.line_ends.len()))
        }
    }
}
