use compact_str::CompactString;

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
