//! `tool demo`.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::app::App;
use crate::changes;
use crate::render::{Format, Output, Style, Text};

const COMMANDS: [&[&str]; 7] = [
    &["grilla", "--numero", "7", "--solucion"],
    &["ajedrez", "mejor-jugador"],
    &["ajedrez", "explorar", "--jugadas", "e4"],
    &["parentesco", "Isla", "Kevin"],
    &["parentesco", "Tariq", "Uma"],
    &["parentesco", "Felipe IV", "Mariana de Austria"],
    &["familia", "consanguinidad", "--limite", "3"],
];

#[derive(Default, Serialize)]
struct Example {
    #[serde(rename = "orden")]
    command: String,
    #[serde(rename = "respuesta")]
    answer: Value,
}

/// `run_line` runs a command from its arguments.
pub fn run(app: &mut App, run_line: fn(&mut App, &[&str]) -> Result<()>) -> Result<()> {
    app.database = changes::examples()?;
    let mut examples = Vec::new();
    for arguments in COMMANDS {
        let command = as_typed(arguments);
        if app.out.format == Format::Text {
            let mut prompt = Text::default();
            prompt.push(Style::Highlight, format!("$ {command}")).end();
            app.out.text(prompt)?;
            run_line(app, arguments)?;
            app.out.text("")?;
        } else {
            let mut json = Vec::new();
            let mut into_memory = App {
                database: app.database.clone(),
                out: Output::new(&mut json, Format::Json, false),
            };
            run_line(&mut into_memory, arguments)?;
            let answer = serde_json::from_slice(&json)?;
            examples.push(Example { command, answer });
        }
    }
    app.out.list(&examples, || {
        "Para seguir con estos datos: tool import --ejemplos".into()
    })
}

fn as_typed(arguments: &[&str]) -> String {
    let mut line = "tool".to_owned();
    for argument in arguments {
        let quote = if argument.contains(' ') { "\"" } else { "" };
        line += &format!(" {quote}{argument}{quote}");
    }
    line
}
