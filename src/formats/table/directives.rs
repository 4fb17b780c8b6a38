//! What some programs write above a table: Anki's `#separator:tab`, and Excel's `sep=;`.

use super::cell_kind::{is_text, is_word};
use super::header::known_roles;
use super::layout::{Layout, Roles};
use super::role::Role;
use super::rows::{Row, Rows};
use super::sample::Sample;
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::split_lines;

const SEPARATOR_NAMES: [(&str, char); 6] = [
    ("tab", '\t'),
    ("comma", ','),
    ("semicolon", ';'),
    ("pipe", '|'),
    ("colon", ':'),
    ("space", ' '),
];
/// The HTML elements that part two words.
const BREAKS: [&str; 8] = ["br", "div", "p", "li", "ul", "ol", "tr", "td"];

#[derive(Default)]
pub struct Directives {
    /// How many of the file's first lines they take.
    pub lines: u64,
    pub separator: Option<char>,
    pub is_anki: bool,
    pub has_markup: bool,
    header: Option<String>,
    /// Anki's columns for the tags, the deck and the like, from 0.
    own_columns: Vec<usize>,
}

impl Directives {
    pub fn of(head: &[u8]) -> Directives {
        let mut directives = Directives::default();
        for line in split_lines(head) {
            if directives.take(&decode(line)).is_none() {
                break;
            }
            directives.lines += 1;
        }
        directives
    }

    /// `None` if the line is no directive.
    fn take(&mut self, line: &str) -> Option<()> {
        if let Some(separator) = line.trim_matches('"').strip_prefix("sep=") {
            self.separator = Some(parse_separator(separator)?);
            return Some(());
        }
        let (key, value) = line.strip_prefix('#')?.split_once(':')?;
        match key.to_ascii_lowercase().as_str() {
            "separator" => self.separator = Some(parse_separator(value)?),
            "html" => self.has_markup = value.trim().eq_ignore_ascii_case("true"),
            "columns" => self.header = Some(value.to_owned()),
            "tags column" | "deck column" | "notetype column" | "guid column" => {
                self.own_columns
                    .push(value.trim().parse::<u8>().ok()?.checked_sub(1)?.into());
            }
            "tags" | "deck" | "notetype" | "if matches" => {}
            _ => return None,
        }
        self.is_anki = true;
        Some(())
    }

    /// In an Anki export, a note's first two fields are its word and its clue.
    pub fn anki_layout(&self, notes: Sample) -> Option<Layout> {
        let header = self
            .header
            .as_ref()
            .and_then(|names| Rows::sample(names.as_bytes(), notes.separator, 1).pop());
        let named = header.and_then(|header| known_roles(&header, notes));
        let roles = named.or_else(|| self.front_and_back(notes))?;
        let mut layout = Layout::new(roles, None, notes)?;
        let own_width = self.own_columns.iter().map(|column| column + 1).max();
        layout.width = notes.width().max(layout.width).max(own_width.unwrap_or(0));
        Some(layout)
    }

    fn front_and_back(&self, notes: Sample) -> Option<Roles> {
        let mut fields = (0..notes.width()).filter(|column| !self.own_columns.contains(column));
        let front = fields.next()?;
        let back = fields.next()?;
        let asks_for_word = notes.mostly(front, is_text) && notes.mostly(back, is_word);
        let (word, clue) = if asks_for_word {
            (back, front)
        } else {
            (front, back)
        };
        Some([(Role::Word, word), (Role::Clue, clue)].into())
    }

    /// Leaves a row's cells as plain text.
    pub fn strip(row: &mut Row) {
        for cell in &mut row.cells {
            let text = without_sounds(&without_tags(cell));
            *cell = html_escape::decode_html_entities(&text).into_owned();
        }
    }
}

fn parse_separator(text: &str) -> Option<char> {
    let is_it = |&(name, separator): &(&str, char)| {
        text.trim().eq_ignore_ascii_case(name) || text.chars().eq([separator])
    };
    SEPARATOR_NAMES
        .into_iter()
        .find(is_it)
        .map(|(_, separator)| separator)
}

fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let opens_tag =
            piece.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/' || c == '!');
        let Some((tag, after)) = piece.split_once('>').filter(|_| opens_tag) else {
            text.extend(["<", piece]);
            continue;
        };
        let name = tag
            .trim_matches('/')
            .split([' ', '/'])
            .next()
            .unwrap_or_default();
        if BREAKS.iter().any(|known| name.eq_ignore_ascii_case(known)) {
            text.push(' ');
        }
        text.push_str(after);
    }
    text
}

fn without_sounds(text: &str) -> String {
    let mut pieces = text.split("[sound:");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, after)| after));
    [first].into_iter().chain(rest).collect()
}
