//! Gathering the dates that say who may be alive.

use crate::answers::Result;
use crate::answers::family::facts::{Archive, PARTNERS, follows_birth};
use crate::family::{Lifetimes, Living, Period, today};

pub fn living(archive: &Archive) -> Result<Living> {
    let store = archive.store;
    let joins = store.joins()?;
    let mut lifetimes = Lifetimes::on(today());
    store.each_record(
        |_| true,
        |record| {
            lifetimes.add(joins.person(record.id), &record.person);
            Ok(())
        },
    )?;
    store.each_couple(|couple, wedding, _| lifetimes.add_couple(couple, Period::of(wedding)))?;

    for file in &archive.files {
        archive.each_record(file.source, 0..file.blocks, " DATE ", |id, record| {
            let is_family = record.tag == "FAM";
            let births = record
                .all(&["BIRT"])
                .filter(|it| it.child("DATE").is_some());
            for birth in births.skip(1) {
                if let Some(record) = archive.record_id(file.source, &id)? {
                    let born = Period::of(&birth.text_of("DATE"));
                    lifetimes.add_other_birth(joins.person(record), born);
                }
            }
            // The couple's own wedding may have been corrected, and has been added as it stands.
            let events = record
                .children
                .iter()
                .filter(|it| follows_birth(&it.tag) && !(is_family && it.tag == "MARR"));
            let dates = events.map(|event| Period::of(&event.text_of("DATE")));
            let earliest = dates.min_by_key(|date| date.last);
            let Some(earliest) = earliest.filter(|date| date.last < Period::UNKNOWN.last) else {
                return Ok(());
            };
            let own = Some(id.as_str()).filter(|_| record.tag == "INDI");
            for id in record.pointers(PARTNERS).filter(|_| is_family).chain(own) {
                if let Some(record) = archive.record_id(file.source, id)? {
                    lifetimes.add_event(joins.person(record), earliest);
                }
            }
            Ok(())
        })?;
    }
    Ok(lifetimes.living(&store.graph()?))
}
