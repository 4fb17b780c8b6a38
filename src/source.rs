//! What readers and the store both know about an imported file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kinds of file that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Words,
    Phrases,
    CourseGames,
    Pgn,
    Links,
    Gedcom,
}

impl Kind {
    pub const ALL: [Kind; 6] = [
        Kind::Words,
        Kind::Phrases,
        Kind::CourseGames,
        Kind::Pgn,
        Kind::Links,
        Kind::Gedcom,
    ];

    /// As in `--tipo`, in JSON and in the database.
    pub fn as_str(self) -> &'static str {
        match self {
            Kind::Words => "palabras",
            Kind::Phrases => "frases",
            Kind::CourseGames => "partidas",
            Kind::Pgn => "pgn",
            Kind::Links => "parentesco",
            Kind::Gedcom => "gedcom",
        }
    }

    pub fn has_games(self) -> bool {
        matches!(self, Kind::CourseGames | Kind::Pgn)
    }

    pub fn may_be_table(self) -> bool {
        matches!(self, Kind::Words | Kind::Phrases | Kind::Links)
    }

    pub fn parse(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.as_str() == name)
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// How a file was read. The keys are those of `import`'s JSON and of `sources.layout`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Details {
    /// `None` for UTF-8.
    #[serde(rename = "codificacion")]
    pub encoding: Option<String>,
    #[serde(rename = "columnas")]
    pub columns: Vec<ColumnUse>,
    /// The rows of a table that hold no record: titles, comments and repeated headers.
    #[serde(rename = "omitidas")]
    pub skipped: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ColumnUse {
    /// From 1.
    #[serde(rename = "numero")]
    pub number: usize,
    #[serde(rename = "cabecera")]
    pub header: Option<String>,
    /// `None` if the column is only kept, or is left out.
    #[serde(rename = "papel")]
    pub role: Option<String>,
    /// Its name among each animal's other columns, if it is one of those.
    #[serde(rename = "dato", default)]
    pub kept_as: Option<String>,
}

/// Why a record was skipped, or how it was mended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// From 1.
    pub line: u64,
    pub reason: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "línea {}: {}", self.line, self.reason)
    }
}

/// A record with the line that it starts on.
pub type Numbered<T> = (u64, T);
