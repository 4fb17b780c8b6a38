//! The options that one puzzle and a booklet share.

use std::path::PathBuf;

use crate::answers::grid::{Generator, LessonQuery, List};
use crate::cli::usage::WrongUsage;
use crate::grid::lesson::RowRange;
use crate::grid::{Columns, Handout, Level, Title};

#[derive(clap::Args, Default, PartialEq)]
pub struct WordArgs {
    #[arg(
        long = "preferir",
        value_name = "FICHERO",
        conflicts_with_all = ["vocabulary", "phrases", "rows", "excluded"],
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
        requires = "vocabulary",
        help = "Usa estas frases y no las importadas; solo con --vocabulario"
    )]
    phrases: Option<PathBuf>,
    #[arg(
        long = "filas",
        value_name = "N|N-M",
        requires = "vocabulary",
        help = "Filas de cada grilla, 8-16 si falta; solo con --vocabulario"
    )]
    rows: Option<RowRange>,
    #[arg(
        long = "excluir",
        value_name = "FICHERO",
        requires = "vocabulary",
        help = "Palabras que no deben salir; solo con --vocabulario"
    )]
    excluded: Option<PathBuf>,
    #[arg(
        long = "columnas",
        value_name = "A,B",
        help = "Columnas de la frase; si faltan, se buscan"
    )]
    pub columns: Option<Columns>,
}

impl WordArgs {
    /// A stored phrase brings its own columns, except to a lesson. `remedy` names the options to add.
    pub fn check_columns(&self, remedy: &str) -> Result<(), WrongUsage> {
        if self.columns.is_some() && self.vocabulary.is_none() {
            return Err(WrongUsage(format!(
                "error: para usar --columnas falta {remedy}."
            )));
        }
        Ok(())
    }

    pub fn generator(self) -> Generator {
        let Some(vocabulary) = self.vocabulary else {
            let preferred = self.preferred.map(List::File);
            return Generator::Dictionary { preferred };
        };
        Generator::Lesson(LessonQuery {
            vocabulary: List::File(vocabulary),
            phrases: self.phrases.map(List::File),
            excluded: self.excluded.map(List::File),
            rows: self.rows,
            columns: self.columns,
        })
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
        help = "facil da la primera sílaba de cada palabra; normal; dificil quita las sílabas"
    )]
    level: Option<Level>,
    #[arg(long = "letra-grande", help = "Imprime con letra de 14 puntos o más")]
    is_large_print: bool,
}

impl HandoutArgs {
    pub fn handout(self) -> Handout {
        Handout {
            title: self.title,
            level: self.level,
            is_large_print: self.is_large_print,
        }
    }
}
