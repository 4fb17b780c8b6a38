//! A sheet as its teacher sees it: each row with its word and its clue, to be pressed.

use maud::{Markup, html};

use crate::grid::Puzzle;
use crate::render::site::Address;

pub fn name(puzzle: &Puzzle) -> String {
    format!("Ficha {}", puzzle.numbering())
}

pub fn summary(puzzle: &Puzzle) -> Markup {
    html! {
        @if let Some(lesson) = &puzzle.lesson {
            (lesson.rows) " de sus " (puzzle.rows.len()) " palabras son de la lista. "
        }
        "Frase: «" (puzzle.phrase) "» "
    }
}

/// The row at `place`, as a link. Every row has as many places as the grid is wide.
pub fn row(puzzle: &Puzzle, place: usize, address: &Address, id: Option<String>) -> Markup {
    let row = &puzzle.rows[place];
    let after = puzzle.width() - row.indent - row.length();
    html! {
        a.sheet-row href=(address) id=[id] {
            span.row-number { (place + 1) }
            span.squares aria-hidden="true" {
                @for _ in 0..row.indent { i {} }
                @for cell in puzzle.cells(row) { span.marked[cell.in_phrase] { (cell.capital()) } }
                @for _ in 0..after { i {} }
            }
            span.unseen { " " (row.entry.word) ": " }
            span.clue { (row.entry.clue) }
        }
    }
}
