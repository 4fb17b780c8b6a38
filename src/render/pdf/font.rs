//! DejaVu Sans, which has the Latin, Greek, Cyrillic, Armenian and Georgian letters, and the chess pieces.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use super::color::Color;
use crate::text::is_unsafe;

/// Keeps a sum of widths that is off by a rounding from counting as too wide.
const ROUNDING_SLACK: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Font {
    Regular,
    Bold,
    /// These three are for running text, and lack the chess pieces.
    Serif,
    SerifBold,
    SerifItalic,
}

impl Font {
    pub const ALL: [Font; 5] = [
        Font::Regular,
        Font::Bold,
        Font::Serif,
        Font::SerifBold,
        Font::SerifItalic,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Font::Regular => "DejaVuSans",
            Font::Bold => "DejaVuSans-Bold",
            Font::Serif => "DejaVuSerifCondensed",
            Font::SerifBold => "DejaVuSerifCondensed-Bold",
            Font::SerifItalic => "DejaVuSerifCondensed-Italic",
        }
    }

    pub fn file(self) -> &'static [u8] {
        match self {
            Font::Regular => dejavu::sans::regular(),
            Font::Bold => dejavu::sans::bold(),
            Font::Serif => dejavu::serif_condensed::regular(),
            Font::SerifBold => dejavu::serif_condensed::bold(),
            Font::SerifItalic => dejavu::serif_condensed::italic(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; Font::ALL.len()]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::parse(font.file(), 0).expect("the built-in fonts are sound"))
        });
        &FACES[self as usize]
    }

    /// What is printed for a character, as one UTF-16 unit: itself, or else `�`.
    pub fn unit(self, c: char) -> u16 {
        let has_glyph = self.face().glyph_index(c).is_some();
        let unit = u16::try_from(c).ok().filter(|_| has_glyph && !is_unsafe(c));
        unit.unwrap_or(char::REPLACEMENT_CHARACTER as u16)
    }

    pub fn glyph(self, unit: u16) -> GlyphId {
        let glyph = char::from_u32(unit.into()).and_then(|c| self.face().glyph_index(c));
        glyph.unwrap_or_default()
    }

    /// A character's width, as a share of the type's size.
    pub fn advance(self, unit: u16) -> f32 {
        let advance = self.face().glyph_hor_advance(self.glyph(unit));
        f32::from(advance.unwrap_or(0)) / f32::from(self.face().units_per_em())
    }
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub(super) font: Font,
    /// The size in points.
    pub size: f32,
    pub color: Color,
}

impl Type {
    pub const fn regular(size: f32) -> Type {
        Type {
            font: Font::Regular,
            size,
            color: Color::BLACK,
        }
    }

    pub const fn bold(size: f32) -> Type {
        Type {
            font: Font::Bold,
            ..Type::regular(size)
        }
    }

    pub const fn serif(size: f32) -> Type {
        Type {
            font: Font::Serif,
            ..Type::regular(size)
        }
    }

    pub const fn serif_bold(size: f32) -> Type {
        Type {
            font: Font::SerifBold,
            ..Type::regular(size)
        }
    }

    pub const fn serif_italic(size: f32) -> Type {
        Type {
            font: Font::SerifItalic,
            ..Type::regular(size)
        }
    }

    pub const fn colored(self, color: Color) -> Type {
        Type { color, ..self }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    pub fn advance(self, c: char) -> f32 {
        self.font.advance(self.font.unit(c)) * self.size
    }

    /// Lines no wider than `room`. A word that is wider by itself is broken.
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        let mut used = 0.0;
        for word in text.split(' ') {
            if !line.is_empty() && used + self.width(word) > room + ROUNDING_SLACK {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            for c in word.chars().chain([' ']) {
                let overflows = used + self.advance(c) > room + ROUNDING_SLACK;
                if overflows && c != ' ' && !line.is_empty() {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(c);
                used += self.advance(c);
            }
        }
        lines.push(line);
        lines.iter().map(|line| line.trim_end().into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn european_letters_print_as_themselves() {
        for font in [Font::Regular, Font::Bold] {
            for letter in "ñŁőșğĦŵþΩάЖїљԱა♞".chars() {
                assert_eq!(u32::from(font.unit(letter)), u32::from(letter));
            }
            assert_eq!(font.unit('語'), 0xFFFD);
        }
    }

    #[test]
    fn lines_break_between_words_unless_a_word_is_too_wide() {
        let style = Type::regular(10.0);
        let room = style.width("11 22");
        assert_eq!(style.wrap("11 22 33", room), ["11 22", "33"]);
        assert_eq!(style.wrap("1 222222", room), ["1", "2222", "22"]);
    }
}
