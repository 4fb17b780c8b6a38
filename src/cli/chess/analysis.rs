//! `tool ajedrez analizar` and `ejercicios`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::arguments::{Notation, Page, checked};
use super::games::save_worksheet;
use crate::answers::chess::{
    self as answers, ExercisesQuery, FilterScope, MOST_EXERCISES, WhichGames,
};
use crate::answers::sources::check_replaceable;
use crate::changes::{self, EngineChoice, Unwanted, read_nodes};
use crate::cli::app::App;
use crate::cli::files::check_extension;
use crate::cli::usage::WrongUsage;
use crate::cli::values::positive;
use crate::engine::find_engine;
use crate::filter_options::FilterOptions;

#[derive(clap::Args)]
struct EngineArgs {
    #[arg(
        long = "motor",
        value_name = "RUTA",
        help = "Un motor UCI; si falta, el de TOOL_MOTOR, o el stockfish del PATH"
    )]
    path: Option<PathBuf>,
    #[arg(
        long = "nodos",
        value_name = "N",
        value_parser = read_nodes,
        help = "Cuánto piensa en cada posición; si falta, 200000, y 1000000 en las de los ejercicios"
    )]
    nodes: Option<u64>,
    #[arg(
        long = "nucleos",
        value_name = "K",
        value_parser = positive,
        help = "Ocupa como mucho K núcleos, en vez de todos"
    )]
    cores: Option<u64>,
}

impl EngineArgs {
    fn choice(self) -> EngineChoice {
        EngineChoice {
            path: find_engine(self.path),
            nodes: self.nodes,
            cores: self.cores.and_then(|cores| cores.try_into().ok()),
        }
    }
}

#[derive(clap::Args)]
pub struct AnalyseArgs {
    #[command(flatten)]
    engine: EngineArgs,
    #[arg(
        long = "partida",
        value_name = "N",
        value_parser = positive,
        help = "Solo la partida con este número"
    )]
    number: Option<u64>,
    #[arg(
        long = "sustituir",
        help = "Usa las evaluaciones del motor también donde el fichero trae las suyas"
    )]
    prevails: bool,
    #[arg(
        long = "olvidar",
        conflicts_with_all = ["path", "nodes", "cores", "prevails"],
        help = "Borra las evaluaciones del motor de esas partidas; sin filtro, todas"
    )]
    forgets: bool,
    #[arg(
        long = "purgar",
        conflicts_with_all = ["path", "nodes", "cores", "prevails", "forgets", "number"],
        help = "Borra las de las posiciones que ya no están en ninguna partida"
    )]
    purges: bool,
    #[command(flatten)]
    filter: FilterOptions,
}

#[derive(clap::Args)]
pub struct ExercisesArgs {
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    page: Page,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Una hoja en un .pdf, con las soluciones al final"
    )]
    output: Option<PathBuf>,
    #[command(flatten)]
    notation: Notation,
    #[command(flatten)]
    filter: FilterOptions,
}

pub fn analyse(app: &mut App, args: AnalyseArgs) -> Result<()> {
    let filter = checked(args.filter, FilterScope::Players)?;
    if !filter.is_empty() && (args.purges || args.number.is_some()) {
        let message = "error: --partida y --purgar no admiten un filtro.";
        bail!(WrongUsage(message.into()));
    }
    let games = (args.number).map_or(WhichGames::Matching(&filter), WhichGames::Numbered);
    let database = &app.database.clone();
    if args.purges {
        return app.show(changes::forget_evaluations(database, Unwanted::Strays)?);
    }
    if args.forgets {
        return app.show(changes::forget_evaluations(database, Unwanted::Of(games))?);
    }
    let choice = args.engine.choice();
    app.show(changes::analyse(database, games, &choice, args.prevails)?)
}

pub fn exercises(app: &mut App, args: ExercisesArgs) -> Result<()> {
    let mut query = ExercisesQuery {
        filter: checked(args.filter, FilterScope::Players)?,
        offset: args.page.offset,
        limit: args.page.limit(),
        letters: args.notation.letters,
    };
    let choice = args.engine.choice();
    let Some(path) = &args.output else {
        return app.show(changes::find_exercises(&app.database, &query, &choice)?);
    };
    // A name that won't do should not wait for the engine.
    check_extension(path, "pdf")?;
    check_replaceable(&app.database, path)?;
    query.limit = query.limit.min(MOST_EXERCISES + 1);
    let found = changes::find_exercises(&app.database, &query, &choice)?;
    save_worksheet(app, path, answers::exercises_worksheet(found)?)
}
