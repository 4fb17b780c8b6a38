//! A phrase a line, alone or before its author: `Más vale tarde que nunca — Mi abuela`.

use super::terms::{are_headers, is_heading, starts_like_title};
use super::{Item, Line, most, set_off_lines};
use crate::formats::notes::Notes;
use crate::formats::phrases::is_usual_label;
use crate::formats::table::{QUOTES, Role, is_author, is_text, word_count};
use crate::grid::Phrase;
use crate::source::Numbered;

const DASHES: [&str; 7] = [" -- ", " - ", " -", "–", "—", "―", " ~ "];
const MOST_WORDS_IN_AUTHOR: usize = 6;
const MOST_INNER_QUOTES: usize = 20;
/// Fewer bare lines than this are more likely a note.
const FEWEST_BARE_LINES: usize = 3;
/// One line in so many may be unlike a phrase.
const LINES_FOR_ONE_MISS: usize = 4;

#[derive(Clone, Copy)]
pub struct Sayings {
    /// The punctuation that comes before a name at the end of most lines, if any does.
    author_mark: Option<char>,
    /// Most lines have neither quotes nor an author.
    pub are_bare: bool,
}

impl Sayings {
    pub(super) const PLAIN: Sayings = Sayings {
        author_mark: None,
        are_bare: true,
    };

    /// The reading of lines that are said to be phrases. `None` for a table.
    pub fn assumed(lines: &[Line]) -> Option<Sayings> {
        let body = body(lines);
        let has_bar = body.iter().any(|line| line.text.contains('|'));
        if has_bar || 2 * body.iter().filter(|it| it.has_cells()).count() >= body.len().max(1) {
            return None;
        }
        let ends_most_lines =
            |&mark: &char| most(body, |it| split_at_name(&it.text, mark).is_some());
        let mut sayings = Sayings {
            author_mark: [';', ',', '(', '.'].into_iter().find(ends_most_lines),
            are_bare: false,
        };
        sayings.are_bare = most(body, |line| {
            !line.text.starts_with(openings()) && sayings.item(&line.text).gloss.is_empty()
        });
        Some(sayings)
    }

    /// The phrases that some lines surely are, and not prose, names or a program.
    pub fn evident(lines: &[Line]) -> Option<Sayings> {
        let sayings = Sayings::assumed(lines)?;
        let body = body(lines);
        let items = sayings.items(body, &mut Notes::default());
        let is_phrase = |(_, item): &&Numbered<Item>| {
            // Quotes or an author vouch for a phrase of several sentences.
            is_saying(&item.text) && !(sayings.are_bare && item.text.contains(". "))
        };
        let misses = items.len() - items.iter().filter(is_phrase).count();
        // A page's margin cuts prose in the middle of its sentences.
        let is_cut = |line: &&Line| line.text.starts_with(char::is_lowercase);
        let is_wrapped = body.iter().filter(is_cut).count() > 1;
        let is_entry = |line: &Line| {
            let first_word = line.text.split(' ').next().unwrap_or_default();
            let is_initial = first_word.chars().count() == 1 && !"AEOUY".contains(first_word);
            is_initial || first_word.ends_with([',', ';', ':'])
        };
        let fewest = if sayings.are_bare {
            FEWEST_BARE_LINES
        } else {
            1
        };
        let is_list = items.len() >= fewest && misses * LINES_FOR_ONE_MISS <= items.len();
        let may_be_other = sayings.are_bare && (is_wrapped || most(body, is_entry));
        (is_list && !may_be_other).then_some(sayings)
    }

    pub(super) fn item(self, line: &str) -> Item {
        let by_name = || split_at_name(line, self.author_mark?);
        let (phrase, author) = split_at_quote(line)
            .or_else(|| split_at_dash(line))
            .or_else(by_name)
            .unwrap_or((line, ""));
        Item::new(phrase, author)
    }

    pub(super) fn items(self, lines: &[Line], notes: &mut Notes) -> Vec<Numbered<Item>> {
        let (titles, body) = lines.split_at(lines.len() - body(lines).len());
        titles.iter().for_each(|title| title.skip_as_title(notes));
        let are_marked = most(body, |line| line.is_marked);
        let mut items: Vec<Numbered<Item>> = Vec::new();
        let mut follows_marked = false;
        for line in body {
            let item = self.item(&line.text);
            let is_signature = line.is_marked && !follows_marked && !are_marked;
            follows_marked = line.is_marked;
            if is_heading(&line.text) || line.text.ends_with(':') {
                line.skip_as_title(notes);
            } else if are_headers(&item.text, &item.gloss) {
                notes.skipped += 1;
            } else if is_signature
                && is_name(&line.text)
                && let Some((_, last)) = items.last_mut().filter(|(_, it)| it.gloss.is_empty())
            {
                // The author is on a line of their own, after a dash.
                last.gloss.clone_from(&line.text);
            } else {
                items.push((line.number, item));
            }
        }
        items
    }
}

