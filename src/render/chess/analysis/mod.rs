//! What an engine has done, and the exercises that it has found.

mod messages;

use anyhow::Result;
use shakmaty::Color;

pub use self::messages::{error, notice};
use crate::answers::chess::{Exercises, MissedChance};
use crate::changes::{Analysed, Forgotten};
use crate::chess::{Effort, Letters, numbered_line};
use crate::render::Align::{Left, Right};
use crate::render::{Output, Render, Text};
use crate::text::counted;

/// The mover's chances from which an exercise is about winning, and not about holding on.
const WINNING_CHANCES: f64 = 0.3;

impl Render for Analysed {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        text.line(analysed(&self));
        if self.with_own > 0 {
            text.line(format!(
                "Se conservan las evaluaciones del fichero en {}; --sustituir usa las del motor.",
                counted(self.with_own, "partida", "partidas")
            ));
        }
        out.object(&self, text)
    }
}

pub fn analysed(analysed: &Analysed) -> String {
    format!(
        "{}: {}, con {}.",
        counted(analysed.games, "partida analizada", "partidas analizadas"),
        counted(
            analysed.new_positions,
            "posición nueva",
            "posiciones nuevas"
        ),
        effort(&Effort {
            engine: analysed.engine.as_str().into(),
            nodes: analysed.nodes,
        })
    )
}

pub fn effort(Effort { engine, nodes }: &Effort) -> String {
    format!(
        "{engine} a {} por posición",
        counted(*nodes, "nodo", "nodos")
    )
}

impl Render for Forgotten {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, forgotten(&self))
    }
}

pub fn forgotten(forgotten: &Forgotten) -> String {
    let count = forgotten.positions;
    counted(count, "evaluación olvidada.", "evaluaciones olvidadas.")
}

impl Render for Exercises {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [
            ("Partida", Right),
            ("Jugador", Left),
            ("Jugó", Left),
            ("Solución", Left),
            ("FEN", Left),
        ];
        out.list(&self.found, || {
            let rows = self.found.iter().map(|chance| row(chance, self.letters));
            Text::table_or("Ningún ejercicio.", &columns, rows)
        })
    }
}

fn row(chance: &MissedChance, letters: Letters) -> Vec<String> {
    vec![
        chance.game.to_string(),
        chance.mover.clone(),
        format!("{} {}", chance.number, letters.spell(&chance.played)),
        letters.spell(&numbered_line(chance.number, &chance.solution)),
        chance.fen.clone(),
    ]
}

/// Who moves, and what they are to look for, without giving the move away.
pub fn task(chance: &MissedChance) -> String {
    let mover = chance.number.mover;
    let is_mate = (chance.solution.last()).is_some_and(|last| last.ends_with('#'));
    let goal = match (chance.solution.len().div_ceil(2), chance.evaluation) {
        (1, _) if is_mate => "mate en una".to_owned(),
        (moves, _) if is_mate => format!("mate en {moves}"),
        (_, Some(reached)) if reached.chances(mover) >= WINNING_CHANCES => "ganan ventaja".into(),
        _ => "la única buena".to_owned(),
    };
    task_of(mover, &goal)
}

pub(super) fn task_of(mover: Color, goal: &str) -> String {
    format!("Juegan {}: {goal}", mover.fold_wb("blancas", "negras"))
}
