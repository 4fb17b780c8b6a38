//! What correcting or adding a person says.

use anyhow::Result;

use super::messages::line_of_descent;
use super::text::first_few;
use crate::answers::family::{CorrectionError, CorrectionNotice, Referred, StoredPerson};
use crate::changes::Corrected;
use crate::family::{Role, Sex};
use crate::render::{Front, Output, Render};
use crate::text::{listed, quoted};

impl Render for Corrected {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, corrected(&self))
    }
}

pub fn corrected(done: &Corrected) -> String {
    match done.edit.zip(done.description.as_ref()) {
        Some((number, description)) => format!("Hecho el cambio {number}: {description}."),
        None => format!("{} ya estaba así; no cambia nada.", referred(&done.who)),
    }
}

fn referred(one: &Referred) -> String {
    format!("{} ({})", one.who.person.name, one.reference)
}

pub(super) fn error(error: &CorrectionError, front: Front) -> String {
    let label = |who: &StoredPerson| who.person.label();
    match error {
        CorrectionError::NoName => {
            "el nombre no puede quedar vacío; si no lo sabe, escriba «Desconocido»".into()
        }
        CorrectionError::TooLong { typed, most } => {
            format!("{} pasa del límite de {most} caracteres", quoted(typed))
        }
        CorrectionError::ControlCharacter { typed } => {
            format!("{} lleva un carácter de control; escríbalo sin él", quoted(typed))
        }
        CorrectionError::UnreadableDate { typed } => format!(
            "{} no se entiende como fecha, o ese día no existe; escríbala con el año entero, como 05/06/1931, \
             «junio de 1931», «hacia 1930», «antes de 1931» o «entre 1930 y 1935»",
            quoted(typed)
        ),
        CorrectionError::UnreadableSex { typed } => format!(
            "{} no vale como sexo; escriba M o «masculino», o bien F o «femenino»",
            quoted(typed)
        ),
        CorrectionError::AliveAndDead => {
            "quien no ha fallecido no tiene defunción ni entierro; indique solo una de las dos cosas".into()
        }
        CorrectionError::Cycle { descent } => format!(
            "no se guarda, porque nadie puede ser su propio antepasado, y se cerraría un ciclo: {} → {}; \
             si el vínculo es cierto, quite antes uno de los otros",
            line_of_descent(descent),
            label(&descent[0])
        ),
        CorrectionError::WrongSex { who, role } => format!(
            "{} es de sexo {}, y no puede ser {}; si su sexo está mal, corríjalo antes",
            label(who),
            if *role == Role::Father { "femenino" } else { "masculino" },
            role.word()
        ),
        CorrectionError::UnclearParents { child, parents } => format!(
            "{} tiene por {} a {}, y sin saber el sexo no se puede decir a quién quitar; \
             {}",
            label(child),
            if parents.len() == 1 { "progenitor" } else { "progenitores" },
            listed(&Vec::from_iter(parents.iter().map(label)), "y"),
            front.pick(
                "indique el padre y la madre a la vez, o quite a quien sobre con --sin-progenitor",
                "quite antes a quien sobre, en «Quitar un vínculo»"
            )
        ),
        CorrectionError::NotLinked { pair } => format!(
            "{} no figura como {} de {}; no hay vínculo que quitar",
            label(&pair[0]),
            parent_word(&pair[0]),
            label(&pair[1])
        ),
        CorrectionError::NotPartners { pair } => format!(
            "{} no figura como pareja de {}; no hay nada que quitar",
            label(&pair[1]),
            label(&pair[0])
        ),
        CorrectionError::SeveralPartners { partners } => format!(
            "tiene varias parejas: {}; diga cuál con --pareja o con --sin-pareja",
            first_few(&Vec::from_iter(partners.iter().map(referred)))
        ),
        CorrectionError::WeddingWithoutPartner => {
            "una boda necesita una pareja; diga con quién fue con --pareja".into()
        }
        CorrectionError::WeddingOfUnmarried => {
            "una pareja sin casar no tiene fecha ni lugar de boda; indique solo una de las dos cosas".into()
        }
        CorrectionError::OwnPartner => "nadie puede ser su propia pareja".into(),
    }
}

fn parent_word(who: &StoredPerson) -> &'static str {
    match who.person.sex {
        Some(Sex::Male) => "padre",
        Some(Sex::Female) => "madre",
        None => "progenitor",
    }
}

pub(super) fn notice(notice: &CorrectionNotice) -> String {
    match notice {
        CorrectionNotice::NoLongerParent { parent, child } => format!(
            "{} deja de figurar como {} de {}",
            parent.person.label(),
            parent_word(parent),
            child.person.label()
        ),
        CorrectionNotice::Namesake { other } => format!(
            "ya había alguien con ese nombre, {}; si son la misma persona, deshaga este cambio",
            referred(other)
        ),
    }
}
