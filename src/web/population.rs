//! A herd's report, the checks, and whom to mate.

use super::family::{ask_about, withheld};
use super::reply::Reply;
use super::request::Request;
use crate::answers::family::{
    self as answers, Aim, Breeders, FamilyError, FilterColumns, Group, HerdError, HerdNotice,
    Limits, Page, Selection,
};
use crate::answers::{Answer, Database, Error, Listing, Result};
use crate::family::{Condition, KnownShare};
use crate::render::family::herd::{self, herd_pdf, herd_svg, quotas_csv, workbooks};
use crate::render::site::population::{
    self as pages, COLUMN_FIELD, Findings, GROUP_FILE, QUOTAS_FILE, Tab, View, Window,
};
use crate::render::{Format, Render};
use crate::text::name_key;

const PASTED_QUOTAS: &str = "los cupos";
const WHOLE: Page = Page {
    offset: 0,
    limit: usize::MAX,
};

/// What a tab has to send.
enum Outcome {
    /// `None` if nothing was asked, or some field is wrong.
    Page(Option<Findings>),
    File(Reply),
}

pub fn population(request: &mut Request) -> Result<Reply> {
    for (field, name) in [("grupo", GROUP_FILE), ("cupos", QUOTAS_FILE)] {
        if let Some(list) = request.text(field).filter(|_| request.wants(name)) {
            return Ok(Reply::Download(name, list.into_bytes()));
        }
    }
    let tab = Tab::at(request.address());
    let columns = answers::filter_columns(&request.database)?.value;
    let selection = selection(request, &columns);
    let window = window(request, "pagina");
    let unmated = self::window(request, "pagina-sin-cruce");
    let findings = match answer(request, tab, &selection, window)? {
        Outcome::File(reply) => return Ok(reply),
        Outcome::Page(findings) => findings,
    };
    if tab.has_selection() && !columns.outdated.is_empty() {
        let files = columns.outdated.clone();
        let notices = vec![HerdNotice::OutdatedBooks { files }.into()];
        request.take(Answer { value: (), notices });
    }
    let references = answers::references(&request.database)?.value;
    let references = references.among(findings.iter().flat_map(Findings::people));
    let view = View {
        tab,
        findings,
        criteria: selection.criteria(),
        columns,
        references,
        window,
        unmated,
    };
    Ok(pages::population(&request.form, &view).into())
}

pub fn certificate(request: &Request, person: &str) -> Result<Reply> {
    let found = answers::certificate(&request.database, person, withheld(request))?;
    Ok(Reply::Download(
        "certificado.pdf",
        herd::certificate(&found.value),
    ))
}

fn window(request: &mut Request, field: &'static str) -> Window {
    let size = Window::size(request.is_on("todas"));
    Window(request.paging(field, size))
}

fn selection(request: &mut Request, columns: &FilterColumns) -> Selection {
    let address = request.address().clone();
    let mut conditions = Vec::new();
    for (field, _) in address.parameters() {
        let Some(key) = field.strip_prefix(COLUMN_FIELD) else {
            continue;
        };
        let mut names = columns.columns.iter().map(|column| column.name.as_str());
        let name = names.find(|name| name_key(name) == key).unwrap_or(key);
        conditions.extend(request.read(field, |text| Condition::on(name, text)));
    }
    for text in address.all("donde") {
        match text.parse() {
            Ok(condition) => conditions.push(condition),
            Err(fault) => request.form.fail("donde", fault),
        }
    }
    Selection {
        group: request.list("grupo", "el grupo").map(Group::from),
        only_living: request.is_on("vivos"),
        born: request.parse("nacidos"),
        conditions,
    }
}

fn answer(
    request: &mut Request,
    tab: Tab,
    selection: &Selection,
    window: Window,
) -> Result<Outcome> {
    let wants_file = request.wants("xlsx") || request.wants("csv");
    let page = if wants_file { WHOLE } else { window.page() };
    match tab {
        Tab::Herd | Tab::Ancestors => report(request, selection),
        Tab::Checks => {
            let faults = request.ask("vista", |database| answers::checks(database, page))?;
            let names = ["comprobaciones.xlsx", "comprobaciones.csv"];
            listed(request, faults, names, workbooks::checks, Findings::Checks)
        }
        Tab::Duplicates => {
            let pairs = request.ask("vista", |database| answers::duplicates(database, page))?;
            let names = ["duplicados.xlsx", "duplicados.csv"];
            listed(
                request,
                pairs,
                names,
                workbooks::duplicates,
                Findings::Duplicates,
            )
        }
        Tab::Inbreeding => {
            let ranked = ask(request, |data| {
                answers::inbreeding(data, None, selection, page)
            })?;
            let names = ["consanguinidad.xlsx", "consanguinidad.csv"];
            listed(
                request,
                ranked,
                names,
                workbooks::inbreeding,
                Findings::Inbreeding,
            )
        }
        Tab::MeanKinship => {
            let ranked = ask(request, |data| {
                answers::mean_kinships(data, selection, page)
            })?;
            let names = ["coancestria.xlsx", "coancestria.csv"];
            listed(
                request,
                ranked,
                names,
                workbooks::mean_kinships,
                Findings::MeanKinship,
            )
        }
        Tab::Mates => mates(request, selection, page),
        Tab::Contributions => contributions(request, selection),
        Tab::Plan => plan(request, selection),
    }
}

fn download(name: &'static str, bytes: impl Into<Vec<u8>>) -> Result<Outcome> {
    Ok(Outcome::File(Reply::Download(name, bytes.into())))
}

