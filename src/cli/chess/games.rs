//! `tool ajedrez partidas`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;
use shakmaty::Color::{Black, White};

use super::explore::matching_visits;
use super::players::PlayedGames;
use super::{BOARD, Drawing, Filter, Limit};
use crate::chess::{NOBODY, Situation};
use crate::cli::app::{App, extension_of};
use crate::cli::output::{Format, warn};
use crate::cli::usage::{WrongUsage, most};
use crate::import::stored_path;
use crate::render::chess::pgn;
use crate::store::{Store, StoredGame};
use crate::text::counted;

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
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe las partidas en un .pgn, o dibuja el tablero en un .svg"
    )]
    output: Option<PathBuf>,
}

/// The games that match: these, or all.
struct Selection<'a> {
    store: &'a Store,
    ids: Option<Vec<u32>>,
    limit: Option<u64>,
}

impl Selection<'_> {
    fn each(&self, mut visit: impl FnMut(StoredGame) -> Result<()>) -> Result<()> {
        match &self.ids {
            Some(ids) => ids
                .iter()
                .take(most(self.limit))
                .try_for_each(|&id| visit(self.store.game(id)?)),
            None => self.store.each_game(self.limit, visit),
        }
    }

    /// Returns how many games were written.
    fn write_pgn(&self, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<u64> {
        let mut written = 0;
        self.each(|StoredGame { game, file, line }| {
            match pgn(&game)? {
                Some(text) => write(text.as_bytes()).map(|()| written += 1)?,
                None => warn(&format!(
                    "se omite la partida de {file}:{line}: sus tableros no siguen jugadas legales"
                )),
            }
            Ok(())
        })?;
        Ok(written)
    }
}

pub fn run(app: &mut App, args: &Args) -> Result<()> {
    let output = args
        .output
        .as_deref()
        .map(|path| extension_of(path, &["pgn", "svg"]).map(|kind| (path, kind)))
        .transpose()?;
    let (store, situation) = (app.read()?, args.board.or(args.filter.moves));
    let played = PlayedGames::of(&store, &args.filter.players)?;
    let mut ids = match situation {
        Some(situation) => {
            // A board is a board whoever moves, but `--jugadas` means the position that the explorer shows.
            let turn = args.filter.moves.and_then(|reached| reached.turn);
            let visits = matching_visits(&store, Situation { turn, ..situation }, played.as_ref())?;
            Some(visits.iter().map(|visit| visit.game()).collect::<Vec<_>>())
        }
        None => played.map(|played| played.ids().collect()),
    };
    ids.iter_mut().for_each(Vec::dedup);
    let selection = Selection {
        store: &store,
        ids,
        limit: args.limit.most,
    };

    match output {
        Some((path, "pgn")) if store.file(&stored_path(path))?.is_some() => {
            bail!(
                "{} es un fichero importado, y perdería sus comentarios; elija otro nombre para --salida",
                path.display()
            )
        }
        Some((path, "pgn")) => {
            let written = app.save(path, |file: &mut dyn Write| {
                selection.write_pgn(|text| Ok(file.write_all(text)?))
            })?;
            let text = format!(
                "{} en {}.",
                counted(written, "partida escrita", "partidas escritas"),
                path.display()
            );
            return app.out.answer(
                &json!({"salida": path.to_string_lossy(), "partidas": written}),
                text,
            );
        }
        Some(_) => drop(
            Drawing {
                output: args.output.clone(),
            }
            .draw(app, situation)?,
        ),
        None => {}
    }
    match (args.pgn, app.out.format) {
        (false, _) => list(app, &selection),
        (true, Format::Text) => selection.write_pgn(|text| app.out.raw(text)).map(drop),
        (true, _) => bail!(WrongUsage(
            "error: --pgn ya es un formato, y no puede usarse junto con --formato".into()
        )),
    }
}

fn list(app: &mut App, selection: &Selection) -> Result<()> {
    const KEYS: [&str; 12] = [
        "blancas",
        "negras",
        "resultado",
        "fecha",
        "evento",
        "ronda",
        "elo_blancas",
        "elo_negras",
        "jugadas",
        "url",
        "ruta",
        "linea",
    ];
    let mut list = app.out.list(&KEYS)?;
    selection.each(|StoredGame { game, file, line }| {
        let (white, black, result, plies) = (
            game.player(White),
            game.player(Black),
            game.outcome.as_str(),
            game.play.plies(),
        );
        let (date, event, ratings) = (
            game.day_played(),
            game.tag("Event"),
            [White, Black].map(|color| game.rating(color)),
        );
        let values = || {
            json!([
                white,
                black,
                result,
                date,
                event,
                game.tag("Round"),
                ratings[0],
                ratings[1],
                plies,
                game.url(),
                file,
                line
            ])
        };
        list.row(values, || {
            let length = counted(plies, "jugada", "jugadas");
            let (date, place) = (
                date.unwrap_or(NOBODY),
                game.url().or(event).unwrap_or_default(),
            );
            format!("{date:<10}  {white:<22}  {black:<22}  {result:<7}  {length:>11}  {place}")
                .trim_end()
                .to_owned()
        })
    })?;
    list.finish("Ninguna partida.")
}
