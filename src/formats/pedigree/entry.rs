use compact_str::CompactString;

use crate::family::{LinkKind, Sex};
use crate::formats::table::{Record, Role, is_unknown, plain_id};

/// One row of a pedigree. A text is empty where the row does not know it.
pub struct Entry {
    pub line: u64,
    pub family: CompactString,
    pub id: CompactString,
    pub parents: Vec<Parent>,
    pub kind: LinkKind,
    pub name: CompactString,
    pub sex: CompactString,
    pub born: CompactString,
    pub died: CompactString,
    /// The row is called `Total`, and has no name among its parents.
    pub may_be_totals: bool,
}

pub struct Parent {
    pub id: CompactString,
    /// What the column says, being for fathers or for mothers.
    pub sex: Option<Sex>,
}

impl Entry {
    pub fn read(record: &Record) -> Result<Entry, String> {
        record.check_width()?;
        record.check_ids()?;
        let id = record.person();
        if is_unknown(&id) {
            let row = record.quoted();
            return Err(format!(
                "en {row} falta el identificador; «0» y «NA» no valen como tal"
            ));
        }
        let known = |role| match record.get(role) {
            cell if is_unknown(&cell) => CompactString::default(),
            cell => cell.into(),
        };
        let mut parents = Vec::new();
        for role in Role::PARENTS {
            let id = known(role);
            if !id.is_empty() {
                parents.push(Parent {
                    id: plain_id(&id).into(),
                    sex: sex_of(role),
                });
            }
        }
        let is_name = |parent: &Parent| parent.id.contains(char::is_alphabetic);
        Ok(Entry {
            line: record.line(),
            family: record.get(Role::Family).into(),
            id: plain_id(&id).into(),
            may_be_totals: id.eq_ignore_ascii_case("total") && !parents.iter().any(is_name),
            parents,
            kind: record.link_kind()?,
            name: known(Role::Name),
            sex: known(Role::Sex),
            born: known(Role::Born),
            died: known(Role::Died),
        })
    }

    /// The same parent twice, as when a plant is crossed with itself.
    pub fn is_selfed(&self) -> bool {
        matches!(&self.parents[..], [one, other] if one.id == other.id)
    }
}

fn sex_of(role: Role) -> Option<Sex> {
    match role {
        Role::Father => Some(Sex::Male),
        Role::Mother => Some(Sex::Female),
        _ => None,
    }
}
