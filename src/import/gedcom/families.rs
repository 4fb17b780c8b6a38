//! From what families and people claim about each other, on either side, to links and marriages.

use anyhow::Result;
use compact_str::CompactString;
use foldhash::HashMap;

use super::register::{Place, Register};
use crate::import::encoding::Fallback;
use crate::import::notes::Notes;
use crate::kinship::{Link, LinkKind, Marriage, Person, Sex};

#[derive(Default)]
pub struct Wedding {
    pub date: CompactString,
    pub divorced: bool,
}

#[derive(Clone, Copy)]
struct Claim<T> {
    family: Place,
    person: Place,
    line: u64,
    detail: T,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adopter {
    Both,
    Only(Sex),
}

/// How someone is a child of a family.
#[derive(Clone, Copy, Default)]
pub struct Childhood {
    /// From `PEDI`.
    pub general: Option<LinkKind>,
    /// From `_FREL` and `_MREL`.
    pub by_parent: [Option<LinkKind>; 2],
    /// From an `ADOP` event.
    pub adopter: Option<Adopter>,
    pub is_disproven: bool,
}

/// From a value of `PEDI`, `_FREL` or `_MREL`, in lower case. `None` where it says nothing.
pub fn pedigree_kind(value: &[u8]) -> Option<LinkKind> {
    let starts = |names: &[&str]| names.iter().any(|name| value.starts_with(name.as_bytes()));
    match () {
        () if value.is_empty() || starts(&["unknown", "private", "desconocid"]) => None,
        () if starts(&["birth", "natural", "biol", "nacimiento"]) => Some(LinkKind::Birth),
        () if starts(&["adop"]) => Some(LinkKind::Adoption),
        () if starts(&["foster", "acogid"]) => Some(LinkKind::Foster),
        () if starts(&["step", "hijastr"]) => Some(LinkKind::Step),
        () => Some(LinkKind::Other),
    }
}

impl Childhood {
    /// What several claims about one child and family say together. A disproven one yields to any other that says something.
    fn merged(claims: &[Claim<Childhood>]) -> Childhood {
        let standing = || claims.iter().map(|claim| claim.detail).filter(|detail| !detail.is_disproven);
        let is_disproven = claims.iter().any(|claim| claim.detail.is_disproven);
        Childhood {
            general: standing().filter_map(|detail| detail.general).min().or(is_disproven.then_some(LinkKind::Other)),
            by_parent: [0, 1].map(|role| standing().filter_map(|detail| detail.by_parent[role]).min()),
            adopter: standing()
                .filter_map(|detail| detail.adopter)
                .reduce(|a, b| if a == b { a } else { Adopter::Both }),
            is_disproven,
        }
    }

    /// The most specific statement wins. When only one partner adopted, the other is taken for the birth
    /// parent, unless the child also belongs to another family.
    fn kind(&self, role: Option<Sex>, has_other_family: bool) -> LinkKind {
        let by_event = self.adopter.map(|adopter| match adopter {
            Adopter::Only(sex) if role != Some(sex) => {
                let stated = self.general.filter(|&kind| kind != LinkKind::Adoption);
                stated.unwrap_or(if has_other_family { LinkKind::Step } else { LinkKind::Birth })
            }
            _ => LinkKind::Adoption,
        });
        role.and_then(|role| self.by_parent[role as usize]).or(by_event).or(self.general).unwrap_or(LinkKind::Birth)
    }
}

#[derive(Default)]
pub struct Families {
    /// Each person's place in the tree.
    people: Register<u32>,
    families: Register<Wedding>,
    /// With `HUSB` or `WIFE` as a sex, where the family says which.
    partners: Vec<Claim<Option<Sex>>>,
    children: Vec<Claim<Childhood>>,
}

impl Families {
    pub fn person(&mut self, xref: &[u8]) -> Place {
        self.people.place(xref)
    }

    pub fn family(&mut self, xref: &[u8]) -> Place {
        self.families.place(xref)
    }

    pub fn define_person(&mut self, xref: &[u8], place_in_tree: usize) -> Option<Place> {
        self.people.define(xref, place_in_tree as u32)
    }

