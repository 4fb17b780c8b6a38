use compact_str::CompactString;

use crate::family::{KeptColumns, LinkKind, Sex};
use crate::formats::serial_date::five_digit_date;
use crate::formats::table::{Record, Role, is_unknown, plain_id, says_alive};

/// One row of a pedigree. A text is empty where the row does not know it.
pub struct Entry {
    pub line: u64,
    pub family: CompactString,
    pub id: CompactString,
    /// The animal's own number, where `id` is only its name.
    pub tag: CompactString,
    pub parents: Vec<Parent>,
    pub kind: LinkKind,
    pub name: CompactString,
    pub sex: CompactString,
    pub born: CompactString,
    pub died: CompactString,
    pub columns: KeptColumns,
    /// The row is called `Total`, and has no name among its parents.
    pub may_be_totals: bool,
}

pub struct Parent {
    pub id: CompactString,
    /// What the column says, being for fathers or for mothers.
    pub sex: Option<Sex>,
}

impl Entry {
    pub fn read(
        record: &Record,
        tag_column: Option<usize>,
        kept: &[(usize, String)],
    ) -> Result<Entry, String> {
        record.check_width()?;
        record.check_ids()?;
        let tag = Some(record.at(tag_column)).filter(|tag| !is_unknown(tag));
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
        let date = |role| match known(role) {
            cell if says_alive(&cell) => CompactString::default(),
            cell => five_digit_date(&cell).map_or(cell, Into::into),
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
        let cells = kept
            .iter()
            .map(|(column, header)| (header.as_str(), record.at(Some(*column))));
        Ok(Entry {
            line: record.line(),
            family: record.get(Role::Family).into(),
            id: plain_id(&id).into(),
            tag: plain_id(&tag.unwrap_or_default()).into(),
            may_be_totals: id.eq_ignore_ascii_case("total") && !parents.iter().any(is_name),
            parents,
            kind: record.link_kind()?,
            name: known(Role::Name),
            sex: known(Role::Sex),
            born: date(Role::Born),
            died: date(Role::Died),
            columns: KeptColumns::new(cells),
        })
    }

    pub fn parent_ids(&self) -> impl Iterator<Item = &str> {
        self.parents.iter().map(|parent| parent.id.as_str())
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
