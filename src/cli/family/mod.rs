//! `tool parentesco` and `tool familia`.

mod commands;
mod corrections;
mod merge;
mod pair;
mod privacy;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::commands::Command;
pub use self::pair::{PairArgs, relate};
use super::app::{App, print_notices};
use super::files::by_extension;
use super::values::{count, or_all};
use crate::answers::family::{
    self as answers, Breeders, Figure, Group, HerdReport, Page, RelativesQuery, Withheld,
};
use crate::changes;
use crate::family::KnownShare;
use crate::render::Render;
use crate::render::family::{Drawn, dot, herd_pdf, herd_svg, surroundings_title, svg};

const PERSON: &str = "Un nombre o un identificador: I52, @I52@ o fichero.ged:I52";

/// Turns a title and a figure into the text of a file.
type FigureWriter = fn(&str, &Figure) -> String;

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

#[derive(clap::Args)]
pub struct GroupArgs {
    #[arg(
        long = "grupo",
        value_name = "FICHERO",
        help = "Una lista, una tabla o un libro con una columna de nombres o identificadores"
    )]
    group: Option<PathBuf>,
}

impl GroupArgs {
    fn group(&self) -> Option<Group> {
        self.group.as_deref().map(Group::in_file)
    }
}

#[derive(clap::Args)]
pub struct KnownArgs {
    #[arg(
        long = "min-conocido",
        value_name = "X",
        allow_negative_numbers = true,
        help = format!(
            "Deja fuera a los machos con menos ascendencia conocida, de 0 a 1; si no se indica, {}",
            KnownShare::USUAL_LEAST
        )
    )]
    least_known: Option<KnownShare>,
}

impl KnownArgs {
    fn breeders<'a>(&self, group: Option<&'a Group>) -> Breeders<'a> {
        Breeders {
            group,
            least_known: self.least_known.unwrap_or(KnownShare::USUAL_LEAST),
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
        Command::Tree(args) => tree::draw(app, args),
        Command::Check { page } => app.show(answers::checks(database, page.into())?),
        Command::Duplicates { page } => app.show(answers::duplicates(database, page.into())?),
        Command::Merge(args) => merge::merge(app, args),
        Command::Join(args) => merge::join(app, args),
        Command::Separate { person } => app.show(changes::separate(database, &person)?),
        Command::Correct(args) => corrections::correct(app, args),
        Command::Add(args) => corrections::add(app, args),
        Command::Joins => app.show(answers::joins(database)?),
        Command::Inbreeding {
            person,
            group,
            page,
        } => app.show(answers::inbreeding(
            database,
            person.as_deref(),
            group.group().as_ref(),
            page.into(),
        )?),
        Command::Report { group, output } => report(app, &group, output.as_deref()),
        Command::Kinship {
            group,
            is_matrix: true,
            ..
        } => app.show(answers::kinship_matrix(database, group.group().as_ref())?),
        Command::Kinship { group, page, .. } => app.show(answers::mean_kinships(
            database,
            group.group().as_ref(),
            page.into(),
        )?),
        Command::Mates {
            person,
            group,
            known,
            page,
        } => app.show(answers::mates(
            database,
            &person,
            known.breeders(group.group().as_ref()),
            page.into(),
        )?),
        Command::Plan {
            group,
            known,
            most_each,
        } => {
            let most_each = most_each.map(|most| usize::try_from(most).unwrap_or(usize::MAX));
            app.show(answers::mating_plan(
                database,
                known.breeders(group.group().as_ref()),
                most_each,
            )?)
        }
    }
}

fn card(app: &mut App, person: &str, output: Option<&Path>, withheld: Withheld) -> Result<()> {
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

fn report(app: &mut App, group: &GroupArgs, output: Option<&Path>) -> Result<()> {
    type ChartWriter = fn(&HerdReport) -> Vec<u8>;
    let writers: [(&str, ChartWriter); 2] =
        [("svg", |herd| herd_svg(herd).into()), ("pdf", herd_pdf)];
    let writer = output
        .map(|path| by_extension(path, &writers))
        .transpose()?;
    let answer = print_notices(answers::herd_report(&app.database, group.group().as_ref())?);
    let (Some(path), Some(write)) = (output, writer) else {
        return answer.render(&mut app.out);
    };
    app.save_bytes(path, write(&answer))?;
    Drawn { answer, path }.render(&mut app.out)
}

fn with_writer(path: &Path) -> Result<(&Path, FigureWriter)> {
    let writers: [(&str, FigureWriter); 2] = [
        ("svg", |title, figure| svg(title, figure, None)),
        ("dot", dot),
    ];
    Ok((path, by_extension(path, &writers)?))
}
