//! `tool demo`.

use std::rc::Rc;

use anyhow::Result;
use clap::Parser;
use serde_json::{Value, json};

use super::Cli;
use super::app::{App, Database};
use super::output::{Format, Output};
use crate::import::{Options, gather, import};
use crate::render::{Style, Text};
use crate::store::Store;

const COMMANDS: [&[&str]; 7] = [
    &["grilla", "--numero", "7", "--solucion"],
    &["ajedrez", "mejor-jugador"],
    &["ajedrez", "explorar", "--jugadas", "e4"],
    &["parentesco", "Isla", "Kevin"],
    &["parentesco", "Tariq", "Uma"],
    &["parentesco", "Felipe IV", "Mariana de Austria"],
    &["familia", "consanguinidad", "--limite", "3"],
];

pub fn run(app: &mut App) -> Result<()> {
    let store = Rc::new(Store::in_memory()?);
    import(&store, &gather(&[], true, None)?, Options::default(), &())?;
    app.database = Database::Memory(Rc::clone(&store));

    let mut answers = Vec::new();
    for arguments in COMMANDS {
        let quote = |argument: &&str| {
            if argument.contains(' ') {
                format!("\"{argument}\"")
            } else {
                (*argument).to_owned()
            }
        };
        let typed = format!(
            "tool {}",
            arguments.iter().map(quote).collect::<Vec<_>>().join(" ")
        );
        let command = Cli::try_parse_from(["tool"].iter().chain(arguments))?.command;
        if app.out.format == Format::Text {
            app.out.text(std::mem::take(
                Text::default()
                    .push(Style::Highlight, format!("$ {typed}"))
                    .end(),
            ))?;
            command.run(app)?;
            app.out.text("")?;
        } else {
            let mut json = Vec::new();
            command.run(&mut App {
                database: Database::Memory(Rc::clone(&store)),
                out: Output::new(&mut json, Format::Json, false),
            })?;
            answers.push(json!([typed, serde_json::from_slice::<Value>(&json)?]));
        }
    }
    app.out.rows(&["orden", "respuesta"], answers, || {
        "Para seguir con estos datos: tool import --ejemplos".into()
    })
}
