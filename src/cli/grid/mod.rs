//! `tool grilla`.

mod check;
mod maker;
mod play;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;
use rand::TryRng;
use serde_json::{Value, json};

use self::maker::Maker;
use super::app::{App, extension_of};
use super::output::{Format, warn};
use super::usage::{WrongUsage, natural, positive};
use crate::grid::{Columns, Phrase, Puzzle};
use crate::render::grid as render;
use crate::store::Saved;
use crate::text::{clean, counted, quoted};

const PREFER: &str =
    "Coloca las palabras de esa lista donde quepan: una por línea, con su definición si es nueva";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    one: OnePuzzle,
}

#[derive(clap::Args, Default, PartialEq)]
struct OnePuzzle {
    #[arg(short, long = "numero", value_name = "N", value_parser = natural, help = "Número de la grilla; si falta, uno al azar")]
    number: Option<u64>,
    #[arg(short, long = "solucion", help = "Muestra la solución y termina")]
    solution: bool,
    #[arg(
        long = "continuar",
        help = "Retoma esa grilla, o la última, con lo ya resuelto"
    )]
    resume: bool,
    #[arg(long = "frase", value_name = "TEXTO", value_parser = phrase, allow_hyphen_values = true, help = "Esconde esta frase")]
    phrase: Option<String>,
    #[arg(
        long = "autor",
        value_name = "AUTOR",
        requires = "phrase",
        allow_hyphen_values = true,
        help = "Autor de la frase"
    )]
    author: Option<String>,
    #[arg(
        long = "columnas",
        value_name = "A,B",
        requires = "phrase",
        help = "Columnas de la frase; si faltan, se buscan"
    )]
    columns: Option<Columns>,
    #[arg(long = "preferir", value_name = "FICHERO", help = PREFER)]
    prefer: Option<PathBuf>,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe la grilla en un .pdf, .html o .ipuz"
    )]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    #[command(
        name = "cuaderno",
        about = "Escribe un PDF con varias grillas y sus soluciones al final",
        after_help = examples!("grilla cuaderno --cantidad 30 --salida cuaderno.pdf")
    )]
    Booklet {
        #[arg(long = "cantidad", value_name = "K", value_parser = positive, help = "Cuántas grillas")]
        count: u64,
        #[arg(short, long = "numero", value_name = "N", value_parser = natural, help = "Número de la primera; si falta, uno al azar")]
        number: Option<u64>,
        #[arg(long = "preferir", value_name = "FICHERO", help = PREFER)]
        prefer: Option<PathBuf>,
        #[arg(
            long = "salida",
            value_name = "FICHERO",
            help = "El .pdf que se escribe"
        )]
        output: PathBuf,
    },
    #[command(
        name = "comprobar",
        about = "Dice qué frases se pueden llenar, y qué les falta a las demás",
        after_help = examples!("grilla comprobar")
    )]
    Check,
}

fn phrase(text: &str) -> Result<String, String> {
    Phrase::fault(text).map_or_else(
        || Ok(clean(text).into_owned()),
        |fault| Err(format!("{} {fault}", quoted(text))),
    )
}

/// Short enough to dictate.
fn random_number() -> Result<u64> {
    Ok(1 + rand::rngs::SysRng.try_next_u64()? % 999_999)
}

pub fn run(app: &mut App, args: Args) -> Result<()> {
    match args.command {
        None => one_puzzle(app, args.one),
        Some(_) if args.one != OnePuzzle::default() => {
            bail!(WrongUsage(
                "error: las opciones de «cuaderno» y de «comprobar» van después de esa palabra"
                    .into()
            ))
        }
        Some(Command::Check) => check::run(app),
        Some(Command::Booklet {
            count,
            number,
            prefer,
            output,
        }) => booklet(app, count, number, prefer.as_deref(), &output),
    }
}

