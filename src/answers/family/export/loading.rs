//! Filling the draft: from the kept lines of each GEDCOM, and from the rows of any other tree.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::ExportNotice;
use super::Scope;
use super::draft::{Draft, Key, Kind, pointing, target};
use super::people::from_row;
use crate::answers::Result;
use crate::answers::family::facts::{Archive, PARTNERS};
use crate::family::{DayOrder, Person, PersonId, Vital};
use crate::formats::gedcom::kept::{Node, Spelling, Version};
use crate::store::{ADDED_SOURCE, KeptFile, SourceId};

/// A source's records, as they were imported.
type Rows = Vec<(PersonId, Person)>;

/// It has whole sources: those that have someone in the scope.
pub fn load(archive: &Archive, scope: &Scope, notices: &mut Vec<ExportNotice>) -> Result<Draft> {
    let store = archive.store;
    let joins = store.joins()?;
    let mut sources: Vec<(SourceId, Rows)> = Vec::new();
    let mut corrected = Vec::new();
    let corrections = store.corrections()?;
    store.each_record(
        |_| true,
        |mut record| {
            if corrections.facts(record.id).is_some() {
                let given = store.imported_record(record.id)?.person;
                let wanted = std::mem::replace(&mut record.person, given.clone());
                corrected.push((record.id, given, wanted));
            }
            match sources
                .iter_mut()
                .rfind(|(source, _)| *source == record.source)
            {
                Some((_, rows)) => rows.push((record.id, record.person)),
                None => sources.push((record.source, vec![(record.id, record.person)])),
            }
            Ok(())
        },
    )?;
    sources.retain(|(_, rows)| rows.iter().any(|&(id, _)| scope.has(joins.person(id))));

    let kept = |source| archive.files.iter().find(|file| file.source == source);
    let files = sources.iter().filter(|(source, _)| *source != ADDED_SOURCE);
    let versions: Vec<_> = files
        .map(|(source, _)| kept(*source).map(|it| Version::of(&it.version)))
        .collect();
    let are_all_seven =
        !versions.is_empty() && versions.iter().all(|it| *it == Some(Version::Seven));
    let mut draft = Draft::new(if are_all_seven {
        Version::Seven
    } else {
        Version::Five
    });
    for (source, rows) in sources {
        match kept(source) {
            Some(file) => add_lines(&mut draft, archive, file, rows)?,
            None => notices.extend(add_rows(&mut draft, archive, source, rows)?),
        }
    }
    let spelling = draft.spelling();
    for (record, given, wanted) in corrected {
        if let Some(key) = draft.key_of(record) {
            draft.edit(key, |lines| lines.correct(&given, &wanted, spelling));
        }
    }
    Ok(draft)
}

/// Returns what the user should know about them.
fn add_rows(
    draft: &mut Draft,
    archive: &Archive,
    source: SourceId,
    rows: Rows,
) -> Result<Option<ExportNotice>> {
    let store = archive.store;
    let joins = store.joins()?;
    let is_gedcom = store.gedcom_sources()?.contains(&source);
    let (order, doubtful) = day_order(&rows);
    let as_written = Spelling {
        dates: (!is_gedcom).then_some(order),
        ..draft.spelling()
    };
    let file = store.record(rows[0].0)?.file;
    for (id, person) in rows {
        let record = from_row(&person, as_written);
        let key = draft.add(Kind::Person(joins.person(id)), &person.xref);
        draft.records[key].is_from_table = !is_gedcom && source != ADDED_SOURCE;
        draft.set(key, &record);
        draft.set_key(id, key);
        draft.without_lines.push(joins.person(id));
        if is_gedcom {
            draft.from_old_gedcoms.push(joins.person(id));
        }
    }
    Ok(match doubtful {
        _ if is_gedcom => Some(ExportNotice::LinesNotKept { file }),
        Some(date) if source != ADDED_SOURCE => Some(ExportNotice::DayTakenFirst { file, date }),
        _ => None,
    })
}

/// The order that a table's dates show. If they show none, it comes with a date that needed one.
fn day_order(rows: &Rows) -> (DayOrder, Option<CompactString>) {
    let mut shown = Vec::new();
    let mut doubtful = None;
    for (_, person) in rows {
        for [date, _] in Vital::ALL.map(|vital| vital.date_and_place(person)) {
            match DayOrder::fitting(date) {
                [only] if !shown.contains(only) => shown.push(*only),
                [_, _] if doubtful.is_none() => doubtful = Some(date.into()),
                _ => {}
            }
        }
    }
    match shown[..] {
        [only] => (only, None),
        _ => (DayOrder::DayFirst, doubtful),
    }
}

