//! What readers and the store both know about an imported file.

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

    pub fn parse(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.as_str() == name)
    }
}

impl serde::Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// Why a record was skipped, or how it was mended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// From 1.
    pub line: u64,
    pub reason: String,
}

/// A record with the line that it starts on.
pub type Numbered<T> = (u64, T);
