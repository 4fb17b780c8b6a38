//! `tool parentesco` and `tool familia`.

mod find;
mod inbreeding;
mod pair;
mod relate;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;
use serde_json::{Value, json};

pub use self::relate::{PairArgs, relate};
use super::app::{App, extension_of};
use super::usage::{most, natural};
use crate::kinship::{Chart, Coefficient, Direction};
use crate::render::family::{Picture, dot, svg};
use crate::store::{Store, StoredPerson};

const PERSON: &str = "Un nombre o un identificador: I52, @I52@ o fichero.ged:I52";
const PICTURES: [&str; 2] = ["svg", "dot"];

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
        #[arg(long = "limite", value_name = "K", value_parser = natural, help = "Como mucho K personas")]
        limit: Option<u64>,
    },
    #[command(
        name = "consanguinidad",
        about = "Da el coeficiente de consanguinidad de una persona, o el de todas de mayor a menor",
        after_help = examples!("familia consanguinidad \"Carlos II\"", "familia consanguinidad --limite 10")
    )]
    Inbreeding {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: Option<String>,
        #[arg(long = "limite", value_name = "K", value_parser = natural, help = "Como mucho K personas")]
        limit: Option<u64>,
    },
    #[command(
        name = "arbol",
        about = "Dibuja los antepasados o los descendientes de una persona",
        after_help = examples!("familia arbol \"Carlos II\" --salida arbol.svg", "familia arbol Helena --descendientes")
    )]
    Tree {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: String,
        #[arg(
            long = "descendientes",
            help = "Los descendientes, en vez de los antepasados"
        )]
        descendants: bool,
        #[arg(long = "generaciones", value_name = "K", default_value = "4", value_parser = natural, help = "Cuántas, sin contar la suya")]
        generations: u64,
        #[arg(
            long = "salida",
            value_name = "FICHERO",
            help = "Dibuja el árbol en un .svg o un .dot"
        )]
        output: Option<PathBuf>,
    },
}

pub fn run(app: &mut App, command: Command) -> Result<()> {
    match command {
        Command::Search { words, limit } => find::search(app, &words.join(" "), most(limit)),
        Command::Inbreeding { person, limit } => {
            inbreeding::run(app, person.as_deref(), most(limit))
        }
        Command::Tree {
            person,
            descendants,
            generations,
            output,
        } => {
            let direction = if descendants {
                Direction::Descendants
            } else {
                Direction::Ancestors
            };
            tree::run(
                app,
                &person,
                direction,
                most(Some(generations)),
                output.as_deref(),
            )
        }
    }
}

fn person_json(StoredPerson { person, file, .. }: &StoredPerson) -> Value {
    json!({"id": person.xref, "nombre": person.name, "fuente": file})
}

/// A JSON number, however small; `null` if it is unknown.
fn coefficient_json(coefficient: Coefficient) -> Value {
    coefficient
        .known()
        .and_then(|known| known.to_string().parse().ok())
        .map_or(Value::Null, Value::Number)
}

/// The first `highlighted` people of the chart are the ones that were asked about.
fn draw(
    app: &App,
    store: &Store,
    path: &Path,
    title: String,
    chart: Chart,
    highlighted: usize,
) -> Result<()> {
    let render = if extension_of(path, &PICTURES)? == "svg" {
        svg
    } else {
        dot
    };
    let people = chart
        .people
        .iter()
        .map(|&id| Ok(store.person(id)?.person))
        .collect::<Result<_>>()?;
    app.save_bytes(
        path,
        render(&Picture {
            title,
            chart,
            people,
            highlighted,
        }),
    )
}
