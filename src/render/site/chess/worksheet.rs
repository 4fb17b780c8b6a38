//! The form that gives a page's positions as a worksheet.

use maud::{Markup, html};

use crate::filter_options::CONDITIONS;
use crate::render::site::{Address, Form};

/// How many exercises a worksheet has unless more are asked for: ten pages of them.
pub const USUAL_EXERCISES: usize = 60;

/// `kept` are the page's own parameters, besides the filter's.
pub fn worksheet_form(form: &Form, kept: &[&str], label: &str) -> Markup {
    html! {
        form.inline.worksheet action=(Address::of(form.address.path())) {
            (form.hidden(&CONDITIONS)) (form.hidden(kept))
            (form.text("limite", "Ejercicios", &USUAL_EXERCISES.to_string()))
            (form.text("saltar", "Saltar", "0"))
            button.button name="salida" value="pdf" { "↓ " (label) }
        }
    }
}
