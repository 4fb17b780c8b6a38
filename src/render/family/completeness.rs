//! How much is known of someone's ancestors, in words.

use std::fmt::{self, Display};

use anyhow::Result;

use super::text::described;
use crate::answers::family::{Completeness, Missing};
use crate::family::{Count, Generation};
use crate::render::Align::{Left, Right};
use crate::render::{Output, Render, Text};
use crate::text::counted;

impl Render for Completeness {
    /// A spreadsheet gets the table of generations.
    fn render(self, out: &mut Output) -> Result<()> {
        match out.is_tabular() {
            true => out.list(&self.generations, Text::default),
            false => out.object(&self, in_full(&self)),
        }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Count::Exact(count) => write!(f, "{count}"),
            Count::Rounded(count) => write!(f, "{count:.3e}"),
        }
    }
}

pub fn completeness_summary(answer: &Completeness) -> String {
    let name = &answer.who.who.person.name;
    if answer.ancestors == 0 {
        return format!("No se conoce ningún antepasado de {name}.");
    }
    format!(
        "{name} tiene {} en {}.",
        counted(
            answer.ancestors,
            "antepasado conocido",
            "antepasados conocidos"
        ),
        counted(answer.generations.len(), "generación", "generaciones")
    )
}

/// Only none is 0 %, and only all is 100 %.
pub fn share(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0 %".to_owned(),
        ..0.05 => "< 0.1 %".to_owned(),
        100.0 => "100 %".to_owned(),
        99.95.. => "> 99.9 %".to_owned(),
        percent => format!("{percent:.1} %"),
    }
}

pub fn missing_words(missing: Missing) -> &'static str {
    match missing {
        Missing::Father => "el padre",
        Missing::Mother => "la madre",
        Missing::One => "uno de los dos",
        Missing::Both => "los dos",
    }
}

fn in_full(answer: &Completeness) -> Text {
    let mut text = Text::default();
    text.heading(completeness_summary(answer));
    if answer.generations.is_empty() {
        return text;
    }
    let headings = [
        "Generación",
        "Posibles",
        "Conocidos",
        "Distintos",
        "Completa",
        "Implexo",
    ];
    let row = |it: &Generation| {
        vec![
            it.number.to_string(),
            it.possible.to_string(),
            it.known.to_string(),
            it.distinct.to_string(),
            share(it.known_share()),
            share(it.collapse()),
        ]
    };
    text.end().table(
        &headings.map(|it| (it, Right)),
        answer.generations.iter().map(row),
    );
    if answer.line_ends.is_empty() {
        return text;
    }
    let count = counted(answer.line_end_count, "antepasado", "antepasados");
    text.end()
        .heading(format!("Falta el padre o la madre de {count}:"));
    let columns = [
        ("N.º", Right),
        ("Generación", Right),
        ("Falta", Left),
        ("Persona", Left),
    ];
    let rows = answer.line_ends.iter().map(|end| {
        vec![
            end.number.clone(),
            end.generation.to_string(),
            missing_words(end.missing).to_owned(),
            described(&end.who.who.person),
        ]
    });
    text.table(&columns, rows);
    text
}
