//! `tool parentesco`.

use std::path::PathBuf;

use anyhow::Result;

use super::privacy::PrivacyArgs;
use super::{PERSON, with_writer};
use crate::answers::family::{self as answers, Page, PairOptions, PairQuery, USUAL_LINES};
use crate::answers::steps::family_search;
use crate::cli::app::{App, print_notices};
use crate::cli::values::count;
use crate::import::List;
use crate::render::Render;
use crate::render::family::{Drawn, figure_title};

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
        conflicts_with_all = ["a", "output", "all_lines"],
        help = "Responde a un CSV de pares, sin cabecera"
    )]
    pairs: Option<PathBuf>,
    #[arg(
        long = "solo-grado",
        help = "Solo el grado y el camino, que es más rápido en un árbol enorme"
    )]
    only_degree: bool,
    #[arg(
        long = "con-matrimonios",
        help = "Un matrimonio cuenta como un paso del grado y del camino"
    )]
    with_marriages: bool,
    #[arg(
        long = "todos",
        conflicts_with = "only_degree",
        help = "Todos los lazos de sangre, del más cercano al más lejano"
    )]
    all_lines: bool,
    #[arg(
        long = "limite",
        value_name = "K",
        requires = "all_lines",
        value_parser = count,
        help = format!("Como mucho K lazos; si no se indica, {USUAL_LINES}")
    )]
    limit: Option<usize>,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el vínculo en un .svg o un .dot"
    )]
    output: Option<PathBuf>,
    #[arg(
        long = "pasos",
        conflicts_with_all = ["pairs", "output"],
        help = "Muestra a quién alcanza cada nivel de la búsqueda en anchura"
    )]
    with_steps: bool,
    #[command(flatten)]
    privacy: PrivacyArgs,
}

pub fn relate(app: &mut App, args: PairArgs) -> Result<()> {
    let options = PairOptions {
        only_degree: args.only_degree,
        with_marriages: args.with_marriages,
    };
    let withheld = args.privacy.of_drawing(args.output.is_some())?;
    if let Some(list) = args.pairs.map(List::File) {
        return app.show(answers::pairs(&app.database, &list, options, Page::WHOLE)?);
    }
    let output = args.output.as_deref().map(with_writer).transpose()?;
    let query = PairQuery {
        a: args.a.unwrap_or_default(),
        b: args.b.unwrap_or_default(),
        options,
        lines: args.all_lines.then_some(args.limit.unwrap_or(USUAL_LINES)),
        with_figure: output.is_some(),
        withheld,
    };
    if args.with_steps {
        return app.show(family_search(&app.database, &query)?);
    }
    let answer = print_notices(answers::pair(&app.database, &query)?);
    let (Some((path, write)), Some(figure)) = (output, &answer.figure) else {
        return answer.render(&mut app.out);
    };
    app.save_bytes(path, write(&figure_title(&answer, figure), figure))?;
    Drawn { answer, path }.render(&mut app.out)
}
