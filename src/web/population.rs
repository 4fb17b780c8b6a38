//! A herd's report, the checks, and whom to mate.

use super::family::{ask_about, page_of};
use super::reply::Reply;
use super::request::Request;
use crate::answers::family::{self as answers, Breeders, FamilyError, Group};
use crate::answers::{Error, Listing, Result};
use crate::family::KnownShare;
use crate::render::family::herd_pdf;
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::population::{self as pages, Findings, GROUP_FILE, Tab};

pub fn report(request: &mut Request) -> Result<Reply> {
    if let Some(list) = request.text("grupo").filter(|_| request.wants("txt")) {
        return Ok(Reply::Download(GROUP_FILE, list.into_bytes()));
    }
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let page = page_of(paging);
    let group = group(request);
    let group = group.as_ref();
    let (tab, findings) = match request.text("vista").as_deref() {
        Some("comprobar") => {
            let faults = request.ask("vista", |database| answers::checks(database, page))?;
            (Tab::Checks, collected(faults)?.map(Findings::Checks))
        }
        Some("duplicados") => {
            let pairs = request.ask("vista", |database| answers::duplicates(database, page))?;
            (Tab::Duplicates, collected(pairs)?.map(Findings::Duplicates))
        }
        Some("consanguinidad") => {
            let ranked =
                request.ask("grupo", |data| answers::inbreeding(data, None, group, page))?;
            let ranked = collected(ranked)?;
            (Tab::Inbreeding, ranked.map(Findings::Inbreeding))
        }
        Some("coancestria") => {
            let ranked = request.ask("grupo", |data| answers::mean_kinships(data, group, page))?;
            let ranked = collected(ranked)?;
            (Tab::MeanKinship, ranked.map(Findings::MeanKinship))
        }
        _ => {
            let herd = request.ask("grupo", |database| answers::herd_report(database, group))?;
            (Tab::Herd, herd.map(Findings::Herd))
        }
    };
    if let Some(Findings::Herd(herd)) = findings.as_ref().filter(|_| request.wants("pdf")) {
        return Ok(Reply::Download("poblacion.pdf", herd_pdf(herd)));
    }
    let references = answers::references(&request.database)?.value;
    Ok(pages::population(&request.form, tab, findings.as_ref(), &references, paging).into())
}

/// One animal's mates or, if none is named and it is asked for, a plan for them all.
pub fn mating(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let group = group(request);
    let least_known = request.parse("min-conocido");
    let breeders = Breeders {
        group: group.as_ref(),
        least_known: least_known.unwrap_or(KnownShare::USUAL_LEAST),
    };
    let most_each = request.number("max-por-macho", 1..=usize::MAX);
    let is_plan = request.address().get("vista") == Some("plan");
    let tab = if is_plan { Tab::Plan } else { Tab::Mates };
    let mut findings = None;
    if is_plan && !request.form.has_faults() {
        match answers::mating_plan(&request.database, breeders, most_each) {
            Ok(plan) => findings = Some(Findings::Plan(request.take(plan))),
            Err(error) => request.blame(field_at_fault(&error), error)?,
        }
    } else if let Some(person) = request.text("persona") {
        let mates = ask_about(request, &["persona", "grupo"], |database| {
            answers::mates(database, &person, breeders, page_of(paging))
        })?;
        findings = collected(mates)?.map(Findings::Mates);
    }
    let references = answers::references(&request.database)?.value;
    Ok(pages::population(&request.form, tab, findings.as_ref(), &references, paging).into())
}

fn field_at_fault(error: &Error) -> &'static str {
    match error {
        Error::Family(FamilyError::TooFewMales { males: 1.., .. }) => "max-por-macho",
        Error::Family(FamilyError::NoMaleLeft(males)) if males.little_known > 0 => "min-conocido",
        _ => "grupo",
    }
}

fn group(request: &Request) -> Option<Group> {
    request.list("grupo", "el grupo").map(Group::from)
}

fn collected<T: 'static>(listing: Option<Listing<T>>) -> Result<Option<Vec<T>>> {
    listing.map(Listing::collect).transpose()
}
