//! Whether a child belongs to a family by birth, adoption or otherwise. Programs say it in several ways.

use super::line::Line;
use crate::kinship::{LinkKind, Sex};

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
fn pedigree_kind(value: &[u8]) -> Option<LinkKind> {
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
    /// Takes in a line from below the pointer.
    pub fn describe(&mut self, line: &Line) {
        let value = line.value.trim_ascii().to_ascii_lowercase();
        match (line.level, line.tag, value.as_slice()) {
            (2, b"PEDI" | b"_PEDI", _) => self.general = pedigree_kind(&value),
            (2, b"_FREL", _) => self.by_parent[Sex::Male as usize] = pedigree_kind(&value),
            (2, b"_MREL", _) => self.by_parent[Sex::Female as usize] = pedigree_kind(&value),
            (2, b"STAT", b"disproven") => self.is_disproven = true,
            (3, b"ADOP", b"husb") => self.adopter = Some(Adopter::Only(Sex::Male)),
            (3, b"ADOP", b"wife") => self.adopter = Some(Adopter::Only(Sex::Female)),
            // GEDCOM 7 has no step-parents but `OTHER` with a phrase.
            (3, b"PHRASE", [b's', b't', b'e', b'p', ..])
                if self.general == Some(LinkKind::Other) =>
            {
                self.general = Some(LinkKind::Step);
            }
            _ => {}
        }
    }

    /// The tie with one partner of a family, by all the claims about the child and that family.
    ///
    /// The most specific statement wins. When only one partner adopted, the other is taken for the birth
    /// parent, if the child is listed in this family and in no other.
    pub fn kind(
        claims: impl Iterator<Item = Childhood> + Clone,
        role: Option<Sex>,
        has_other_family: bool,
    ) -> LinkKind {
        let standing = claims.clone().filter(|claim| !claim.is_disproven);
        let disproven = claims
            .clone()
            .any(|claim| claim.is_disproven)
            .then_some(LinkKind::Other);
        let general = standing
            .clone()
            .filter_map(|claim| claim.general)
            .min()
            .or(disproven);
        let by_parent = standing
            .clone()
            .filter_map(|claim| claim.by_parent[role? as usize])
            .min();
        let by_event = standing
            .clone()
            .filter_map(|claim| claim.adopter)
            .map(|adopter| match adopter {
                Adopter::Only(sex) if role != Some(sex) => None,
                _ => Some(LinkKind::Adoption),
            });
        let beside_adopter = || {
            let is_own = !has_other_family && standing.clone().any(|claim| claim.adopter.is_none());
            general
                .filter(|&kind| kind != LinkKind::Adoption)
                .unwrap_or(if is_own {
                    LinkKind::Birth
                } else {
                    LinkKind::Step
                })
        };
        by_parent
            .or(by_event
                .max()
                .map(|kind| kind.unwrap_or_else(beside_adopter)))
            .or(general)
            .unwrap_or(LinkKind::Birth)
    }
}
