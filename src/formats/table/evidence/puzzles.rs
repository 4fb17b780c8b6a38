//! Syllables that spell their word, one word beside a longer text, and phrases with their quotes,
//! columns or authors.

use super::Fit;
use crate::formats::lists::is_lead_in;
use crate::formats::table::cell_kind::{
    are_answers, is_amount, is_author, is_capitalised, is_columns, is_divided, is_text, is_word,
    spells, word_count,
};
use crate::formats::table::layout::Roles;
use crate::formats::table::role::Role;
use crate::formats::table::rows::Row;
use crate::formats::table::sample::Sample;
use crate::source::Kind;

/// Syllables and columns may be left blank, so it is enough that this part of the rows has them.
const SOME: f64 = 0.3;
const FEWEST_ANSWERS_AFTER_BAR: usize = 8;
const MOST: f64 = 0.6;
const FEWEST_WORDS_IN_PHRASE: usize = 3;
/// Fewer lines that start like `Sí, claro` may well be prose.
const FEWEST_ROWS_LIKE_PROSE: usize = 5;

pub fn words_with_syllables(sample: Sample) -> Option<Fit> {
    let columns = sample.columns();
    let mut pairs = columns
        .iter()
        .flat_map(|&word| columns.iter().map(move |&other| (word, other)));
    let (word, syllables) = pairs.find(|&(word, syllables)| {
        // Two columns that are equal are an id and a name, unless the words have one syllable.
        let has_syllables = sample.filled(syllables).any(is_divided)
            || (columns.len() == 3 && syllables == word + 1);
        word != syllables
            && has_syllables
            && sample.share(|row| spells(row.cell(syllables), row.cell(word))) >= SOME
    })?;
    let others = lettered_columns(sample, &[word, syllables]);
    let after_both = others.iter().find(|&&column| column > word.max(syllables));
    let clue = *after_both.or(others.last())?;
    Some(
        Roles::from([
            (Role::Word, word),
            (Role::Syllables, syllables),
            (Role::Clue, clue),
        ])
        .into(),
    )
}

pub fn phrases_with_columns(sample: Sample) -> Option<Fit> {
    let mut rows = sample.rows.to_vec();
    rows.iter_mut()
        .for_each(|row| row.rejoin_columns(sample.separator));
    let sample = Sample {
        rows: &rows,
        ..sample
    };
    let has_numbers = |&column: &usize| sample.share(|row| is_columns(row.cell(column))) >= SOME;
    let numbers = sample.columns().into_iter().find(has_numbers)?;
    let others = lettered_columns(sample, &[numbers]);
    let phrase = others
        .iter()
        .copied()
        .find(|&column| is_quoted(sample, column) || sample.mostly(column, is_text))?;
    let mut candidates = others.clone();
    candidates.retain(|&column| column != phrase);
    // In the usual order the author comes last, so what comes before the phrase is a last resort.
    let before = candidates.iter().filter(|&&column| column < phrase).count();
    candidates.rotate_left(before);
    let author = author_column(sample, &candidates);
    // `Leche entera;2;1,10` has a quantity and a price.
    let is_other_amount = |column| column != numbers && sample.mostly(column, is_amount);
    let is_list = (phrase..sample.span().end).any(is_other_amount);
    let is_signed = author.is_some_and(|author| are_authors(sample, author));
    let is_sure = is_quoted(sample, phrase)
        || (!is_list && (is_signed || sample.mostly(phrase, is_long_text)));
    let author = author.unwrap_or(others.iter().fold(numbers, |last, &it| last.max(it)) + 1);
    let roles = Roles::from([
        (Role::Phrase, phrase),
        (Role::Columns, numbers),
        (Role::Author, author),
    ]);
    is_sure.then(|| roles.into())
}

