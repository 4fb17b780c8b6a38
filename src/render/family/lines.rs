//! Every line between two people, couple by couple.

use super::text::{decimal, described};
use crate::answers::family::{CoupleLines, Lines, StoredPerson};
use crate::family::Sex;
use crate::render::{Style, Text};
use crate::text::{counted, listed};

/// `sex` is B's.
pub(super) fn add_lines(text: &mut Text, lines: &Lines, sex: Option<Sex>) {
    let count = counted(lines.listed.len(), "lazo de sangre", "lazos de sangre");
    text.end();
    text.heading(match (lines.is_complete, lines.listed.is_empty()) {
        (true, true) => "Ningún lazo de sangre.".to_owned(),
        (true, false) => format!("En total, {count}:"),
        (false, _) => format!("Lo más cercano, {count}:"),
    });
    for CoupleLines { ancestors, ways } in lines.by_couple() {
        let name = |who: Option<&StoredPerson>| match who {
            Some(who) => described(&who.person),
            None => "antepasados que no constan".to_owned(),
        };
        let names: Vec<String> = ancestors.into_iter().map(name).collect();
        text.end().line(format!("Por {}:", listed(&names, "y")));
        for (line, contribution) in ways {
            let relation = line.relation.as_ref().map(|it| it.in_words(sex));
            let canonical = line.canonical_degree.as_ref();
            let canonical = canonical.map(|it| format!("; grado canónico {it}"));
            text.line(format!(
                "  {}, {} arriba y {} abajo: aporta {}{}",
                relation.as_deref().unwrap_or("la misma persona"),
                line.up,
                line.down,
                decimal(contribution),
                canonical.unwrap_or_default()
            ));
            for side in line.descents().into_iter().filter(|side| !side.is_empty()) {
                text.push(Style::Faint, format!("    ↓ {}", side.join(" ↓ ")))
                    .end();
            }
        }
    }
    if !lines.is_complete {
        text.end().line(format!(
            "Los demás lazos aportan {}; con un --limite mayor se ven más.",
            decimal(lines.rest)
        ));
    }
}
