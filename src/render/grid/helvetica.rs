//! Helvetica, which every PDF reader has, in the WinAnsi encoding, which covers Spanish.

use unicode_normalization::UnicodeNormalization;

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
    let byte = |c: char| {
        let mut utf8 = [0; 4];
        let (bytes, _, is_lacking) = encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut utf8));
        bytes
            .first()
            .copied()
            .filter(|_| !is_lacking && !c.is_control())
    };
    text.chars()
        .map(|c| byte(c).or_else(|| byte(without_accent(c))).unwrap_or(b'?'))
        .collect()
}

/// Errs on the wide side for rare symbols.
pub fn width(text: &str, size: f32) -> f32 {
    let one = |c: char| match (c, without_accent(c)) {
        (_, 'i') if c != 'i' => 278,
        (_, base @ ' '..='~') => ASCII_WIDTHS[base as usize - ' ' as usize],
        ('\u{a0}' | '¡' | '“' | '”' | '‘' | '’' | '·' | '´', _) => 333,
        ('¿' | '«' | '»' | '–', _) => 611,
        _ => 1000,
    };
    text.chars().map(|c| f32::from(one(c))).sum::<f32>() * size / 1000.0
}

/// Lines no wider than `room`. A word that is wider by itself is broken.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    for word in text.split(' ') {
        if !line.is_empty() && used + width(word, size) > room {
            lines.push(std::mem::take(&mut line));
            used = 0.0;
        }
        for c in word.chars().chain([' ']) {
            let advance = width(c.encode_utf8(&mut [0; 4]), size);
            if c != ' ' && !line.is_empty() && used + advance > room + 0.01 {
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
