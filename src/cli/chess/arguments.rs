//! The arguments that several chess commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use shakmaty::Color;

use crate::answers::Database;
use crate::answers::chess::{BoardSource, FilterScope, RankingQuery, conditions, notation};
use crate::chess::{BoardQuery, GameFilter, Letters};
use crate::cli::app::App;
use crate::cli::console::warn;
use crate::cli::files::check_extension;
use crate::cli::usage::WrongUsage;
use crate::cli::values::{count, or_all, score};
use crate::filter_options::FilterOptions;
use crate::render;

pub const BOARD: &str = "64 caracteres de a8 a h1, un FEN o «inicial»";

/// Conditions that contradict each other are wrong usage.
pub fn checked(options: FilterOptions, scope: FilterScope) -> Result<GameFilter, WrongUsage> {
    let filter = options.into_filter();
    match conditions::check(&filter, scope) {
        Ok(()) => Ok(filter),
        Err(clash) => Err(WrongUsage(format!(
            "error: {}; escríbalo como {}.",
            clash.reason, clash.example
        ))),
    }
}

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
    #[command(flatten)]
    filter: FilterOptions,
}

impl Ranking {
    pub fn query(self) -> Result<RankingQuery> {
        Ok(RankingQuery {
            filter: checked(self.filter, FilterScope::Players)?,
            fewest_games: self.fewest_games.unwrap_or(0),
            limit: or_all(self.limit.most),
        })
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
pub struct Page {
    #[command(flatten)]
    limit: Limit,
    #[arg(
        long = "saltar",
        value_name = "K",
        default_value = "0",
        hide_default_value = true,
        value_parser = count,
        help = "Sin los K primeros resultados"
    )]
    pub offset: usize,
}

impl Page {
    pub fn limit(&self) -> usize {
        or_all(self.limit.most)
    }
}

#[derive(Args)]
pub struct Notation {
    #[arg(
        long = "notacion",
        value_name = "IDIOMA",
        value_parser = notation,
        help = "Las letras de las piezas en el texto: es (Cf3) o en (Nf3)"
    )]
    pub letters: Option<Letters>,
}

#[derive(Args)]
pub struct Flip {
    #[arg(
        long = "girar",
        requires = "output",
        help = "Dibuja el tablero desde el lado de las negras"
    )]
    is_flipped: bool,
}

#[derive(Args)]
pub struct Drawing {
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el tablero en un .svg"
    )]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub flip: Flip,
}

impl Drawing {
    /// Writes the board to `--salida`, if that was given.
    pub fn save(&self, app: &App, board_query: Option<BoardQuery>) -> Result<()> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        check_extension(path, "svg")?;
        let Some(board_query) = board_query else {
            warn(&format!(
                "no hay un tablero que dibujar, y no se escribe {}",
                path.display()
            ));
            return Ok(());
        };
        let side = Color::from_black(self.flip.is_flipped);
        app.save_bytes(path, render::chess::svg(board_query, side))
    }
}
