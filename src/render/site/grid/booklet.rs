//! Preparar fichas: the teacher's options, and the sheets that they give.

use maud::{Markup, html};

use super::fields::{self, LEVELS, LISTS};
use super::reading::reading;
use super::{Made, booklet_downloads, preview, views};
use crate::answers::grid::ListReading;
use crate::grid::Puzzle;
use crate::render::site::parts::{download, link};
use crate::render::site::{Address, Attachment, Form, Page, Paging};

pub const USUAL_SHEETS: u64 = 4;
const FOLDED: [&str; 1] = ["columnas"];

pub fn booklet(
    form: &Form,
    list: Option<&ListReading>,
    made: Option<&Made>,
    paging: Paging,
) -> Page {
    let address = &form.address;
    let body = html! {
        (views(form))
        (form.posted("/fichas", "card unprinted", options(form)))
        @if let Some(list) = list { (reading(form, list, made.is_none() && !form.has_faults())) }
        @if let Some(made) = made { (sheets(address, made, paging)) }
    };
    let command = made.map(|made| {
        let count = address
            .get("cantidad")
            .map_or(USUAL_SHEETS.to_string(), |it| it.trim().into());
        fields::command("grilla cuaderno", address)
            .options(address, &["serie", "versiones"])
            .option("cantidad", count)
            .option("numero", made.file.puzzles[0].number)
            .option("salida", "cuaderno.pdf")
    });
    Page::new("Fichas para la clase", body).same_as(command)
}

fn options(form: &Form) -> Markup {
    let usual_count = USUAL_SHEETS.to_string();
    html! {
        .pair {
            (fields::lesson(form))
            .stack {
                (fields::title(form))
                .fields {
                    (form.text_with("cantidad", "Fichas", "", Some(&usual_count)))
                    (form.text("filas", "Filas de cada una", "12, o 8-14"))
                    (form.choice("nivel", "Nivel", &LEVELS))
                    (fields::fillers(form))
                    (form.text("versiones", "Versiones de cada una", "1"))
                    (form.text("numero", "Desde la número", "1"))
                }
                .actions {
                    (form.switch("serie", "Serie: sin repetir palabras"))
                    (form.switch("letra-grande", "Letra grande"))
                }
            }
        }
        (form.hidden(&["leida"]))
        details #mas-opciones open[fields::has_fault(form, &FOLDED)] {
            summary { "Más opciones" (fields::in_use(form, &FOLDED)) }
            .stack {
                (fields::other_lists(form))
                .fields.narrow { (form.text("columnas", "Columnas", "2,5")) }
            }
        }
        .actions { button.button.main #ver { "Ver las fichas" } }
    }
}

fn sheets(address: &Address, made: &Made, paging: Paging) -> Markup {
    let editing = fields::carried(address, "/hoja").with("hoja", &made.handle);
    let puzzles = paging.skip(&made.file.puzzles);
    let is_pasted = |field| {
        let is_file = matches!(address.attachment(field), Some(Attachment::File { .. }));
        address.get(field).is_some() && !is_file
    };
    html! {
        section.stack #fichas {
            .actions {
                a.button.main href=(editing) { "Editar o guardar" }
                (booklet_downloads(address))
                @for (field, _, file_name) in LISTS {
                    @if is_pasted(field) { (download(&address.with("salida", field), file_name)) }
                }
            }
            p.faint { "Pulse una fila para elegir otra palabra o cambiar su definición." }
            .pair {
                @for (puzzle, number) in paging.shown(puzzles).iter().zip(paging.offset() + 1..) {
                    (sheet(&editing.with("ficha", number), puzzle))
                }
            }
            (paging.links(address, puzzles.len()))
        }
    }
}

fn sheet(editing: &Address, puzzle: &Puzzle) -> Markup {
    let playing = editing.at(
        "/grilla-de-hoja",
        &[fields::carried_names(), vec!["hoja", "ficha"]].concat(),
    );
    let name = preview::name(puzzle);
    html! {
        article.card.tight {
            h2 { (name) }
            p.faint { (preview::summary(puzzle)) (link(&playing, html! { "Jugarla" span.unseen { " (" (name) ")" } })) }
            .sheet-rows {
                @for place in 0..puzzle.rows.len() {
                    (preview::row(puzzle, place, &editing.with("fila", place + 1), None))
                }
            }
        }
    }
}
