//! The syntax of one GEDCOM line.

const RECORD_TAGS: [&str; 2] = ["INDI", "FAM"];
const LINK_TAGS: [&str; 5] = ["HUSB", "WIFE", "CHIL", "FAMC", "FAMS"];

/// `level [@xref@] tag [value]`.
pub struct Line<'a> {
    pub number: u64,
    pub level: u8,
    /// The record's id, without its `@`s.
    pub xref: Option<&'a [u8]>,
    pub tag: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Line<'a> {
    pub fn parse(number: u64, bytes: &'a [u8]) -> Option<Line<'a>> {
        let (level, rest) = split_level(bytes.trim_ascii_start())?;
        let rest = rest.trim_ascii_start();
        let (xref, rest) = match split_xref(rest) {
            Some((xref, after)) => (Some(xref), after.trim_ascii_start()),
            None => (None, rest),
        };
        let (tag, value) = split_tag(rest)?;
        Some(Line {
            number,
            level,
            xref,
            tag,
            value,
        })
    }

    /// Whether its value is this word, in any case.
    pub fn says(&self, word: &str) -> bool {
        self.value
            .trim_ascii()
            .eq_ignore_ascii_case(word.as_bytes())
    }

    /// `CONT` starts a new line of a value, and `CONC` goes on with the same.
    pub fn continue_value(&self, value: &mut Vec<u8>) {
        if self.tag == b"CONT" {
            value.push(b' ');
        }
        value.extend_from_slice(self.value);
    }

    /// The same, for a text whose line breaks matter.
    pub fn continue_lines(&self, value: &mut Vec<u8>) {
        if self.tag == b"CONT" {
            value.push(b'\n');
        }
        value.extend_from_slice(self.value);
    }

    /// The id that its value points to.
    pub fn pointer(&self) -> Option<&'a [u8]> {
        let (xref, _) = split_xref(self.value.trim_ascii_start())?;
        Some(xref)
    }
}

/// What some text of a file is taken for.
pub enum Meaning<'a> {
    Line(Line<'a>),
    /// A line with small letters in its tag, or strange spaces, as it should have been.
    Mended(String),
    LostRecord,
    LostLink,
    /// What is no GEDCOM is nearly always a note broken in two.
    Stray,
    Blank,
}

impl Meaning<'_> {
    pub fn of(text: &str) -> Meaning<'_> {
        if let Some(line) = Line::parse(0, text.as_bytes()) {
            return Meaning::Line(line);
        }
        let mended = mended(text);
        if Line::parse(0, mended.as_bytes()).is_some_and(|line| is_plausible(&line)) {
            Meaning::Mended(mended)
        } else if looks_like(text, &RECORD_TAGS) {
            Meaning::LostRecord
        } else if looks_like(text, &LINK_TAGS) {
            Meaning::LostLink
        } else if mended.is_empty() {
            Meaning::Blank
        } else {
            Meaning::Stray
        }
    }

    pub fn opens_record(&self) -> bool {
        match self {
            Meaning::Line(line) => line.level == 0,
            Meaning::Mended(line) => Meaning::of(line).opens_record(),
            Meaning::LostRecord => true,
            Meaning::LostLink | Meaning::Stray | Meaning::Blank => false,
        }
    }
}

/// Whether the value of a `RESN` keeps something from being shared. `locked` only keeps it from changing.
pub fn restricts(value: &[u8]) -> bool {
    let value = String::from_utf8_lossy(value).to_lowercase();
    value.contains("confiden") || value.contains("priva")
}

/// A broken note may start with `0` and a word, and must not end its record.
fn is_plausible(line: &Line) -> bool {
    line.level > 0 || line.xref.is_some() || matches!(line.tag, b"HEAD" | b"TRLR")
}

/// Whether some text has an `@`, and one of these tags about where a tag goes.
fn looks_like(text: &str, tags: &[&str]) -> bool {
    /// The level, the id and the tag.
    const OPENING_WORDS: usize = 3;
    let mut opening = text.split_whitespace().take(OPENING_WORDS);
    text.contains('@') && opening.any(|word| tags.contains(&word))
}

/// A line as it should have been: with plain spaces, and its tag in capitals.
pub fn mended(text: &str) -> String {
    let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
    let mut after_level = words.iter_mut().skip(1);
    if let Some(tag) = after_level.find(|word| !word.starts_with('@')) {
        tag.make_ascii_uppercase();
    }
    words.join(" ")
}

/// A level has one digit or two.
fn split_level(text: &[u8]) -> Option<(u8, &[u8])> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| byte - b'0');
    match text {
        [units, b' ' | b'\t', rest @ ..] => Some((digit(*units)?, rest)),
        [tens, units, b' ' | b'\t', rest @ ..] => Some((10 * digit(*tens)? + digit(*units)?, rest)),
        _ => None,
    }
}

fn split_xref(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let inside = text.strip_prefix(b"@")?;
    let length = inside.iter().position(|&byte| byte == b'@')?;
    if length == 0 {
        return None;
    }
    Some((&inside[..length], &inside[length + 1..]))
}

fn split_tag(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let is_in_tag = |byte: &&u8| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_');
    let length = text.iter().take_while(is_in_tag).count();
    if length == 0 {
        return None;
    }
    let (tag, rest) = text.split_at(length);
    match rest {
        [] => Some((tag, rest)),
        // Only one space belongs to the tag: a `CONC` value may start with another.
        [space, value @ ..] if space.is_ascii_whitespace() => Some((tag, value)),
        _ => None,
    }
}
