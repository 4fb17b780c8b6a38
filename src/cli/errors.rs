//! The system's and SQLite's errors, in Spanish and with a remedy.

use std::io::{self, ErrorKind};
use std::path::Path;

use rusqlite::ErrorCode;

use super::usage::WrongUsage;

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

pub fn explain(error: &anyhow::Error, database: &Path) -> String {
    match error.downcast_ref() {
        Some(WrongUsage(message)) => message.clone(),
        None => format!("error: {}", causes(error, database)),
    }
}

/// From the outermost context to the cause.
pub fn causes(error: &anyhow::Error, database: &Path) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        let sqlite = cause.downcast_ref().map(|error| {
            format!(
                "la base de datos {} {}",
                database.display(),
                of_sqlite(error)
            )
        });
        match sqlite.or_else(|| cause.downcast_ref().map(of_system)) {
            Some(translated) => {
                return parts
                    .into_iter()
                    .chain([translated])
                    .collect::<Vec<_>>()
                    .join(": ");
            }
            None => parts.push(cause.to_string()),
        }
    }
    parts.join(": ")
}

fn of_system(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no existe; compruebe la ruta",
        ErrorKind::PermissionDenied => {
            "no hay permiso; compruebe los del fichero y los de su carpeta"
        }
        ErrorKind::IsADirectory => "es una carpeta; indique un fichero",
        ErrorKind::NotADirectory => "una parte de la ruta no es una carpeta; compruébela",
        ErrorKind::InvalidFilename => "el nombre no es válido o es demasiado largo; elija otro",
        ErrorKind::ReadOnlyFilesystem => "el disco es de solo lectura; elija otro lugar",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "no queda espacio en el disco; libere sitio y repita la orden"
        }
        ErrorKind::OutOfMemory | ErrorKind::WouldBlock => {
            "no hay memoria suficiente; cierre otros programas y repita la orden"
        }
        _ => return format!("fallo de lectura o escritura ({error})"),
    }
    .to_owned()
}

fn of_sqlite(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "está ocupada por otro proceso; repita la orden cuando termine"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            "es de solo lectura; dé permiso de escritura a ella y a su carpeta, o use una copia"
        }
        Some(ErrorCode::DiskFull) => {
            "no cabe: no queda espacio en el disco. Sigue como estaba; libere sitio y repita la orden"
        }
        Some(ErrorCode::SystemIoFailure) => {
            "no se pudo leer o escribir. Sigue como estaba; compruebe que quede espacio en el disco"
        }
        Some(ErrorCode::CannotOpen) => "no se puede abrir; compruebe que su carpeta exista y que tenga permiso",
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "está dañada; apártela y vuelva a importar sus ficheros"
        }
        Some(ErrorCode::OutOfMemory) => "no tiene memoria suficiente; cierre otros programas y repita la orden",
        _ => {
            return format!(
                "tiene datos inesperados ({error}); si la editó a mano, deshaga el cambio o impórtela de nuevo"
            );
        }
    }
    .to_owned()
}
