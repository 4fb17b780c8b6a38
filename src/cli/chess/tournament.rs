//! `tool ajedrez torneo`.

use anyhow::Result;

use super::arguments::{Limit, checked};
use crate::answers::chess::{self as answers, FilterScope, Layout, TournamentQuery, tie_breaks};
use crate::chess::TieBreak;
use crate::cli::app::App;
use crate::cli::values::or_all;
use crate::filter_options::FilterOptions;

/// What one `--desempate` gives. With a plain `Vec`, clap would take it for many values.
type TieBreaks = Vec<TieBreak>;

#[derive(clap::Args)]
pub struct TournamentArgs {
    #[arg(long = "desempate", value_name = "LISTA", value_parser = tie_breaks)]
    #[arg(help = "Por orden y entre comas: sb, victorias, buchholz, buchholz-1, directo o negras")]
    tie_breaks: Vec<TieBreaks>,
    #[arg(long = "vista", value_name = "VISTA")]
    #[arg(help = "Una columna por rival o por ronda: rivales o rondas")]
    layout: Option<Layout>,
    #[arg(long = "juntos")]
    #[arg(help = "Cuenta como un solo torneo todas las partidas del filtro")]
    joins_all: bool,
    #[arg(long = "lista", conflicts_with_all = ["tie_breaks", "layout", "joins_all"])]
    #[arg(help = "Lista los torneos, del más reciente al más antiguo")]
    lists: bool,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    filter: FilterOptions,
}

pub fn run(app: &mut App, args: TournamentArgs) -> Result<()> {
    let filter = checked(args.filter, FilterScope::Games)?;
    let limit = or_all(args.limit.most);
    if args.lists {
        return app.show(answers::tournaments(&app.database, &filter, limit)?);
    }
    let query = TournamentQuery {
        filter,
        tie_breaks: args.tie_breaks.concat(),
        layout: args.layout,
        joins_all: args.joins_all,
        limit,
    };
    app.show(answers::tournament(&app.database, &query)?)
}