/// One word beside a longer text.
pub fn words(sample: Sample, given_kind: Option<Kind>) -> Option<Fit> {
    let [first, second] = main_columns(sample)?;
    let is_entry = |word, clue| {
        // Beside a word in lower case, `Satélite de la Tierra` is no name.
        let is_longer =
            |cell: &str| is_text(cell) || (word_count(cell) > 1 && is_capitalised(cell));
        let are_longer = !sample.mostly(word, is_capitalised)
            && sample.mostly(clue, is_longer)
            && sample.filled(clue).any(is_text);
        sample.mostly(word, is_word) && (sample.mostly(clue, is_text) || are_longer)
    };
    let is_given = given_kind.is_some();
    if is_entry(second, first) {
        // With a capital, a word after a text may as well be its author.
        let is_plain = !(sample.mostly(second, is_capitalised) || are_authors(sample, second));
        let is_subject = is_quotation(sample, first) && sample.repeats(second) > 0;
        let is_sure = is_given || (is_plain && !is_subject) || has_initials(sample);
        let as_phrases = Roles::from([(Role::Phrase, first), (Role::Author, second)]);
        let fit = Fit {
            roles: Roles::from([(Role::Clue, first), (Role::Word, second)]),
            runner_up: (!is_sure).then_some(as_phrases),
        };
        return (is_sure || ends_in_answers(sample, [first, second])).then_some(fit);
    }
    let is_short_prose = is_prose(sample) && sample.rows.len() < FEWEST_ROWS_LIKE_PROSE;
    let may_be_authors = !has_initials(sample)
        && sample.mostly(first, is_capitalised)
        && sample.mostly(second, is_long_text);
    let is_doubtful = is_short_prose || (may_be_authors && are_authors(sample, first));
    if !is_entry(first, second) || (is_doubtful && !is_given) {
        return None;
    }
    let mut roles = Roles::from([(Role::Word, first), (Role::Clue, second)]);
    if second == first + 2 {
        roles.offer(Role::Syllables, first + 1);
    }
    let as_phrases = Roles::from([(Role::Author, first), (Role::Phrase, second)]);
    let runner_up = (may_be_authors && !is_given).then_some(as_phrases);
    Some(Fit { roles, runner_up })
}

/// A quoted phrase, or a phrase beside its author.
pub fn phrases(sample: Sample, given_kind: Option<Kind>) -> Option<Fit> {
    let is_given = given_kind.is_some();
    if let [only] = sample.columns()[..] {
        let has_spaces = sample.mostly(only, |cell| word_count(cell) > 1);
        return (is_quoted(sample, only) && has_spaces)
            .then(|| Roles::from([(Role::Phrase, only)]).into());
    }
    let [first, second] = main_columns(sample)?;
    if !is_given && ends_in_answers(sample, [first, second]) {
        return None;
    }
    let as_phrase = |phrase, author: Option<usize>| {
        let mut roles = Roles::from([(Role::Phrase, phrase)]);
        if let Some(author) = author {
            roles.set(Role::Author, author);
        }
        Some(Fit::from(roles))
    };
    let author = author_column(sample, &lettered_columns(sample, &[first]));
    if is_quoted(sample, first)
        && sample.mostly(first, |cell| word_count(cell) > 1)
        && !is_saved_quoting(sample, first)
    {
        return as_phrase(first, author);
    }
    let is_signed = |phrase, author| {
        let is_name = |cell: &str| is_capitalised(cell) && !is_text(cell);
        let has_authors = are_authors(sample, author) || sample.mostly(author, is_name);
        sample.mostly(phrase, is_long_text) && has_authors
    };
    if let Some(second) = author.filter(|&it| is_signed(first, it) && !is_prose(sample)) {
        // One word with a capital may as well be the answer to a clue.
        let as_words = Roles::from([(Role::Clue, first), (Role::Word, second)]);
        let runner_up = (!are_authors(sample, second)).then_some(as_words);
        as_phrase(first, Some(second)).map(|fit| Fit { runner_up, ..fit })
    } else if is_given && is_signed(second, first) && !sample.mostly(first, is_text) {
        as_phrase(second, Some(first))
    } else {
        None
    }
}

/// Which of some columns has the authors. A subject, a level or a meaning is none.
pub fn author_column(sample: Sample, columns: &[usize]) -> Option<usize> {
    let has_full_names = |&column: &usize| sample.mostly(column, is_author);
    let may_have_names = |&column: &usize| {
        let is_subject = |cell: &str| is_word(cell) && !is_capitalised(cell) && !is_author(cell);
        let is_meaning = |cell: &str| is_text(cell) && word_count(cell) > 4 && !is_author(cell);
        !sample.mostly(column, is_subject) && !sample.mostly(column, is_meaning)
    };
    let mut columns = columns.iter().copied();
    columns
        .clone()
        .find(has_full_names)
        .or_else(|| columns.find(may_have_names))
}

