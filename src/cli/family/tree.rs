//! `tool familia arbol`.

use std::path::PathBuf;

use anyhow::Result;

use super::PERSON;
use super::privacy::PrivacyArgs;
use crate::answers::family::{self as answers, ChartKind, TreeQuery};
use crate::cli::app::{App, print_notices};
use crate::cli::files::by_extension;
use crate::cli::values::count;
use crate::family::Direction;
use crate::render::Render;
use crate::render::family::{Drawn, tree_chart};

const CHARTS: &[(&str, ChartKind)] = &[
    ("pdf", ChartKind::Pdf),
    ("svg", ChartKind::Svg),
    ("dot", ChartKind::Dot),
];
const FANS: &[(&str, ChartKind)] = &[("pdf", ChartKind::FanPdf), ("svg", ChartKind::FanSvg)];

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
    #[arg(long = "conyuges", help = "También los cónyuges y las parejas")]
    with_partners: bool,
    #[arg(
        long = "abanico",
        requires = "output",
        help = "Lo dibuja como un abanico, en un .pdf o un .svg"
    )]
    is_fan: bool,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el árbol en un .pdf (en hojas A4), un .svg o un .dot"
    )]
    output: Option<PathBuf>,
    #[command(flatten)]
    privacy: PrivacyArgs,
}

pub fn draw(app: &mut App, args: TreeArgs) -> Result<()> {
    let kinds = if args.is_fan { FANS } else { CHARTS };
    let output = args.output.as_deref();
    let query = TreeQuery {
        person: args.person,
        direction: if args.descendants {
            Direction::Descendants
        } else {
            Direction::Ancestors
        },
        generations: args.generations,
        with_partners: args.with_partners,
        chart: output.map(|path| by_extension(path, kinds)).transpose()?,
        withheld: args.privacy.withheld(),
    };
    let answer = print_notices(answers::tree(&app.database, &query)?);
    let (Some(path), Some(chart)) = (output, tree_chart(&answer)) else {
        return answer.render(&mut app.out);
    };
    app.save_bytes(path, chart)?;
    Drawn { answer, path }.render(&mut app.out)
}
