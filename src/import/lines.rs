//! The one layer under every reader: a file as blocks of whole lines.
//!
//! UTF-16 has become UTF-8, BOMs are gone and every line ends in `\n`. Other encodings are left to
//! [`super::encoding`], line by line, because files joined end to end mix them.

use anyhow::{Result, bail};
use memchr::{memchr_iter, memchr2, memrchr};

use super::notes::Unusable;
use super::unpack::Unpacked;
use super::{encoding, foreign, limits};

const BLOCK_BYTES: usize = 1 << 18;

pub struct Lines<'a> {
    bytes: Unpacked<'a>,
    utf16: Option<encoding_rs::Decoder>,
    /// Read but not yet normalized: a line end or a BOM may go on in the next piece.
    held: Vec<u8>,
    ready: Vec<u8>,
    /// Of the first line in `ready`.
    line: u64,
    is_exhausted: bool,
}

pub struct Block {
    pub first_line: u64,
    pub bytes: Vec<u8>,
}

impl Block {
    /// Each line with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        (self.first_line..).zip(split_lines(&self.bytes))
    }
}

pub fn split_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let unfinished = (!bytes.is_empty() && !bytes.ends_with(b"\n")).then_some(bytes.len());
    let mut start = 0;
    memchr_iter(b'\n', bytes)
        .chain(unfinished)
        .map(move |end| &bytes[std::mem::replace(&mut start, end + 1)..end])
}

impl<'a> Lines<'a> {
    pub fn new(mut bytes: Unpacked<'a>) -> Result<Self> {
        let mut start = Vec::new();
        let is_exhausted = !bytes.read_into(&mut start)?;
        if let Some(what) = foreign::by_signature(&start) {
            bail!(Unusable(what));
        }
        let utf16 =
            encoding::utf16(&start).map(|encoding| encoding.new_decoder_without_bom_handling());
        let mut lines = Lines {
            bytes,
            utf16,
            held: Vec::new(),
            ready: Vec::new(),
            line: 1,
            is_exhausted,
        };
        lines.take_in(start);
        lines.fill(BLOCK_BYTES)?;
        Ok(lines)
    }

    /// The first lines of the file, to tell its kind from.
    pub fn head(&self) -> &[u8] {
        let head = &self.ready[..self.ready.len().min(BLOCK_BYTES)];
        let is_whole = self.is_exhausted && head.len() == self.ready.len();
        &head[..memrchr(b'\n', head)
            .filter(|_| !is_whole)
            .map_or(head.len(), |end| end + 1)]
    }

    pub fn next_block(&mut self) -> Result<Option<Block>> {
        self.next_block_cut("una línea", limits::LINE_BYTES, |bytes| {
            memrchr(b'\n', bytes).map(|end| end + 1)
        })
    }

    /// A block that ends where `cut` says, or with the file. `unit` names what can't be longer than `limit`.
    pub fn next_block_cut(
        &mut self,
        unit: &str,
        limit: usize,
        cut: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Option<Block>> {
        let mut wanted = BLOCK_BYTES;
        let end = loop {
            self.fill(wanted)?;
            if self.is_exhausted && self.ready.len() <= limit {
                break self.ready.len();
            }
            match cut(&self.ready[..self.ready.len().min(limit + 1)]) {
                Some(end) => break end,
                None if self.ready.len() > limit => {
                    let (line, most) = (self.line, limit / limits::MIB);
                    bail!(
                        "línea {line}: {unit} pasa del límite de {most} MiB; compruebe que el fichero no esté dañado, o divídalo"
                    );
                }
                None => wanted = (2 * self.ready.len()).min(limit + 1),
            }
        };
        let rest = self.ready.split_off(end);
        let block = Block {
            first_line: self.line,
            bytes: std::mem::replace(&mut self.ready, rest),
        };
        self.line += memchr_iter(b'\n', &block.bytes).count() as u64;
        Ok((end > 0).then_some(block))
    }

    /// The hash of the whole file.
    pub fn finish(self) -> Result<String> {
        self.bytes.finish()
    }

    fn fill(&mut self, wanted: usize) -> Result<()> {
        while self.ready.len() < wanted && !self.is_exhausted {
            let mut piece = Vec::new();
            self.is_exhausted = !self.bytes.read_into(&mut piece)?;
            self.take_in(piece);
        }
        Ok(())
    }

    fn take_in(&mut self, mut piece: Vec<u8>) {
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(2 * piece.len() + 16);
            // With that much room the decoder takes all its input.
            let _ = decoder.decode_to_string(&piece, &mut text, self.is_exhausted);
            piece = text.into_bytes();
        }
        piece.splice(..0, self.held.drain(..));
        if !self.is_exhausted {
            // A DOS end-of-file mark is held too, until it proves to be the last byte.
            let doubtful = piece
                .iter()
                .rev()
                .take(2)
                .take_while(|byte| matches!(byte, b'\r' | 0xef | 0xbb | 0x1a))
                .count();
            self.held = piece.split_off(piece.len() - doubtful);
        }
        let mut rest = piece
            .strip_suffix(&[0x1a])
            .filter(|_| self.is_exhausted)
            .unwrap_or(&piece);
        while let Some(at) = memchr2(b'\r', 0xef, rest) {
            self.ready.extend_from_slice(&rest[..at]);
            let (length, replacement) = match rest[at..] {
                // What a text-mode write makes of `\r\n` on Windows.
                [b'\r', b'\r', b'\n', ..] => (3, Some(b'\n')),
                [b'\r', b'\n', ..] => (2, Some(b'\n')),
                // GEDCOM 5.5 allows `\n\r`.
                [b'\r', ..] if rest[..at].ends_with(b"\n") => (1, None),
                [b'\r', ..] => (1, Some(b'\n')),
                [0xef, 0xbb, 0xbf, ..] => (3, None),
                _ => (1, Some(0xef)),
            };
            self.ready.extend(replacement);
            rest = &rest[at + length..];
        }
        self.ready.extend_from_slice(rest);
    }
}
