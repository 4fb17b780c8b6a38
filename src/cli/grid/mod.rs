//! `tool grilla`.

mod options;
mod play;
mod typed;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;

use self::options::{HandoutArgs, WordArgs};
use super::app::{App, print_notices};
use super::files::{by_extension, check_extension};
use super::usage::WrongUsage;
use super::values::{natural, positive};
use crate::answers::grid::{self as answers, BookletQuery, OwnPhrase, PuzzleQuery};
use crate::grid::{PhraseText, Puzzle};
use crate::render::grid::{self as render, BookletFile, PuzzleFile};
use crate::render::{Format, Render};

/// From a puzzle, and whether its solution was asked for, to a file's bytes.
type Printer = fn(&Puzzle, bool) -> Vec<u8>;

const PRINTERS: [(&str, Printer); 4] = [
    ("pdf", render::pdf),
    ("svg", |puzzle, is_solved| {
        render::svg(puzzle, is_solved).into()
    }),
    ("html", |puzzle, _| render::page::html(puzzle).into()),
    ("ipuz", |puzzle, _| render::ipuz(puzzle).into()),
];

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
    handout: HandoutArgs,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe la grilla en un .pdf, .svg, .html o .ipuz"
    )]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(
        name = "cuaderno",
        about = "Escribe un PDF con varias grillas y sus soluciones al final",
        after_help = examples!(
            "grilla cuaderno --cantidad 30 --salida cuaderno.pdf",
            "grilla cuaderno --vocabulario tema.txt --cantidad 10 --nivel facil --salida tema.pdf"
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
    #[arg(long = "cantidad", value_name = "K", value_parser = positive, help = "Cuántas grillas")]
    count: u64,
    #[arg(
        short,
        long = "numero",
        value_name = "N",
        value_parser = natural,
        help = "Número de la primera; si falta, uno al azar, o el 1 con --vocabulario"
    )]
    number: Option<u64>,
    #[command(flatten)]
    words: WordArgs,
    #[command(flatten)]
    handout: HandoutArgs,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "El .pdf que se escribe"
    )]
    output: PathBuf,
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
    let output = args.output.as_deref().map(with_printer).transpose()?;
    if args.phrase.is_none() {
        args.words.check_columns("--frase o --vocabulario")?;
    }
    let query = PuzzleQuery {
        number: args.number,
        resumes: args.resume,
        own_phrase: args.phrase.map(|text| OwnPhrase {
            text,
            author: args.author.unwrap_or_default(),
            columns: args.words.columns,
        }),
        generator: args.words.generator(),
        handout: args.handout.handout(),
        with_solution: args.solution,
    };
    let sheet = print_notices(answers::puzzle(&app.database, &query)?);

    if let Some((path, print)) = output {
        app.save_bytes(path, print(&sheet.game.puzzle, args.solution))?;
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

fn with_printer(path: &Path) -> Result<(&Path, Printer)> {
    Ok((path, by_extension(path, &PRINTERS)?))
}

fn booklet(app: &mut App, args: BookletArgs) -> Result<()> {
    check_extension(&args.output, "pdf")?;
    args.words.check_columns("--vocabulario")?;
    let query = BookletQuery {
        count: args.count,
        first_number: args.number,
        generator: args.words.generator(),
        handout: args.handout.handout(),
    };
    let booklet = print_notices(answers::booklet(&app.database, &query)?);
    app.save_bytes(&args.output, render::booklet(&booklet.puzzles))?;
    BookletFile::new(booklet, &args.output).render(&mut app.out)
}
