//! `tool ajedrez partidas`, `partida` and `errores`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::arguments::{BOARD, Drawing, Flip, Notation, Page, checked};
use crate::answers::Answer;
use crate::answers::chess::{
    self as answers, FilterScope, GameOrder, GameQuery, GamesQuery, MistakesQuery, Moment, Purpose,
    Worksheet,
};
use crate::chess::BoardQuery;
use crate::cli::app::{App, print_notices};
use crate::cli::console::warn;
use crate::cli::files::{by_extension, check_extension};
use crate::cli::usage::WrongUsage;
use crate::cli::values::positive;
use crate::filter_options::FilterOptions;
use crate::render::chess::{PgnFile, WorksheetFile, worksheet_pdf, write_game, write_pgn};
use crate::render::{Format, Render};

#[derive(clap::Args)]
pub struct ListArgs {
    #[arg(long = "tablero", value_name = "TABLERO", conflicts_with_all = ["jugadas", "posicion"], help = BOARD)]
    board: Option<BoardQuery>,
    #[arg(long = "contar", conflicts_with_all = ["pgn", "annotated", "output"], help = "Solo dice cuántas son")]
    counts: bool,
    #[arg(
        long = "orden",
        value_name = "ORDEN",
        help = "fecha, elo o movimientos: primero las más recientes, fuertes o cortas"
    )]
    order: Option<GameOrder>,
    #[arg(long = "invertir", help = "En el orden contrario")]
    is_reversed: bool,
    #[command(flatten)]
    page: Page,
    #[arg(long, help = "Las escribe en PGN, con sus etiquetas")]
    pgn: bool,
    #[arg(
        long = "anotadas",
        help = "En PGN, con comentarios, variantes, símbolos y relojes"
    )]
    annotated: bool,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Las partidas en un .pgn, el tablero en un .svg, o los mates de --mate en un .pdf de ejercicios"
    )]
    output: Option<PathBuf>,
    #[command(flatten)]
    flip: Flip,
    #[command(flatten)]
    notation: Notation,
    #[command(flatten)]
    filter: FilterOptions,
}

#[derive(clap::Args)]
pub struct GameArgs {
    #[arg(value_name = "N", value_parser = positive, help = "Su número, como lo da «partidas»")]
    number: u64,
    #[arg(
        long = "jugada",
        value_name = "K",
        help = "El tablero tras K jugadas de los dos bandos, o tras un movimiento: 12b o 12n"
    )]
    moment: Option<Moment>,
    #[arg(long, help = "La escribe en PGN, con sus anotaciones")]
    pgn: bool,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    notation: Notation,
}

#[derive(clap::Args)]
pub struct MistakesArgs {
    #[command(flatten)]
    page: Page,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Ejercicios en un .pdf, con las soluciones al final"
    )]
    output: Option<PathBuf>,
    #[command(flatten)]
    notation: Notation,
    #[command(flatten)]
    filter: FilterOptions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum File {
    Pgn,
    Svg,
    Pdf,
}

pub fn list(app: &mut App, args: ListArgs) -> Result<()> {
    let kinds = [("pgn", File::Pgn), ("svg", File::Svg), ("pdf", File::Pdf)];
    let file = args
        .output
        .as_deref()
        .map(|path| by_extension(path, &kinds))
        .transpose()?;
    let mut filter = checked(args.filter, FilterScope::Games)?;
    let shown = args.board.or(filter.board_query);
    // A board is a board whoever moves, but `--jugadas` means the position that the explorer shows.
    filter.board_query = args
        .board
        .map(|typed| typed.board.into())
        .or(filter.board_query);
    if args.counts {
        return app.show(answers::count_games(&app.database, &filter)?);
    }
    let purpose = match (args.annotated, args.pgn || file == Some(File::Pgn)) {
        (true, _) => Purpose::AnnotatedPgn,
        (false, true) => Purpose::PlainPgn,
        (false, false) => Purpose::List,
    };
    let query = GamesQuery {
        filter,
        order: args.order,
        is_reversed: args.is_reversed,
        offset: args.page.offset,
        limit: args.page.limit(),
        purpose,
        destination: args.output.clone().filter(|_| file == Some(File::Pgn)),
    };
    if let (Some(path), Some(File::Pdf)) = (&args.output, file) {
        if !query.filter.only_mates {
            let message = "error: un .pdf es una hoja de mates en una; añada --mate.";
            bail!(WrongUsage(message.into()));
        }
        let sheet = answers::mates_worksheet(&app.database, query, args.notation.letters)?;
        return save_worksheet(app, path, sheet);
    }

    let games = print_notices(answers::games(&app.database, &query)?);
    if let Some(path) = &query.destination {
        let written = PgnFile {
            games: app.save(path, |file| write_pgn(games, args.annotated, file, warn))?,
            path: path.display().to_string(),
        };
        return written.render(&mut app.out);
    }
    Drawing {
        output: args.output,
        flip: args.flip,
    }
    .save(app, shown)?;
    if purpose == Purpose::List {
        return games.render(&mut app.out);
    }
    check_pgn_format(app)?;
    write_pgn(games, args.annotated, app.out.writer(), warn)?;
    Ok(())
}

pub fn show(app: &mut App, args: &GameArgs) -> Result<()> {
    let query = GameQuery {
        number: args.number,
        moment: args.moment,
        letters: args.notation.letters.unwrap_or_default(),
    };
    let view = print_notices(answers::game(&app.database, &query)?);
    args.drawing.save(app, Some(view.board_query))?;
    if !args.pgn {
        return view.render(&mut app.out);
    }
    check_pgn_format(app)?;
    write_game(&view, app.out.writer())
}

pub fn mistakes(app: &mut App, args: MistakesArgs) -> Result<()> {
    let query = MistakesQuery {
        filter: checked(args.filter, FilterScope::Players)?,
        offset: args.page.offset,
        limit: args.page.limit(),
        letters: args.notation.letters,
    };
    let Some(path) = &args.output else {
        return app.show(answers::mistakes(&app.database, &query)?);
    };
    check_extension(path, "pdf")?;
    let sheet = answers::mistakes_worksheet(&app.database, query)?;
    save_worksheet(app, path, sheet)
}

fn check_pgn_format(app: &App) -> Result<(), WrongUsage> {
    if app.out.format != Format::Text {
        let message = "error: --pgn y --anotadas escriben PGN, y no pueden usarse con --formato";
        return Err(WrongUsage(message.into()));
    }
    Ok(())
}

pub(super) fn save_worksheet(app: &mut App, path: &Path, sheet: Answer<Worksheet>) -> Result<()> {
    let sheet = print_notices(sheet);
    let mut written = WorksheetFile {
        path: None,
        exercises: sheet.exercises.len(),
    };
    if written.exercises > 0 {
        app.save_bytes(path, worksheet_pdf(&sheet))?;
        written.path = Some(path.display().to_string());
    }
    written.render(&mut app.out)
}
