//! One exercise, played on the board.

use maud::{Markup, html};

use super::exercises_view;
use crate::answers::chess::{LegalMove, MissedChance, SolvingStep};
use crate::chess::{Letters, numbered_line};
use crate::filter_options::CONDITIONS;
use crate::render::chess::analysis::task;
use crate::render::site::chess::board::board;
use crate::render::site::chess::explorer::legal_links;
use crate::render::site::chess::filter::filtered;
use crate::render::site::chess::records::before_move;
use crate::render::site::parts::link;
use crate::render::site::{Address, Form, Page};

/// The parameter that says what help has been asked for.
const HELP: &str = "ayuda";
const HINT: &str = "pista";
const SOLUTION: &str = "solucion";
const LETTERS: Letters = Letters::Spanish;

pub struct Attempt<'a> {
    pub chance: &'a MissedChance,
    /// Among the exercises, from 1.
    pub place: usize,
    pub step: &'a SolvingStep,
    /// A legal move that has just been tried, and is not the answer.
    pub wrong: Option<&'a LegalMove>,
}

/// The same exercise, with so many of the solver's moves made.
pub fn at_step(address: &Address, solved: usize) -> Address {
    address.without(&["jugada", HELP]).with("paso", solved)
}

/// The address with the exercise's game and ply.
pub fn pinned(address: &Address, chance: &MissedChance) -> Address {
    address
        .with("numero", chance.game)
        .with("indice", chance.ply)
}

fn all_exercises(form: &Form) -> Address {
    exercises_view(&form.address.at("/analisis", &CONDITIONS))
}

pub fn no_exercise(form: &Form) -> Page {
    let body = html! {
        p { "No hay más ejercicios preparados. " (link(&all_exercises(form), "Volver a la lista, o preparar más")) }
    };
    Page::new("Ejercicio", body)
}

pub fn exercise(form: &Form, attempt: &Attempt) -> Page {
    let Attempt { chance, step, .. } = attempt;
    let here = form.address.without(&["jugada"]);
    let movable = Vec::from_iter(step.legal.iter().map(|legal| &legal.uci[..2]));
    let body = html! {
        .beside-board {
            .stack {
                (board(step.board_query, chance.number.mover, step.last_move.as_deref(), &movable))
                (legal_links(&step.legal, |legal| here.with("jugada", &legal.uci)))
            }
            section.card {
                h2 { (task(chance)) }
                @match step.answer {
                    Some(_) => (unsolved(form, attempt)),
                    None => (solved(form, chance)),
                }
                (neighbours(form, attempt))
            }
        }
    };
    let command = filtered("ejercicios", &form.address).option("limite", attempt.place);
    Page::new(format!("Ejercicio {}", attempt.place), body).same_as([command])
}

fn unsolved(form: &Form, attempt: &Attempt) -> Markup {
    let Attempt { chance, step, .. } = attempt;
    let here = form.address.without(&["jugada"]);
    let so_far = LETTERS.spell(&numbered_line(
        chance.number,
        &chance.solution[..step.plies],
    ));
    let answer = (step.legal.iter()).find(|legal| Some(&legal.san) == step.answer.as_ref());
    let hint = answer.filter(|_| here.get(HELP) == Some(HINT));
    let end = at_step(&here, chance.solution.len()).with(HELP, SOLUTION);
    html! {
        @match attempt.wrong {
            Some(wrong) if step.plies == 0 && wrong.san == chance.played => {
                p.notice role="alert" { (wrong.shown) " es lo que se jugó en la partida. Hay una mejor." }
            }
            Some(wrong) => p.notice role="alert" { (wrong.shown) " no es la mejor. Pruebe otra." },
            None if step.plies > 0 => p.done role="alert" { "Bien: " (so_far) ". Siga." },
            None => p { "Mueva una pieza en el tablero, o escriba la jugada." },
        }
        @if let Some(hint) = hint { p role="alert" { "Pista: mueva la pieza de " (hint.uci[..2]) "." } }
        form.inline action=(Address::of("/ejercicio")) {
            (form.hidden(&CONDITIONS)) (form.hidden(&["ejercicio", "numero", "indice", "paso", HELP]))
            (form.text("jugada", "Jugada", "Cf3"))
            button.button { "Jugar" }
        }
        .actions {
            a.button #pista href=(here.with(HELP, HINT)) data-step { "Pista" }
            a.button #solucion href=(end) data-step { "Ver la solución" }
        }
    }
}

fn solved(form: &Form, chance: &MissedChance) -> Markup {
    let line = LETTERS.spell(&numbered_line(chance.number, &chance.solution));
    let was_shown = form.address.get(HELP) == Some(SOLUTION);
    let game = before_move(chance.game, chance.ply, chance.number);
    html! {
        p.done role="alert" { @if was_shown { "La solución es " } @else { "¡Resuelto! " } (line) "." }
        p {
            (chance.mover) " jugó " (chance.number) " " (LETTERS.spell(&chance.played))
            " contra " (chance.rival) ". " (link(&game, "Ver la partida"))
        }
    }
}

fn neighbours(form: &Form, attempt: &Attempt) -> Markup {
    let at = |place: usize| {
        form.address
            .at("/ejercicio", &CONDITIONS)
            .with("ejercicio", place)
    };
    let is_solved = attempt.step.answer.is_none();
    html! {
        nav.actions aria-label="Ejercicios" {
            @if attempt.place > 1 {
                a.button #anterior href=(at(attempt.place - 1)) aria-keyshortcuts="ArrowLeft" { "← Anterior" }
            }
            a.button.main[is_solved] #siguiente href=(at(attempt.place.saturating_add(1))) aria-keyshortcuts="ArrowRight" { "Siguiente →" }
            (link(&all_exercises(form), "Todos los ejercicios"))
        }
    }
}
