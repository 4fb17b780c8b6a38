//! The options that one puzzle and a booklet share.

use std::path::{Path, PathBuf};

use crate::answers::grid::{Fillers, List, WordOptions};
use crate::cli::files::check_not_read;
use crate::cli::usage::WrongUsage;
use crate::grid::lesson::RowRange;
use crate::grid::{Columns, Handout, Level, Title};
use crate::text::quoted;

#[derive(clap::Args, Default, PartialEq)]
pub struct WordArgs {
    #[arg(
        long = "preferir",
        value_name = "FICHERO",
        conflicts_with = "vocabulary",
        help = "Coloca las palabras de esa lista donde quepan: \
                una por línea, con su definición si es nueva"
    )]
    preferred: Option<PathBuf>,
    #[arg(
        long = "vocabulario",
        value_name = "FICHERO",
        help = "Elige frase, columnas y palabras para usar todo lo posible de esa lista"
    )]
    vocabulary: Option<PathBuf>,
    #[arg(
        long = "frases",
        value_name = "FICHERO",
        help = "Usa estas frases y no las importadas"
    )]
    phrases: Option<PathBuf>,
    #[arg(
        long = "filas",
        value_name = "N|N-M",
        help = "Filas de cada grilla; si falta, 8-16 con --vocabulario o con un relleno escolar"
    )]
    rows: Option<RowRange>,
    #[arg(
        long = "excluir",
        value_name = "FICHERO",
        help = "Palabras que no deben salir"
    )]
    excluded: Option<PathBuf>,
    #[arg(
        long = "relleno",
        value_name = "primaria|secundaria|FICHERO",
        value_parser = fillers,
        help = "Rellena solo con palabras que conocen esos alumnos, o con las de esa lista"
    )]
    fillers: Option<Fillers>,
    #[arg(
        long = "columnas",
        value_name = "A,B",
        help = "Columnas de la frase; si faltan, se buscan"
    )]
    columns: Option<Columns>,
}

/// A bare word that names no file is taken for a mistyped grade.
fn fillers(text: &str) -> Result<Fillers, String> {
    let is_file = text == "-" || text.contains(['.', '/', '\\']) || Path::new(text).exists();
    match text.parse() {
        Ok(grade) => Ok(Fillers::Graded(grade)),
        Err(_) if is_file => Ok(Fillers::Listed(List::File(text.into()))),
        Err(_) => Err(format!(
            "{} no es primaria, secundaria ni un fichero que exista",
            quoted(text)
        )),
    }
}

impl WordArgs {
    /// A stored phrase brings its own columns, except to indented rows. `remedy` names the options to add.
    pub fn check_columns(&self, remedy: &str) -> Result<(), WrongUsage> {
        if self.columns.is_some() && !self.options().indents() {
            return Err(WrongUsage(format!(
                "error: para usar --columnas falta {remedy}."
            )));
        }
        Ok(())
    }

    pub fn check_output(&self, output: &Path) -> Result<(), WrongUsage> {
        let fillers = match &self.fillers {
            Some(Fillers::Listed(List::File(path))) => Some(path.as_path()),
            _ => None,
        };
        let lists = [
            self.preferred.as_deref(),
            self.vocabulary.as_deref(),
            self.phrases.as_deref(),
            self.excluded.as_deref(),
            fillers,
        ];
        check_not_read(Some(output), &lists)
    }

    pub fn options(&self) -> WordOptions {
        let list = |path: &Option<PathBuf>| path.clone().map(List::File);
        WordOptions {
            preferred: list(&self.preferred),
            vocabulary: list(&self.vocabulary),
            phrases: list(&self.phrases),
            excluded: list(&self.excluded),
            fillers: self.fillers.clone(),
            rows: self.rows,
            columns: self.columns,
        }
    }
}

#[derive(clap::Args, Default, PartialEq)]
pub struct HandoutArgs {
    #[arg(
        long = "titulo",
        value_name = "TEXTO",
        allow_hyphen_values = true,
        help = "Título de la hoja"
    )]
    title: Option<Title>,
    #[arg(
        long = "nivel",
        value_name = "NIVEL",
        help = "facil da algunas letras de cada palabra; normal; dificil quita las sílabas"
    )]
    level: Option<Level>,
    #[arg(long = "letra-grande", help = "Imprime con letra de 14 puntos o más")]
    is_large_print: bool,
}

impl HandoutArgs {
    pub fn handout(&self) -> Handout {
        Handout {
            title: self.title.clone(),
            level: self.level,
            is_large_print: self.is_large_print,
        }
    }
}
