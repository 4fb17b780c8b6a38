//! `tool familia exportar`.

use std::path::PathBuf;

use anyhow::Result;

use super::PERSON;
use crate::answers::family::{self as answers, Consent, ExportQuery, Kindred};
use crate::cli::app::{App, print_notices};
use crate::cli::files::by_extension;
use crate::cli::values::count;
use crate::family::Direction;
use crate::render::Render;
use crate::render::family::Drawn;

#[derive(clap::Args)]
pub struct ExportArgs {
    #[arg(
        value_name = "PERSONA",
        help = format!("Solo esta persona y sus antepasados; si falta, todo. {PERSON}")
    )]
    person: Option<String>,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "El .ged que se escribe"
    )]
    output: PathBuf,
    #[arg(
        long = "descendientes",
        requires = "person",
        help = "Sus descendientes, en vez de sus antepasados"
    )]
    descendants: bool,
    #[arg(
        long = "generaciones",
        value_name = "K",
        requires = "person",
        value_parser = count,
        help = "Cuántas, sin contar la suya; si no se indica, todas"
    )]
    generations: Option<usize>,
    #[arg(
        long = "conyuges",
        requires = "person",
        help = "También los cónyuges y las parejas"
    )]
    with_partners: bool,
    #[arg(
        long = "sin-vivos",
        help = "Deja sin nombre ni datos a quienes pueden estar vivos, y quita lo reservado"
    )]
    without_living: bool,
    #[arg(
        long = "todos",
        conflicts_with = "without_living",
        help = "Lo escribe todo, también los vivos y lo reservado"
    )]
    everyone: bool,
}

pub fn export(app: &mut App, args: ExportArgs) -> Result<()> {
    let path = args.output.as_path();
    by_extension(path, &[("ged", ()), ("gedcom", ())])?;
    answers::check_not_a_source(&app.database, path)?;
    let kindred = args.person.map(|person| Kindred {
        person,
        direction: match args.descendants {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations: args.generations,
        with_partners: args.with_partners,
    });
    let consent = match (args.without_living, args.everyone) {
        (true, _) => Consent::WithoutLiving,
        (false, true) => Consent::Everyone,
        (false, false) => Consent::Unasked,
    };
    let answer = print_notices(answers::gedcom(
        &app.database,
        &ExportQuery { kindred, consent },
    )?);
    app.save_bytes(path, &answer.text)?;
    Drawn { answer, path }.render(&mut app.out)
}
