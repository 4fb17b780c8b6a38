//! clap's help and errors, in Spanish.

use std::error::Error;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::render::did_you_mean;
use crate::text::{listed, quoted};

/// A whole message about wrong usage, which has its own exit status.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongUsage(pub String);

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

const SUGGESTIONS: [ContextKind; 3] = [
    ContextKind::SuggestedSubcommand,
    ContextKind::SuggestedArg,
    ContextKind::SuggestedValue,
];

pub fn in_spanish(help: &str) -> String {
    let mut help = help.to_owned();
    for (english, spanish) in WORDS {
        help = help.replace(english, spanish);
    }
    super::help::grouped(&help).unwrap_or(help)
}

pub fn explain(error: &clap::Error) -> WrongUsage {
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        return WrongUsage(in_spanish(&error.to_string()));
    }
    let suggestions = SUGGESTIONS.map(|kind| context(error, kind)).concat();
    let mut message = format!("error: {}{}", fault(error), did_you_mean(&suggestions));
    for usage in context(error, ContextKind::Usage) {
        message += &format!("\n\n{}", in_spanish(&usage));
    }
    WrongUsage(message + "\n\nAñada --help para ver la ayuda.")
}

fn context(error: &clap::Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::Strings(values)) => values.clone(),
        Some(ContextValue::None) | None => Vec::new(),
        Some(value) => vec![value.to_string()],
    }
}

fn fault(error: &clap::Error) -> String {
    let text = |kind| listed(&context(error, kind), "y");
    let argument = text(ContextKind::InvalidArg);
    let value = text(ContextKind::InvalidValue);
    let earlier = text(ContextKind::PriorArg);
    match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let command = text(ContextKind::InvalidSubcommand);
            format!("la orden {} no existe.", quoted(&command))
        }
        ErrorKind::MissingSubcommand => "falta la orden.".to_owned(),
        ErrorKind::UnknownArgument => unknown_argument(&argument),
        ErrorKind::MissingRequiredArgument => format!("falta {}.", argument.trim_end_matches('.')),
        ErrorKind::InvalidValue if value.is_empty() => format!("falta el valor de {argument}."),
        ErrorKind::InvalidValue => {
            let valid = listed(&context(error, ContextKind::ValidValue), "o");
            format!("{} no vale para {argument}: use {valid}.", quoted(&value))
        }
        ErrorKind::ValueValidation => match error.source() {
            Some(ours) => format!("{argument}: {ours}."),
            None => format!("{} no vale para {argument}.", quoted(&value)),
        },
        ErrorKind::ArgumentConflict if earlier == argument => {
            format!("{argument} solo puede darse una vez.")
        }
        ErrorKind::ArgumentConflict => format!("{argument} no puede usarse junto con {earlier}."),
        ErrorKind::TooManyValues => format!("{argument} no admite el valor {}.", quoted(&value)),
        ErrorKind::InvalidUtf8 => "un argumento no es texto UTF-8.".to_owned(),
        _ => "los argumentos no son válidos.".to_owned(),
    }
}

fn unknown_argument(argument: &str) -> String {
    if argument.parse().is_ok_and(i64::is_negative) {
        "aquí no vale un número negativo.".to_owned()
    } else if argument.starts_with('-') {
        format!("la opción {} no existe aquí.", quoted(argument))
    } else {
        format!(
            "sobra {}. Un nombre con espacios va entre comillas.",
            quoted(argument)
        )
    }
}
