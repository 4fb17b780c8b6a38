//! `tool parentesco` and `tool familia`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;

use super::app::{App, told};
use super::files::by_extension;
use super::values::{count, or_all};
use crate::answers::family::{self as answers, Figure, PairQuery, TreeQuery};
use crate::kinship::Direction;
use crate::render::Render;
use crate::render::family::{Drawn, dot, sentence, svg, tree_title};

const PERSON: &str = "Un nombre o un identificador: I52, @I52@ o fichero.ged:I52";

/// From a title and a figure to a file's text.
type Painter = fn(&str, &Figure) -> String;

#[derive(clap::Args)]
pub struct PairArgs {
    #[arg(
        value_name = "A",
        required_unless_present = "pairs",
        allow_hyphen_values = true,
        help = PERSON
    )]
    a: Option<String>,
    #[arg(
        value_name = "B",
        required_unless_present = "pairs",
        allow_hyphen_values = true,
        help = "La otra persona"
    )]
    b: Option<String>,
    #[arg(
        long = "pares",
        value_name = "FICHERO",
        conflicts_with_all = ["a", "output"],
        help = "Responde a un CSV de pares, sin cabecera"
    )]
    pairs: Option<PathBuf>,
    #[arg(
        long = "solo-grado",
        help = "Solo el grado y el camino, que es más rápido en un árbol enorme"
    )]
    only_degree: bool,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el vínculo en un .svg o un .dot"
    )]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(
        name = "buscar",
        about = "Busca personas por su nombre, sin que importen las tildes ni el orden",
        after_help = examples!("familia buscar austria maria")
    )]
    Search {
        #[arg(
            value_name = "TEXTO",
            required = true,
            help = "Palabras del nombre, o un identificador"
        )]
        words: Vec<String>,
        #[command(flatten)]
        limit: Limit,
    },
    #[command(
        name = "consanguinidad",
        about = "Da el coeficiente de consanguinidad de una persona, o el de todas de mayor a menor",
        after_help = examples!(
            "familia consanguinidad \"Carlos II\"",
            "familia consanguinidad --limite 10"
        )
    )]
    Inbreeding {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: Option<String>,
        #[command(flatten)]
        limit: Limit,
    },
    #[command(
        name = "arbol",
        about = "Dibuja los antepasados o los descendientes de una persona",
        after_help = examples!(
            "familia arbol \"Carlos II\" --salida arbol.svg",
            "familia arbol Helena --descendientes"
        )
    )]
    Tree(TreeArgs),
}

#[derive(clap::Args)]
pub struct Limit {
    #[arg(long = "limite", value_name = "K", value_parser = count, help = "Como mucho K personas")]
    most: Option<usize>,
}

#[derive(clap::Args)]
pub struct TreeArgs {
    #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
    person: String,
    #[arg(
        long = "descendientes",
        help = "Los descendientes, en vez de los antepasados"
    )]
    descendants: bool,
    #[arg(
        long = "generaciones",
        value_name = "K",
        default_value = "4",
        value_parser = count,
        help = "Cuántas, sin contar la suya"
    )]
    generations: usize,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el árbol en un .svg o un .dot"
    )]
    output: Option<PathBuf>,
}

pub fn run(app: &mut App, command: Command) -> Result<()> {
    match command {
        Command::Search { words, limit } => app.show(answers::search(
            &app.database,
            &words.join(" "),
            or_all(limit.most),
        )?),
        Command::Inbreeding { person, limit } => app.show(answers::inbreeding(
            &app.database,
            person.as_deref(),
            or_all(limit.most),
        )?),
        Command::Tree(args) => tree(app, args),
    }
}

pub fn relate(app: &mut App, args: PairArgs) -> Result<()> {
    if let Some(file) = &args.pairs {
        return app.show(answers::pairs(&app.database, file, args.only_degree)?);
    }
    let output = args.output.as_deref().map(with_painter).transpose()?;
    let query = PairQuery {
        a: args.a.unwrap_or_default(),
        b: args.b.unwrap_or_default(),
        only_degree: args.only_degree,
        with_figure: output.is_some(),
    };
    let answer = told(answers::pair(&app.database, &query)?);
    let (Some((path, paint)), Some(figure)) = (output, &answer.figure) else {
        return answer.render(&mut app.out);
    };
    app.save_bytes(path, paint(&sentence(&answer.relationship), figure))?;
    Drawn { answer, path }.render(&mut app.out)
}

fn tree(app: &mut App, args: TreeArgs) -> Result<()> {
    let output = args.output.as_deref().map(with_painter).transpose()?;
    let query = TreeQuery {
        person: args.person,
        direction: if args.descendants {
            Direction::Descendants
        } else {
            Direction::Ancestors
        },
        generations: args.generations,
        with_figure: output.is_some(),
    };
    let answer = told(answers::tree(&app.database, &query)?);
    let (Some((path, paint)), Some(figure)) = (output, &answer.figure) else {
        return answer.render(&mut app.out);
    };
    app.save_bytes(path, paint(&tree_title(&answer), figure))?;
    Drawn { answer, path }.render(&mut app.out)
}

fn with_painter(path: &Path) -> Result<(&Path, Painter)> {
    Ok((
        path,
        by_extension::<Painter>(path, &[("svg", svg), ("dot", dot)])?,
    ))
}