/// The ids of one file. A person and a family may have the same, since a pointer's tag tells them apart.
#[derive(Default)]
struct Ids {
    people: HashMap<CompactString, Key>,
    families: HashMap<CompactString, Key>,
    others: HashMap<CompactString, Key>,
    /// The records that repeat an id, of which the import took only the first.
    repeated: HashSet<Key>,
}

impl Ids {
    fn of_tag(&mut self, tag: &str) -> &mut HashMap<CompactString, Key> {
        match tag {
            "INDI" => &mut self.people,
            "FAM" => &mut self.families,
            _ => &mut self.others,
        }
    }

    fn pointed_to(&self, line: &Node, id: &str) -> Option<Key> {
        let preferred = match line.tag.as_str() {
            "HUSB" | "WIFE" | "CHIL" | "ASSO" | "ALIA" => &self.people,
            "FAMC" | "FAMS" => &self.families,
            _ => &self.others,
        };
        let all = [preferred, &self.others, &self.people, &self.families];
        all.into_iter().find_map(|ids| ids.get(id)).copied()
    }
}

fn add_lines(draft: &mut Draft, archive: &Archive, file: &KeptFile, rows: Rows) -> Result<()> {
    let mut key = draft.records.len();
    let mut ids = add_heads(draft, archive, file, &rows)?;
    for number in 0..file.blocks {
        for text in archive.block(file.source, number)?.records() {
            let mut record = text.node();
            if ids.repeated.contains(&key) {
                record.value = format!("{} {}", record.tag, record.xref).into();
                record.tag = Node::REJECTED.into();
            }
            record.xref.clear();
            if Version::of(&file.version) != draft.version {
                record.convert_to_five();
            }
            point_to_keys(&mut record, draft, &mut ids);
            add_members(draft, key, &record);
            draft.set(key, &record);
            key += 1;
        }
    }
    Ok(())
}

/// Adds each record with no lines, since a pointer may come before its record.
fn add_heads(draft: &mut Draft, archive: &Archive, file: &KeptFile, rows: &Rows) -> Result<Ids> {
    let joins = archive.store.joins()?;
    let stored: HashMap<&str, PersonId> = rows
        .iter()
        .map(|(id, it)| (it.xref.as_str(), *id))
        .collect();
    let mut ids = Ids::default();
    for number in 0..file.blocks {
        for text in archive.block(file.source, number)?.records() {
            let head = text.head();
            let id = text.id(&head);
            let key = draft.records.len();
            let is_first = *ids.of_tag(&head.tag).entry(id.clone()).or_insert(key) == key;
            let kind = match (head.tag.as_str(), stored.get(id.as_str())) {
                ("INDI" | "FAM", _) if !is_first => {
                    ids.repeated.insert(key);
                    Kind::Other
                }
                ("INDI", Some(&record)) => {
                    draft.set_key(record, key);
                    Kind::Person(joins.person(record))
                }
                // The second is someone whose row has been deleted by hand.
                ("TRLR", _) | ("INDI", None) => Kind::Gone,
                ("HEAD", _) => Kind::Header,
                ("FAM", _) => Kind::Family,
                _ => Kind::Other,
            };
            draft.add(
                kind,
                if ids.repeated.contains(&key) {
                    ""
                } else {
                    &head.xref
                },
            );
        }
    }
    Ok(ids)
}

fn point_to_keys(record: &mut Node, draft: &mut Draft, ids: &mut Ids) {
    record.prune(&mut |line| {
        if let Some(id) = line.pointer().filter(|&id| id != "VOID") {
            let key = ids.pointed_to(line, id).unwrap_or_else(|| {
                let key = draft.add(Kind::Missing, id);
                ids.others.insert(id.into(), key);
                key
            });
            line.value = pointing("", key).value;
        }
        true
    });
}

fn add_members(draft: &mut Draft, key: Key, record: &Node) {
    let targets = |tags| record.all(tags).filter_map(target);
    // Each is a family, a person, and whether the person is a partner in it.
    let mut claims: Vec<(Key, Key, bool)> = Vec::new();
    if draft.records[key].kind == Kind::Family {
        draft.members.entry(key).or_default();
        claims.extend(targets(PARTNERS).map(|person| (key, person, true)));
        claims.extend(targets(&["CHIL"]).map(|person| (key, person, false)));
    } else {
        claims.extend(targets(&["FAMS"]).map(|family| (family, key, true)));
        let as_child = record.parent_families().filter_map(|it| it.parse().ok());
        claims.extend(as_child.map(|family| (family, key, false)));
    }
    for (family, person, is_partner) in claims {
        if draft.records[family].kind == Kind::Family && draft.person(person).is_some() {
            let members = draft.members.entry(family).or_default();
            let list = if is_partner {
                &mut members.partners
            } else {
                &mut members.children
            };
            list.push(person);
        }
    }
}
