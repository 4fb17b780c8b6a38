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
        [
            "palabras",
            "frases",
            "partidas",
            "pgn",
            "parentesco",
            "gedcom",
        ][self as usize]
    }

    pub fn parse(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.as_str() == name)
    }
}

/// A record that was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// From 1.
    pub line: u64,
    pub reason: String,
}

/// A record with the line that it starts on.
pub type Numbered<T> = (u64, T);
