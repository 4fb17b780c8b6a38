//! Familia.

mod book;
mod completeness;
mod corrections;
mod export;
mod facts;
pub mod fields;
mod finding;
pub mod merge;
mod pair;
mod pairs;
mod person;
mod privacy;

use maud::{Markup, html};

pub use self::book::book_form;
pub use self::completeness::completeness;
pub use self::export::{consent, export};
pub use self::finding::{namesakes, search, suggestions, unknown};
pub use self::pair::{MOST_LINES, PairPage, pair};
pub use self::pairs::pairs;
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
            view("/pares", "Muchos pares"),
            view("/ascendencia", "Ascendencia"),
            view("/libro", "Libro"),
            view(merge::REVIEW, "Fusionar dos árboles"),
            view("/gedcom", "Exportar"),
        ],
    )
}

pub fn card_address(reference: &str) -> Address {
    Address::of("/familia").with("persona", reference)
}

/// A name, with the years, the id and maybe the file that tell it from its namesakes.
fn named(person: &Person, file: Option<&str>) -> Markup {
    let detail = detail(person);
    let details = [detail.as_str()].into_iter().chain(file);
    let details = Vec::from_iter(details.filter(|it| !it.is_empty())).join(" · ");
    html! { (person.name) @if !details.is_empty() { " " small.faint { (details) } } }
}

pub(super) fn person_link(who: &StoredPerson, references: &References) -> Markup {
    let name = named(&who.person, references.telling_file(who));
    html! { a href=(card_address(&references.of(who))) { (name) } }
}

/// Each box leads to its person's card.
fn linked_drawing(title: &str, figure: &Figure, references: &References) -> Markup {
    let url = |who: &StoredPerson| card_address(&references.of(who)).to_string();
    html! { .wide { (picture(title, &svg(title, figure, Some(&url)))) } }
}
