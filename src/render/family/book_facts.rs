//! What a herd book adds to a person's card.

use crate::answers::family::Card;
use crate::family::PedigreeDepth;

/// Each with its name: the book's other columns, and how deep the pedigree is.
pub fn book_facts(card: &Card) -> Vec<(String, String)> {
    let mut facts = card.columns.cells();
    if let Some(depth) = card.depth.filter(|depth| depth.maximum > 0) {
        facts.push(("Generaciones conocidas".into(), depth_in_words(depth)));
    }
    facts
}

pub(super) fn depth_in_words(depth: PedigreeDepth) -> String {
    let complete = crate::text::counted(depth.complete, "completa", "completas");
    format!(
        "{:.2} equivalentes, {complete} y {} como máximo",
        depth.equivalent, depth.maximum
    )
}
