//! A herd's report, the checks, and whom to mate.

use super::family::{ask_about, page_of};
use super::reply::Reply;
use super::visit::Visit;
use crate::answers::family::{self as answers, Group};
use crate::answers::{Listing, Result};
use crate::render::family::herd_pdf;
use crate::render::site::ROWS_A_PAGE;
use crate::render::site::population::{self as pages, Findings, GROUP_FILE};

pub fn report(visit: &mut Visit) -> Result<Reply> {
    if let Some(list) = visit.text("grupo").filter(|_| visit.wants("txt")) {
        return Ok(Reply::Download(GROUP_FILE, list.into_bytes()));
    }
    let paging = visit.paging("pagina", ROWS_A_PAGE);
    let page = page_of(paging);
    let group = group(visit)?;
    let group = group.as_ref();
    let findings = match visit.text("vista").as_deref() {
        Some("comprobar") => {
            let faults = visit.ask("vista", |database| answers::checks(database, page))?;
            collected(faults)?.map(Findings::Checks)
        }
        Some("duplicados") => {
            let pairs = visit.ask("vista", |database| answers::duplicates(database, page))?;
            collected(pairs)?.map(Findings::Duplicates)
        }
        Some("consanguinidad") => {
            let ranked = visit.ask("vista", |data| answers::inbreeding(data, None, page))?;
            collected(ranked)?.map(Findings::Inbreeding)
        }
        Some("coancestria") => {
            let ranked = visit.ask("grupo", |data| answers::mean_kinships(data, group, page))?;
            collected(ranked)?.map(Findings::MeanKinship)
        }
        _ => {
            let herd = visit.ask("grupo", |database| answers::herd_report(database, group))?;
            herd.map(Findings::Herd)
        }
    };
    if let Some(Findings::Herd(herd)) = findings.as_ref().filter(|_| visit.wants("pdf")) {
        return Ok(Reply::Download("poblacion.pdf", herd_pdf(herd)));
    }
    let references = answers::references(&visit.database)?.value;
    Ok(pages::population(&visit.form, findings.as_ref(), &references, paging).into())
}

/// One animal's mates or, if none is named and it is asked for, a plan for them all.
pub fn mating(visit: &mut Visit) -> Result<Reply> {
    let paging = visit.paging("pagina", ROWS_A_PAGE);
    let group = group(visit)?;
    let group = group.as_ref();
    let most_each = visit.form.number("max-por-macho", 1..=usize::MAX);
    let mut findings = None;
    if visit.address().get("vista") == Some("plan") {
        let blamed = if most_each.is_some() {
            "max-por-macho"
        } else {
            "grupo"
        };
        let plan = visit.ask(blamed, |data| answers::mating_plan(data, group, most_each))?;
        findings = plan.map(Findings::Plan);
    } else if let Some(person) = visit.text("persona") {
        let mates = ask_about(visit, &["persona", "grupo"], |database| {
            answers::mates(database, &person, group, page_of(paging))
        })?;
        findings = collected(mates)?.map(Findings::Mates);
    }
    let references = answers::references(&visit.database)?.value;
    Ok(pages::population(&visit.form, findings.as_ref(), &references, paging).into())
}

fn group(visit: &mut Visit) -> Result<Option<Group>> {
    let Some(pasted) = visit.text("grupo") else {
        return Ok(None);
    };
    visit.ask("grupo", |_| Ok(Group::pasted("el grupo", &pasted)?.into()))
}

fn collected<T: 'static>(listing: Option<Listing<T>>) -> Result<Option<Vec<T>>> {
    listing.map(Listing::collect).transpose()
}