/// Whether a text reads as one whole saying.
pub(super) fn is_saying(text: &str) -> bool {
    let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_code = text.contains(['{', '}', '=', '<', '>', '/', '\\', '_', '@']);
    let is_wordy = word_count(text) >= 3 && (is_text(words) || text.ends_with(['.', '!', '?']));
    let is_shouted =
        word_count(text) > 4 && !text.contains(|c: char| c.is_lowercase() || c.is_numeric());
    let starts_well = words.starts_with(char::is_uppercase) || text.starts_with(openings());
    (is_wordy || is_shouted) && starts_well && !is_code && Phrase::fault(text).is_none()
}

/// The lines below any titles.
fn body(lines: &[Line]) -> &[Line] {
    let set_off = set_off_lines(lines);
    let are_marked = most(lines, |line| line.is_marked);
    let is_dressed =
        |line: &Line| line.text.starts_with(openings()) || split_at_dash(&line.text).is_some();
    let are_dressed = most(lines, is_dressed);
    let is_title = |&(place, line): &(usize, &Line)| {
        let text = line.text.as_str();
        let is_header = |cell: &str| Role::of_header(cell) == Some(Role::Phrase);
        let is_brief = word_count(text) <= 4 && !text.ends_with(['.', '!', '?']);
        let is_plain = !is_dressed(line) && !line.is_marked;
        is_plain
            && (starts_like_title(text)
                || text.ends_with(':')
                || (word_count(text) <= 3 && text.split([',', ';']).next().is_some_and(is_header))
                || (place < set_off && (are_marked || is_brief))
                || (place == 0 && are_dressed && is_brief))
    };
    let above_last = lines.iter().enumerate().take(lines.len().saturating_sub(1));
    &lines[above_last.take_while(is_title).count()..]
}

fn openings() -> [char; QUOTES.len()] {
    QUOTES.map(|(opening, _)| opening)
}

/// The phrase keeps its quotes, and a label such as `(Primera parte)`.
fn split_at_quote(line: &str) -> Option<(&str, &str)> {
    if let Some((author, phrase)) = line.split_once(": ")
        && phrase.starts_with(openings())
        && is_name(author)
    {
        return Some((phrase, author));
    }
    let (opening, closing) = QUOTES.iter().find(|(it, _)| line.starts_with(*it))?;
    let ends = line
        .match_indices(*closing)
        .map(|(at, mark)| at + mark.len());
    let mut ends = ends
        .filter(|&end| end > opening.len_utf8())
        .take(MOST_INNER_QUOTES);
    let (phrase, rest) = ends.find_map(|end| {
        let (phrase, rest) = line.split_at(end);
        let rest = rest.trim_start_matches([' ', '.']);
        // An inner quotation is followed by more of the phrase.
        let is_open = phrase.matches('"').count() % 2 == 1;
        (!is_open && !rest.starts_with(char::is_lowercase)).then_some((phrase, rest))
    })?;
    if let Some((inside, after)) = rest.strip_prefix('(').and_then(|it| it.split_once(')')) {
        let is_signed = after.trim_matches([' ', '.']).is_empty() && is_name(inside);
        if is_signed && !is_usual_label(inside) {
            return Some((phrase, inside));
        }
        return Some((&line[..line.len() - after.len()], first_cell(after)));
    }
    Some((phrase, first_cell(rest)))
}

/// The author, without the year or the subject that may follow as cells of their own.
fn first_cell(rest: &str) -> &str {
    let rest = rest.trim_start();
    let text = rest.trim_start_matches([' ', '\t', ',', ';', ':', '-', '–', '—', '―', '~']);
    let cell = match (text.strip_prefix('"'), rest.chars().next()) {
        (Some(quoted), _) => quoted.split('"').next(),
        (None, Some(mark @ (',' | ';'))) => text.split(mark).next(),
        _ => Some(text),
    };
    cell.filter(|it| it.contains(char::is_alphabetic))
        .unwrap_or_default()
}

/// A phrase and the author after its last dash. The dashes of an aside part nothing.
pub fn split_at_dash(line: &str) -> Option<(&str, &str)> {
    let found = DASHES.iter().filter_map(|dash| line.rsplit_once(dash));
    let (phrase, author) =
        found.min_by_key(|(phrase, author)| (author.trim().len(), phrase.len()))?;
    let (phrase, author) = (phrase.trim(), author.trim());
    let name = author.split([',', '(']).next().unwrap_or_default();
    let starts_like_name = name.starts_with(char::is_uppercase)
        || is_author(name)
        || phrase.ends_with(['.', '!', '?']);
    let is_brief = (1..=MOST_WORDS_IN_AUTHOR).contains(&word_count(name));
    (starts_like_name && is_brief && !phrase.is_empty()).then_some((phrase, author))
}

/// A phrase and the name after its last `mark`. A year after the name is dropped.
fn split_at_name(line: &str, mark: char) -> Option<(&str, &str)> {
    let line = line.trim_end_matches(|c: char| c.is_ascii_digit() || " ,;.".contains(c));
    let (phrase, name) = line.rsplit_once(mark)?;
    let name = name.trim().trim_end_matches(')');
    (is_name(name) && word_count(phrase) > 1).then_some((phrase, name))
}

fn is_name(text: &str) -> bool {
    let is_proper =
        text.starts_with(char::is_uppercase) && (!is_text(text) || word_count(text) == 2);
    (is_proper || is_author(text)) && word_count(text) <= MOST_WORDS_IN_AUTHOR
}
