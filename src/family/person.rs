use compact_str::CompactString;

use super::date::Date;
use super::details::{Details, Role};
use super::period::Period;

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
    /// Boxed, since a file may have millions who lack them.
    pub details: Option<Box<Details>>,
}

impl Person {
    /// Stands for the name that a record lacks.
    pub const NAMELESS: &str = "(sin nombre)";

    pub fn named(name: &str) -> Person {
        Person {
            xref: name.into(),
            name: name.into(),
            ..Person::default()
        }
    }

    pub fn is_born_by_baptism(&self) -> bool {
        self.details
            .as_ref()
            .is_some_and(|it| it.is_born_by_baptism)
    }

    pub fn other_names(&self) -> &[CompactString] {
        self.details.as_ref().map_or(&[], |it| &it.other_names)
    }

    /// Each header and cell of a herd book's other columns.
    pub fn kept_cells(&self) -> Vec<(String, String)> {
        self.details
            .as_ref()
            .map_or(Vec::new(), |it| it.columns.cells())
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.other_names().iter().any(|other| other == name)
    }

    /// The date of the baptism, or nothing.
    pub fn baptized(&self) -> &str {
        self.details.as_ref().map_or("", |it| &it.baptized)
    }

    /// The date of the burial, or nothing.
    pub fn buried(&self) -> &str {
        self.details.as_ref().map_or("", |it| &it.buried)
    }

    /// Whether the file says so in any way, with a date or without one.
    pub fn is_dead(&self) -> bool {
        !self.died.is_empty() || self.details.as_ref().is_some_and(|it| it.tell_of_death())
    }

    /// Their role as a parent, if their sex would not lead one to expect it.
    pub fn odd_role(&self) -> Option<Role> {
        let role = self.details.as_ref()?.role;
        role.filter(|_| role != self.sex.map(Role::of))
    }

    /// Keeps what the file makes them to their children, unless their sex already says so.
    pub fn note_role(&mut self, role: Role) {
        if self.sex.map(Role::of) != Some(role) {
            self.details.get_or_insert_default().role = Some(role);
        }
    }

    /// Takes from another record of the same person what this one lacks, or says less exactly.
    pub fn absorb(&mut self, other: Person) {
        let improves =
            |own: &str, others: &str| own.is_empty() || Period::of(others).narrows(Period::of(own));
        let takes_birth = match (self.is_born_by_baptism(), other.is_born_by_baptism()) {
            (true, false) => !other.born.is_empty(),
            (false, true) => self.born.is_empty(),
            _ => improves(&self.born, &other.born),
        };
        let is_born_by_baptism = if takes_birth { &other } else { &*self }.is_born_by_baptism();
        if takes_birth {
            self.born = other.born;
        }
        if improves(&self.died, &other.died) {
            self.died = other.died;
        }
        // One table of a herd may have only the id, and another the name too.
        if self.name == self.xref && self.xref == other.xref {
            self.name = other.name;
        }
        self.sex = self.sex.or(other.sex);
        let mut details = *self.details.take().unwrap_or_default();
        details.absorb(*other.details.unwrap_or_default());
        details.is_born_by_baptism = is_born_by_baptism;
        self.details = details.boxed();
    }

    /// Sorts people from the eldest, by the day that their date states. Those with no date go last.
    pub fn birth_order(&self) -> i32 {
        let day = Date::parse(&self.born).and_then(|date| date.latest.or(date.earliest));
        day.map_or(i32::MAX, |day| day.number)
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
