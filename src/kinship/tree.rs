//! What one file says about a family.

use compact_str::CompactString;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sex {
    Male,
    Female,
}

impl Sex {
    pub fn as_str(self) -> &'static str {
        if self == Sex::Male { "M" } else { "F" }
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

    /// `1661–1700`, `n. 1661`, `m. 1700`, or nothing.
    pub fn years(&self) -> String {
        match (year(&self.born), year(&self.died)) {
            (Some(born), Some(died)) => format!("{born}–{died}"),
            (Some(born), None) => format!("n. {born}"),
            (None, Some(died)) => format!("m. {died}"),
            (None, None) => String::new(),
        }
    }
}

/// The first number of three or four digits, or else the last number. Other calendars count other years.
fn year(date: &str) -> Option<String> {
    if date.contains("HEBREW") || date.contains("FRENCH") {
        return None;
    }
    let numbers = || {
        date.split(|c: char| !c.is_ascii_digit())
            .filter(|number| !number.is_empty())
    };
    let upper = date.to_uppercase().replace('.', "");
    let before_christ = upper
        .split(' ')
        .any(|word| matches!(word, "BC" | "BCE" | "AC"));
    let ends_in_number = date.ends_with(|c: char| c.is_ascii_digit());
    let short = numbers()
        .next_back()
        .filter(|_| ends_in_number || before_christ);
    let year = numbers()
        .find(|number| matches!(number.len(), 3 | 4))
        .or(short)?
        .trim_start_matches('0');
    Some(if before_christ {
        format!("{year} a. C.")
    } else {
        year.to_owned()
    })
}

/// From the closest tie to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKind {
    Birth,
    Adoption,
    Foster,
    Step,
    /// Guardianship, a sealing, a disproven birth and the like.
    Other,
}

impl LinkKind {
    pub const ALL: [LinkKind; 5] = [
        LinkKind::Birth,
        LinkKind::Adoption,
        LinkKind::Foster,
        LinkKind::Step,
        LinkKind::Other,
    ];

    pub fn as_str(self) -> &'static str {
        ["birth", "adoption", "foster", "step", "other"][self as usize]
    }

    pub fn counts_for_degree(self) -> bool {
        self <= LinkKind::Adoption
    }
}

/// People are given by their place in [`Tree::people`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub parent: u32,
    pub child: u32,
    pub kind: LinkKind,
    pub line: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marriage {
    pub spouses: [u32; 2],
    pub date: CompactString,
    pub divorced: bool,
}

/// What makes two mentions the same person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// The same name, in any file that goes by names.
    Name,
    /// The same id, within one file.
    FileId,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Tree {
    pub identity: Identity,
    pub people: Vec<Person>,
    /// In the order of the file, which decides the link that a cycle loses.
    pub links: Vec<Link>,
    pub marriages: Vec<Marriage>,
}

impl Tree {
    pub fn new(identity: Identity) -> Tree {
        Tree {
            identity,
            people: Vec::new(),
            links: Vec::new(),
            marriages: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_come_from_any_date() {
        assert_eq!(year("BET 6 NOV 1661 AND 1662").as_deref(), Some("1661"));
        assert_eq!(year("12 AUG 30 B.C.").as_deref(), Some("30 a. C."));
        assert_eq!(year("12 AUG"), None);
    }
}
