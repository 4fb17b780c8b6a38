//! The three course algorithms, drawn a step at a time.

mod family;
mod search;
mod sort;

use maud::{Markup, html};

pub use self::family::family;
pub use self::search::{USUAL_SCORE, search};
pub use self::sort::{USUAL_SAMPLE, sort};
use super::parts::tabs;
use super::{Address, Form};

const VIEWS: [(&str, &str); 3] = [
    ("/pasos-ordenar", "Ordenación por mezcla"),
    ("/pasos-buscar", "Búsqueda binaria"),
    ("/pasos-parentesco", "Búsqueda en anchura"),
];

/// The way in, on the first page.
pub(super) fn invitation() -> Markup {
    html! {
        section.card.tight {
            h2 { "Los algoritmos, paso a paso" }
            p.faint { "Vea cómo trabajan con estos mismos datos los tres algoritmos del programa." }
            p.actions { @for (path, name) in VIEWS { a.button href=(Address::of(path)) { (name) } } }
        }
    }
}

fn views(form: &Form) -> Markup {
    let view = |(path, name)| (Address::of(path), name, form.address.path() == path);
    tabs("Algoritmos", VIEWS.map(view))
}

/// Back and forward through `count` steps, which are numbered from 1, and what happens in the one on show.
fn stepper(address: &Address, step: usize, count: usize, account: &str) -> Markup {
    let moves = [
        (1, "Home", "Al primer paso", "⇤"),
        (step - 1, "ArrowLeft", "Atrás", "←"),
        (step + 1, "ArrowRight", "Adelante", "→"),
        (count, "End", "Al último paso", "⇥"),
    ];
    html! {
        nav.stepper.actions aria-label="Pasos" {
            @for (target, key, label, sign) in moves {
                @if target != step && (1..=count).contains(&target) {
                    a.button id=(key) href=(address.with("paso", target)) data-step aria-keyshortcuts=(key) aria-label=(label) { (sign) }
                } @else {
                    span.button aria-hidden="true" { (sign) }
                }
            }
            strong { "Paso " (step) " de " (count) }
        }
        p.account role="status" { (account) }
    }
}
