//! Whether a child belongs to a family by birth, adoption or otherwise. Programs say it in several ways.

use super::line::Line;
use crate::family::{LinkKind, Sex};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Adopter {
    Both,
    Only(Sex),
}

/// How someone is a child of a family.
#[derive(Clone, Copy, Default)]
pub struct Childhood {
    /// From `PEDI`.
    general: Option<LinkKind>,
    /// From `_FREL`.
    to_father: Option<LinkKind>,
    /// From `_MREL`.
    to_mother: Option<LinkKind>,
    /// From an `ADOP` event.
    adopter: Option<Adopter>,
    is_disproven: bool,
}

/// From a value of `PEDI`, `_FREL` or `_MREL`, in lower case. `None` where it says nothing.
fn pedigree_kind(value: &[u8]) -> Option<LinkKind> {
    let starts = |names: &[&str]| names.iter().any(|name| value.starts_with(name.as_bytes()));
    if value.is_empty() || starts(&["unknown", "private", "desconocid"]) {
        None
    } else if starts(&["birth", "natural", "biol", "nacimiento"]) {
        Some(LinkKind::Birth)
    } else if starts(&["adop"]) {
        Some(LinkKind::Adoption)
    } else if starts(&["foster", "acogid"]) {
        Some(LinkKind::Foster)
    } else if starts(&["step", "hijastr"]) {
        Some(LinkKind::Step)
    } else {
        Some(LinkKind::Other)
    }
}

impl Adopter {
    fn includes(self, role: Option<Sex>) -> bool {
        match self {
            Adopter::Both => true,
            Adopter::Only(sex) => role == Some(sex),
        }
    }
}

impl Childhood {
    pub fn by_birth() -> Childhood {
        Childhood {
            general: Some(LinkKind::Birth),
            ..Childhood::default()
        }
    }

    /// An adoption is by both partners, until a later line says which.
    pub fn by_adoption() -> Childhood {
        Childhood {
            adopter: Some(Adopter::Both),
            ..Childhood::default()
        }
    }

    /// Takes in a line from below the pointer.
    pub fn describe(&mut self, line: &Line) {
        let value = line.value.trim_ascii().to_ascii_lowercase();
        match (line.level, line.tag, value.as_slice()) {
            (2, b"PEDI" | b"_PEDI", _) => self.general = pedigree_kind(&value),
            (2, b"_FREL", _) => self.to_father = pedigree_kind(&value),
            (2, b"_MREL", _) => self.to_mother = pedigree_kind(&value),
            (2, b"STAT", b"disproven") => self.is_disproven = true,
            (3, b"ADOP", b"husb") => self.adopter = Some(Adopter::Only(Sex::Male)),
            (3, b"ADOP", b"wife") => self.adopter = Some(Adopter::Only(Sex::Female)),
            // GEDCOM 7 has no step-parents but `OTHER` with a phrase.
            (3, b"PHRASE", phrase)
                if phrase.starts_with(b"step") && self.general == Some(LinkKind::Other) =>
            {
                self.general = Some(LinkKind::Step);
            }
            _ => {}
        }
    }

    /// The tie with one partner of a family, by all the claims about the child and that family.
    ///
    /// What one claim disproves, no other restores. Of the rest, the most specific statement wins.
    /// When only one partner adopted, the other is taken for the birth
    /// parent, if the child is listed in this family and in no other.
    pub fn kind(
        claims: impl Iterator<Item = Childhood> + Clone,
        role: Option<Sex>,
        has_other_family: bool,
    ) -> LinkKind {
        let standing = || claims.clone().filter(|claim| !claim.is_disproven);
        let stands = |kind: &LinkKind| !claims.clone().any(|claim| claim.disproves(*kind));
        let specific = standing().filter_map(|claim| claim.to_parent(role));
        if let Some(closest) = specific.filter(stands).min() {
            return closest;
        }

        let mut general = standing()
            .filter_map(|claim| claim.general)
            .filter(stands)
            .min();
        if general.is_none() && claims.clone().any(|claim| claim.is_disproven) {
            general = Some(LinkKind::Other);
        }
        let adopters = || standing().filter_map(|claim| claim.adopter);
        if adopters().next().is_none() || !stands(&LinkKind::Adoption) {
            return general.unwrap_or(LinkKind::Birth);
        }
        if adopters().any(|adopter| adopter.includes(role)) {
            return LinkKind::Adoption;
        }

        // Only the other partner adopted.
        let is_listed = standing().any(|claim| claim.adopter.is_none());
        match general {
            Some(kind) if kind != LinkKind::Adoption => kind,
            _ if is_listed && !has_other_family => LinkKind::Birth,
            _ => LinkKind::Step,
        }
    }

    fn disproves(self, kind: LinkKind) -> bool {
        let unsaid = match self.adopter {
            Some(_) => LinkKind::Adoption,
            None => LinkKind::Birth,
        };
        self.is_disproven && self.general.unwrap_or(unsaid) == kind
    }

    fn to_parent(self, role: Option<Sex>) -> Option<LinkKind> {
        match role? {
            Sex::Male => self.to_father,
            Sex::Female => self.to_mother,
        }
    }
}
