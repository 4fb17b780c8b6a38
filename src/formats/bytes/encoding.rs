//! From a line's bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding of the lines that are not valid UTF-8.
#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    Table(&'static Encoding),
    /// A code page, with its name.
    Dos(&'static [char; 128], &'static str),
    Ansel,
}

impl Default for Fallback {
    fn default() -> Fallback {
        Fallback::Table(WINDOWS_1252)
    }
}

impl Fallback {
    /// From the value of a GEDCOM's `CHAR` line.
    pub fn declared(name: &[u8]) -> Fallback {
        match name.trim_ascii().to_ascii_uppercase().as_slice() {
            b"ANSEL" => Fallback::Ansel,
            b"IBMPC" | b"IBM PC" | b"IBM-PC" | b"IBM DOS" | b"MSDOS" | b"MS-DOS" | b"DOS"
            | b"OEM" | b"CP437" | b"IBM437" => {
                Fallback::Dos(&oem_cp::code_table::DECODING_TABLE_CP437, "CP437")
            }
            b"CP850" | b"IBM850" => {
                Fallback::Dos(&oem_cp::code_table::DECODING_TABLE_CP850, "CP850")
            }
            label => Encoding::for_label(label)
                .filter(|table| table.is_single_byte())
                .map(Fallback::Table)
                .unwrap_or_default(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Fallback::Table(table) => table.name(),
            Fallback::Dos(_, name) => name,
            Fallback::Ansel => "ANSEL",
        }
    }

    pub fn decode(self, line: &[u8]) -> Cow<'_, str> {
        match (str::from_utf8(line), self) {
            (Ok(text), _) => text.into(),
            (_, Fallback::Table(table)) => table.decode_without_bom_handling(line).0,
            (_, Fallback::Dos(table, _)) => {
                oem_cp::decode_string_complete_table(line, table).into()
            }
            (_, Fallback::Ansel) => from_ansel(line).into(),
        }
    }
}

/// Decodes a line of a file that declares no encoding.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    Fallback::default().decode(line)
}

/// UTF-16 is recognised by its BOM, or by the zero in every other byte of mostly Latin text.
pub fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = start[..start.len().min(4096)].as_chunks::<2>();
    let zeros = |at: usize| pairs.iter().filter(|pair| pair[at] == 0).count();
    match start {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if zeros(1) * 4 > pairs.len() && zeros(0) * 10 < zeros(1) => Some(UTF_16LE),
        _ if zeros(0) * 4 > pairs.len() && zeros(1) * 10 < zeros(0) => Some(UTF_16BE),
        _ => None,
    }
}

/// ANSEL from 0xA0 to 0xCF, with GEDCOM's additions.
const ANSEL_LETTERS: &str = "\u{fffd}ŁØĐÞÆŒʹ·♭®±ƠƯʼ\u{fffd}ʻłøđþæœʺı£ð\u{fffd}ơư□■°ℓ℗©♯¿¡ß€\u{fffd}\u{fffd}\u{fffd}\u{fffd}eoß";
/// ANSEL's combining accents, from 0xE0 on.
const ANSEL_ACCENTS: [u16; 32] = [
    0x309, 0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308, 0x30c, 0x30a, 0xfe20, 0xfe21,
    0x315, 0x30b, 0x310, 0x327, 0x328, 0x323, 0x324, 0x325, 0x333, 0x332, 0x326, 0x31c, 0x32e,
    0xfe22, 0xfe23, 0x338, 0xfffd, 0x313, 0xfffd,
];

/// ANSEL writes an accent before its letter, and Unicode after.
fn from_ansel(line: &[u8]) -> String {
    let (mut text, mut accents) = (String::new(), Vec::new());
    for &byte in line {
        if byte >= 0xe0 {
            accents.extend(char::from_u32(
                ANSEL_ACCENTS[usize::from(byte - 0xe0)].into(),
            ));
            continue;
        }
        let special = || ANSEL_LETTERS.chars().nth(byte.checked_sub(0xa0)?.into());
        text.push(if byte.is_ascii() {
            byte.into()
        } else {
            special().unwrap_or(char::REPLACEMENT_CHARACTER)
        });
        text.extend(accents.drain(..));
    }
    text.extend(accents);
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::clean;

    #[test]
    fn each_declared_encoding_gives_the_same_name() {
        let name = |declared: &[u8], bytes: &[u8]| {
            clean(&Fallback::declared(declared).decode(bytes)).into_owned()
        };
        assert_eq!(name(b"ANSEL", b"\xc5Jos\xe2e Mu\xe4noz?"), "¿José Muñoz?");
        assert_eq!(name(b"IBMPC", b"\xa8Jos\x82 Mu\xa4oz?"), "¿José Muñoz?");
        assert_eq!(name(b"MACINTOSH", b"\xc0Jos\x8e Mu\x96oz?"), "¿José Muñoz?");
        assert_eq!(name(b"UTF-8", b"\xbfJos\xe9 Mu\xf1oz?"), "¿José Muñoz?");
        assert_eq!(name(b"ANSEL", "¿José Muñoz?".as_bytes()), "¿José Muñoz?");
    }
}
