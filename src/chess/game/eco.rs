use std::fmt;
use std::str::FromStr;

use crate::text::quoted;

/// An opening's code in the Encyclopaedia of Chess Openings, from A00 to E99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Eco([u8; 3]);

impl Eco {
    /// Reads only the first three characters, since some programs add their own.
    pub fn of_tag(tag: &[u8]) -> Option<Eco> {
        match *tag {
            [
                volume @ (b'A'..=b'E' | b'a'..=b'e'),
                tens @ b'0'..=b'9',
                units @ b'0'..=b'9',
                ..,
            ] => Some(Eco([volume.to_ascii_uppercase(), tens, units])),
            _ => None,
        }
    }

    pub fn bytes(self) -> [u8; 3] {
        self.0
    }

    /// A whole code, or the start of one with a digit in place of each that it lacks.
    fn completed(start: &str, digit: char) -> Option<Eco> {
        let start = Some(start.trim()).filter(|start| start.len() <= 3)?;
        Eco::of_tag(format!("{start}{digit}{digit}").as_bytes())
    }
}

impl fmt::Display for Eco {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl serde::Serialize for Eco {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct EcoRange {
    first: Eco,
    last: Eco,
}

impl EcoRange {
    pub fn has(self, eco: Eco) -> bool {
        (self.first..=self.last).contains(&eco)
    }
}

impl FromStr for EcoRange {
    type Err = String;

    fn from_str(text: &str) -> Result<EcoRange, String> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match Eco::completed(first, '0').zip(Eco::completed(last, '9')) {
            Some((first, last)) if first <= last => Ok(EcoRange { first, last }),
            _ => Err(format!(
                "{} no es un código ECO ni un tramo de ellos: escriba B90, B9 o B90-B99",
                quoted(text)
            )),
        }
    }
}
