//! What differs between GEDCOM 5.5.1 and 7, for a file that must take records of both.

use super::node::{LONGEST_VALUE, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// 5.5.1, and the others that start with a 5.
    Five,
    Seven,
}

/// Each word of a date in version 7, and in version 5.
const DATE_WORDS: [(&str, &str); 5] = [
    ("GREGORIAN", "@#DGREGORIAN@"),
    ("JULIAN", "@#DJULIAN@"),
    ("HEBREW", "@#DHEBREW@"),
    ("FRENCH_R", "@#DFRENCH R@"),
    ("BCE", "B.C."),
];

impl Version {
    pub fn of(declared: &str) -> Version {
        if declared.starts_with('7') {
            Version::Seven
        } else {
            Version::Five
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Version::Five => "5.5.1",
            Version::Seven => "7.0",
        }
    }

    pub(super) fn escaped(self, text: &str) -> String {
        match self {
            Version::Five => text.replace('@', "@@"),
            Version::Seven if text.starts_with('@') => format!("@{text}"),
            Version::Seven => text.to_owned(),
        }
    }
}

impl Node {
    /// Of a record of version 7. The tags that 5.5.1 lacks stay, since programs pass over them.
    pub fn convert_to_five(&mut self) {
        self.convert_line();
        self.prune(&mut |line| {
            line.convert_line();
            true
        });
    }

    /// Of a record of version 7, which doubles an `@` only at the start of a line.
    pub fn escape_as_five(&mut self) {
        self.escape_line();
        self.prune(&mut |line| {
            line.escape_line();
            true
        });
    }

    fn convert_line(&mut self) {
        self.escape_line();
        match self.tag.as_str() {
            "SNOTE" => self.tag = "NOTE".into(),
            "PEDI" | "RESN" => self.value = self.value.to_lowercase(),
            "DATE" => {
                let in_five = |word| {
                    DATE_WORDS
                        .iter()
                        .find(|it| it.0 == word)
                        .map_or(word, |it| it.1)
                };
                self.value = Vec::from_iter(self.value.split(' ').map(in_five))
                    .join(" ")
                    .into();
            }
            _ => {}
        }
        // 5.5.1 has no pointer to nobody, and a link without one would be an error.
        if self.pointer() == Some("VOID") {
            self.value.clear();
            if !self.is(&["SOUR", "NOTE", "OBJE"]) {
                self.tag.insert(0, '_');
            }
        }
    }

    /// A line that is too long for 5.5.1 is split too.
    fn escape_line(&mut self) {
        let is_alike = |line: &Node| line.value.len() <= LONGEST_VALUE && !line.value.contains('@');
        let needs_nothing = is_alike(self) && self.all(&["CONT"]).all(is_alike);
        // Version 7 has no `CONC`, so a line with one is in the other's style already.
        let has_conc = self.child("CONC").is_some();
        if needs_nothing || has_conc || self.pointer().is_some() || self.is_continuation() {
            return;
        }
        let lines = std::iter::once(&*self).chain(self.all(&["CONT"]));
        let unescaped = lines.map(|line| &line.value[usize::from(line.value.starts_with("@@"))..]);
        let escaped = Node::with_text(
            &self.tag,
            &Vec::from_iter(unescaped).join("\n"),
            Version::Five,
        );
        self.value = escaped.value;
        self.children.retain(|line| line.tag != "CONT");
        self.children.splice(0..0, escaped.children);
    }
}
