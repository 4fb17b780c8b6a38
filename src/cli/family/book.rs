//! `tool familia libro`.

use std::path::PathBuf;

use anyhow::Result;

use super::PERSON;
use super::privacy::PrivacyArgs;
use crate::answers::family::{self as answers, BookQuery};
use crate::cli::app::{App, print_notices};
use crate::cli::files::check_extension;
use crate::cli::values::count;
use crate::family::Direction;
use crate::render::Render;
use crate::render::family::{SavedBook, print_book};

#[derive(clap::Args)]
pub struct BookArgs {
    #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
    person: String,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "El .pdf que se escribe, en hojas A4"
    )]
    output: PathBuf,
    #[arg(
        long = "descendientes",
        help = "Los descendientes, en vez de los antepasados"
    )]
    descendants: bool,
    #[arg(
        long = "generaciones",
        value_name = "K",
        value_parser = count,
        help = "Cuántas, sin contar la suya; si no se indica, todas"
    )]
    generations: Option<usize>,
    #[command(flatten)]
    privacy: PrivacyArgs,
}

pub fn write(app: &mut App, args: BookArgs) -> Result<()> {
    check_extension(&args.output, "pdf")?;
    let query = BookQuery {
        person: args.person,
        direction: match args.descendants {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations: args.generations,
        withheld: args.privacy.withheld(),
    };
    let book = print_book(&print_notices(answers::book(&app.database, &query)?));
    app.save_bytes(&args.output, &book.pdf)?;
    SavedBook(&book, &args.output).render(&mut app.out)
}
