//! `palabra|sílabas|definición`, or `palabra|definición`.

use super::Result;
use super::bytes::lines::Lines;
use super::limits;
use super::notes::Notes;
use super::table::{Layout, Role, each_record};
use crate::grid::{Entry, is_syllable_break, letters, shown_letters, syllabify};
use crate::source::Numbered;
use crate::text::{clean, quoted};

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Vec<Numbered<Entry>>> {
    let mut entries = Vec::new();
    each_record(layout, lines, notes, |record, notes| {
        let line = record.line();
        let word = record.get(Role::Word);
        let spells_word = |cell: &str| cell.contains('-') && letters(cell) == letters(&word);
        let (syllables, clue) = record.middle_and_prose(Role::Syllables, Role::Clue, spells_word);
        if let Some((entry, is_mended)) = notes.check(line, entry(&word, &syllables, &clue))? {
            if is_mended {
                notes.mend(
                    line,
                    format!(
                        "a {} le faltaba un separador antes de la definición",
                        quoted(&word)
                    ),
                );
            }
            entries.push((line, entry));
        }
        Ok(())
    })?;
    Ok(entries)
}

/// An entry from clean fields, and whether it had to be mended.
pub fn entry(word: &str, syllables: &str, clue: &str) -> Result<(Entry, bool), String> {
    let count = letters(word).chars().count();
    if count == 0
        || !word
            .chars()
            .all(|c| c.is_alphabetic() || " -'’".contains(c))
    {
        return Err(format!(
            "{} no es una palabra: escríbala solo con letras",
            quoted(word)
        ));
    }
    if count > limits::WORD_LETTERS {
        return Err(format!(
            "{} pasa del límite de {} letras",
            quoted(word),
            limits::WORD_LETTERS
        ));
    }
    let lacks_separator = clue.is_empty() && !syllables.is_empty();
    let (syllables, clue) = if lacks_separator {
        part_syllables(word, syllables)
    } else {
        (syllables, clue)
    };
    let clue = prose(clue);
    if clue.is_empty() {
        return Err(format!("falta la definición de {}", quoted(word)));
    }
    let syllables = if syllables.is_empty() {
        syllabify(word)
    } else {
        cut_like(word, syllables)?
    };
    Ok((
        Entry {
            word: word.to_owned(),
            syllables,
            clue,
        },
        lacks_separator,
    ))
}

/// A text without HTML entities or trailing semicolons, which may have eaten the last entity's own.
pub fn prose(text: &str) -> String {
    let closed = format!("{};", text.trim_end_matches([';', ' ']));
    clean(html_escape::decode_html_entities(&closed).trim_end_matches([';', ' '])).into_owned()
}

/// Parts syllables from a clue that follows with no separator. They end where they finish spelling the word.
fn part_syllables<'a>(word: &str, joined: &'a str) -> (&'a str, &'a str) {
    let wanted = letters(word);
    let mut ends = joined
        .char_indices()
        .filter(|(_, c)| c.is_alphabetic())
        .map(|(at, c)| at + c.len_utf8());
    let (syllables, clue) = joined.split_at(ends.nth(wanted.chars().count() - 1).unwrap_or(0));
    // Without hyphens, the cell may be a clue that starts like its word, as «Solar» for «sol».
    let is_plain =
        syllables.contains('-') || !clue.starts_with(|c: char| c.is_lowercase() || c == ' ');
    if is_plain && letters(syllables) == wanted {
        (syllables, clue)
    } else {
        ("", joined)
    }
}

/// The word's own letters, cut where the given syllables are.
fn cut_like(word: &str, syllables: &str) -> Result<Vec<String>, String> {
    if letters(syllables) != letters(word) {
        return Err(format!(
            "las sílabas {} no forman {}; corríjalas o déjelas en blanco",
            quoted(syllables),
            quoted(word)
        ));
    }
    let mut own = shown_letters(word);
    let lengths = syllables
        .split(is_syllable_break)
        .map(|syllable| shown_letters(syllable).count());
    Ok(lengths
        .filter(|&length| length > 0)
        .map(|length| own.by_ref().take(length).collect())
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(word: &str, syllables: &str, clue: &str) -> (String, String) {
        let (entry, _) = entry(word, syllables, clue).unwrap();
        (entry.syllables.join("-"), entry.clue)
    }

    #[test]
    fn a_missing_separator_is_found() {
        assert_eq!(
            read("tejado", "te-ja-doCubre la casa;;;", ""),
            ("te-ja-do".into(), "Cubre la casa".into())
        );
        assert_eq!(
            read("sol", "solAstro rey", ""),
            ("sol".into(), "Astro rey".into())
        );
        assert_eq!(
            read("sol", "Solar es su luz", ""),
            ("sol".into(), "Solar es su luz".into())
        );
        assert!(entry("tejado", "te-ja-do", "").is_err());
    }

    #[test]
    fn clues_lose_entities_and_trailing_semicolons() {
        assert_eq!(
            prose("Sal &amp; pimienta; &#039;sazón&#039"),
            "Sal & pimienta; 'sazón'"
        );
        assert_eq!(prose("Dice &quot;hola&quot;;;"), "Dice \"hola\"");
    }
}
