//! Every line between two people, couple by couple.

use super::text::{decimal, described};
use crate::answers::family::{CoupleLines, Lines};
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
        let names: Vec<String> = ancestors.iter().map(|who| described(&who.person)).collect();
        text.end().line(format!("Por {}:", listed(&names, "y")));
        for (line, contribution) in ways {
            let relation = line.relation.as_ref().map(|it| it.in_words(sex));
            text.line(format!(
                "  {}, {} arriba y {} abajo: aporta {}",
                relation.as_deref().unwrap_or("la misma persona"),
                line.up,
                line.down,
                decimal(contribution)
            ));
            let names: Vec<&str> = line
                .people
                .iter()
                .map(|it| it.person.name.as_str())
                .collect();
            let to_a = names[..line.up].iter().rev().copied().collect();
            let to_b = names[line.up + 1..].to_vec();
            for side in [to_a, to_b].into_iter().filter(|side| !side.is_empty()) {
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
