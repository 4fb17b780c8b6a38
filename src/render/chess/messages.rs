//! The errors and notices of chess, in Spanish.

use crate::answers::chess::{ChessError, ChessNotice};
use crate::render::words::{did_you_mean, quoted_list};
use crate::text::quoted;

pub fn error(error: &ChessError) -> String {
    match error {
        ChessError::AmbiguousPlayer { typed, names } => format!(
            "{} puede ser {}; escriba el nombre exacto",
            quoted(typed),
            quoted_list(names, "o")
        ),
        ChessError::OverwritesImported { path } => format!(
            "{} es un fichero importado, y perdería sus comentarios; \
             elija otro nombre para --salida",
            path.display()
        ),
    }
}

pub fn notice(notice: &ChessNotice) -> String {
    match notice {
        ChessNotice::EditedGames => {
            "la tabla games se ha cambiado a mano, y las respuestas pueden contradecirse; \
             «tool ajedrez reindexar» las pone al día"
                .into()
        }
        ChessNotice::UnknownPlayer { typed, nearest } => {
            format!(
                "no hay ningún jugador {}.{}",
                quoted(typed),
                did_you_mean(nearest)
            )
        }
    }
}