fn one_puzzle(app: &mut App, args: OnePuzzle) -> Result<()> {
    let output = args
        .output
        .as_deref()
        .map(|path| extension_of(path, &["pdf", "html", "ipuz"]).map(|kind| (path, kind)))
        .transpose()?;
    let store = app.read()?;
    let saved = if args.resume {
        store.saved_puzzle(args.number, args.phrase.as_deref())?
    } else {
        None
    };
    if args.resume && saved.is_none() {
        warn("no hay ninguna partida guardada que continuar; se empieza una nueva");
    }
    let (game, unplaced) = match saved {
        Some(saved) => (saved, None),
        None => {
            let number = args.number.map_or_else(random_number, Ok)?;
            let maker = Maker::new(&store, args.prefer.as_deref())?;
            let own_phrase = args.phrase.clone().unwrap_or_default();
            let phrase = match args.phrase {
                Some(text) => maker.own_phrase(
                    text,
                    clean(&args.author.unwrap_or_default()).into_owned(),
                    args.columns,
                )?,
                None => maker.numbered_phrase(number)?,
            };
            let puzzle = maker.puzzle(number, phrase)?;
            let (solved, unplaced) = (
                vec![false; puzzle.rows.len()],
                maker.report_unplaced(std::slice::from_ref(&puzzle)),
            );
            (
                Saved {
                    puzzle,
                    solved,
                    own_phrase,
                },
                unplaced,
            )
        }
    };
    // A game may last hours, and must not keep an import waiting.
    drop(store);

    let puzzle = &game.puzzle;
    let mut answer = puzzle_json(puzzle, args.solution)?;
    if let Some(unplaced) = unplaced {
        answer["sin_colocar"] = json!(unplaced);
    }
    if let Some((path, kind)) = output {
        let bytes = match kind {
            "pdf" => render::pdf(puzzle, args.solution),
            "html" => render::html(puzzle).into(),
            _ => render::ipuz(puzzle).into(),
        };
        app.save_bytes(path, bytes)?;
        answer["salida"] = json!(path.to_string_lossy());
        return app.out.answer(
            &answer,
            format!(
                "Algogrilla número {} escrita en {}.",
                puzzle.number,
                path.display()
            ),
        );
    }
    if !args.solution && app.out.format == Format::Text {
        return play::run(app, game, args.resume);
    }
    let mut text = render::opening(puzzle, &vec![false; puzzle.rows.len()]);
    text.end()
        .heading("SOLUCIÓN")
        .append(render::solution(puzzle))
        .end()
        .line(format!("Diccionario: {}", puzzle.fingerprint));
    app.out.answer(&answer, text)
}

/// Without the solution, each row has only its length and its clue.
fn puzzle_json(puzzle: &Puzzle, with_solution: bool) -> Result<Value> {
    let mut answer = serde_json::to_value(puzzle)?;
    answer["silabas"] = json!(puzzle.syllables(|_| true));
    if !with_solution {
        answer["frase"] = Value::Null;
        answer["filas"] = puzzle
            .rows
            .iter()
            .map(|row| json!({"letras": puzzle.cells(row).len(), "definicion": row.clue}))
            .collect();
    }
    Ok(answer)
}

fn booklet(
    app: &mut App,
    count: u64,
    first: Option<u64>,
    prefer: Option<&Path>,
    path: &Path,
) -> Result<()> {
    extension_of(path, &["pdf"])?;
    let store = app.read()?;
    let maker = Maker::new(&store, prefer)?;
    let puzzles = maker.series(first.map_or_else(random_number, Ok)?, count)?;
    app.save_bytes(path, render::booklet(&puzzles))?;

    let numbers: Vec<u64> = puzzles.iter().map(|puzzle| puzzle.number).collect();
    let written = counted(count, "algogrilla", "algogrillas");
    let text = format!(
        "Cuaderno de {written}, desde la número {}, escrito en {}.",
        numbers[0],
        path.display()
    );
    let unplaced = maker.report_unplaced(&puzzles).unwrap_or_default();
    app.out.answer(
        &json!({"salida": path.to_string_lossy(), "numeros": numbers, "sin_colocar": unplaced}),
        text,
    )
}
