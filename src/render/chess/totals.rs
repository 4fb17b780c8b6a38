//! The answers about the collection as a whole.

use anyhow::Result;

use super::boards::median_line;
use super::histogram::histogram;
use super::players::{best_player_line, wins_line};
use crate::answers::chess::{
    EndingWith, IndexKind, IndexState, Outcomes, ShortestGame, Summary, TotalPlies,
};
use crate::changes::Reindexed;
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

impl Render for IndexState {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::from(match self.kind {
            IndexKind::Full => "Índice completo: tiene todos los tableros.".to_owned(),
            IndexKind::Compact => format!(
                "Índice compacto: tiene los tableros de {} piezas, y los demás se buscan.",
                self.fewest_pieces
            ),
        });
        let megabytes = self.bytes as f64 / 1e6;
        text.line(format!(
            "Partidas: {}. La base de datos ocupa {megabytes:.1} MB.",
            self.games
        ));
        out.object(&self, text)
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
        text.line(match self.distinct_boards {
            Some(distinct) => format!("Tableros: {} ({distinct} distintos)", self.boards),
            None => format!("Tableros: {}", self.boards),
        });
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
