//! Backups, the export for other programs, and the room that games take.

use maud::{Markup, html};

use super::upload::{chooser, upload_form};
use crate::answers::chess::{IndexKind, IndexState};
use crate::render::site::parts::large_download;
use crate::render::site::{Address, Command, Form, Page, Section};
use crate::text::counted;

const TITLE: &str = "Copia de seguridad";

fn backup_link() -> Markup {
    large_download(
        &Address::of("/copia").with("salida", "db"),
        "Descargar una copia",
    )
}

/// `index` is that of the games, if there are any.
pub fn backup(form: &Form, has_data: bool, index: Option<&IndexState>) -> Page {
    let restoring = html! {
        h2 { "Restaurar una copia" }
        p { "La base de datos vuelve a estar como cuando se hizo la copia. Antes se le pedirá que lo confirme." }
        .actions {
            (chooser("copia", "Elegir la copia", html! { input type="file" #copia name="copia"; }))
            noscript { button.button { "Enviar" } }
        }
    };
    let body = html! {
        .pair {
            @if has_data {
                section.card {
                    h2 { "Guardar una copia" }
                    p { "Es un solo fichero, con todo lo que ha importado y todos sus cambios. Guárdelo fuera de este equipo, y no lo comparta si tiene datos de personas vivas." }
                    .actions { (backup_link()) }
                }
            }
            @if form.can_change { (upload_form("/subir-copia", restoring)) }
            @if has_data {
                section.card {
                    h2 { "Tablas para otros programas" }
                    p { "Las partidas, los tableros, las palabras y las personas, en ficheros Parquet que leen DuckDB, pandas o Spark." }
                    .actions { (large_download(&Address::of("/copia").with("salida", "zip"), "Descargar las tablas")) }
                }
            }
            @if let Some(index) = index { (index_card(form, index)) }
        }
    };
    let commands = [
        Command::new("copia copia.db"),
        Command::new("exportar --salida tablas"),
    ];
    Page::new(TITLE, body).same_as(commands.into_iter().filter(|_| has_data))
}

fn index_card(form: &Form, index: &IndexState) -> Markup {
    let action = Address::of("/indice");
    let (state, action, label) = match index.kind {
        IndexKind::Full => (
            "Las partidas tienen el índice completo. Con el compacto ocupan un tercio y dan las mismas respuestas, aunque algunas tardan más.",
            action.with("compacto", "si"),
            "Pasar al índice compacto",
        ),
        IndexKind::Compact => (
            "Las partidas tienen el índice compacto. Con el completo ocupan el triple, y cualquier posición se encuentra al momento.",
            action,
            "Pasar al índice completo",
        ),
    };
    let megabytes = format!("{:.1}", index.bytes as f64 / 1e6).replace('.', ",");
    html! {
        section.card {
            h2 { "Espacio" }
            p { "La base de datos ocupa " (megabytes) " MB. " (state) }
            (form.change_button(&action, label, ""))
        }
    }
}

pub fn no_backup_of_examples() -> Page {
    let body = html! { p { "Esta página muestra los ejemplos que trae el programa, y no tiene nada que guardar." } };
    Page::new(TITLE, body)
}

pub fn restoration(form: &Form, name: &str, stored_files: usize) -> Page {
    let choices = html! {
        button.button.danger { "Restaurar la copia" }
        a.button href=(Section::Home.address()) { "No restaurar nada" }
    };
    let body = html! {
        section.card.narrow {
            p.path { "La base de datos pasará a tener solo lo que hay en " strong { (name) } "." }
            @if stored_files > 0 {
                p.notice {
                    "Ahora tiene " (counted(stored_files, "fichero", "ficheros"))
                    ". Lo que haya importado o cambiado después de hacer la copia se perderá, y no se podrá deshacer."
                }
                .actions { (backup_link()) "de lo que hay ahora, por si acaso." }
            }
            (form.change(&form.address, "actions", choices))
        }
    };
    Page::new("¿Restaurar la copia?", body)
}
