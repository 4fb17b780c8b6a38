//! The field that says what a chart or a book leaves out.

use maud::Markup;

use crate::answers::family::Withheld;
use crate::render::site::{Address, Command, Form};

const FIELD: &str = "privacidad";
// The values are the names of the command's options.
const WITHOUT_LIVING: &str = "sin-vivos";
const WITH_RESTRICTED: &str = "con-reservado";

pub(super) fn privacy_choice(form: &Form) -> Markup {
    let choices = [
        ("", "Sin lo reservado"),
        (WITHOUT_LIVING, "Sin vivos ni reservado"),
        (WITH_RESTRICTED, "Todo"),
    ];
    form.choice(FIELD, "Privacidad", &choices)
}

/// A value that is none of the choices hides the most.
pub fn withheld(address: &Address) -> Withheld {
    match address.get(FIELD) {
        None => Withheld::Restricted,
        Some(WITH_RESTRICTED) => Withheld::Nothing,
        Some(_) => Withheld::Living,
    }
}

pub(super) fn with_privacy(command: Command, address: &Address) -> Command {
    let withheld = withheld(address);
    let command = command.switch(WITHOUT_LIVING, withheld == Withheld::Living);
    command.switch(WITH_RESTRICTED, withheld == Withheld::Nothing)
}
