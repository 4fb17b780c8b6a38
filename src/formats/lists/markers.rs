//! What comes before a line's content: a bullet, a number, a letter, or a rosco's `Con la A`.

use crate::text::name_words;

/// The last three are what Word's symbol fonts paste as.
const BULLETS: &str = "-–—*+>•·◦○●▪■□▫‣⁃➢➤►▶→✓✔☐❖◆♦\u{f0b7}\u{f0a7}\u{f0d8}";
/// What may close a number or a letter.
const CLOSERS: &str = ".):-–—º°ª\t|;";
/// Longer ones come first.
const LEAD_INS: [&str; 12] = [
    "empieza por la ",
    "empieza con la ",
    "comienza por la ",
    "comienza con la ",
    "empieza por ",
    "empieza con ",
    "comienza por ",
    "comienza con ",
    "contiene la ",
    "contiene ",
    "con la ",
    "letra ",
];
const MOST_DIGITS: usize = 4;

/// A line without its marks. It may have one of each, as in `1. Con la A: …`.
pub fn unmarked(line: &str) -> &str {
    let mut rest = line.trim();
    for after_mark in [after_bullet, after_number, after_letter, after_lead_in] {
        let after = after_mark(rest).map(str::trim_start);
        rest = after.filter(|after| !after.is_empty()).unwrap_or(rest);
    }
    rest
}

/// Whether a cell only leads to its row's word: `A`, `b)`, `Con la A`, `contiene`.
pub fn is_lead_in(cell: &str) -> bool {
    const WORDS: [&str; 7] = [
        "empieza", "comienza", "contiene", "con", "por", "la", "letra",
    ];
    let is_leading = |word: &String| word.chars().count() == 1 || WORDS.contains(&word.as_str());
    name_words(cell).iter().all(is_leading)
}

fn after_bullet(line: &str) -> Option<&str> {
    // Word's second level is a plain `o`.
    line.strip_prefix(|c| BULLETS.contains(c))
        .or_else(|| line.strip_prefix("o\t"))
}

fn after_number(line: &str) -> Option<&str> {
    let line = line.strip_prefix('(').unwrap_or(line);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if !(1..=MOST_DIGITS).contains(&(line.len() - rest.len())) {
        let rest = line.trim_start_matches(['I', 'V', 'X', 'i', 'v', 'x']);
        let is_roman = rest.len() < line.len() && rest.starts_with(['.', ')']);
        return after_closer(rest).filter(|_| is_roman);
    }
    // The second number of `2.1`.
    let rest = match rest.strip_prefix('.') {
        Some(more) if more.starts_with(|c: char| c.is_ascii_digit()) => {
            more.trim_start_matches(|c: char| c.is_ascii_digit())
        }
        _ => rest,
    };
    // In `100 años de perdón` the number is part of the text.
    let starts_anew = |text: &&str| {
        let first_word = text.split(' ').next().unwrap_or_default();
        text.starts_with(char::is_uppercase) || first_word == *text || first_word.ends_with(':')
    };
    after_closer(rest).or_else(|| rest.strip_prefix(' ').filter(starts_anew))
}

fn after_letter(line: &str) -> Option<&str> {
    let line = line.strip_prefix('(').unwrap_or(line);
    let letter = line.chars().next().filter(|c| c.is_alphabetic())?;
    let rest = &line[letter.len_utf8()..];
    // The letter of `e-mail` or `a.m.` is part of its word.
    if rest.starts_with(['-', '.']) && rest[1..].starts_with(char::is_lowercase) {
        return None;
    }
    // `B Ballena: …`
    let repeats_it = |text: &&str| {
        let first_word = text.split(' ').next().unwrap_or_default();
        let starts_alike = first_word.to_uppercase().starts_with(letter);
        starts_alike && first_word.ends_with(':')
    };
    after_closer(rest).or_else(|| rest.strip_prefix(' ').filter(repeats_it))
}

fn after_lead_in(line: &str) -> Option<&str> {
    let mut rest = LEAD_INS.iter().find_map(|lead_in| {
        let (start, rest) = line.split_at_checked(lead_in.len())?;
        start.eq_ignore_ascii_case(lead_in).then_some(rest)
    })?;
    rest = rest.strip_prefix("letra ").unwrap_or(rest);
    rest = rest.trim_start_matches(['"', '«', '“']);
    rest = rest.strip_prefix(char::is_alphabetic)?;
    rest = rest.trim_start_matches(['"', '»', '”']);
    after_closer(rest).or_else(|| rest.strip_prefix(','))
}

fn after_closer(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| c == ' ' || CLOSERS.contains(c));
    let closer = &text[..text.len() - rest.len()];
    closer.contains(|c| c != ' ').then_some(rest)
}
