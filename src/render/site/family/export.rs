//! The form that downloads the trees as a GEDCOM.

use maud::html;

use super::views;
use crate::answers::family::Consent;
use crate::family::OLDEST_LIVING;
use crate::render::site::{Address, Command, Form, Page};

// The values are the names of the command's options.
const WITHOUT_LIVING: &str = "sin-vivos";
const EVERYONE: &str = "todos";

pub fn consent(address: &Address) -> Consent {
    match address.get("privacidad") {
        Some(WITHOUT_LIVING) => Consent::WithoutLiving,
        Some(EVERYONE) => Consent::Everyone,
        _ => Consent::Unasked,
    }
}

pub fn export(form: &Form) -> Page {
    let consents = [
        ("", "Avisar si hay vivos o reservado"),
        (WITHOUT_LIVING, "Sin vivos ni reservado"),
        (EVERYONE, "Todo"),
    ];
    let body = html! {
        (views(form))
        form.card action=(Address::of("/gedcom")) {
            h2 { "Todo el árbol, o una rama" }
            p {
                "El fichero lleva todas las líneas que se importaron, con las uniones y las correcciones "
                "aplicadas. Lo abren Gramps, GeneWeb y los demás programas de genealogía."
            }
            .fields.long { (form.person("persona", "Persona (en blanco, todo el árbol)", None)) }
            .fields {
                (form.choice("descendientes", "Quiénes", &[("", "Antepasados"), ("si", "Descendientes")]))
                (form.text("generaciones", "Generaciones", "todas"))
                (form.switch("conyuges", "Con cónyuges"))
            }
            .fields.long { (form.choice("privacidad", "Privacidad", &consents)) }
            p.faint {
                "Se tiene por vivo a quien no consta que haya muerto ni que naciera hace más de "
                (OLDEST_LIVING) " años. Sin los vivos, cada uno queda como un registro sin nombre, "
                "que solo conserva su sexo y sus vínculos."
            }
            .actions { button.button.main #descargar name="salida" value="ged" { "↓ Descargar el GEDCOM" } }
        }
    };
    // Until the user has chosen, the command may be one that is refused.
    let has_chosen = consent(&form.address) != Consent::Unasked;
    Page::new("Exportar a GEDCOM", body).same_as(has_chosen.then(|| command(&form.address)))
}

fn command(address: &Address) -> Command {
    let mut command = Command::new("familia exportar");
    if let Some(person) = address.get("persona") {
        let options = ["descendientes", "generaciones", "conyuges"];
        command = command.argument(person).options(address, &options);
    }
    let consent = consent(address);
    let command = command.switch(WITHOUT_LIVING, consent == Consent::WithoutLiving);
    let command = command.switch(EVERYONE, consent == Consent::Everyone);
    command.option("salida", "familia.ged")
}
