//! `tool ajedrez jugador` and `alias`.

use std::path::PathBuf;

use anyhow::Result;

use super::arguments::{Limit, Named, Notation, checked};
use crate::answers::chess::{self as answers, FilterScope, Grouping, PlayerQuery};
use crate::changes;
use crate::cli::app::App;
use crate::cli::console::warn;
use crate::cli::files::check_extension;
use crate::cli::values::or_all;
use crate::filter_options::FilterOptions;
use crate::render::chess::rating_svg;

#[derive(clap::Args)]
pub struct ProfileArgs {
    #[command(flatten)]
    player: Named,
    #[arg(
        long = "por",
        value_name = "GRUPO",
        help = "Sus resultados por ritmo, apertura, familia de aperturas, mes o rival"
    )]
    grouping: Option<Grouping>,
    #[command(flatten)]
    limit: Limit,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja su Elo en cada ritmo, en un .svg"
    )]
    output: Option<PathBuf>,
    #[command(flatten)]
    notation: Notation,
    #[command(flatten)]
    filter: FilterOptions,
}

#[derive(clap::Args)]
pub struct AliasArgs {
    #[arg(
        value_name = "NOMBRE",
        requires = "others",
        help = "El nombre que saldrá en las respuestas"
    )]
    player: Option<String>,
    #[arg(value_name = "OTRO", help = "Las grafías que cuentan como ese nombre")]
    others: Vec<String>,
    #[arg(
        long = "quitar",
        value_name = "OTRO",
        num_args = 1..,
        conflicts_with_all = ["player", "suggests"],
        help = "Vuelve a contar aparte esas grafías"
    )]
    removed: Vec<String>,
    #[arg(
        long = "sugerir",
        conflicts_with = "player",
        help = "Busca nombres que parecen de una misma persona"
    )]
    suggests: bool,
    #[command(flatten)]
    limit: Limit,
}

pub fn profile(app: &mut App, args: ProfileArgs) -> Result<()> {
    let query = PlayerQuery {
        name: args.player.name,
        filter: checked(args.filter, FilterScope::Players)?,
        letters: args.notation.letters,
    };
    if let Some(path) = &args.output {
        check_extension(path, "svg")?;
        // The history's notices would repeat those of the answer that follows.
        match rating_svg(&answers::rating_history(&app.database, &query)?.value) {
            Some(plot) => app.save_bytes(path, plot)?,
            None => warn(&format!(
                "ninguna partida tiene fecha y Elo, y no se escribe {}",
                path.display()
            )),
        }
    }
    match args.grouping {
        Some(grouping) => app.show(answers::groups(
            &app.database,
            &query,
            grouping,
            or_all(args.limit.most),
        )?),
        None => app.show(answers::profile(&app.database, &query)?),
    }
}

pub fn alias(app: &mut App, args: &AliasArgs) -> Result<()> {
    let database = &app.database;
    app.show(match &args.player {
        Some(player) => changes::add_aliases(database, player, &args.others)?,
        None if args.suggests => answers::suggested_aliases(database, or_all(args.limit.most))?,
        None if args.removed.is_empty() => answers::aliases(database)?,
        None => changes::remove_aliases(database, &args.removed)?,
    })
}
