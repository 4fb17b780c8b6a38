//! Records that are one person.

use maud::{Markup, html};

use super::views;
use crate::answers::family::{Join, LikelySame, References, StoredPerson};
use crate::changes::Joined;
use crate::render::Align::{Left, Right};
use crate::render::site::family::person_link;
use crate::render::site::parts::{cell, link, sentence, table};
use crate::render::site::{Address, Command, Form, Page, Paging};

pub fn likely_same_address() -> Address {
    Address::of("/poblacion").with("vista", "duplicados")
}

/// Accepts a suggestion, and leads back to the list of them.
pub(in crate::render::site) fn join_button(form: &Form, pair: &LikelySame) -> Markup {
    let action = Address::of("/unir")
        .with("a", &pair.a.reference)
        .with("b", &pair.b.reference);
    let subject = format!("{} y {}", pair.a.reference, pair.b.reference);
    form.change_button(&action.with("desde", "duplicados"), "Unir", &subject)
}

pub fn joins(form: &Form, joins: &[Join], references: &References, paging: Paging) -> Page {
    let latest_first = Vec::from_iter(joins.iter().rev());
    let from_this_page = paging.skip(&latest_first);
    let typing = html! {
        h2 { "Unir dos registros" }
        .inline {
            (form.person("a", "Un registro", None))
            (form.person("b", "El otro", None))
            button.button.main data-deliberate { "Son la misma persona" }
        }
    };
    let record = |who: &StoredPerson| html! { (who.person.name) " " small.faint.path { (references.of(who)) } };
    let row = |join: &&Join| match &join.reason {
        Some(reason) => vec![
            record(&join.a),
            record(&join.b),
            cell(format!("En suspenso: {reason}")),
        ],
        None => {
            let leaving = references.of(&join.b);
            let action = Address::of("/separar").with("persona", &leaving);
            let button = form.change_button(&action, "Separar", &leaving);
            vec![
                person_link(&join.a, &references.among([&join.a, &join.b])),
                record(&join.b),
                button,
            ]
        }
    };
    let columns = [("Un registro", Left), ("El otro", Left), ("Estado", Right)];
    let body = html! {
        (views("/uniones"))
        p {
            "Una persona puede figurar dos veces, en un árbol o en varios. Al unir sus registros, cuenta como una sola en todas las páginas. "
            (link(&likely_same_address(), "Ver quiénes parecen la misma persona")) "."
        }
        (form.change(&Address::of("/unir"), "card", typing))
        section.card {
            h2 { "Registros unidos" }
            (table("Lista de uniones", &columns, paging.shown(from_this_page).iter().map(row)))
            (paging.links(&Address::of("/uniones"), from_this_page.len()))
        }
    };
    Page::new("Uniones", body).same_as([Command::new("familia uniones")])
}

/// After a join that leaves someone with two fathers or two mothers.
pub fn parents_to_join(form: &Form, joined: &Joined, next: &Address) -> Page {
    let row = |pair: &LikelySame| {
        let both = html! {
            @for record in [&pair.a, &pair.b] { p { (record.who.person.label()) " " small.faint.path { (record.reference) } } }
        };
        vec![both, cell(sentence(&pair.reason)), join_button(form, pair)]
    };
    let columns = [("Registros", Left), ("Motivo", Left), ("Unir", Right)];
    let body = html! {
        p.done role="status" { (joined.sentence()) }
        section.card {
            (table("Padres por unir", &columns, joined.suggestions.iter().map(row)))
            p { (link(next, "Seguir sin unirlos")) }
        }
    };
    Page::new("Falta unir a sus padres", body)
}
