//! What an export says of itself, and why it may be refused.

use anyhow::Result;

use super::Drawn;
use super::people::file_name;
use crate::answers::family::{ExportError, ExportNotice, Gedcom};
use crate::family::OLDEST_LIVING;
use crate::render::{Front, Output, Render};
use crate::text::{counted, listed, quoted, shell_word};

impl Render for Drawn<'_, Gedcom> {
    fn render(self, out: &mut Output) -> Result<()> {
        let Gedcom {
            version,
            people,
            families,
            hidden,
            ..
        } = self.answer;
        let mut text = format!(
            "GEDCOM {version} escrito en {}: {} y {}.",
            self.path.display(),
            counted(people, "persona", "personas"),
            counted(families, "familia", "familias")
        );
        if hidden > 0 {
            text += &format!(
                " {} sin nombre ni datos.",
                counted(hidden, "persona va", "personas van")
            );
        }
        out.object(&self.answer, text)
    }
}

pub(super) fn export_error(error: &ExportError, front: Front) -> String {
    match error {
        ExportError::Nobody => format!(
            "no hay ningún árbol que exportar; importe uno{}",
            front.pick(" con «tool import familia.ged»", "")
        ),
        ExportError::OverSource { path } => format!(
            "{} es un fichero importado y no se sobrescribe; elija otro nombre para --salida",
            path.display()
        ),
        &ExportError::PrivateData {
            living,
            has_restricted,
        } => refusal(living, has_restricted, front),
    }
}

fn refusal(living: usize, has_restricted: bool, front: Front) -> String {
    let mut held = Vec::new();
    if living > 0 {
        held.push(counted(
            living,
            "persona que puede estar viva",
            "personas que pueden estar vivas",
        ));
    }
    if has_restricted {
        held.push("datos marcados como reservados (RESN)".into());
    }
    let rule = match living {
        0 => String::new(),
        _ => format!(
            ". Se tiene por vivo a quien no consta que haya muerto ni que naciera hace más de {OLDEST_LIVING} años"
        ),
    };
    format!(
        "no se exporta, porque el fichero llevaría {}. Para compartirlo, {}; para una copia entera, {}{rule}",
        listed(&held, "y"),
        front.pick("añada --sin-vivos", "elija «Sin vivos ni reservado»"),
        front.pick("añada --todos", "elija «Todo»")
    )
}

pub(super) fn export_notice(notice: &ExportNotice, front: Front) -> String {
    match notice {
        ExportNotice::LinesNotKept { file } => format!(
            "{file} se importó con una versión anterior, que solo guardaba los nombres, los vínculos y los \
             sucesos principales, y no sabe qué es reservado; para exportar también el resto, impórtelo de nuevo{}",
            front.pick(
                format!(" con «tool import {}»", shell_word(file)),
                String::new()
            )
        ),
        ExportNotice::DayTakenFirst { file, date } => format!(
            "{}: sus fechas no dicen si va antes el día o el mes; en las que son como {} se toma primero el día",
            file_name(file),
            quoted(date)
        ),
        ExportNotice::IdsChanged { count } => format!(
            "{} de identificador, porque otro ya lo tenía",
            counted(*count, "registro cambia", "registros cambian")
        ),
        ExportNotice::MentionsDropped { count } => format!(
            "se {} a alguien oculto",
            if *count == 1 {
                "quita una nota, fuente o foto que nombra".into()
            } else {
                format!("quitan {count} notas, fuentes o fotos que nombran")
            }
        ),
    }
}
