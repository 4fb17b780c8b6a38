//! A word a line, with its clue or without: `palabra: definición`, `definición (palabra)`, `sol, luna y mar`.

use foldhash::HashSet;

use super::terms::{
    are_headers, bare, is_heading, is_short_term, is_term, listed_words, sentence_words,
    starts_like_title, starts_with_article,
};
use super::{Item, Line, most, set_off_lines};
use crate::formats::Result;
use crate::formats::notes::Notes;
use crate::formats::table::{QUOTES, Role, are_answers, is_author, is_text, word_count};
use crate::grid::letters;
use crate::source::Numbered;
use crate::text::{clean, quoted};

/// What parts a word from its clue. Where two start together, the first counts.
const MARKS: [&str; 16] = [
    ":", "|", "\t", " => ", "=", "->", "→", ".-", " -- ", " - ", "- ", " -", "–", "—", "―", "……",
];
/// These are punctuation too, so they part only lines that have none of the others.
const WEAK_MARKS: [&str; 5] = [";", ". ", ", ", ",", " ("];
const ANSWER_LABELS: [&str; 5] = ["Respuesta:", "respuesta:", "Solución:", "solución:", "R:"];
const FEWEST_ENTRIES: usize = 2;
/// A clue that a page's margin cut is at least this long.
const WRAPPED_CLUE_BYTES: usize = 40;

#[derive(Clone, Copy)]
pub struct Glossary {
    is_answer_last: bool,
    /// The punctuation that parts most of its lines, if any does.
    weak_mark: Option<&'static str>,
}

impl Glossary {
    const PLAIN: Glossary = Glossary {
        is_answer_last: false,
        weak_mark: None,
    };
    const ANSWER_LAST: Glossary = Glossary {
        is_answer_last: true,
        weak_mark: None,
    };

    /// The glossary that some lines surely are. A table's columns are not judged here.
    pub fn evident(lines: &[Line]) -> Option<Glossary> {
        let body = body(lines);
        let mut styles = vec![Glossary::PLAIN, Glossary::ANSWER_LAST];
        if most(body, |line| line.is_marked) {
            styles.extend([". ", ";"].map(Glossary::parted_by));
        }
        styles.retain(|style| !style.hides_columns(body));
        styles.into_iter().find(|style| style.is_borne_out(body))
    }

    /// Whether the lines are a table's rows, whose other columns this reading would leave in the clues.
    fn hides_columns(self, body: &[Line]) -> bool {
        let has_colon_first = |line: &Line| {
            let first_cell = line.text.split(['|', '\t', ';']).next().unwrap_or_default();
            !self.is_answer_last && (first_cell.contains(": ") || first_cell.ends_with(':'))
        };
        let has_two_cells = |line: &Line| {
            let is_pair = self
                .entry(&line.text)
                .is_some_and(|it| !it.gloss.contains(['|', ';']));
            line.is_marked && is_pair && line.text.matches('\t').count() <= 1
        };
        most(body, Line::has_cells) && !most(body, has_colon_first) && !most(body, has_two_cells)
    }

    /// The likeliest reading of lines that are said to be words. `None` for prose or another table.
    pub fn assumed(lines: &[Line]) -> Option<Glossary> {
        let body = body(lines);
        let is_sentence = |line: &Line| listed_words(&line.text, body.len() == 1).is_some();
        let mut styles = vec![Glossary::PLAIN];
        if !most(body, is_sentence) {
            styles.extend(WEAK_MARKS.map(Glossary::parted_by));
            styles.push(Glossary::ANSWER_LAST);
        }
        let read_lines = |glossary: &Glossary| {
            let is_read = |line: &&Line| match glossary.entry(&line.text) {
                Some(item) => is_short_term(&item.text) && !is_amount(&item.gloss),
                None => is_short_term(&line.text) || is_sentence(line),
            };
            body.iter().filter(is_read).count()
        };
        // Of several that tie, the last would win.
        let best = styles.into_iter().rev().max_by_key(read_lines)?;
        (2 * read_lines(&best) >= body.len()).then_some(best)
    }

    /// Whether some lines are words, and none has a clue.
    pub fn lacks_clues(lines: &[Line]) -> bool {
        let is_word = |line: &Line| is_term(&line.text) && word_count(&line.text) == 1;
        let is_sentence = |line: &Line| sentence_words(&line.text).is_some();
        let is_punctuated = |line: &Line| line.text.contains(", ") || line.text.contains("; ");
        let body = body(lines);
        let are_sentences = most(body, is_sentence) && body.iter().any(is_punctuated);
        are_sentences || (body.len() > 2 && most(body, is_word))
    }

