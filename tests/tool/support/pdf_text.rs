//! Reads back what the program's PDF files print.

use std::io::Read;
use std::path::Path;

use flate2::read::ZlibDecoder;
use memchr::memmem::find_iter;

/// A line of text, placed in points from the bottom left of its page.
#[derive(Debug)]
pub struct Printed {
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub text: String,
}

/// The lines on each page.
pub fn pages(path: &Path) -> Vec<Vec<Printed>> {
    const START: &[u8] = b"\nstream\n";
    let file = std::fs::read(path).unwrap();
    let mut pages = Vec::new();
    for at in find_iter(&file, START) {
        let mut stream = String::new();
        let mut decoder = ZlibDecoder::new(&file[at + START.len()..]);
        if decoder.read_to_string(&mut stream).is_ok() && stream.contains("\nBT\n") {
            pages.push(stream.split("\nBT\n").skip(1).map(printed).collect());
        }
    }
    pages
}

/// The text of each page, its lines joined by spaces.
pub fn texts(path: &Path) -> Vec<String> {
    let joined = |page: Vec<Printed>| Vec::from_iter(page.into_iter().map(|line| line.text));
    let pages = pages(path).into_iter().map(joined);
    pages.map(|lines| lines.join(" ")).collect()
}

/// From `/Font size Tf`, `x y Td` (or a matrix that ends so, and `Tm`) and `string Tj`, a line each.
fn printed(operators: &str) -> Printed {
    let lines: Vec<&str> = operators.lines().collect();
    let operand = |line: usize, at| lines[line].rsplit(' ').nth(at).unwrap().parse().unwrap();
    let bytes = string_bytes(lines[2].strip_suffix(" Tj").unwrap());
    let (pairs, _) = bytes.as_chunks();
    let units = Vec::from_iter(pairs.iter().copied().map(u16::from_be_bytes));
    Printed {
        x: operand(1, 2),
        y: operand(1, 1),
        size: operand(0, 1),
        text: String::from_utf16(&units).unwrap(),
    }
}

/// A string is `<hexadecimal>` or `(literal)`.
fn string_bytes(string: &str) -> Vec<u8> {
    let mut rest = &string[1..string.len() - 1];
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        let (byte, length) = match rest.as_bytes() {
            _ if string.starts_with('<') => (u8::from_str_radix(&rest[..2], 16).unwrap(), 2),
            [b'\\', b'0'..=b'7', ..] => (u8::from_str_radix(&rest[1..4], 8).unwrap(), 4),
            [b'\\', escaped, ..] => (unescaped(*escaped), 2),
            plain => (plain[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

fn unescaped(letter: u8) -> u8 {
    match letter {
        b'b' => 8,
        b't' => 9,
        b'n' => 10,
        b'f' => 12,
        b'r' => 13,
        other => other,
    }
}
