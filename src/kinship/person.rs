use compact_str::CompactString;

use super::date::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sex {
    Male,
    Female,
}

impl Sex {
    pub fn as_str(self) -> &'static str {
        match self {
            Sex::Male => "M",
            Sex::Female => "F",
        }
    }

    pub fn from_letter(letter: &[u8]) -> Option<Sex> {
        match letter {
            b"M" | b"m" => Some(Sex::Male),
            b"F" | b"f" => Some(Sex::Female),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    /// The file's own id for the person, or else the name.
    pub xref: CompactString,
    pub name: CompactString,
    pub sex: Option<Sex>,
    /// Dates are as the file wrote them, and empty if unknown.
    pub born: CompactString,
    pub died: CompactString,
}

impl Person {
    pub fn named(name: &str) -> Person {
        Person {
            xref: name.into(),
            name: name.into(),
            ..Person::default()
        }
    }

    /// The name, and the id if it is another.
    pub fn label(&self) -> String {
        if self.xref == self.name {
            self.name.to_string()
        } else {
            format!("{} ({})", self.name, self.xref)
        }
    }

    /// `1661–1700`, `n. hacia 1661, m. 1700`, `n. 1661`, `m. 1700`, or nothing.
    pub fn years(&self) -> String {
        match (Date::parse(&self.born), Date::parse(&self.died)) {
            (Some(born), Some(died)) if born.is_plain() && died.is_plain() => {
                format!("{born}–{died}")
            }
            (Some(born), Some(died)) => format!("n. {born}, m. {died}"),
            (Some(born), None) => format!("n. {born}"),
            (None, Some(died)) => format!("m. {died}"),
            (None, None) => String::new(),
        }
    }
}