    fn parted_by(mark: &'static str) -> Glossary {
        Glossary {
            weak_mark: Some(mark),
            ..Glossary::PLAIN
        }
    }

    fn is_borne_out(self, body: &[Line]) -> bool {
        let mut entries: Vec<Item> = body.iter().filter_map(|it| self.entry(&it.text)).collect();
        entries.retain(|entry| is_term(&entry.text));
        let words: Vec<&str> = entries.iter().map(|entry| entry.text.as_str()).collect();
        // A dialogue or a log has the same few labels again and again.
        let distinct: HashSet<&str> = words.iter().copied().collect();
        let is_clue = |entry: &Item| {
            let clue = entry.gloss.as_str();
            let is_quotation = clue.starts_with(QUOTES.map(|(opening, _)| opening));
            let is_wordy = is_text(clue) || (word_count(clue) > 1 && !is_author(clue));
            is_wordy && !is_quotation && !is_amount(clue)
        };
        let is_asked = |line: &Line| {
            line.text.contains('?') || ANSWER_LABELS.iter().any(|it| line.text.contains(it))
        };
        distinct.len() >= FEWEST_ENTRIES
            && 2 * entries.len() > body.len()
            && 2 * distinct.len() > entries.len()
            && most(&words, |word| is_short_term(word))
            && most(&entries, is_clue)
            && (!self.is_answer_last || are_answers(&words) || most(body, is_asked))
    }

    /// `None` if the line has no two parts.
    fn entry(self, line: &str) -> Option<Item> {
        if self.is_answer_last {
            let (clue, word) = split_before_answer(line)?;
            return Some(Item::new(bare(word), clue));
        }
        let weak = self.weak_mark.and_then(|mark| line.split_once(mark));
        let (word, clue) = match (split_at_first_mark(line), weak) {
            (Some(strong), _) if is_term(strong.0) => strong,
            (_, Some((word, clue))) if self.weak_mark == Some(" (") => {
                (word, clue.trim_end_matches([')', '.']))
            }
            (strong, weak) => weak.or(strong)?,
        };
        let clue = clue.trim_start_matches([' ', '\t', '|', '-', '–', '—', '>', '…']);
        let mut item = Item::new(bare(word), clue);
        if let Some((syllables, clue)) = clue.split_once(['|', '\t', ';'])
            && letters(syllables) == letters(word)
        {
            item.division = clean(syllables).into_owned();
            item.gloss = clean(clue).into_owned();
        }
        Some(item)
    }

    pub(super) fn items(self, lines: &[Line], notes: &mut Notes) -> Result<Vec<Numbered<Item>>> {
        let (titles, body) = lines.split_at(lines.len() - body(lines).len());
        titles.iter().for_each(|title| title.skip_as_title(notes));
        let mut items: Vec<Numbered<Item>> = Vec::new();
        let has_clues = most(body, |line| {
            self.entry(&line.text).is_some() && sentence_words(&line.text).is_none()
        });
        for line in body {
            let text = line.text.as_str();
            let entry = self.entry(text);
            let is_label = text.ends_with(':') && word_count(text) > 1;
            if (entry.is_none() || !has_clues)
                && let Some(words) = listed_words(text, body.len() == 1)
            {
                items.extend(words.iter().map(|word| (line.number, Item::new(word, ""))));
            } else if !line.is_marked && (is_heading(text) || is_label) {
                line.skip_as_title(notes);
            } else if let Some(item) = entry {
                if are_headers(&item.text, &item.gloss) {
                    notes.skipped += 1;
                } else {
                    items.push((line.number, item));
                }
            } else if has_clues && text.chars().count() == 1 {
                // A glossary's letter.
                notes.skipped += 1;
            } else if let Some((_, last)) = items.last_mut()
                && !self.is_answer_last
                && goes_on(&last.gloss, line)
            {
                last.gloss.extend([" ", &clean(text)]);
                notes.mend(line.number, "se une a la definición de la línea anterior");
            } else if is_term(text) {
                items.push((line.number, Item::new(bare(text), "")));
            } else {
                let text = quoted(&clean(text));
                let reason = format!("{text} no se entiende; escriba palabra: definición");
                notes.reject(line.number, reason)?;
            }
        }
        let may_be_author = |(_, item): &Numbered<Item>| {
            item.text.starts_with(char::is_uppercase) && !item.gloss.ends_with('?')
        };
        if self.is_answer_last && most(&items, may_be_author) {
            notes.warn("el final de cada línea se toma por su respuesta; si es su autor, ponga la frase entre comillas");
        }
        Ok(items)
    }
}

