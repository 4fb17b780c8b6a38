//! Why a correction is refused, what its maker should know, and how the list of edits words it.

use super::messages::{FamilyError, FamilyNotice};
use super::references::Referred;
use crate::answers::{Error, Notice};
use crate::edit::{Correction, DescriptionId};
use crate::family::{CoupleStatus, Fact, Role, TieChange, WantedParent, Wedding};
use crate::store::StoredPerson;
use crate::text::quoted;

#[derive(Debug, thiserror::Error)]
pub enum CorrectionError {
    #[error("the name is empty")]
    NoName,
    #[error("{typed} is past {most} characters")]
    TooLong { typed: String, most: usize },
    #[error("{typed} has a control character")]
    ControlCharacter { typed: String },
    #[error("{typed} is no date")]
    UnreadableDate { typed: String },
    #[error("{typed} is no sex")]
    UnreadableSex { typed: String },
    #[error("the death is both cleared and given")]
    AliveAndDead,
    /// From the child down to the parent.
    #[error("the parent descends from the child")]
    Cycle { descent: Vec<StoredPerson> },
    #[error("the parent's sex is not that of the role")]
    WrongSex { who: Box<StoredPerson>, role: Role },
    #[error("nothing says which parent gives way")]
    UnclearParents {
        child: Box<StoredPerson>,
        parents: Vec<StoredPerson>,
    },
    /// The parent, and then the child.
    #[error("there is no such link")]
    NotLinked { pair: Vec<StoredPerson> },
    #[error("there is no such couple")]
    NotPartners { pair: Vec<StoredPerson> },
    #[error("the person has several partners")]
    SeveralPartners { partners: Vec<Referred> },
    #[error("a wedding needs a partner")]
    WeddingWithoutPartner,
    #[error("an unmarried couple has no wedding")]
    WeddingOfUnmarried,
    #[error("the partner is the same person")]
    OwnPartner,
}

impl CorrectionError {
    /// The value that is refused, if the fault is in one.
    pub fn value(&self) -> Option<&str> {
        match self {
            CorrectionError::TooLong { typed, .. }
            | CorrectionError::ControlCharacter { typed }
            | CorrectionError::UnreadableDate { typed }
            | CorrectionError::UnreadableSex { typed } => Some(typed),
            _ => None,
        }
    }
}

pub enum CorrectionNotice {
    NoLongerParent {
        parent: Box<StoredPerson>,
        child: Box<StoredPerson>,
    },
    /// Someone else has the added person's name.
    Namesake { other: Box<Referred> },
}

impl From<CorrectionError> for Error {
    fn from(error: CorrectionError) -> Error {
        FamilyError::Correction(error).into()
    }
}

impl From<CorrectionNotice> for Notice {
    fn from(notice: CorrectionNotice) -> Notice {
        FamilyNotice::Correction(notice).into()
    }
}

/// Each thing that it says of its person, such as `lugar de nacimiento, «Soria»`.
pub fn clauses(correction: &Correction, named: impl Fn(DescriptionId) -> String) -> Vec<String> {
    let mut clauses = Vec::new();
    for (fact, _, label) in Fact::TYPED {
        clauses.push(
            match (fact, correction.facts.get(&fact).map(|it| it.as_str())) {
                (_, None) => continue,
                (Fact::Dead, Some("")) => "vive".to_owned(),
                (Fact::Dead, Some(_)) => "ha fallecido".to_owned(),
                (Fact::Sex, Some("M")) => "sexo masculino".to_owned(),
                (Fact::Sex, Some("F")) => "sexo femenino".to_owned(),
                (_, Some(value)) => valued(label, value),
            },
        );
    }
    for change in &correction.ties {
        match change {
            TieChange::Parents { child, .. } if *child != correction.record => {
                clauses.push(format!("hijo o hija, {}", named(*child)));
            }
            TieChange::Parents { parents, .. } => {
                clauses.extend(parents.iter().map(|it| parent_clause(it, &named)));
            }
            TieChange::Unlink { parent, child } if *child == correction.record => {
                clauses.push(format!("{} no es su padre ni su madre", named(*parent)));
            }
            TieChange::Unlink { child, .. } => {
                clauses.push(format!("{} no es su hijo ni su hija", named(*child)));
            }
            TieChange::Couple { partners, wedding } => {
                clauses.push(format!("pareja, {}", named(partners[1])));
                clauses.extend(wedding_clauses(wedding));
            }
            TieChange::Part { partners } => {
                clauses.push(format!("{} no es su pareja", named(partners[1])));
            }
        }
    }
    clauses
}

fn valued(label: &str, value: &str) -> String {
    match value {
        "" => format!("sin {label}"),
        _ => format!("{label}, {}", quoted(value)),
    }
}

fn parent_clause(
    wanted: &WantedParent<DescriptionId>,
    named: impl Fn(DescriptionId) -> String,
) -> String {
    let role = wanted.role.map_or("padre o madre", Role::word);
    match wanted.parent {
        Some(parent) => format!("{role}, {}", named(parent)),
        None => format!("sin {role}"),
    }
}

fn wedding_clauses(wedding: &Wedding) -> Vec<String> {
    if wedding.status == Some(CoupleStatus::Unmarried) {
        return vec!["sin casar".to_owned()];
    }
    let date = wedding.date.iter().map(|it| valued("fecha de boda", it));
    let place = wedding.place.iter().map(|it| valued("lugar de boda", it));
    let status = wedding.status.map(|it| it.word().to_owned());
    date.chain(place).chain(status).collect()
}
