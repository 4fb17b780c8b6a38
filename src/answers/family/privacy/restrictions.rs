//! What the files mark with `RESN confidential` or `RESN privacy`.

use foldhash::{HashMap, HashSet};

use crate::answers::Result;
use crate::answers::family::facts::{Archive, PARTNERS};
use crate::family::{Joins, PersonId, Vital};
use crate::formats::gedcom::kept::Node;
use crate::store::KeptFile;

/// Everyone is given as a person, and each couple with the lower id first.
#[derive(Default)]
pub struct Restrictions {
    pub people: HashSet<PersonId>,
    /// The restricted births, deaths and the like of some who are not restricted themselves.
    pub events: HashMap<PersonId, Vec<Vital>>,
    /// Those with a restricted name that is not their first.
    pub other_names: HashSet<PersonId>,
    /// The parent and the child of each link of a restricted family.
    pub links: HashSet<[PersonId; 2]>,
    pub couples: HashSet<[PersonId; 2]>,
    /// The couples with a restricted wedding or divorce.
    pub weddings: HashSet<[PersonId; 2]>,
}

/// A family with something restricted, and the ids of its members.
#[derive(Default)]
struct Family {
    is_restricted: bool,
    partners: Vec<String>,
    children: Vec<String>,
}

pub fn couple([a, b]: [PersonId; 2]) -> [PersonId; 2] {
    [a.min(b), a.max(b)]
}

impl Restrictions {
    /// It unpacks only the blocks that have some restriction, unless a family does.
    pub fn find(archive: &Archive) -> Result<Restrictions> {
        let mut restrictions = Restrictions::default();
        for file in &archive.files {
            restrictions.add_file(archive, file, &*archive.store.joins()?)?;
        }
        Ok(restrictions)
    }

    fn add_file(&mut self, archive: &Archive, file: &KeptFile, joins: &Joins) -> Result<()> {
        let person = |id: &str| -> Result<_> {
            Ok(archive
                .record_id(file.source, id)?
                .map(|it| joins.person(it)))
        };
        let mut families: HashMap<String, Family> = HashMap::default();
        let blocks = file.restricted_blocks.iter().copied();
        archive.each_record(file.source, blocks, "\n", |id, record| {
            if record.tag == "FAM" {
                families.extend(Family::of(&record).map(|it| (id.into(), it)));
            } else if record.tag == "INDI" && record.any(&Node::is_restricted) {
                person(&id)?.inspect(|&person| self.add_person(person, &record));
            }
            Ok(())
        })?;
        if families.is_empty() {
            return Ok(());
        }
        add_unlisted_members(archive, file, &mut families)?;
        for family in families.values() {
            let people = |ids: &[String]| -> Result<Vec<PersonId>> {
                ids.iter().filter_map(|id| person(id).transpose()).collect()
            };
            self.add_family(
                family.is_restricted,
                &people(&family.partners)?,
                &people(&family.children)?,
            );
        }
        Ok(())
    }

    fn add_person(&mut self, person: PersonId, record: &Node) {
        if record.is_restricted() || record.child("NAME").is_some_and(Node::is_restricted) {
            self.people.insert(person);
        }
        if record.all(&["NAME"]).any(Node::is_restricted) {
            self.other_names.insert(person);
        }
        for vital in Vital::ALL {
            if record.all(vital.tags()).any(Node::is_restricted_event) {
                self.events.entry(person).or_default().push(vital);
            }
        }
    }

    fn add_family(&mut self, is_restricted: bool, partners: &[PersonId], children: &[PersonId]) {
        for &partner in partners {
            let couples = partners.iter().map(|&other| couple([partner, other]));
            if is_restricted {
                self.couples.extend(couples);
                self.links
                    .extend(children.iter().map(|&child| [partner, child]));
            } else {
                self.weddings.extend(couples);
            }
        }
    }
}

impl Family {
    fn of(record: &Node) -> Option<Family> {
        let has_restricted_wedding = record
            .all(&["MARR", "DIV", "ANUL"])
            .any(Node::is_restricted_event);
        (record.is_restricted() || has_restricted_wedding).then(|| Family {
            is_restricted: record.is_restricted(),
            partners: record.pointers(PARTNERS).map(String::from).collect(),
            children: record.pointers(&["CHIL"]).map(String::from).collect(),
        })
    }
}

/// A person's record may be alone in saying that they belong to a family.
fn add_unlisted_members(
    archive: &Archive,
    file: &KeptFile,
    families: &mut HashMap<String, Family>,
) -> Result<()> {
    archive.each_record(file.source, 0..file.blocks, "\n", |id, record| {
        let as_partner = record.pointers(&["FAMS"]).map(|family| (family, true));
        let as_child = record.parent_families().map(|family| (family, false));
        for (family, is_partner) in as_partner.chain(as_child) {
            match families.get_mut(family).filter(|_| record.tag == "INDI") {
                Some(family) if is_partner => family.partners.push(id.to_string()),
                Some(family) => family.children.push(id.to_string()),
                None => {}
            }
        }
        Ok(())
    })
}
