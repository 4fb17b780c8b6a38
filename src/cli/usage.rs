//! clap's help and errors, in Spanish.

use std::fmt;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::output::did_you_mean;
use crate::text::{listed, quoted};

/// A whole message about wrong usage, which has its own exit status.
#[derive(Debug)]
pub struct WrongUsage(pub String);

impl fmt::Display for WrongUsage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongUsage {}

/// clap's own words are replaced once it has laid out the help, since some of them have no setting.
const WORDS: [(&str, &str); 11] = [
    ("Usage:", "Uso:"),
    ("Commands:", "Órdenes:"),
    ("Arguments:", "Argumentos:"),
    ("Options:", "Opciones:"),
    ("[OPTIONS]", "[OPCIONES]"),
    ("<COMMAND>", "<ORDEN>"),
    ("[COMMAND]", "[ORDEN]"),
    ("[default:", "[por defecto:"),
    (
        "Print this message or the help of the given subcommand(s)",
        "Muestra esta ayuda o la de una orden",
    ),
    ("Print help", "Muestra la ayuda"),
    ("Print version", "Muestra la versión"),
];

pub fn in_spanish(help: &str) -> String {
    WORDS
        .iter()
        .fold(help.to_owned(), |help, (english, spanish)| {
            help.replace(english, spanish)
        })
}

pub fn explain(error: &clap::Error) -> WrongUsage {
    let values = |kind| match error.get(kind) {
        Some(ContextValue::Strings(values)) => values.clone(),
        Some(ContextValue::None) | None => Vec::new(),
        Some(value) => vec![value.to_string()],
    };
    let text = |kind| listed(&values(kind), "y");
    let (argument, value) = (
        text(ContextKind::InvalidArg),
        text(ContextKind::InvalidValue),
    );
    let fault = match error.kind() {
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return WrongUsage(in_spanish(&error.to_string()));
        }
        ErrorKind::InvalidSubcommand => {
            format!(
                "la orden {} no existe.",
                quoted(&text(ContextKind::InvalidSubcommand))
            )
        }
        ErrorKind::MissingSubcommand => "falta la orden.".to_owned(),
        ErrorKind::UnknownArgument if argument.parse::<i64>().is_ok_and(i64::is_negative) => {
            "aquí no vale un número negativo.".to_owned()
        }
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            format!("la opción {} no existe aquí.", quoted(&argument))
        }
        ErrorKind::UnknownArgument => format!(
            "sobra {}. Un nombre con espacios va entre comillas.",
            quoted(&argument)
        ),
        ErrorKind::MissingRequiredArgument => format!("falta {}.", argument.trim_end_matches('.')),
        ErrorKind::InvalidValue if value.is_empty() => format!("falta el valor de {argument}."),
        ErrorKind::InvalidValue => {
            format!(
                "{} no vale para {argument}: use {}.",
                quoted(&value),
                listed(&values(ContextKind::ValidValue), "o")
            )
        }
        ErrorKind::ValueValidation => match std::error::Error::source(error) {
            Some(ours) => format!("{argument}: {ours}."),
            None => format!("{} no vale para {argument}.", quoted(&value)),
        },
        ErrorKind::ArgumentConflict if text(ContextKind::PriorArg) == argument => {
            format!("{argument} solo puede darse una vez.")
        }
        ErrorKind::ArgumentConflict => format!(
            "{argument} no puede usarse junto con {}.",
            text(ContextKind::PriorArg)
        ),
        ErrorKind::TooManyValues => format!("{argument} no admite el valor {}.", quoted(&value)),
        ErrorKind::InvalidUtf8 => "un argumento no es texto UTF-8.".to_owned(),
        _ => "los argumentos no son válidos.".to_owned(),
    };
    let suggestions = [
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedArg,
        ContextKind::SuggestedValue,
    ];
    let usage: String = values(ContextKind::Usage)
        .iter()
        .map(|usage| format!("\n\n{}", in_spanish(usage)))
        .collect();
    WrongUsage(format!(
        "error: {fault}{}{usage}\n\nAñada --help para ver la ayuda.",
        did_you_mean(&suggestions.map(values).concat())
    ))
}

/// clap's own number parsers explain themselves in English.
pub fn natural(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| {
        format!(
            "{} debe ser un número entero, de 0 en adelante y de hasta 19 cifras",
            quoted(text)
        )
    })
}

pub fn positive(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or_else(|| {
            format!(
                "{} debe ser un número entero, de 1 en adelante",
                quoted(text)
            )
        })
}

pub fn score(text: &str) -> Result<i32, String> {
    text.parse().map_err(|_| {
        format!(
            "{} debe ser un número entero de hasta 9 cifras, como 3 o -24",
            quoted(text)
        )
    })
}

/// How many items `--limite` lets through.
pub fn most(limit: Option<u64>) -> usize {
    limit
        .and_then(|limit| usize::try_from(limit).ok())
        .unwrap_or(usize::MAX)
}
