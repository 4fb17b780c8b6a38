//! A herd's report, the checks, and whom to mate.

use super::family::{ask_about, page_of};
use super::reply::Reply;
use super::request::Request;
use crate::answers::family::{self as answers, Group};
use crate::answers::{Listing, Result};
use crate::render::family::herd_pdf;
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::population::{self as pages, Findings, GROUP_FILE, Tab};

pub fn report(request: &mut Request) -> Result<Reply> {
    if let Some(list) = request.text("grupo").filter(|_| request.wants("txt")) {
        return Ok(Reply::Download(GROUP_FILE, list.into_bytes()));
    }
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let page = page_of(paging);
    let group = group(request)?;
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
            let ranked = request.ask("vista", |data| answers::inbreeding(data, None, page))?;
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
    let group = group(request)?;
    let group = group.as_ref();
    let most_each = request.number("max-por-macho", 1..=usize::MAX);
    let is_plan = request.address().get("vista") == Some("plan");
    let tab = if is_plan { Tab::Plan } else { Tab::Mates };
    let mut findings = None;
    if is_plan {
        let blamed = if most_each.is_some() {
            "max-por-macho"
        } else {
            "grupo"
        };
        let plan = request.ask(blamed, |data| answers::mating_plan(data, group, most_each))?;
        findings = plan.map(Findings::Plan);
    } else if let Some(person) = request.text("persona") {
        let mates = ask_about(request, &["persona", "grupo"], |database| {
            answers::mates(database, &person, group, page_of(paging))
        })?;
        findings = collected(mates)?.map(Findings::Mates);
    }
    let references = answers::references(&request.database)?.value;
    Ok(pages::population(&request.form, tab, findings.as_ref(), &references, paging).into())
}

fn group(request: &mut Request) -> Result<Option<Group>> {
    let Some(pasted) = request.text("grupo") else {
        return Ok(None);
    };
    request.ask("grupo", |_| Ok(Group::pasted("el grupo", &pasted)?.into()))
}

fn collected<T: 'static>(listing: Option<Listing<T>>) -> Result<Option<Vec<T>>> {
    listing.map(Listing::collect).transpose()
}
