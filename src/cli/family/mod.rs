//! `tool parentesco` and `tool familia`.

mod book;
mod commands;
mod corrections;
mod export;
mod herd;
mod merge;
mod pair;
mod privacy;
mod tree;

use std::path::Path;

use anyhow::Result;

pub use self::commands::Command;
pub use self::pair::{PairArgs, relate};
use super::app::{App, print_notices};
use super::files::by_extension;
use super::values::{count, or_all};
use crate::answers::family::{self as answers, Figure, Page, RelativesQuery, Withheld};
use crate::changes;
use crate::render::Render;
use crate::render::family::{Drawn, dot, surroundings_title, svg};

const PERSON: &str = "Un nombre o un identificador: I52, @I52@ o fichero.ged:I52";

/// Turns a title and a figure into the text of a file.
type FigureWriter = fn(&str, &Figure) -> String;

const FIGURE_WRITERS: [(&str, FigureWriter); 2] = [
    ("svg", |title, figure| svg(title, figure, None)),
    ("dot", dot),
];

#[derive(clap::Args)]
pub struct PageArgs {
    #[arg(long = "limite", value_name = "K", value_parser = count, help = "Como mucho K filas")]
    limit: Option<usize>,
    #[arg(long = "saltar", value_name = "K", value_parser = count, help = "Sin las K primeras")]
    offset: Option<usize>,
}

impl From<PageArgs> for Page {
    fn from(args: PageArgs) -> Page {
        Page {
            offset: args.offset.unwrap_or(0),
            limit: or_all(args.limit),
        }
    }
}

pub fn run(app: &mut App, command: Command) -> Result<()> {
    let database = &app.database.clone();
    match command {
        Command::Search { words, page } => {
            app.show(answers::search(database, &words.join(" "), page.into())?)
        }
        Command::Card {
            person,
            output,
            privacy,
        } => card(
            app,
            &person,
            output.as_deref(),
            privacy.of_drawing(output.is_some())?,
        ),
        Command::Relatives {
            person,
            degree,
            relation,
            page,
        } => {
            let page = page.into();
            let query = RelativesQuery {
                person,
                degree,
                relation,
                page,
            };
            app.show(answers::relatives(database, &query)?)
        }
        Command::Export(args) => export::export(app, args),
        Command::Tree(args) => tree::draw(app, args),
        Command::Completeness { person, page } => {
            app.show(answers::completeness(database, &person, page.into())?)
        }
        Command::Book(args) => book::write(app, args),
        Command::Check { page } => app.show(answers::checks(database, page.into())?),
        Command::Duplicates { page } => app.show(answers::duplicates(database, page.into())?),
        Command::Merge(args) => merge::merge(app, args),
        Command::Join(args) => merge::join(app, args),
        Command::Separate { person } => app.show(changes::separate(database, &person)?),
        Command::Correct(args) => corrections::correct(app, args),
        Command::Add(args) => corrections::add(app, args),
        Command::Joins => app.show(answers::joins(database)?),
        Command::Inbreeding(args) => herd::inbreeding(app, args),
        Command::Report(args) => herd::report(app, args),
        Command::Kinship(args) => herd::kinship(app, args),
        Command::Mates(args) => herd::mates(app, args),
        Command::Contributions(args) => herd::contributions(app, args),
        Command::Plan(args) => herd::plan(app, args),
    }
}

fn card(app: &mut App, person: &str, output: Option<&Path>, withheld: Withheld) -> Result<()> {
    if let Some(path) = output
        && by_extension(path, &[("pdf", true), ("svg", false), ("dot", false)])?
    {
        return herd::certificate(app, person, path, withheld);
    }
    let output = output.map(with_writer).transpose()?;
    let answer = print_notices(answers::card(&app.database, person)?);
    let Some((path, write)) = output else {
        return answer.render(&mut app.out);
    };
    let figure = print_notices(answers::surroundings(
        &app.database,
        &answer.found.reference,
        withheld,
    )?);
    app.save_bytes(path, write(&surroundings_title(&figure), &figure))?;
    Drawn { answer, path }.render(&mut app.out)
}

fn with_writer(path: &Path) -> Result<(&Path, FigureWriter)> {
    Ok((path, by_extension(path, &FIGURE_WRITERS)?))
}
