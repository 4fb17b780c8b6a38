//! The answers about the collection as a whole.

use anyhow::Result;

use super::boards::median_line;
use super::histogram::histogram;
use super::players::{best_player_line, wins_line};
use crate::answers::chess::{
    Duplicates, EndingWith, Outcomes, Reindexed, ShortestGame, Summary, TotalPlies,
};
use crate::render::{Output, Render, Text};

impl Render for ShortestGame {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, shortest_line(self.turns))
    }
}

impl Render for TotalPlies {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, plies_line(self.plies))
    }
}

impl Render for EndingWith {
    fn render(self, out: &mut Output) -> Result<()> {
        let piece = self.piece.name();
        out.object(
            &self,
            format!("Partidas que terminan con {piece}: {}", self.games),
        )
    }
}

impl Render for Duplicates {
    fn render(self, out: &mut Output) -> Result<()> {
        let state = if self.are_excluded {
            "No se cuentan; --incluir las devuelve."
        } else {
            "Se cuentan; --excluir las deja fuera."
        };
        out.object(
            &self,
            format!("Partidas duplicadas: {}. {state}", self.games),
        )
    }
}

impl Render for Reindexed {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, format!("Índices al día. Partidas: {}", self.games))
    }
}

impl Render for Summary {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        text.line(games_line(&self.outcomes));
        text.line(format!("Jugadores: {}", self.players));
        text.line(plies_line(self.plies));
        text.line(format!(
            "Tableros: {} ({} distintos)",
            self.boards, self.distinct_boards
        ));
        text.line(shortest_line(self.fewest_turns));
        text.line(median_line(self.median));
        if let Some(wins) = &self.wins {
            text.line(wins_line(wins));
        }
        text.line(best_player_line(&self.best_player));
        if self.boards > 0 {
            text.end().append(histogram(&self.order));
        }
        out.object(&self, text)
    }
}

fn games_line(outcomes: &Outcomes) -> String {
    let Outcomes {
        games,
        white_wins,
        draws,
        black_wins,
        unfinished,
    } = outcomes;
    format!(
        "Partidas: {games} (ganan blancas {white_wins}, tablas {draws}, \
         ganan negras {black_wins}, sin resultado {unfinished})"
    )
}

fn shortest_line(turns: u64) -> String {
    format!("Turnos de la partida más corta: {turns}")
}

fn plies_line(plies: u64) -> String {
    format!("Jugadas en total: {plies}")
}
