//! Families as couples: those that the user corrects, those that joins make one, and those to be made.

use foldhash::HashMap;

use super::draft::{Draft, Key, Kind, Members, pointing};
use crate::answers::Result;
use crate::family::{PersonId, Role, Sex};
use crate::formats::gedcom::kept::Node;
use crate::store::Store;

/// Which families each person is in, once the joins are applied.
#[derive(Default)]
pub struct Households {
    /// The first family of each couple, or of each single parent, with the lower key first.
    by_partners: HashMap<[Key; 2], Key>,
    pub of_child: HashMap<Key, Vec<Key>>,
    /// Someone of unknown sex stays a `HUSB`, or a `WIFE`, in all the families that are made.
    roles: HashMap<Key, Sex>,
}

/// One partner alone is given twice.
fn couple(partners: &[Key]) -> Option<[Key; 2]> {
    match *partners {
        [only] => Some([only; 2]),
        [one, other] => Some([one.min(other), one.max(other)]),
        _ => None,
    }
}

/// Corrections name records, so this comes before the joins.
pub fn correct(draft: &mut Draft, store: &Store) -> Result<()> {
    let corrections = store.corrections()?;
    let mut corrected = HashMap::default();
    for (records, correction) in &corrections.couples {
        let keys = Vec::from_iter(records.iter().filter_map(|&it| draft.key_of(it)));
        corrected.extend(couple(&keys).map(|keys| (keys, correction)));
    }
    let mut families = Vec::new();
    for (&key, members) in &mut draft.members {
        members.partners.sort_unstable();
        members.partners.dedup();
        let correction = couple(&members.partners).and_then(|it| corrected.get(&it));
        families.extend(correction.map(|&it| (key, it, members.children.is_empty())));
    }
    let spelling = draft.spelling();
    for (key, correction, is_childless) in families {
        if correction.is_parted && is_childless {
            draft.records[key].kind = Kind::Gone;
            draft.members.remove(&key);
        } else {
            draft.edit(key, |family| family.correct_couple(correction, spelling));
        }
    }
    Ok(())
}

/// Two families are one if joins have given them the same couple.
pub fn join(draft: &mut Draft, store: &Store) -> Result<Households> {
    let mut households = Households::default();
    let mut families: Vec<(Key, Members)> = draft.members.drain().collect();
    // Couples come first, so that a family with one of their parents can be taken for theirs.
    families.sort_by_key(|(key, members)| (members.partners.len() < 2, *key));
    let mut original_partners = HashMap::default();
    for (key, given) in families {
        let members = resolved(draft, &given);
        let same = same_family(draft, &households, key, &members)
            // The same two records may have married twice.
            .filter(|first| original_partners.get(first) != Some(&given.partners));
        let home = same.unwrap_or(key);
        original_partners.insert(key, given.partners);
        if same.is_some() {
            draft.join(home, key);
            prefer_wedding(draft, store, home)?;
        } else if let Some(couple) = couple(&members.partners) {
            households.by_partners.entry(couple).or_insert(key);
        }
        let of_home = draft.members.entry(home).or_insert(Members {
            partners: members.partners,
            children: Vec::new(),
        });
        for child in members.children {
            let known = households.of_child.entry(child).or_default();
            if !known.contains(&home) {
                known.push(home);
                of_home.children.push(child);
            }
        }
    }
    Ok(households)
}

