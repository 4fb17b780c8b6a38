//! A breeder's commands.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{PERSON, PageArgs};
use crate::answers::family::{
    self as answers, Aim, Breeders, Contributions, Group, LARGEST_MATRIX, LARGEST_PLAN, Limits,
    Selection, Withheld,
};
use crate::answers::{Answer, Listing};
use crate::cli::app::{App, print_notices};
use crate::cli::files::{by_extension, check_extension, check_not_read};
use crate::cli::values::positive;
use crate::family::{Ceiling, Condition, KnownShare, Years};
use crate::import::List;
use crate::render::Render;
use crate::render::family::herd::{self, Written, herd_pdf, herd_svg, quotas_csv, workbooks};

#[derive(clap::Args)]
pub struct SelectionArgs {
    #[arg(
        long = "grupo",
        value_name = "FICHERO",
        help = "Una lista, una tabla o un libro con una columna de nombres o identificadores"
    )]
    group: Option<PathBuf>,
    #[arg(long = "vivos", help = "Sin los muertos ni los dados de baja")]
    only_living: bool,
    #[arg(
        long = "nacidos",
        value_name = "AÑOS",
        help = "Los nacidos en esos años, ambos incluidos: 2010..2012, 2010.. o 2010"
    )]
    born: Option<Years>,
    #[arg(
        long = "donde",
        value_name = "COLUMNA=VALOR",
        help = "Los que tienen ese valor en esa columna; también < y > con números. Se puede repetir"
    )]
    conditions: Vec<Condition>,
}

impl SelectionArgs {
    /// For a command that writes that file, which must not be the group's.
    fn sparing(self, output: Option<&Path>) -> Result<Selection> {
        check_not_read(output, &[self.group.as_deref()])?;
        Ok(self.into())
    }
}

impl From<SelectionArgs> for Selection {
    fn from(args: SelectionArgs) -> Selection {
        Selection {
            group: args.group.as_deref().map(Group::in_file),
            only_living: args.only_living,
            born: args.born,
            conditions: args.conditions,
        }
    }
}

#[derive(clap::Args)]
pub struct BreederArgs {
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
    #[arg(
        long = "con-bajas",
        conflicts_with = "only_living",
        help = "Cuenta también con los dados de baja, como un macho del que queda semen"
    )]
    with_gone: bool,
}

impl BreederArgs {
    fn among<'a>(&self, selection: &'a Selection) -> Breeders<'a> {
        Breeders {
            selection,
            with_gone: self.with_gone,
            least_known: self.least_known.unwrap_or(KnownShare::USUAL_LEAST),
        }
    }
}

#[derive(clap::Args)]
pub struct WorkbookArgs {
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Lo escribe en un libro .xlsx"
    )]
    output: Option<PathBuf>,
}

impl WorkbookArgs {
    fn path(&self) -> Result<Option<&Path>> {
        if let Some(path) = &self.output {
            check_extension(path, "xlsx")?;
        }
        Ok(self.output.as_deref())
    }
}

#[derive(clap::Args)]
pub struct InbreedingArgs {
    #[arg(
        value_name = "PERSONA",
        allow_hyphen_values = true,
        conflicts_with_all = ["group", "only_living", "born", "conditions"],
        help = PERSON
    )]
    person: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    workbook: WorkbookArgs,
}

pub fn inbreeding(app: &mut App, args: InbreedingArgs) -> Result<()> {
    let path = args.workbook.path()?;
    let (person, selection) = (args.person.as_deref(), args.selection.sparing(path)?);
    let ranked = answers::inbreeding(&app.database, person, &selection, args.page.into())?;
    show_ranking(app, ranked, path, workbooks::inbreeding)
}

#[derive(clap::Args)]
pub struct KinshipArgs {
    #[command(flatten)]
    selection: SelectionArgs,
    #[arg(
        long = "matriz",
        conflicts_with_all = ["limit", "offset", "output"],
        help = format!("La de cada par, en grupos de hasta {LARGEST_MATRIX} individuos")
    )]
    is_matrix: bool,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    workbook: WorkbookArgs,
}

pub fn kinship(app: &mut App, args: KinshipArgs) -> Result<()> {
    let path = args.workbook.path()?;
    let selection = args.selection.sparing(path)?;
    if args.is_matrix {
        return app.show(answers::kinship_matrix(&app.database, &selection)?);
    }
    let ranked = answers::mean_kinships(&app.database, &selection, args.page.into())?;
    show_ranking(app, ranked, path, workbooks::mean_kinships)
}

#[derive(clap::Args)]
pub struct MatesArgs {
    #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
    person: String,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    breeders: BreederArgs,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    workbook: WorkbookArgs,
}

pub fn mates(app: &mut App, args: MatesArgs) -> Result<()> {
    let path = args.workbook.path()?;
    let selection = args.selection.sparing(path)?;
    let breeders = args.breeders.among(&selection);
    let ranked = answers::mates(&app.database, &args.person, breeders, args.page.into())?;
    show_ranking(app, ranked, path, workbooks::mates)
}

fn show_ranking<T: 'static>(
    app: &mut App,
    ranked: Answer<Listing<T>>,
    path: Option<&Path>,
    workbook: fn(&[T]) -> Result<Vec<u8>>,
) -> Result<()>
where
    Listing<T>: Render,
{
    let Some(path) = path else {
        return app.show(ranked);
    };
    let rows = print_notices(ranked).collect()?;
    app.save_bytes(path, workbook(&rows)?)?;
    Written::instead_of(Listing::of(rows), "Libro", path).render(&mut app.out)
}

