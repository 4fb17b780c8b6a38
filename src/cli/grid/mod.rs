//! `tool grilla`.

mod options;
mod play;
mod saved_sheet;
mod typed;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Subcommand;

use self::options::{HandoutArgs, WordArgs};
use self::saved_sheet::SheetArgs;
use super::app::{App, print_notices};
use super::files::by_extension;
use super::usage::WrongUsage;
use super::values::{natural, positive};
use crate::answers::grid::{
    self as answers, BookletQuery, List, MadePuzzle, OwnPhrase, PuzzleQuery,
};
use crate::grid::lesson::Plan;
use crate::grid::{PhraseText, Version};
use crate::render::grid::{self as render, BOOKLET_PRINTERS, BookletFile, PRINTERS, PuzzleFile};
use crate::render::{Format, Render};
use crate::text::quoted;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(clap::Args, Default, PartialEq)]
struct PuzzleArgs {
    #[arg(
        short,
        long = "numero",
        value_name = "N",
        value_parser = natural,
        help = "Número de la grilla; si falta, uno al azar, o el 1 con --vocabulario"
    )]
    number: Option<u64>,
    #[arg(short, long = "solucion", help = "Muestra la solución y termina")]
    solution: bool,
    #[arg(
        long = "continuar",
        help = "Retoma esa grilla, o la última, con lo ya resuelto"
    )]
    resume: bool,
    #[arg(
        long = "frase",
        value_name = "TEXTO",
        conflicts_with = "phrases",
        allow_hyphen_values = true,
        help = "Esconde esta frase"
    )]
    phrase: Option<PhraseText>,
    #[arg(
        long = "autor",
        value_name = "AUTOR",
        requires = "phrase",
        allow_hyphen_values = true,
        help = "Autor de la frase"
    )]
    author: Option<String>,
    #[command(flatten)]
    words: WordArgs,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    handout: HandoutArgs,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe la grilla en un .pdf, .svg, .html, .ipuz o .txt; este último se puede editar"
    )]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(
        name = "cuaderno",
        about = "Escribe varias grillas en un PDF, con sus soluciones al final, o en un .txt editable",
        after_help = examples!(
            "grilla cuaderno --cantidad 30 --salida cuaderno.pdf",
            "grilla cuaderno --vocabulario tema.txt --cantidad 10 --nivel facil --salida tema.pdf",
            "grilla cuaderno --serie --cantidad 36 --relleno primaria --salida curso.txt",
            "grilla cuaderno --hoja curso.txt --salida curso.pdf"
        )
    )]
    Booklet(Box<BookletArgs>),
    #[command(
        name = "comprobar",
        about = "Dice qué frases se pueden llenar, y qué les falta a las demás",
        after_help = examples!("grilla comprobar")
    )]
    Check,
}

#[derive(clap::Args)]
struct BookletArgs {
    #[arg(
        long = "cantidad",
        value_name = "K",
        value_parser = positive,
        required_unless_present = "file",
        help = "Cuántas grillas"
    )]
    count: Option<u64>,
    #[arg(
        long = "serie",
        help = "No repite ninguna palabra, salvo las de la lección"
    )]
    is_series: bool,
    #[arg(
        long = "versiones",
        value_name = "K",
        value_parser = versions,
        help = "Hace K versiones de cada grilla, A, B…, con otra frase y otro orden"
    )]
    versions: Option<usize>,
    #[arg(
        long = "hoja",
        value_name = "FICHERO",
        conflicts_with_all = [
            "count", "is_series", "versions", "number", "preferred", "vocabulary", "phrases",
            "rows", "excluded", "fillers", "columns"
        ],
        help = "Usa las hojas guardadas en ese .txt"
    )]
    file: Option<PathBuf>,
    #[arg(
        short,
        long = "numero",
        value_name = "N",
        value_parser = natural,
        help = "Número de la primera; si falta, uno al azar, o el 1 con --vocabulario, --serie o --versiones"
    )]
    number: Option<u64>,
    #[command(flatten)]
    words: WordArgs,
    #[command(flatten)]
    handout: HandoutArgs,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "El .pdf o el .txt que se escribe"
    )]
    output: PathBuf,
}