    pub fn define_family(&mut self, xref: Option<&[u8]>) -> Option<Place> {
        // No pointer can spell an id that starts with `@`.
        let anonymous = || format!("@{}", self.families.records.len()).into_bytes().into();
        let xref = xref.map_or_else(anonymous, std::borrow::Cow::Borrowed);
        self.families.define(&xref, Wedding::default())
    }

    pub fn wedding(&mut self, family: Place) -> &mut Wedding {
        self.families.records[family as usize].get_or_insert_default()
    }

    pub fn claim_partner(&mut self, family: Place, person: Place, role: Option<Sex>, line: u64) {
        self.partners.push(Claim { family, person, line, detail: role });
    }

    pub fn claim_child(&mut self, family: Place, person: Place, line: u64) {
        self.children.push(Claim { family, person, line, detail: Childhood::default() });
    }

    pub fn last_child(&mut self) -> Option<&mut Childhood> {
        self.children.last_mut().map(|claim| &mut claim.detail)
    }

    pub fn resolve(
        mut self,
        people: &[Person],
        fallback: Fallback,
        notes: &mut Notes,
    ) -> Result<(Vec<Link>, Vec<Marriage>)> {
        let dangling = [self.people.dangling(fallback), self.families.dangling(fallback)];
        let mut partners = self.people.sound(self.partners, &dangling, notes)?;
        let mut children = self.people.sound(self.children, &dangling, notes)?;

        // Husband before wife, each once, with the role that the family gives or else their own sex.
        partners.sort_unstable_by_key(|claim| (claim.family, claim.person, claim.detail.is_none(), claim.line));
        partners.dedup_by_key(|claim| (claim.family, claim.person));
        let mut couples = vec![&[][..]; self.families.records.len()];
        let mut marriages = Vec::new();
        for couple in partners.chunk_by_mut(|a, b| a.family == b.family) {
            couple
                .iter_mut()
                .for_each(|claim| claim.detail = claim.detail.or_else(|| people[claim.person as usize].sex));
            couple.sort_unstable_by_key(|claim| (claim.detail.map(|sex| sex as u8), claim.line));
            let family = couple[0].family as usize;
            let Wedding { date, divorced } = self.families.records[family].take().unwrap_or_default();
            let spouses = couple[1..].iter().map(|other| [couple[0].person, other.person]);
            marriages.extend(spouses.map(|spouses| Marriage { spouses, date: date.clone(), divorced }));
            couples[family] = &*couple;
        }

        children.sort_unstable_by_key(|claim| (claim.person, claim.family, claim.line));
        let mut links: Vec<Link> = Vec::new();
        for claims in children.chunk_by(|a, b| a.person == b.person) {
            let has_other_family = claims[0].family != claims[claims.len() - 1].family;
            let mut own = Vec::new();
            for same in claims.chunk_by(|a, b| a.family == b.family) {
                let (childhood, Claim { family, person: child, line, .. }) = (Childhood::merged(same), same[0]);
                own.extend(couples[family as usize].iter().map(|parent| Link {
                    parent: parent.person,
                    child,
                    kind: childhood.kind(parent.detail, has_other_family),
                    line,
                }));
            }
            // Someone who is the child's parent in two families keeps the closer tie.
            own.sort_unstable_by_key(|link| (link.parent, link.kind, link.line));
            own.dedup_by_key(|link| link.parent);
            links.extend(own);
        }
        links.sort_by_key(|link| link.line);
        Ok((links, marriages))
    }
}

impl Register<u32> {
    /// Rejects the claims that point to nothing, and gives the others' people their place in the tree.
    fn sound<T>(
        &self,
        claims: Vec<Claim<T>>,
        dangling: &[HashMap<Place, String>; 2],
        notes: &mut Notes,
    ) -> Result<Vec<Claim<T>>> {
        let mut sound = Vec::with_capacity(claims.len());
        for claim in claims {
            let missing = dangling[0].get(&claim.person).or_else(|| dangling[1].get(&claim.family));
            match (missing, self.records[claim.person as usize]) {
                (None, Some(person)) => sound.push(Claim { person, ..claim }),
                (xref, _) => {
                    let xref = xref.map(String::as_str).unwrap_or_default();
                    notes.reject(
                        claim.line,
                        format!("el puntero {xref} no lleva a ningún registro; añádalo o quite la línea"),
                    )?;
                }
            }
        }
        Ok(sound)
    }
}