/// Whether a line is the rest of a clue that a page's margin cut.
fn goes_on(clue: &str, line: &Line) -> bool {
    let is_unfinished = clue.ends_with(|c: char| c.is_alphabetic() || c == ',');
    let is_rest = line.text.starts_with(char::is_lowercase)
        && (is_text(&line.text) || line.text.ends_with('.'));
    clue.len() > WRAPPED_CLUE_BYTES && is_unfinished && is_rest && !line.is_marked
}

/// The lines below any titles.
fn body(lines: &[Line]) -> &[Line] {
    let has_mark = |line: &Line| split_at_first_mark(&line.text).is_some();
    let are_parted = most(lines, has_mark);
    let are_marked = most(lines, |line| line.is_marked);
    let set_off = set_off_lines(lines);
    let is_title = |&(place, line): &(usize, &Line)| {
        let text = line.text.as_str();
        if line.is_marked || (sentence_words(text).is_some() && text.contains(',')) {
            return false;
        }
        match split_at_first_mark(text) {
            _ if is_heading(text) || (are_marked && place < set_off) => true,
            // `Tema: asunto del que trata un texto` is an entry.
            Some((label, rest)) if !rest.trim().is_empty() => {
                let stands_out =
                    starts_with_article(rest.trim()) || most(lines, |it| word_count(&it.text) > 4);
                let is_brief =
                    (word_count(rest) <= 3 && stands_out) || place < set_off || !are_parted;
                starts_like_title(label) && is_brief && !text.contains(['|', '\t'])
            }
            Some(_) => true,
            None if word_count(text) == 1 => {
                let is_header = place == 0 && Role::of_header(text) == Some(Role::Word);
                let is_capitalised = text.starts_with(char::is_uppercase);
                is_header || (is_capitalised && (starts_like_title(text) || place < set_off))
            }
            None => {
                let is_unlike_rest =
                    starts_with_article(text) && most(lines, |it| word_count(&it.text) == 1);
                let is_unparted = are_parted && text.starts_with(char::is_uppercase);
                starts_like_title(text) || place < set_off || is_unparted || is_unlike_rest
            }
        }
    };
    let above_last = lines.iter().enumerate().take(lines.len().saturating_sub(1));
    &lines[above_last.take_while(is_title).count()..]
}

fn split_at_first_mark(line: &str) -> Option<(&str, &str)> {
    let found = MARKS.iter().filter_map(|mark| line.split_once(mark));
    let first = found.min_by_key(|(before, _)| before.len());
    // With no spaces, a hyphen parts only before a capital: `isla-Tierra rodeada de agua`.
    let is_glued = |(_, clue): &(&str, &str)| clue.starts_with(char::is_uppercase) && is_text(clue);
    first.or_else(|| line.split_once('-').filter(is_glued))
}

/// The clue and the answer of `clue: answer`, `clue (answer)` or `¿clue? answer`.
fn split_before_answer(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_end_matches(['.', ' ']);
    let bracketed = || line.strip_suffix([')', ']'])?.rsplit_once(['(', '[']);
    let labelled = || ANSWER_LABELS.iter().find_map(|it| line.rsplit_once(it));
    let marked = || {
        let found = MARKS
            .iter()
            .chain(&[";"])
            .filter_map(|it| line.rsplit_once(it));
        found.min_by_key(|(clue, word)| (word.trim().len(), clue.len()))
    };
    let asked = || Some(line.split_at(line.rfind('?')? + 1));
    let (clue, word) = labelled()
        .or_else(bracketed)
        .or_else(marked)
        .or_else(asked)
        .or_else(|| line.rsplit_once(". "))?;
    let clue = clue.trim_end_matches([' ', '\t', '(', '-', '–', '—', ':', '|', ';']);
    Some((clue, word.trim_end_matches(')')))
}

/// A quantity or a price, or a row of them.
fn is_amount(gloss: &str) -> bool {
    let starts_with_number = gloss.starts_with(|c: char| c.is_ascii_digit() || "$€".contains(c));
    let has_words = gloss.contains(char::is_alphabetic);
    !gloss.is_empty() && (!has_words || (starts_with_number && word_count(gloss) <= 2))
}