fn versions(text: &str) -> Result<usize, String> {
    let count = text
        .parse()
        .ok()
        .filter(|it| (1..=Version::MOST).contains(it));
    count.ok_or_else(|| {
        format!(
            "{} debe ser un número de 1 a {}",
            quoted(text),
            Version::MOST
        )
    })
}

/// The width and the height, if the output is a terminal.
fn terminal_size() -> Option<(usize, usize)> {
    let (height, width) = console::Term::stdout().size_checked()?;
    Some((width.into(), height.into()))
}

fn text_width() -> usize {
    terminal_size().map_or(render::ANY_WIDTH, |(width, _)| width)
}

pub fn run(app: &mut App, args: Args) -> Result<()> {
    match args.command {
        None => puzzle(app, args.puzzle),
        Some(_) if args.puzzle != PuzzleArgs::default() => {
            let message =
                "error: las opciones de «cuaderno» y de «comprobar» van después de esa palabra";
            bail!(WrongUsage(message.into()))
        }
        Some(Command::Check) => app.show(answers::check(&app.database)?),
        Some(Command::Booklet(args)) => booklet(app, *args),
    }
}

fn puzzle(app: &mut App, args: PuzzleArgs) -> Result<()> {
    if let Some(path) = &args.output {
        by_extension(path, &PRINTERS)?;
        args.words.check_output(path)?;
    }
    if let Some(path) = args.sheet.file.clone() {
        return saved_sheet::run(app, &path, args);
    }
    if args.phrase.is_none() {
        args.words.check_columns("--frase o --vocabulario")?;
    }
    let query = PuzzleQuery {
        number: args.number,
        resumes: args.resume,
        own_phrase: args.phrase.clone().map(|text| OwnPhrase {
            text,
            author: args.author.clone().unwrap_or_default(),
        }),
        words: args.words.options(),
        handout: args.handout.handout(),
        with_solution: args.solution,
    };
    let made = print_notices(answers::puzzle(&app.database, &query)?);
    deliver(app, made, &args)
}

/// Writes a puzzle to a file, prints it or plays it.
fn deliver(app: &mut App, made: MadePuzzle, args: &PuzzleArgs) -> Result<()> {
    let MadePuzzle { sheet, file } = made;
    if let Some(path) = &args.output {
        let print = by_extension(path, &PRINTERS)?;
        app.save_bytes(path, print(&sheet.game.puzzle, &file, args.solution))?;
        let path = path.display().to_string();
        PuzzleFile { sheet, path }.render(&mut app.out)
    } else if app.out.format != Format::Text {
        sheet.render(&mut app.out)
    } else if args.solution {
        app.out
            .text(render::with_solution(&sheet.game.puzzle, text_width()))
    } else {
        play::run(app, sheet.game, args.resume)
    }
}

fn booklet(app: &mut App, args: BookletArgs) -> Result<()> {
    let print = by_extension(&args.output, &BOOKLET_PRINTERS)?;
    args.words.check_output(&args.output)?;
    let query = BookletQuery {
        count: args.count.unwrap_or(1),
        first_number: args.number,
        words: args.words.options(),
        plan: Plan {
            is_series: args.is_series,
            versions: args.versions.unwrap_or(1),
        },
        handout: args.handout.handout(),
    };
    if query.plan == Plan::INDEPENDENT {
        args.words.check_columns("--vocabulario")?;
    }
    let booklet = match args.file {
        Some(path) => answers::open_booklet(&List::File(path), &query.handout)?,
        None => print_notices(answers::booklet(&app.database, &query)?),
    };
    app.save_bytes(&args.output, print(&booklet.file))?;
    BookletFile::new(booklet, &args.output, app.out.format).render(&mut app.out)
}