#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    selection: SelectionArgs,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "El informe en un .pdf, con todos los animales en un .xlsx, o sus gráficos en un .svg"
    )]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum ReportFile {
    Document,
    Workbook,
    Plots,
}

pub fn report(app: &mut App, args: ReportArgs) -> Result<()> {
    let selection = args.selection.sparing(args.output.as_deref())?;
    let Some(path) = &args.output else {
        return app.show(answers::herd_report(&app.database, &selection)?);
    };
    let kinds = [
        ("pdf", ReportFile::Document),
        ("xlsx", ReportFile::Workbook),
        ("svg", ReportFile::Plots),
    ];
    let report = || answers::herd_report(&app.database, &selection).map(print_notices);
    let (what, bytes, report) = match by_extension(path, &kinds)? {
        ReportFile::Document => report().map(|it| ("Informe", herd_pdf(&it), it))?,
        ReportFile::Plots => report().map(|it| ("Dibujo", herd_svg(&it).into(), it))?,
        ReportFile::Workbook => {
            let book = print_notices(answers::herd_book(&app.database, &selection)?);
            ("Libro", workbooks::report(&book)?, book.report)
        }
    };
    app.save_bytes(path, bytes)?;
    Written::after(report, what, path).render(&mut app.out)
}

#[derive(clap::Args)]
pub struct PlanArgs {
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    breeders: BreederArgs,
    #[arg(
        long = "max-por-macho",
        value_name = "K",
        value_parser = positive,
        help = format!("Como mucho K hembras por macho. Machos por hembras no puede pasar de {LARGEST_PLAN}")
    )]
    most_each: Option<u64>,
    #[arg(
        long = "max-f",
        value_name = "X",
        allow_negative_numbers = true,
        help = "Ningún cruce cuya cría pase de esta consanguinidad, como 0.0625"
    )]
    ceiling: Option<Ceiling>,
    #[arg(
        long = "misma",
        value_name = "COLUMNA",
        help = "El macho y la hembra tienen el mismo valor en esa columna"
    )]
    shared_column: Option<String>,
    #[arg(
        long = "cupos",
        value_name = "FICHERO",
        help = "Una tabla macho,hembras con las que puede cubrir cada uno; los demás no se usan"
    )]
    quotas: Option<PathBuf>,
    #[command(flatten)]
    workbook: WorkbookArgs,
}

pub fn plan(app: &mut App, args: PlanArgs) -> Result<()> {
    let path = args.workbook.path()?;
    let selection = args.selection.sparing(path)?;
    check_not_read(path, &[args.quotas.as_deref()])?;
    let limits = Limits {
        most_each: args
            .most_each
            .map(|most| usize::try_from(most).unwrap_or(usize::MAX)),
        ceiling: args.ceiling,
        shared_column: args.shared_column,
        quotas: args.quotas.map(List::File),
    };
    let plan = answers::mating_plan(&app.database, args.breeders.among(&selection), &limits)?;
    let Some(path) = path else {
        return app.show(plan);
    };
    let plan = print_notices(plan);
    app.save_bytes(path, workbooks::plan(&plan)?)?;
    Written::after(plan, "Libro", path).render(&mut app.out)
}

#[derive(clap::Args)]
pub struct ContributionsArgs {
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    breeders: BreederArgs,
    #[arg(
        long = "valor",
        value_name = "COLUMNA",
        help = "Busca la mayor media de esa columna que permita --max-coancestria"
    )]
    value_column: Option<String>,
    #[arg(
        long = "max-coancestria",
        value_name = "X",
        allow_negative_numbers = true,
        help = "El tope de la coancestría media de la próxima generación, como 0.05"
    )]
    ceiling: Option<Ceiling>,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe en un .csv o un .xlsx los cupos que toma «familia cruces»"
    )]
    output: Option<PathBuf>,
}

pub fn contributions(app: &mut App, args: ContributionsArgs) -> Result<()> {
    type Writer = fn(&Contributions) -> Result<Vec<u8>>;
    let writers: [(&str, Writer); 2] = [("csv", quotas_csv), ("xlsx", workbooks::contributions)];
    let path = args.output.as_deref();
    let writer = path.map(|path| by_extension(path, &writers)).transpose()?;
    let aim = Aim {
        value_column: args.value_column,
        ceiling: args.ceiling,
    };
    let selection = args.selection.sparing(path)?;
    let answer = answers::contributions(&app.database, args.breeders.among(&selection), &aim)?;
    let Some((path, write)) = path.zip(writer) else {
        return app.show(answer);
    };
    let answer = print_notices(answer);
    app.save_bytes(path, write(&answer)?)?;
    Written::after(answer, "Fichero de cupos", path).render(&mut app.out)
}

pub fn certificate(app: &mut App, person: &str, path: &Path, withheld: Withheld) -> Result<()> {
    let card = print_notices(answers::card(&app.database, person)?);
    let certificate = answers::certificate(&app.database, &card.found.reference, withheld)?;
    app.save_bytes(path, herd::certificate(&print_notices(certificate)))?;
    Written::after(card, "Certificado", path).render(&mut app.out)
}