/// Whether the table is of clues, each before its answer.
fn ends_in_answers(sample: Sample, [clue, word]: [usize; 2]) -> bool {
    let answers: Vec<&str> = sample.filled(word).collect();
    // With a bar, `frase|autor` is the manual's layout, and a few rows don't overrule it.
    let are_enough = sample.separator != '|' || answers.len() >= FEWEST_ANSWERS_AFTER_BAR;
    let has_no_authors = lettered_columns(sample, &[clue, word])
        .iter()
        .all(|&it| !sample.mostly(it, is_author));
    sample.mostly(word, is_word)
        && !is_quotation(sample, clue)
        && has_no_authors
        && (has_initials(sample) || (are_enough && are_answers(&answers)))
}

/// Whether a column has a rosco's letters.
fn has_initials(sample: Sample) -> bool {
    let is_letter = |cell: &str| is_word(cell) && cell.chars().count() == 1;
    sample.mostly(sample.span().start, is_letter)
}

/// Whether the separator is a comma or a semicolon with a space and a small letter after it.
pub fn is_prose(sample: Sample) -> bool {
    let goes_on = |row: &Row| {
        let after_space = row.cells.get(1).and_then(|cell| cell.strip_prefix(' '));
        after_space.is_some_and(|rest| rest.starts_with(char::is_lowercase))
    };
    let parted = sample.share(|row| row.cells.len() > 1);
    matches!(sample.separator, ',' | ';') && sample.share(goes_on) * 2.0 > parted
}

/// The first two columns with letters. `None` beside a column of prices or quantities.
fn main_columns(sample: Sample) -> Option<[usize; 2]> {
    let columns = lettered_columns(sample, &[]);
    let [first, second] = *columns.first_chunk()?;
    // A quotation may come with its year.
    let is_year = |cell: &str| cell.len() == 4 && cell.parse::<u16>().is_ok();
    let is_dated = |column| sample.mostly(column, is_year) && sample.mostly(first, is_long_text);
    let has_amounts = (first + 1..sample.span().end)
        .any(|column| sample.mostly(column, is_amount) && !is_dated(column));
    (!has_amounts).then_some([first, second])
}

fn lettered_columns(sample: Sample, taken: &[usize]) -> Vec<usize> {
    let mut columns = sample.columns();
    let has_letters = |column| {
        sample
            .filled(column)
            .any(|cell| cell.contains(char::is_alphabetic))
    };
    columns.retain(|&column| !taken.contains(&column) && has_letters(column));
    // A rosco's initials, or a list's `a)`, are neither words nor clues.
    let leads_in = |column| sample.share(|row| is_lead_in(row.cell(column))) > MOST;
    while columns.len() > 2 - taken.len().min(1) && leads_in(columns[0]) {
        columns.remove(0);
    }
    columns
}

fn is_long_text(cell: &str) -> bool {
    is_text(cell) && word_count(cell) >= FEWEST_WORDS_IN_PHRASE
}

fn is_quoted(sample: Sample, column: usize) -> bool {
    column == 0 && sample.share(|row| row.is_quoted) >= 0.5
}

fn is_quotation(sample: Sample, column: usize) -> bool {
    is_quoted(sample, column) && !is_saved_quoting(sample, column)
}

/// A spreadsheet quotes the cells that hold its separator, whatever they are.
fn is_saved_quoting(sample: Sample, column: usize) -> bool {
    let is_explained = |row: &Row| {
        let cell = row.cell(column);
        !row.is_quoted
            || (cell.contains(sample.separator) && cell.starts_with(char::is_alphanumeric))
    };
    sample.share(is_explained) == 1.0
}

/// Full names, `Anónimo`, or names that come back.
fn are_authors(sample: Sample, column: usize) -> bool {
    const ROWS_FOR_ONE_SURE_AUTHOR: usize = 4;
    let sure = sample.filled(column).filter(|cell| is_author(cell)).count();
    let repeats = if sample.mostly(column, is_capitalised) {
        sample.repeats(column)
    } else {
        0
    };
    (sure + repeats) * ROWS_FOR_ONE_SURE_AUTHOR >= sample.rows.len().max(1)
}
