//! Comprobar frases: which of the stored ones can be filled.

use maud::html;

use super::views;
use crate::answers::grid::{PhraseCheck, UnfilledPhrase};
use crate::render::Align::Left;
use crate::render::grid::{lacking, would_work};
use crate::render::site::parts::{cell, download, figure, table, tiles};
use crate::render::site::{Command, Form, Page, Paging};

pub fn check(form: &Form, check: &PhraseCheck, paging: Paging) -> Page {
    let counts = [
        ("Frases", check.phrases),
        ("Se llenan con sus columnas", check.with_own_columns),
        ("Solo con otras columnas", check.with_other_columns),
        ("Imposibles", check.impossible),
        ("Palabras con una definición que sirve", check.usable_words),
    ];
    let unfilled = paging.skip(&check.unfilled);
    let columns = [("Frase", Left), ("Qué le falta", Left)];
    let row = |UnfilledPhrase { text, why }: &UnfilledPhrase| {
        let lack = format!(
            "En las columnas {} {}. {}",
            why.columns,
            lacking(why),
            would_work(why)
        );
        vec![cell(text), cell(lack)]
    };
    let body = html! {
        (views(form))
        section.card {
            (tiles(&counts.map(|(label, count)| (label, cell(figure(count))))))
            p.faint { "Diccionario: " (check.fingerprint) ". Con el mismo diccionario, cada número da la misma grilla." }
            @if check.unfilled.is_empty() {
                p { "Todas las frases se pueden llenar." }
            } @else {
                (table("Frases que no se llenan", &columns, paging.shown(unfilled).iter().map(row)))
                (paging.links(&form.address, unfilled.len()))
            }
            .actions { (download(&form.address.with("salida", "csv"), "CSV")) }
        }
    };
    Page::new("Comprobar frases", body).same_as([Command::new("grilla comprobar")])
}
