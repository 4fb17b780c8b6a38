//! How a puzzle is put before its player. None of it changes the words.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{clean, name_key, quoted};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handout {
    #[serde(rename = "titulo", skip_serializing_if = "Option::is_none")]
    pub title: Option<Title>,
    #[serde(rename = "nivel", skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(skip)]
    pub is_large_print: bool,
}

impl Handout {
    /// Takes whatever this handout leaves unsaid from an earlier one.
    pub fn or(self, earlier: Handout) -> Handout {
        Handout {
            title: self.title.or(earlier.title),
            level: self.level.or(earlier.level),
            is_large_print: self.is_large_print || earlier.is_large_print,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Title(String);

impl Title {
    const MOST_CHARACTERS: usize = 120;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Title {
    type Err = String;

    fn from_str(text: &str) -> Result<Title, String> {
        let title = clean(text);
        match title.chars().count() {
            0 => Err("el título está vacío; escriba uno o no lo pida".into()),
            count if count > Self::MOST_CHARACTERS => Err(format!(
                "el título tiene {count} caracteres y el máximo es {}; acórtelo",
                Self::MOST_CHARACTERS
            )),
            _ => Ok(Title(title.into_owned())),
        }
    }
}

/// The letter that tells apart the sheets of one test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(char);

impl Version {
    pub const MOST: usize = 26;

    pub fn all() -> impl Iterator<Item = Version> {
        ('A'..='Z').map(Version)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Version, String> {
        let is_named = |version: &Version| version.to_string().eq_ignore_ascii_case(text.trim());
        let fault = || {
            format!(
                "{} no es una versión; use una letra de la A a la Z",
                quoted(text)
            )
        };
        Version::all().find(is_named).ok_or_else(fault)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// Each word comes with some of its letters, none of which is the phrase's.
    #[serde(rename = "facil")]
    Easy,
    #[default]
    #[serde(rename = "normal")]
    Normal,
    /// There is no pool of syllables.
    #[serde(rename = "dificil")]
    Hard,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Level::Easy => "facil",
            Level::Normal => "normal",
            Level::Hard => "dificil",
        }
    }

    /// Each instruction is short enough for one line of large print.
    pub fn instructions(self) -> [&'static str; 2] {
        let task = match self {
            Level::Easy => "Complete con las sílabas la palabra de cada definición.",
            Level::Normal => "Forme con las sílabas la palabra de cada definición.",
            Level::Hard => "Escriba en cada fila la palabra de su definición.",
        };
        let reward = "Las columnas marcadas, leídas hacia abajo, dan una frase.";
        [task, reward]
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        match name_key(text).as_str() {
            "facil" => Ok(Level::Easy),
            "normal" => Ok(Level::Normal),
            "dificil" => Ok(Level::Hard),
            _ => Err(format!(
                "{} no es un nivel; use facil, normal o dificil",
                quoted(text)
            )),
        }
    }
}
