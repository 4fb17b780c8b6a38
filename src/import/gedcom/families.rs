//! From what families and people claim about each other, on either side, to links and marriages.

use anyhow::{Result, bail};

use super::childhood::Childhood;
use super::records::{Content, Part, Pointer, Record, Wedding};
use super::register::{Place, Register};
use crate::import::encoding::Fallback;
use crate::import::notes::Notes;
use crate::kinship::{Identity, Link, Marriage, Person, Sex, Tree};

#[derive(Clone, Copy)]
struct Claim<T> {
    family: Place,
    person: Place,
    line: u64,
    detail: T,
}

#[derive(Default)]
pub struct Families {
    fallback: Fallback,
    people: Vec<Person>,
    /// Each person's place in `people`.
    person_ids: Register<u32>,
    family_ids: Register<Wedding>,
    /// With `HUSB` or `WIFE` as a sex, where the family says which.
    partners: Vec<Claim<Option<Sex>>>,
    children: Vec<Claim<Childhood>>,
    headers: usize,
    has_trailer: bool,
}

impl Families {
    pub fn new(fallback: Fallback) -> Families {
        Families {
            fallback,
            ..Families::default()
        }
    }

    pub fn add(&mut self, part: Part, notes: &mut Notes) -> Result<()> {
        notes.absorb(part.notes)?;
        for Record {
            line,
            xref,
            content,
            partners,
            children,
        } in part.records
        {
            self.has_trailer = matches!(content, Content::Trailer);
            let is_person = matches!(content, Content::Person(_));
            let own = match content {
                Content::Person(person) => self
                    .person_ids
                    .define(&xref, self.people.len() as u32)
                    .inspect(|_| self.people.push(person)),
                Content::Family(wedding) => self.family_ids.define(&xref, wedding),
                other => {
                    self.headers += usize::from(matches!(other, Content::Header));
                    continue;
                }
            };
            let Some(own) = own else {
                let xref = xref.quoted(self.fallback);
                if self.headers > 1 {
                    bail!(
                        "línea {line}: son varios GEDCOM unidos y repiten el identificador {xref}; impórtelos por separado"
                    );
                }
                notes.reject(
                    line,
                    format!(
                        "el identificador {xref} está repetido; se conserva su primer registro"
                    ),
                )?;
                continue;
            };
            let mut ends = |target| match is_person {
                true => (self.family_ids.place(target), own),
                false => (own, self.person_ids.place(target)),
            };
            self.partners.extend(
                part.partners[partners]
                    .iter()
                    .map(|pointer| claim(pointer, ends(&pointer.target))),
            );
            self.children.extend(
                part.children[children]
                    .iter()
                    .map(|pointer| claim(pointer, ends(&pointer.target))),
            );
        }
        Ok(())
    }

    pub fn resolve(mut self, notes: &mut Notes) -> Result<Tree> {
        if !self.has_trailer {
            notes.warnings.push(
                "no termina en «0 TRLR», así que puede estar cortado; compruebe que no falte nadie"
                    .into(),
            );
        }
        let (mut partners, mut children) = (
            std::mem::take(&mut self.partners),
            std::mem::take(&mut self.children),
        );
        self.keep_sound(&mut partners, notes)?;
        self.keep_sound(&mut children, notes)?;

        let (mut couples, mut marriages) =
            (vec![&[][..]; self.family_ids.records.len()], Vec::new());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                children.sort_unstable_by_key(|claim| {
                    u64::from(claim.person) << 32 | u64::from(claim.family)
                })
            });
            // Husband before wife, each once, with the role that the family gives or else their own sex.
            partners.sort_unstable_by_key(|claim| {
                (
                    claim.family,
                    claim.person,
                    claim.detail.is_none(),
                    claim.line,
                )
            });
            partners.dedup_by_key(|claim| (claim.family, claim.person));
            for couple in partners.chunk_by_mut(|a, b| a.family == b.family) {
                couple.iter_mut().for_each(|claim| {
                    claim.detail = claim
                        .detail
                        .or_else(|| self.people[claim.person as usize].sex)
                });
                couple
                    .sort_unstable_by_key(|claim| (claim.detail.map(|sex| sex as u8), claim.line));
                let family = couple[0].family as usize;
                let Wedding { date, divorced } =
                    self.family_ids.records[family].take().unwrap_or_default();
                let spouses = couple[1..]
                    .iter()
                    .map(|other| [couple[0].person, other.person]);
                marriages.extend(spouses.map(|spouses| Marriage {
                    spouses,
                    date: date.clone(),
                    divorced,
                }));
                couples[family] = &*couple;
            }
        });
        Ok(Tree {
            identity: Identity::FileId,
            links: links(&children, &couples),
            people: self.people,
            marriages,
        })
    }

    /// Rejects the claims that point to nothing, and gives the others' people their place in the tree.
    fn keep_sound<T>(&self, claims: &mut Vec<Claim<T>>, notes: &mut Notes) -> Result<()> {
        let (no_person, no_family) = (self.person_ids.dangling(), self.family_ids.dangling());
        let mut outcome = Ok(());
        claims.retain_mut(|claim| {
            let missing = no_person
                .get(&claim.person)
                .or_else(|| no_family.get(&claim.family));
            if let (Some(xref), Ok(())) = (missing, &outcome) {
                let xref = xref.quoted(self.fallback);
                outcome = notes.reject(
                    claim.line,
                    format!(
                        "el puntero {xref} no lleva a ningún registro; añádalo o quite la línea"
                    ),
                );
            }
            claim.person = self.person_ids.records[claim.person as usize].unwrap_or_default();
            missing.is_none()
        });
        outcome
    }
}

fn claim<T: Copy>(pointer: &Pointer<T>, (family, person): (Place, Place)) -> Claim<T> {
    Claim {
        family,
        person,
        line: pointer.line,
        detail: pointer.detail,
    }
}

/// `children` are sorted by person and family; `couples` has each family's partners.
fn links(children: &[Claim<Childhood>], couples: &[&[Claim<Option<Sex>>]]) -> Vec<Link> {
    let (mut links, mut own) = (Vec::with_capacity(children.len()), Vec::new());
    for claims in children.chunk_by(|a, b| a.person == b.person) {
        let has_other_family = claims[0].family != claims[claims.len() - 1].family;
        for same in claims.chunk_by(|a, b| a.family == b.family) {
            let line = same
                .iter()
                .map(|claim| claim.line)
                .min()
                .unwrap_or_default();
            own.extend(couples[same[0].family as usize].iter().map(|parent| {
                let kind = Childhood::kind(
                    same.iter().map(|claim| claim.detail),
                    parent.detail,
                    has_other_family,
                );
                Link {
                    parent: parent.person,
                    child: same[0].person,
                    kind,
                    line,
                }
            }));
        }
        // Someone who is the child's parent in two families keeps the closer tie.
        own.sort_unstable_by_key(|link| (link.parent, link.kind, link.line));
        own.dedup_by_key(|link| link.parent);
        links.append(&mut own);
    }
    links.sort_by_key(|link| link.line);
    links
}