/// A list as its workbook, its CSV or its page.
fn listed<T: 'static>(
    request: &Request,
    listing: Option<Listing<T>>,
    [workbook_name, csv_name]: [&'static str; 2],
    workbook: fn(&[T]) -> anyhow::Result<Vec<u8>>,
    findings: fn(Vec<T>) -> Findings,
) -> Result<Outcome>
where
    Listing<T>: Render,
{
    let Some(listing) = listing else {
        return Ok(Outcome::Page(None));
    };
    if request.wants("csv") {
        return Reply::table(csv_name, Format::Excel, listing).map(Outcome::File);
    }
    let rows = listing.collect()?;
    if request.wants("xlsx") {
        return download(workbook_name, workbook(&rows)?);
    }
    Ok(Outcome::Page(Some(findings(rows))))
}

fn report(request: &mut Request, selection: &Selection) -> Result<Outcome> {
    if request.wants("xlsx")
        && let Some(book) = ask(request, |database| answers::herd_book(database, selection))?
    {
        return download("poblacion.xlsx", workbooks::report(&book)?);
    }
    match ask(request, |database| {
        answers::herd_report(database, selection)
    })? {
        Some(herd) if request.wants("pdf") => download("poblacion.pdf", herd_pdf(&herd)),
        Some(herd) if request.wants("svg") => download("poblacion.svg", herd_svg(&herd)),
        herd => Ok(Outcome::Page(herd.map(|it| Findings::Herd(Box::new(it))))),
    }
}

fn breeders<'a>(request: &mut Request, selection: &'a Selection) -> Breeders<'a> {
    let with_gone = request.is_on("con-bajas");
    if with_gone && selection.only_living {
        request.form.fail(
            "con-bajas",
            "para contar con las bajas, desmarque «Solo los vivos»",
        );
    }
    Breeders {
        selection,
        with_gone,
        least_known: request
            .parse("min-conocido")
            .unwrap_or(KnownShare::USUAL_LEAST),
    }
}

fn mates(request: &mut Request, selection: &Selection, page: Page) -> Result<Outcome> {
    let breeders = breeders(request, selection);
    let Some(person) = request.text("persona") else {
        return Ok(Outcome::Page(None));
    };
    if request.form.has_faults() {
        return Ok(Outcome::Page(None));
    }
    let mates = match answers::mates(&request.database, &person, breeders, page) {
        Err(error @ (Error::UnknownPerson { .. } | Error::AmbiguousPerson { .. })) => {
            ask_about(request, &["persona"], |_| Err(error))?
        }
        mates => ask(request, |_| mates)?,
    };
    let names = ["parejas.xlsx", "parejas.csv"];
    listed(request, mates, names, workbooks::mates, Findings::Mates)
}

fn contributions(request: &mut Request, selection: &Selection) -> Result<Outcome> {
    let breeders = breeders(request, selection);
    let aim = Aim {
        value_column: request.text("valor"),
        ceiling: request.parse("max-coancestria"),
    };
    match ask(request, |database| {
        answers::contributions(database, breeders, &aim)
    })? {
        Some(answer) if request.wants("csv") => download(QUOTAS_FILE, quotas_csv(&answer)?),
        Some(answer) if request.wants("xlsx") => {
            download("contribuciones.xlsx", workbooks::contributions(&answer)?)
        }
        answer => Ok(Outcome::Page(answer.map(Findings::Contributions))),
    }
}

fn plan(request: &mut Request, selection: &Selection) -> Result<Outcome> {
    let breeders = breeders(request, selection);
    let limits = Limits {
        most_each: request.number("max-por-macho", 1..=usize::MAX),
        ceiling: request.parse("max-f"),
        shared_column: request.text("misma"),
        quotas: request.list("cupos", PASTED_QUOTAS),
    };
    match ask(request, |database| {
        answers::mating_plan(database, breeders, &limits)
    })? {
        Some(plan) if request.wants("xlsx") => download("cruces.xlsx", workbooks::plan(&plan)?),
        Some(plan) if request.wants("csv") => {
            Reply::table("cruces.csv", Format::Excel, plan).map(Outcome::File)
        }
        plan => Ok(Outcome::Page(plan.map(Findings::Plan))),
    }
}

/// Asks a question, unless some field is wrong. Its failure goes beside the field that can mend it.
fn ask<T>(
    request: &mut Request,
    question: impl FnOnce(&Database) -> Result<Answer<T>>,
) -> Result<Option<T>> {
    if request.form.has_faults() {
        return Ok(None);
    }
    let answer = question(&request.database);
    let field = answer
        .as_ref()
        .err()
        .map_or("", |it| field_at_fault(request, it));
    request.ask(field, |_| answer)
}

/// A fault with no field goes at the top of the page.
fn field_at_fault(request: &Request, error: &Error) -> &'static str {
    let address = request.address();
    let quotas = || request.list("cupos", PASTED_QUOTAS).map(|list| list.name());
    match error {
        Error::Family(FamilyError::TooFewMales { males: 1.., .. }) => "max-por-macho",
        Error::Family(FamilyError::NoMaleLeft(males)) if males.little_known > 0 => "min-conocido",
        Error::Family(FamilyError::Herd(error)) => match error {
            HerdError::UnknownColumn { typed, .. } => {
                let has_it = |field: &&str| address.get(field) == Some(typed.as_str());
                ["misma", "valor"]
                    .into_iter()
                    .find(has_it)
                    .unwrap_or("donde")
            }
            HerdError::NoValuedMale { .. } => "valor",
            HerdError::CeilingTooLow { .. } => "max-coancestria",
            HerdError::NoQuotas { .. } => "cupos",
            _ => "",
        },
        Error::InPairs { file, .. } if file.to_str() == quotas().as_deref() => "cupos",
        Error::InPairs { .. } | Error::Family(FamilyError::EmptyGroup { .. }) => "grupo",
        _ => "",
    }
}
