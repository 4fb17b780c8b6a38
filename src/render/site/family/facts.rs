//! The events, notes and sources on a person's page.

use maud::{Markup, html};

use crate::answers::family::Card;
use crate::render::family::fact_lists;

pub fn fact_cards(card: &Card) -> Markup {
    html! {
        @for list in fact_lists(card) {
            section.card.fact-list {
                h2 { (list.title) }
                ul { @for row in &list.rows { li { (row) } } }
            }
        }
    }
}
