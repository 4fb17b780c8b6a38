//! Records that are likely one person.

use std::rc::Rc;

use serde::Serialize;

use super::Page;
use super::references::{References, Referred};
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::{Agreement, Evidence, Likeness, Register};
use crate::text::listed;

#[derive(Default, Serialize)]
pub struct LikelySame {
    /// The one that was imported first.
    pub a: Referred,
    pub b: Referred,
    #[serde(rename = "motivo")]
    pub reason: String,
}

/// Best first.
pub fn duplicates(database: &Database, page: Page) -> Result<Answer<Listing<LikelySame>>> {
    let snapshot = database.read()?;
    let store = Rc::clone(&snapshot.store);
    let mut register = Register::new(store.graph()?, store.spouses(true)?);
    store.each_person(|id, person, source| register.add(id, &person, source))?;
    for (later, first) in store.joins()?.iter() {
        register.add_later_file(first, store.record(later)?.source);
    }
    let found = register.duplicates();
    let references = References::of_files(&store)?;
    Ok(snapshot.answer(Listing::new(move |sink| {
        for duplicate in page.of(found) {
            sink(LikelySame {
                a: references.refer(store.person(duplicate.pair[0])?),
                b: references.refer(store.person(duplicate.pair[1])?),
                reason: reason(&duplicate.evidence),
            })?;
        }
        Ok(())
    })))
}

fn reason(evidence: &Evidence) -> String {
    let name = match evidence.name {
        Likeness::Same => "mismo nombre",
        Likeness::Near => "nombre parecido",
    };
    let mut reasons = vec![name.to_owned()];
    for (event, agreement) in [
        ("nacimiento", evidence.birth),
        ("defunción", evidence.death),
    ] {
        reasons.push(match agreement {
            Agreement::Silent => continue,
            Agreement::Close => format!("fechas de {event} cercanas"),
            Agreement::SameYear => format!("mismo año de {event}"),
            Agreement::SameDay => format!("mismo día de {event}"),
        });
    }
    let relatives = [
        (evidence.parents == 1, "un progenitor que coincide"),
        (evidence.parents > 1, "padres que coinciden"),
        (evidence.has_like_partner, "una pareja que coincide"),
        (evidence.has_like_child, "algún hijo que coincide"),
    ];
    reasons.extend(relatives.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    listed(&reasons, "y")
}
