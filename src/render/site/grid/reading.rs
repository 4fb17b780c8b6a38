//! How each line of a lesson's list was read.

use maud::{Markup, html};

use crate::answers::grid::{LineReading, ListReading};
use crate::render::Align::{Left, Right};
use crate::render::site::Form;
use crate::render::site::parts::{cell, sentence, table};
use crate::text::{counted, shortened};

/// A longer list has only its first lines shown. The warnings above name its later faults.
const MOST_LINES: usize = 300;
const LONGEST_TEXT: usize = 200;

/// While it `is_held` there are no sheets, and it asks whether to make them.
pub fn reading(form: &Form, reading: &ListReading, is_held: bool) -> Markup {
    let columns = [
        ("Línea", Right),
        ("Lo que dice", Left),
        ("Cómo se ha leído", Left),
    ];
    let rows = reading.lines.iter().take(MOST_LINES).map(|line| {
        vec![
            cell(line.number),
            cell(shortened(&line.text, LONGEST_TEXT)),
            outcome(line),
        ]
    });
    let usable = reading.usable_words();
    let lines = counted(reading.lines.len(), "línea", "líneas");
    html! {
        section.card.reading.unprinted #lectura {
            h2 { "Así se ha leído su lista" }
            p { (counted(usable, "palabra útil", "palabras útiles")) " en " (lines) "." }
            @if is_held {
                p.notice {
                    "Esto parece un texto seguido, o una lista con muchas líneas que no sirven, y por eso todavía no hay fichas. "
                    "Escriba una palabra en cada línea, sola o como «palabra: definición»."
                }
            }
            (table("Líneas de la lista", &columns, rows))
            @if reading.lines.len() > MOST_LINES { p.faint { "Se muestran las " (MOST_LINES) " primeras líneas." } }
            @if is_held && usable > 0 {
                .actions {
                    a.button href=(form.address.with("leida", &reading.fingerprint)) { "Está bien leída: usar estas palabras" }
                }
            }
        }
    }
}

fn outcome(line: &LineReading) -> Markup {
    html! {
        @for word in &line.words {
            p {
                strong { (word.word) } ": "
                @match &word.clue {
                    Some(clue) => { (clue) @if word.is_clue_borrowed { " " span.faint { "(del diccionario)" } } }
                    None => { span.unusable { "no se usa, porque no tiene una definición que sirva." } }
                }
            }
        }
        @match &line.remark {
            Some(remark) => { p.unusable[line.words.is_empty()] { (sentence(remark)) } }
            None => { @if line.words.is_empty() { p.faint { "No da ninguna palabra, y se omite." } } }
        }
    }
}
