//! `tool parentesco`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::pair::{DEGREE_KEYS, KEYS, Pair};
use super::{PERSON, PICTURES, draw, find};
use crate::cli::app::{App, extension_of};
use crate::import::read_pairs;
use crate::kinship::{DegreeError, KinshipCalculator};
use crate::store::{Store, StoredPerson};

#[derive(clap::Args)]
pub struct PairArgs {
    #[arg(value_name = "A", required_unless_present = "pairs", allow_hyphen_values = true, help = PERSON)]
    a: Option<String>,
    #[arg(
        value_name = "B",
        required_unless_present = "pairs",
        allow_hyphen_values = true,
        help = "La otra persona"
    )]
    b: Option<String>,
    #[arg(long = "pares", value_name = "FICHERO", conflicts_with_all = ["a", "output"], help = "Responde a un CSV de pares, sin cabecera")]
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

fn both(store: &Store, a: &str, b: &str) -> Result<[StoredPerson; 2]> {
    Ok([
        find::person(store, a, Some(DegreeError::UnknownPersonA))?,
        find::person(store, b, Some(DegreeError::UnknownPersonB))?,
    ])
}

pub fn relate(app: &mut App, args: &PairArgs) -> Result<()> {
    if let Some(path) = &args.pairs {
        return many(app, path, args.only_degree);
    }
    args.output
        .as_deref()
        .map(|path| extension_of(path, &PICTURES))
        .transpose()?;
    let store = app.read()?;
    let people = both(
        &store,
        args.a.as_deref().unwrap_or_default(),
        args.b.as_deref().unwrap_or_default(),
    )?;
    let graph = store.graph()?;
    let pair = Pair::new(
        &store,
        &graph,
        people,
        (!args.only_degree)
            .then(|| KinshipCalculator::new(&graph))
            .as_mut(),
    )?;
    let mut text = pair.text();
    if let Some(path) = &args.output {
        let (chart, highlighted) = pair.chart();
        draw(app, &store, path, pair.sentence(), chart, highlighted)?;
        text.line(format!("Dibujo escrito en {}.", path.display()));
    }
    app.out.answer(&pair.json(), text)
}

/// Every name is checked before any answer is written.
fn many(app: &mut App, path: &Path, only_degree: bool) -> Result<()> {
    let (typed, store) = (read_pairs(path)?, app.read()?);
    let resolve = |(line, [a, b]): (u64, [String; 2])| {
        both(&store, &a, &b).with_context(|| format!("{}: línea {line}", path.display()))
    };
    let pairs = typed.into_iter().map(resolve).collect::<Result<Vec<_>>>()?;
    let graph = store.graph()?;
    let mut blood = (!only_degree).then(|| KinshipCalculator::new(&graph));
    let mut list = app
        .out
        .list(&KEYS[..if only_degree { DEGREE_KEYS } else { KEYS.len() }])?;
    for people in pairs {
        let pair = Pair::new(&store, &graph, people, blood.as_mut())?;
        list.row(|| pair.json(), || pair.brief())?;
    }
    list.finish("Ningún par.")
}
