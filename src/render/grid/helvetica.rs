//! Helvetica, which every PDF reader has, in the WinAnsi encoding, which covers Spanish.

use unicode_normalization::UnicodeNormalization;

/// Keeps a sum of widths that is off by a rounding from counting as too wide.
pub const ROUNDING_SLACK: f32 = 0.01;

/// From the space to the tilde, in thousandths of the font size.
const ASCII_WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

fn without_accent(c: char) -> char {
    match c {
        'Ł' => 'L',
        'ł' => 'l',
        'Đ' => 'D',
        'đ' => 'd',
        _ => c.nfd().next().unwrap_or(c),
    }
}

/// A letter that the encoding lacks loses its accent, or else becomes `?`.
pub fn encode(text: &str) -> Vec<u8> {
    let byte = |c| win_ansi(c).or_else(|| win_ansi(without_accent(c)));
    text.chars().map(|c| byte(c).unwrap_or(b'?')).collect()
}

fn win_ansi(c: char) -> Option<u8> {
    let mut utf8 = [0; 4];
    let (bytes, _, is_lacking) = encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut utf8));
    if is_lacking || c.is_control() {
        return None;
    }
    bytes.first().copied()
}

/// Errs on the wide side for rare symbols.
pub fn width(text: &str, size: f32) -> f32 {
    let total: f32 = text.chars().map(|c| f32::from(thousandths(c))).sum();
    total * size / 1000.0
}

fn thousandths(c: char) -> u16 {
    match (c, without_accent(c)) {
        // An accent is wider than the i under it.
        (_, 'i') if c != 'i' => 278,
        (_, base @ ' '..='~') => ASCII_WIDTHS[base as usize - ' ' as usize],
        ('\u{a0}' | '¡' | '“' | '”' | '‘' | '’' | '·' | '´', _) => 333,
        ('¿' | '«' | '»' | '–', _) => 611,
        _ => 1000,
    }
}

/// Lines no wider than `room`. A word that is wider by itself is broken.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for word in text.split(' ') {
        if !line.is_empty() && used + width(word, size) > room {
            lines.push(std::mem::take(&mut line));
            used = 0.0;
        }
        for c in word.chars().chain([' ']) {
            let advance = width(c.encode_utf8(&mut [0; 4]), size);
            let overflows = used + advance > room + ROUNDING_SLACK;
            if overflows && c != ' ' && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line.push(c);
            used += advance;
        }
    }
    lines.push(line);
    lines
}
