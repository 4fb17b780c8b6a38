//! Merge sort: stretches that go down a row as they are split, and come back up in order.

use maud::{Markup, html};

use super::{stepper, views};
use crate::answers::steps::{Action, BoardSort, SortStretch};
use crate::render::site::{Address, Command, Form, Page};
use crate::text::counted;

pub const USUAL_SAMPLE: usize = 12;
/// In the units of the drawing.
const CELL: usize = 28;
const ROW_HEIGHT: usize = 38;

/// Where a score is drawn, and whether its stretch is in order.
#[derive(Clone, Copy, Default)]
struct Cell {
    score: i32,
    row: usize,
    starts_stretch: bool,
    is_sorted: bool,
}

pub fn sort(form: &Form, sort: Option<&BoardSort>, step: usize) -> Page {
    let body = html! {
        (views(form))
        p { "Cada casilla es la puntuación de un tablero. Un tramo se parte por la mitad hasta que solo tiene uno, y después las mitades, ya ordenadas, se mezclan tomando siempre el menor de sus dos primeros." }
        form.inline.narrow action=(Address::of("/pasos-ordenar")) {
            (form.text_with("muestra", "Cuántos tableros", "", Some(&USUAL_SAMPLE.to_string())))
            button.button.main { "Ordenar" }
        }
        @if let Some(sort) = sort { (at_step(&form.address, sort, step)) }
    };
    let command =
        sort.map(|it| Command::new("ajedrez ordenar --pasos").option("muestra", it.count));
    Page::new("Ordenación por mezcla, paso a paso", body).same_as(command)
}

fn at_step(address: &Address, sort: &BoardSort, step: usize) -> Markup {
    let so_far = &sort.steps[..step.min(sort.steps.len())];
    let Some(current) = so_far.last() else {
        return html! { p { "Con un solo tablero no hay nada que ordenar." } };
    };
    let mut account = account(current);
    if so_far.len() == sort.steps.len() {
        account = format!("{account} {}", sort.sentence());
    }
    let rows = 2 + sort.steps.iter().map(|it| it.depth).max().unwrap_or(0);
    html! {
        section.card {
            (stepper(address, so_far.len(), sort.steps.len(), &account))
            (drawing(&cells_after(so_far, sort.count), current, rows))
        }
    }
}

fn account(step: &SortStretch) -> String {
    let (left, right) = (step.middle - step.start, step.end - step.middle);
    match step.action {
        Action::Split => format!(
            "Un tramo de {} se parte en uno de {left} y otro de {right}.",
            left + right
        ),
        Action::Merge => format!(
            "Un tramo ordenado de {left} se mezcla con otro de {right}. Hasta aquí, {}.",
            counted(step.comparisons, "comparación", "comparaciones")
        ),
    }
}

fn cells_after(steps: &[SortStretch], count: usize) -> Vec<Cell> {
    let mut cells = vec![Cell::default(); count];
    for step in steps {
        let is_split = step.action == Action::Split;
        for (place, &score) in (step.start..).zip(&step.scores) {
            let half = if place < step.middle {
                step.start..step.middle
            } else {
                step.middle..step.end
            };
            cells[place] = Cell {
                score,
                row: step.depth + usize::from(is_split),
                starts_stretch: place == if is_split { half.start } else { step.start },
                is_sorted: !is_split || half.len() == 1,
            };
        }
    }
    cells
}

fn drawing(cells: &[Cell], current: &SortStretch, rows: usize) -> Markup {
    const GAP: usize = 4;
    let width = cells.len() * CELL + GAP;
    let scores = Vec::from_iter(cells.iter().map(|cell| cell.score.to_string()));
    html! {
        .scroller tabindex="0" role="region" aria-label="Los tramos" {
            svg.stretches.many[cells.len() > USUAL_SAMPLE] viewBox={ "0 0 " (width) " " (rows * ROW_HEIGHT) } role="img"
                aria-label={ "Puntuaciones: " (scores.join(", ")) } {
                @for (place, cell) in cells.iter().enumerate() {
                    @let inset = if cell.starts_stretch { GAP } else { 0 };
                    g.sorted[cell.is_sorted].current[(current.start..current.end).contains(&place)]
                        transform={ "translate(" (place * CELL + inset) " " (cell.row * ROW_HEIGHT + GAP) ")" } {
                        rect width=(CELL - inset) height=(CELL) {}
                        text x=((CELL - inset) / 2) y="19" { (cell.score) }
                    }
                }
            }
        }
        p.faint { "Las casillas de color están en un tramo ya ordenado, y las de borde grueso son las de este paso." }
    }
}
