//! The form that asks for a family book.

use maud::html;

use super::privacy::{privacy_choice, with_privacy};
use super::views;
use crate::answers::family::BookPlan;
use crate::render::family::with_years;
use crate::render::site::{Address, Command, Form, Page};
use crate::text::counted;

pub fn book_form(form: &Form, plan: Option<&BookPlan>) -> Page {
    let directions = [("", "Sus antepasados"), ("si", "Sus descendientes")];
    let body = html! {
        (views(form))
        form.card.narrow action=(Address::of("/libro")) {
            p {
                "Un libro para imprimir, que cuenta la vida de cada persona con sus notas y sus fuentes. "
                "Lleva portada, un árbol en abanico y un índice de nombres."
            }
            (form.person("persona", "De quién", None))
            .fields.long {
                (form.choice("descendientes", "Quiénes", &directions))
                (form.text("generaciones", "Generaciones", "Todas"))
                (privacy_choice(form))
            }
            @if let Some(plan) = plan {
                p role="status" {
                    "El libro de " (with_years(&plan.root.person)) " tendrá " (counted(plan.people, "persona", "personas")) "."
                }
            }
            .actions { button.button.main name="salida" value="pdf" data-deliberate { "↓ Descargar el libro" } }
        }
    };
    let command = form.address.get("persona").map(|person| {
        let command = Command::new("familia libro").argument(person);
        let command = command.options(&form.address, &["descendientes", "generaciones"]);
        with_privacy(command, &form.address).option("salida", "libro.pdf")
    });
    Page::new("Libro de la familia", body).same_as(command)
}
