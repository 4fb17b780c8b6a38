//! The moves from a board, in a table for each side.

use anyhow::Result;

use super::text::diagram;
use crate::answers::chess::{Exploration, LegalMoves, NextMove};
use crate::render::Align::{Left, Right};
use crate::render::{Output, Render, Text};
use crate::text::{counted, listed};

impl Render for Exploration {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = diagram(self.board_query, out.with_color);
        if let Some(opening) = &self.opening {
            text.line(format!("Apertura: {opening}"));
        }
        let games = counted(self.games, "partida", "partidas");
        text.line(format!("Se llega a él en {games}."));
        for side in self
            .moves
            .chunk_by(|a, b| a.mover == b.mover && a.is_own == b.is_own)
        {
            text.end().line(explorer_heading(&side[0], &self.players));
            add_table(&mut text, &self, side);
        }
        out.list(&self.moves, || text)
    }
}

impl Render for LegalMoves {
    fn render(self, out: &mut Output) -> Result<()> {
        const A_LINE: usize = 10;
        let mut text = diagram(self.board_query, out.with_color);
        text.line(format!("Jugadas legales: {}", self.moves.len()));
        for moves in self.moves.chunks(A_LINE) {
            let shown: Vec<&str> = moves.iter().map(|legal| legal.shown.as_str()).collect();
            text.line(shown.join(" "));
        }
        out.list(&self.moves, || text)
    }
}

pub fn explorer_heading(next: &NextMove, players: &[String]) -> String {
    let side = next.mover;
    let names = listed(players, "o");
    match next.is_own {
        None => format!("Juegan las {side}"),
        Some(true) => format!("Juegan las {side}: {names}"),
        Some(false) => format!("Juegan las {side}: rivales de {names}"),
    }
}

fn add_table(text: &mut Text, exploration: &Exploration, moves: &[NextMove]) {
    let mut columns = vec![
        ("Jugada", Left),
        ("Partidas", Right),
        ("Blancas", Right),
        ("Tablas", Right),
        ("Negras", Right),
    ];
    if moves.iter().any(|next| next.outcomes.unfinished > 0) {
        columns.push(("Sin resultado", Right));
    }
    let figures = columns.len();
    let entered = |next| exploration.opening_entered(next);
    if moves.iter().any(|next| entered(next).is_some()) {
        columns.push(("Apertura", Left));
    }
    let rows = moves.iter().map(|next| {
        let cells = row(next).into_iter().take(figures);
        cells
            .chain(entered(next).map(ToString::to_string))
            .collect()
    });
    text.table(&columns, rows);
}

fn row(
    NextMove {
        shown, outcomes, ..
    }: &NextMove,
) -> Vec<String> {
    let share = |games: u64| format!("{:.0} %", 100.0 * games as f64 / outcomes.games as f64);
    vec![
        shown.as_deref().unwrap_or("(fin)").to_owned(),
        outcomes.games.to_string(),
        share(outcomes.white_wins),
        share(outcomes.draws),
        share(outcomes.black_wins),
        share(outcomes.unfinished),
    ]
}
