//! The records of people: made from a row, and joined.

use super::draft::Draft;
use crate::answers::Result;
use crate::family::{Person, PersonId, Vital};
use crate::formats::gedcom::kept::{Node, Spelling};
use crate::store::Store;

/// For someone whose file's lines are not kept. A herd book's other columns become facts.
pub fn from_row(person: &Person, spelling: Spelling) -> Node {
    let mut record = Node::new("INDI", "");
    record.correct(&Person::named(Person::NAMELESS), person, spelling);
    let names = person.other_names().iter().map(|name| spelling.name(name));
    let after_name = usize::from(record.child("NAME").is_some());
    record.children.splice(after_name..after_name, names);
    for (header, cell) in person.details.iter().flat_map(|it| it.columns.cells()) {
        let fact = spelling
            .text("FACT", &cell)
            .with(spelling.text("TYPE", &header));
        record.children.push(fact);
    }
    record
}

/// Each person's first record takes the lines of the others, and then reads as the card does.
pub fn join(draft: &mut Draft, store: &Store) -> Result<()> {
    let mut joined: Vec<PersonId> = Vec::new();
    for (later, first) in store.joins()?.iter() {
        if let Some((first_key, later_key)) = draft.key_of(first).zip(draft.key_of(later)) {
            draft.join(first_key, later_key);
            joined.push(first);
        }
    }
    joined.sort_unstable();
    joined.dedup();
    for (id, key) in Vec::from_iter(
        joined
            .into_iter()
            .filter_map(|id| Some((id, draft.key_of(id)?))),
    ) {
        let whole = store.person(id)?.person;
        let spelling = draft.spelling();
        draft.edit(key, |record| prefer(record, &whole, spelling));
    }
    Ok(())
}

fn prefer(record: &mut Node, whole: &Person, spelling: Spelling) {
    // One table of a herd may have only the id, and another the name too.
    if whole.name != whole.xref {
        record
            .children
            .retain(|line| *line != spelling.name(&whole.xref));
    }
    // A reader takes the last `SEX`, and there may be only one.
    let is_known = |line: &Node| {
        line.tag == "SEX"
            && whole
                .sex
                .is_none_or(|sex| line.value.to_uppercase().starts_with(sex.as_str()))
    };
    let preferred = record.children.iter().position(is_known);
    for (place, line) in record.children.iter_mut().enumerate() {
        if line.tag == "SEX" && Some(place) != preferred {
            line.tag = "_SEX".into();
        }
    }
    for vital in Vital::ALL {
        record.prefer_event(vital.tags(), vital.date_and_place(whole));
    }
}
