//! Binary search: a range that halves until nothing is left.

use maud::{Markup, html};

use super::{stepper, views};
use crate::answers::steps::{ScoreProbe, ScoreSteps};
use crate::render::site::parts::{cell, table};
use crate::render::site::{Address, Command, Form, Page};
use crate::render::steps::{PROBE_COLUMNS, probe_cells};

pub const USUAL_SCORE: i32 = 3;
/// In the units of the drawing.
const WIDTH: f64 = 600.0;
const ROW_HEIGHT: usize = 16;

pub fn search(form: &Form, search: Option<&ScoreSteps>, step: usize) -> Page {
    let body = html! {
        (views(form))
        p { "Los tableros están ordenados por su puntuación, que es el material de las blancas menos el de las negras. Se mira el del medio, y se descarta la mitad en la que no puede estar el primero con la puntuación buscada." }
        form.inline.narrow action=(Address::of("/pasos-buscar")) {
            (form.text_with("puntuacion", "Puntuación que se busca", "", Some(&USUAL_SCORE.to_string())))
            button.button.main { "Buscar" }
        }
        @if let Some(search) = search { (at_step(&form.address, search, step)) }
    };
    let command = search.map(|it| Command::new("ajedrez buscar --pasos").argument(it.search.score));
    Page::new("Búsqueda binaria, paso a paso", body).same_as(command)
}

/// After the probes comes one more step, with the answer.
fn at_step(address: &Address, search: &ScoreSteps, step: usize) -> Markup {
    let count = search.probes.len() + 1;
    let step = step.min(count);
    let wanted = search.search.score;
    let account = match search.probes.get(step - 1) {
        Some(probe) => account(probe, wanted),
        None => format!("El tramo se ha quedado vacío. {}", search.search.sentence()),
    };
    let so_far = &search.probes[..step.min(search.probes.len())];
    let rows = so_far
        .iter()
        .zip(1..)
        .map(|(probe, number)| probe_cells(number, probe, wanted));
    html! {
        section.card {
            (stepper(address, step, count, &account))
            (drawing(so_far))
            .probes { (table("Pasos dados", &PROBE_COLUMNS, rows.map(|row| row.into_iter().map(cell).collect()))) }
        }
    }
}

fn account(probe: &ScoreProbe, wanted: i32) -> String {
    let ScoreProbe {
        start,
        end,
        middle,
        score,
    } = *probe;
    let verdict = match score < wanted {
        true => format!("menor que {wanted}: se descartan ese tablero y los anteriores"),
        false => format!("que no es menor que {wanted}: el primero es ese tablero, o uno anterior"),
    };
    format!(
        "Quedan los índices del {start} al {}. En el {middle} la puntuación es {score}, {verdict}.",
        end - 1
    )
}

/// A bar for each probe, which shows its range among all the boards, with a mark in the middle.
fn drawing(probes: &[ScoreProbe]) -> Markup {
    let boards = probes.first().map_or(1, |first| first.end);
    let x = |index: usize| WIDTH * index as f64 / boards as f64;
    html! {
        svg.ranges viewBox={ "0 0 " (WIDTH) " " (probes.len() * ROW_HEIGHT) } role="img"
            aria-label="El tramo de cada paso es la mitad del anterior" {
            @for (row, probe) in probes.iter().enumerate() {
                g.current[row + 1 == probes.len()] transform={ "translate(0 " (row * ROW_HEIGHT) ")" } {
                    rect.discarded y="3" width=(WIDTH) height="10" {}
                    rect.range x=(x(probe.start)) y="3" width=(x(probe.end - probe.start)) height="10" {}
                    rect.middle x=((x(probe.middle) - 1.0).max(0.0)) width="2" height="15" {}
                }
            }
        }
    }
}
