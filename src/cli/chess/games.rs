//! `tool ajedrez partidas`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::arguments::{BOARD, Drawing, Filter, Limit};
use crate::answers::chess::{self as answers, GamesQuery};
use crate::chess::Situation;
use crate::cli::app::{App, told};
use crate::cli::console::warn;
use crate::cli::files::by_extension;
use crate::cli::usage::WrongUsage;
use crate::cli::values::or_all;
use crate::render::chess::{PgnFile, write_pgn};
use crate::render::{Format, Render};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long = "tablero", value_name = "TABLERO", conflicts_with = "moves", help = BOARD)]
    board: Option<Situation>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    limit: Limit,
    #[arg(long, help = "Las escribe en PGN, con sus etiquetas")]
    pgn: bool,
    #[arg(
        long = "anotadas",
        help = "En el PGN, también comentarios, variantes, símbolos y relojes"
    )]
    annotated: bool,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe las partidas en un .pgn, o dibuja el tablero en un .svg"
    )]
    output: Option<PathBuf>,
}

pub fn run(app: &mut App, args: Args) -> Result<()> {
    let is_pgn_file = match &args.output {
        Some(path) => by_extension(path, &[("pgn", true), ("svg", false)])?,
        None => false,
    };
    // A board is a board whoever moves, but `--jugadas` means the position that the explorer shows.
    let any_turn = args.board.map(|typed| Situation::from(typed.board));
    let query = GamesQuery {
        situation: any_turn.or(args.filter.moves),
        players: args.filter.players,
        limit: or_all(args.limit.most),
        destination: args.output.clone().filter(|_| is_pgn_file),
    };
    let games = told(answers::games(&app.database, &query)?);

    if let Some(path) = &query.destination {
        let written = PgnFile {
            games: app.save(path, |file| write_pgn(games, args.annotated, file, warn))?,
            path: path.display().to_string(),
        };
        return written.render(&mut app.out);
    }
    let drawing = Drawing {
        output: args.output,
    };
    drawing.save(app, args.board.or(args.filter.moves))?;
    if !args.pgn {
        return games.render(&mut app.out);
    }
    if app.out.format != Format::Text {
        let message = "error: --pgn ya es un formato, y no puede usarse junto con --formato";
        bail!(WrongUsage(message.into()));
    }
    write_pgn(games, args.annotated, app.out.writer(), warn)?;
    Ok(())
}
