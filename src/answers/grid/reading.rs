//! How each line of a lesson's list is read, for its teacher to see before any sheet.

use xxhash_rust::xxh3::Xxh3;

use super::query::{Fillers, WordOptions};
use super::vocabulary::borrowed_entry;
use crate::answers::{Answer, Database, Result};
use crate::grid::{Grade, letters};
use crate::import::{ListLine, ListedWord, read_word_lines};
use crate::store::Store;

/// A term is seldom one of these words, and seldom starts with one. A sentence often does.
const SENTENCE_OPENERS: &str = "a al con de el en es la las lo los no por que se si un una y";

pub struct ListReading {
    pub lines: Vec<LineReading>,
    /// It tells whether a list is still the one that its teacher has checked.
    pub fingerprint: String,
}

pub struct LineReading {
    pub number: u64,
    pub text: String,
    pub words: Vec<WordReading>,
    /// Why the line was rejected, or what was done with it.
    pub remark: Option<String>,
    /// It gives no word that can be used, or looks like a sentence that was cut at a comma.
    pub is_doubtful: bool,
}

pub struct WordReading {
    pub word: String,
    /// `None` if there is none that will do.
    pub clue: Option<String>,
    pub is_clue_borrowed: bool,
}

impl ListReading {
    pub fn usable_words(&self) -> usize {
        let words = self.lines.iter().flat_map(|line| &line.words);
        words.filter(|word| word.clue.is_some()).count()
    }

    /// Whether it may be no list at all: more than a third of its lines are doubtful.
    pub fn is_doubtful(&self) -> bool {
        let doubtful = self.lines.iter().filter(|line| line.is_doubtful);
        3 * doubtful.count() > self.lines.len()
    }
}

/// `None` if the options have no list.
pub fn list_reading(
    database: &Database,
    options: &WordOptions,
) -> Result<Answer<Option<ListReading>>> {
    let Some(list) = options.list() else {
        return Ok(None.into());
    };
    let grade = match options.fillers {
        Some(Fillers::Graded(grade)) => Some(grade),
        _ => None,
    };
    let store = database.read()?.store;
    store.open_stock()?;
    let mut hash = Xxh3::new();
    let mut lines = Vec::new();
    for line in read_word_lines(list)? {
        hash.update(line.text.as_bytes());
        lines.push(line_reading(&store, grade, line)?);
    }
    let fingerprint = format!("{:08x}", hash.digest() >> 32);
    Ok(Some(ListReading { lines, fingerprint }).into())
}

fn line_reading(store: &Store, grade: Option<Grade>, line: ListLine) -> Result<LineReading> {
    let mut words = Vec::new();
    for listed in &line.words {
        let entry = match listed.fair_entry() {
            Some(own) => Some(own.clone()),
            None => borrowed_entry(store, grade, listed.word())?,
        };
        words.push(WordReading {
            word: listed.word().to_owned(),
            clue: entry.map(|entry| entry.clue),
            is_clue_borrowed: listed.fair_entry().is_none(),
        });
    }
    let usable = words.iter().filter(|word| word.clue.is_some()).count();
    let is_useless = usable == 0 || 2 * usable < words.len();
    let is_prose = line
        .words
        .iter()
        .any(|it| starts_a_sentence(it, &line.text));
    Ok(LineReading {
        number: line.number,
        is_doubtful: is_useless || is_prose,
        text: line.text,
        words,
        remark: line.remark,
    })
}

/// Whether a word with a clue is only what comes before a line's first comma or full stop.
fn starts_a_sentence(listed: &ListedWord, line: &str) -> bool {
    let ListedWord::New(entry) = listed else {
        return false;
    };
    let after = line.split_once(&entry.word).map_or("", |(_, after)| after);
    let first = letters(entry.word.split(' ').next().unwrap_or_default());
    let has_opener = SENTENCE_OPENERS.split(' ').any(|opener| opener == first);
    after.starts_with(", ") || (has_opener && after.starts_with(['.', ',', ';', ' ']))
}
