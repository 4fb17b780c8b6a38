//! Familia.

mod export;
mod facts;
mod finding;
pub mod merge;
mod pair;
mod person;
mod privacy;

use maud::{Markup, html};

pub use self::export::{consent, export};
pub use self::finding::{namesakes, search, suggestions, unknown};
pub use self::pair::{PairPage, pair};
pub use self::person::{PersonPage, USUAL_GENERATIONS, person};
pub use self::privacy::withheld;
use super::parts::{picture, tabs};
use super::{Address, Form};
use crate::answers::family::{Figure, References, StoredPerson};
use crate::family::Person;
use crate::render::family::{detail, svg};

fn views(form: &Form) -> Markup {
    let view = |path, label| (Address::of(path), label, form.address.path() == path);
    tabs(
        "Familia",
        [
            view("/familia", "Una persona"),
            view("/parentesco", "Qué son dos personas"),
            view(merge::REVIEW, "Fusionar dos árboles"),
            view("/gedcom", "Exportar"),
        ],
    )
}

fn card_address(reference: &str) -> Address {
    Address::of("/familia").with("persona", reference)
}

/// A name, with the years and the id that tell it from its namesakes.
fn named(person: &Person) -> Markup {
    let detail = detail(person);
    html! { (person.name) @if !detail.is_empty() { " " small.faint { (detail) } } }
}

pub(super) fn person_link(who: &StoredPerson, references: &References) -> Markup {
    html! { a href=(card_address(&references.of(who))) { (named(&who.person)) } }
}

/// Each box leads to its person's card.
fn linked_drawing(title: &str, figure: &Figure, references: &References) -> Markup {
    let url = |who: &StoredPerson| card_address(&references.of(who)).to_string();
    html! { .wide { (picture(title, &svg(title, figure, Some(&url)))) } }
}
