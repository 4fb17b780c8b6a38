//! Breadth-first search: two sides that grow a level at a time, until they meet.

use maud::{Markup, html};

use super::{stepper, views};
use crate::answers::family::{References, StoredPerson};
use crate::answers::steps::{End, FamilySearch, SearchLevel};
use crate::render::family::sentence;
use crate::render::site::family::person_link;
use crate::render::site::{Address, Command, Form, Page};
use crate::text::counted;

pub fn family(
    form: &Form,
    search: Option<&FamilySearch>,
    references: &References,
    step: usize,
) -> Page {
    let body = html! {
        (views(form))
        p { "La búsqueda sale de las dos personas a la vez. En cada paso, el lado que ha visto a menos gente alcanza a los padres, los hijos y los hermanos de su último nivel. La primera persona a la que llegan los dos está en un camino más corto." }
        form.card action=(Address::of("/pasos-parentesco")) {
            .fields.long { (form.person("a", "Una persona", None)) (form.person("b", "La otra", None)) }
            .actions { button.button.main { "Buscar" } (form.switch("con-matrimonios", "Un matrimonio es un paso")) }
        }
        @if let Some(search) = search { (at_step(&form.address, search, references, step)) }
    };
    let command = search.map(|search| {
        let [a, b] = [&search.relationship.a, &search.relationship.b].map(|who| references.of(who));
        Command::new("parentesco --pasos")
            .argument(a)
            .argument(b)
            .options(&form.address, &["con-matrimonios"])
    });
    Page::new("Búsqueda en anchura, paso a paso", body).same_as(command)
}

fn at_step(
    address: &Address,
    search: &FamilySearch,
    references: &References,
    step: usize,
) -> Markup {
    let so_far = &search.levels[..step.min(search.levels.len())];
    let Some(current) = so_far.last() else {
        return html! {};
    };
    let is_over = so_far.len() == search.levels.len();
    let mut account = account(search, current);
    let mut path: &[StoredPerson] = &[];
    if is_over {
        account = format!("{account} {}", sentence(&search.relationship));
        path = &search.relationship.path.people;
    }
    let ends = [
        (End::A, &search.relationship.a),
        (End::B, &search.relationship.b),
    ];
    html! {
        section.card {
            (stepper(address, so_far.len(), search.levels.len(), &account))
            .sides {
                @for (end, origin) in ends {
                    .stack.tight {
                        h2.minor { "Desde " (origin.person.name) }
                        @for level in so_far.iter().filter(|level| level.end == end) {
                            .level.current[std::ptr::eq(level, current)] { (reached(level, path, references)) }
                        }
                    }
                }
            }
            @if !path.is_empty() { p.faint { "Las personas con borde grueso forman el camino." } }
        }
    }
}

fn account(search: &FamilySearch, level: &SearchLevel) -> String {
    let origin = search.origin(level);
    let reach = match (level.depth, level.count) {
        (0, _) => format!("El nivel 0 de un lado es {origin}."),
        (depth, 0) => format!("El nivel {depth} desde {origin} no alcanza a nadie nuevo."),
        (depth, count) => format!(
            "El nivel {depth} desde {origin} alcanza a {}.",
            counted(count, "persona", "personas")
        ),
    };
    match &level.meeting {
        Some(who) => format!(
            "{reach} Los dos lados se encuentran en {}.",
            who.person.name
        ),
        None => reach,
    }
}

fn reached(level: &SearchLevel, path: &[StoredPerson], references: &References) -> Markup {
    html! {
        small.faint { "Nivel " (level.depth) }
        ul.plain {
            @for who in &level.people {
                li.on-path[path.iter().any(|it| it.id == who.id)] { (person_link(who, references)) }
            }
            @if level.count > level.people.len() { li { "y " (level.count - level.people.len()) " más" } }
        }
    }
}
