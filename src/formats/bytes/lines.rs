//! The one layer under every reader: a file as blocks of whole lines.
//!
//! In a block, UTF-16 or the encoding that the user gave has become UTF-8, BOMs are gone, and every
//! line ends in `\n`. Other encodings are left to [`super::encoding`], line by line, because files
//! joined end to end mix them.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memchr2, memmem, memrchr};

use super::encoding;
use super::unpack::{explain, peek};
use crate::formats::notes::Caveat;
use crate::formats::{Breakage, Refusal, Result};
use crate::formats::{foreign, limits};

const BLOCK_BYTES: usize = 1 << 18;
const PIECE_BYTES: usize = BLOCK_BYTES / 2;
/// This many bytes show a foreign format, or UTF-16 without its BOM.
const START_BYTES: u64 = 4096;
const BOM: [u8; 3] = [0xef, 0xbb, 0xbf];
const DOS_END_OF_FILE: u8 = 0x1a;

pub struct Lines<'a> {
    reader: Box<dyn Read + 'a>,
    /// Read but not yet normalized: a line end or a BOM may go on in the next piece.
    held: Vec<u8>,
    ready: Vec<u8>,
    /// The number of the first line in `ready`.
    line: u64,
    is_exhausted: bool,
    /// What the whole file is decoded from.
    encoding: Option<&'static Encoding>,
    /// The first line with bytes that mean nothing in it.
    undecodable_line: Option<u64>,
    /// Some line is not UTF-8, and is left for its reader to decode.
    has_other_bytes: bool,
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
    let is_unfinished = !bytes.is_empty() && !bytes.ends_with(b"\n");
    let ends = memchr_iter(b'\n', bytes).chain(is_unfinished.then_some(bytes.len()));
    let mut start = 0;
    ends.map(move |end| {
        let line = &bytes[start..end];
        start = end + 1;
        line
    })
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + 'a, given: Option<&'static Encoding>) -> Result<Self> {
        let (start, whole) = peek(bytes, START_BYTES).map_err(explain)?;
        if let Some(what) = foreign::by_signature(&start) {
            return Err(Refusal::Foreign(what));
        }
        let marked = Encoding::for_bom(&start).map(|(encoding, _)| encoding);
        let encoding = match given {
            Some(given) => Some(marked.unwrap_or(given)),
            None => encoding::utf16(&start),
        };
        // Without an encoding, the bytes pass as they are.
        let reader = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_sniffing(false)
            .build(whole);
        let mut lines = Lines {
            reader: Box::new(reader),
            held: Vec::new(),
            ready: Vec::new(),
            line: 1,
            is_exhausted: false,
            encoding,
            undecodable_line: None,
            has_other_bytes: false,
        };
        lines.fill(BLOCK_BYTES)?;
        Ok(lines)
    }

    /// The first lines of the file, to tell its kind from.
    pub fn head(&self) -> &[u8] {
        if self.is_exhausted && self.ready.len() <= BLOCK_BYTES {
            return &self.ready;
        }
        let head = &self.ready[..self.ready.len().min(BLOCK_BYTES)];
        &head[..after_last_line(head).unwrap_or(head.len())]
    }

    /// The encoding of the blocks given so far, unless they were all UTF-8. `fallback` is for the other lines.
    pub fn encoding_name(&self, fallback: &'static str) -> Option<&'static str> {
        match self.encoding {
            Some(encoding) => (encoding != UTF_8).then(|| encoding.name()),
            None => self.has_other_bytes.then_some(fallback),
        }
    }

    /// A warning, if the encoding does not fit the file.
    pub fn encoding_fault(&self) -> Option<Caveat> {
        Some(Caveat::Undecodable {
            line: self.undecodable_line?,
            encoding: self.encoding?,
        })
    }

    pub fn next_block(&mut self) -> Result<Option<Block>> {
        self.next_block_cut("una línea", limits::LINE_BYTES, after_last_line)
    }

    /// A block that ends where `cut` says, or with the file. `unit` names what can't be longer than `limit`.
    pub fn next_block_cut(
        &mut self,
        unit: &'static str,
        limit: usize,
        cut: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Option<Block>> {
        let mut wanted = BLOCK_BYTES;
        loop {
            self.fill(wanted)?;
            let length = self.ready.len();
            if self.is_exhausted && length <= limit {
                return Ok(self.take_block(length));
            }
            if let Some(end) = cut(&self.ready[..length.min(limit + 1)]) {
                return Ok(self.take_block(end));
            }
            if length > limit {
                let line = self.line;
                return Err(Breakage::TooLong { line, unit, limit }.into());
            }
            wanted = (2 * length).min(limit + 1);
        }
    }

    fn take_block(&mut self, end: usize) -> Option<Block> {
        let rest = self.ready.split_off(end);
        let block = Block {
            first_line: self.line,
            bytes: std::mem::replace(&mut self.ready, rest),
        };
        self.check_encoding(&block);
        self.line += memchr_iter(b'\n', &block.bytes).count() as u64;
        (end > 0).then_some(block)
    }

    fn check_encoding(&mut self, block: &Block) {
        if self.encoding.is_none() {
            self.has_other_bytes = self.has_other_bytes || str::from_utf8(&block.bytes).is_err();
        } else if self.undecodable_line.is_none() {
            let mut lines = block.lines();
            let found = lines.find(|(_, line)| memmem::find(line, "�".as_bytes()).is_some());
            self.undecodable_line = found.map(|(number, _)| number);
        }
    }

    fn fill(&mut self, wanted: usize) -> Result<()> {
        while self.ready.len() < wanted && !self.is_exhausted {
            let mut piece = std::mem::take(&mut self.held);
            piece.reserve(PIECE_BYTES);
            let mut next = self.reader.by_ref().take(PIECE_BYTES as u64);
            self.is_exhausted = next.read_to_end(&mut piece).map_err(explain)? == 0;
            if self.is_exhausted {
                piece.pop_if(|last| *last == DOS_END_OF_FILE);
            } else {
                self.held = piece.split_off(piece.len() - doubtful_end(&piece));
            }
            normalize(&piece, &mut self.ready);
        }
        Ok(())
    }
}

fn after_last_line(bytes: &[u8]) -> Option<usize> {
    memrchr(b'\n', bytes).map(|end| end + 1)
}

/// How many of a piece's last bytes may mean something else once the next piece is seen.
fn doubtful_end(piece: &[u8]) -> usize {
    let is_doubtful = |byte: &&u8| [b'\r', BOM[0], BOM[1], DOS_END_OF_FILE].contains(byte);
    piece
        .iter()
        .rev()
        .take(BOM.len() - 1)
        .take_while(is_doubtful)
        .count()
}

/// Appends a piece with `\n` for every line end, and no BOM.
fn normalize(mut piece: &[u8], out: &mut Vec<u8>) {
    while let Some(at) = memchr2(b'\r', BOM[0], piece) {
        let (before, rest) = piece.split_at(at);
        let (length, replacement) = match rest {
            // What a text-mode write makes of `\r\n` on Windows.
            [b'\r', b'\r', b'\n', ..] => (3, Some(b'\n')),
            [b'\r', b'\n', ..] => (2, Some(b'\n')),
            // GEDCOM 5.5 allows `\n\r`.
            [b'\r', ..] if before.ends_with(b"\n") => (1, None),
            [b'\r', ..] => (1, Some(b'\n')),
            _ if rest.starts_with(&BOM) => (BOM.len(), None),
            _ => (1, Some(BOM[0])),
        };
        out.extend_from_slice(before);
        out.extend(replacement);
        piece = &rest[length..];
    }
    out.extend_from_slice(piece);
}