fn resolved(draft: &Draft, members: &Members) -> Members {
    let each_once = |keys: &[Key]| {
        let mut keys: Vec<Key> = keys.iter().map(|&key| draft.resolved(key)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    };
    Members {
        partners: each_once(&members.partners),
        children: each_once(&members.children),
    }
}

/// A family with one parent is another's only if all its children are there too, as children of that
/// parent, and it tells of no wedding, which may have been with someone else.
fn same_family(draft: &Draft, households: &Households, key: Key, members: &Members) -> Option<Key> {
    let [parent] = members.partners[..] else {
        return households
            .by_partners
            .get(&couple(&members.partners)?)
            .copied();
    };
    let families_of = |child| {
        households
            .of_child
            .get(child)
            .map_or(&[][..], Vec::as_slice)
    };
    let has_them_all = |other: &&Key| {
        draft.members[*other].partners.contains(&parent)
            && members
                .children
                .iter()
                .all(|child| families_of(child).contains(other))
    };
    let other = *families_of(members.children.first()?)
        .iter()
        .find(has_them_all)?;
    let has_kinds = |&child: &Key| {
        let record = draft.get(child);
        let is_described = |link: &Node| !link.children.is_empty();
        record.child("ADOP").is_some() || record.all(&["FAMC"]).any(is_described)
    };
    let is_plain = |line: &Node| {
        !line.is(&["MARR", "DIV"]) && (!line.is(&["CHIL"]) || line.children.is_empty())
    };
    let is_joined = draft.is_joined(parent);
    (is_joined
        && draft.get(key).children.iter().all(is_plain)
        && !members.children.iter().any(has_kinds))
    .then_some(other)
}

fn prefer_wedding(draft: &mut Draft, store: &Store, family: Key) -> Result<()> {
    let partners = draft.members[&family].partners.iter();
    let [one, other] = Vec::from_iter(partners.filter_map(|&it| draft.person(it)))[..] else {
        return Ok(());
    };
    let Some(union) = store
        .unions(one)?
        .into_iter()
        .find(|it| it.partner == other)
    else {
        return Ok(());
    };
    draft.edit(family, |family| {
        family.children.retain(|line| line.tag != Node::COPARENTS);
        family.prefer_event(&["MARR"], [&union.date, &union.place]);
    });
    Ok(())
}

/// Makes the families of the couples that no kept lines give.
pub fn add(draft: &mut Draft, store: &Store, households: &mut Households) -> Result<()> {
    let joins = store.joins()?;
    let mut people: Vec<PersonId> = store
        .corrections()?
        .added_couples()
        .map(|it| joins.person(it[0]))
        .collect();
    people.extend(&draft.from_old_gedcoms);
    for person in people {
        for union in store.unions(person)? {
            let Some(keys) = draft.key_of(person).zip(draft.key_of(union.partner)) else {
                continue;
            };
            let family = households.family_of(draft, store, &[keys.0, keys.1])?;
            let spelling = draft.spelling();
            draft.edit(family, |family| {
                let adds_wedding = family.child("MARR").is_none()
                    && !(union.date.is_empty() && union.place.is_empty());
                if family.child(Node::COPARENTS).is_some() || adds_wedding {
                    family.correct_couple(&union.as_correction(), spelling);
                }
            });
        }
    }
    Ok(())
}

impl Households {
    /// That of one parent or of two. If it has to be made, it says only that they share children.
    pub fn family_of(&mut self, draft: &mut Draft, store: &Store, partners: &[Key]) -> Result<Key> {
        if let Some(&family) = couple(partners).and_then(|it| self.by_partners.get(&it)) {
            return Ok(family);
        }
        let family = self.add_family(draft, store, partners)?;
        self.by_partners
            .extend(couple(partners).map(|it| (it, family)));
        Ok(family)
    }

    pub fn forget(&mut self, partners: &[Key], family: Key) {
        let couple = couple(partners).filter(|it| self.by_partners.get(it) == Some(&family));
        couple.map(|couple| self.by_partners.remove(&couple));
    }

    pub fn add_family(
        &mut self,
        draft: &mut Draft,
        store: &Store,
        partners: &[Key],
    ) -> Result<Key> {
        let key = draft.add(Kind::Family, "");
        let mut family = Node::new("FAM", "");
        family.children = self.partner_lines(draft, store, partners)?;
        if partners.len() > 1 {
            family.children.push(Node::new(Node::COPARENTS, "Y"));
        }
        draft.set(key, &family);
        for &partner in partners {
            draft.append(partner, &pointing("FAMS", key));
        }
        draft.members.entry(key).or_default().partners = partners.to_vec();
        Ok(key)
    }

    /// GEDCOM has a place for a husband and one for a wife, and for nobody else.
    fn partner_lines(
        &mut self,
        draft: &Draft,
        store: &Store,
        partners: &[Key],
    ) -> Result<Vec<Node>> {
        let mut roles = Vec::new();
        for &key in partners {
            let who = store.person(draft.person(key).unwrap_or_default())?.person;
            let role = who.odd_role().or(who.sex.map(Role::of));
            let usual = match role {
                Some(Role::Father) => Some(Sex::Male),
                Some(Role::Mother) => Some(Sex::Female),
                Some(Role::Both) | None => who.sex.or(self.roles.get(&key).copied()),
            };
            roles.push((key, role, usual));
        }
        roles.sort_by_key(|&(.., usual)| {
            usual.map_or(1, |sex| if sex == Sex::Male { 0 } else { 2 })
        });
        let skipped = usize::from(matches!(roles[..], [(.., Some(Sex::Female))]));
        let places = [("HUSB", Sex::Male), ("WIFE", Sex::Female)]
            .into_iter()
            .skip(skipped);
        let mut lines = Vec::new();
        for ((key, role, _), (tag, sex)) in roles.into_iter().zip(places) {
            self.roles.entry(key).or_insert(sex);
            let mut line = pointing(tag, key);
            if role != Some(Role::of(sex)) && role != Some(Role::Both) {
                line.children.push(Node::new(Node::ANY_ROLE, "Y"));
            }
            lines.push(line);
        }
        Ok(lines)
    }
}
