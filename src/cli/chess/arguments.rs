//! The arguments that several chess commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::answers::Database;
use crate::answers::chess::{BoardSource, RankingQuery, after_moves};
use crate::chess::Situation;
use crate::cli::app::App;
use crate::cli::console::warn;
use crate::cli::files::check_extension;
use crate::cli::values::{count, or_all, score};
use crate::render;

pub const BOARD: &str = "64 caracteres de a8 a h1, un FEN o «inicial»";

#[derive(Args)]
pub struct Named {
    #[arg(
        value_name = "JUGADOR",
        allow_hyphen_values = true,
        help = "Nombre del jugador; no importan mayúsculas, tildes ni espacios"
    )]
    pub name: String,
}

#[derive(Args)]
pub struct Limit {
    #[arg(
        long = "limite",
        value_name = "K",
        value_parser = count,
        help = "Como mucho K resultados"
    )]
    pub most: Option<usize>,
}

#[derive(Args)]
pub struct Ranking {
    #[command(flatten)]
    limit: Limit,
    #[arg(
        long = "min-partidas",
        value_name = "K",
        value_parser = count,
        help = "Solo quienes tengan al menos K partidas"
    )]
    fewest_games: Option<usize>,
}

impl Ranking {
    pub fn query(&self) -> RankingQuery {
        RankingQuery {
            fewest_games: self.fewest_games.unwrap_or(0),
            limit: or_all(self.limit.most),
        }
    }
}

#[derive(Args)]
pub struct BoardList {
    #[arg(
        long = "tableros",
        value_name = "FICHERO",
        help = "Usa esta lista, de un tablero por línea, en vez de la base de datos"
    )]
    file: Option<PathBuf>,
}

impl BoardList {
    pub fn or(self, database: &Database) -> BoardSource<'_> {
        match self.file {
            Some(path) => BoardSource::Listed(path),
            None => BoardSource::Stored(database),
        }
    }
}

#[derive(Args)]
pub struct Scored {
    #[arg(
        value_name = "PUNTUACION",
        value_parser = score,
        allow_negative_numbers = true,
        help = "Material de las blancas menos el de las negras"
    )]
    pub score: i32,
    #[command(flatten)]
    pub list: BoardList,
}

#[derive(Args)]
pub struct Filter {
    #[arg(
        long = "jugadas",
        value_name = "JUGADAS",
        value_parser = after_moves,
        help = "El tablero al que llevan, como \"e4 c5\""
    )]
    pub moves: Option<Situation>,
    #[arg(
        long = "jugador",
        value_name = "JUGADOR",
        allow_hyphen_values = true,
        help = "Solo sus partidas; repítala para cada grafía del nombre"
    )]
    pub players: Vec<String>,
}

#[derive(Args)]
pub struct Drawing {
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el tablero en un .svg"
    )]
    pub output: Option<PathBuf>,
}

impl Drawing {
    /// Writes the board to `--salida`, if that was given.
    pub fn save(&self, app: &App, situation: Option<Situation>) -> Result<()> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        check_extension(path, "svg")?;
        let Some(situation) = situation else {
            warn(&format!(
                "no hay un tablero que dibujar, y no se escribe {}",
                path.display()
            ));
            return Ok(());
        };
        app.save_bytes(path, render::chess::svg(situation))
    }
}
