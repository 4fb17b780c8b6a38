//! The bytes of a file, unpacked and hashed on the way.

use std::cell::Cell;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use anyhow::{Result, anyhow, bail};
use xxhash_rust::xxh3::Xxh3;

use super::limits;

/// Counts the bytes read from disk, for the progress bar and for the limit on unpacking.
pub struct Meter<'a> {
    read: Cell<u64>,
    unpacked: Cell<u64>,
    on_read: &'a dyn Fn(u64),
}

impl<'a> Meter<'a> {
    pub fn new(on_read: &'a dyn Fn(u64)) -> Self {
        Meter {
            read: Cell::new(0),
            unpacked: Cell::new(0),
            on_read,
        }
    }

    pub fn watch<R>(&self, reader: R) -> Metered<'_, R> {
        Metered {
            reader,
            meter: self,
        }
    }
}

pub struct Metered<'a, R> {
    reader: R,
    meter: &'a Meter<'a>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.meter.read.set(self.meter.read.get() + count as u64);
        (self.meter.on_read)(count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}

pub const DAMAGED: &str =
    "el fichero comprimido está cortado o dañado; vuelva a descargarlo o a comprimirlo";

/// The first bytes of a stream, and the whole stream again.
pub fn peek<'a>(mut reader: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    reader.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

pub struct Unpacked<'a> {
    reader: Box<dyn Read + 'a>,
    meter: &'a Meter<'a>,
    hasher: Xxh3,
}

impl<'a> Unpacked<'a> {
    /// `reader` must be watched by `meter`, directly or through an archive.
    pub fn new(reader: impl Read + 'a, meter: &'a Meter<'a>) -> Result<Self> {
        // A browser may pack a packed download once more.
        const MOST_LAYERS: usize = 3;
        let mut reader: Box<dyn Read> = Box::new(reader);
        for _ in 0..MOST_LAYERS {
            let (start, whole) = peek(reader).map_err(explain)?;
            let buffered = |whole| BufReader::with_capacity(1 << 16, whole);
            reader = match start[..] {
                [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(whole))),
                // The second is a skippable frame, with which parallel compressors begin.
                [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                    Box::new(zstd::Decoder::with_buffer(buffered(whole))?)
                }
                _ => whole,
            };
        }
        Ok(Unpacked {
            reader,
            meter,
            hasher: Xxh3::new(),
        })
    }

    /// Appends the next piece, and says whether there was one.
    pub fn read_into(&mut self, buffer: &mut Vec<u8>) -> Result<bool> {
        const PIECE: u64 = 1 << 17;
        let start = buffer.len();
        buffer.reserve(PIECE as usize);
        let count = self
            .reader
            .by_ref()
            .take(PIECE)
            .read_to_end(buffer)
            .map_err(explain)?;
        self.hasher.update(&buffer[start..]);
        let Meter { read, unpacked, .. } = self.meter;
        unpacked.set(unpacked.get() + count as u64);
        if unpacked.get() > limits::ANY_UNPACKED_BYTES.max(read.get() * limits::PACKING_RATIO) {
            bail!(
                "al descomprimirlo pasa del límite de {} MiB y {} veces su tamaño; si confía en él, descomprímalo antes",
                limits::ANY_UNPACKED_BYTES >> 20,
                limits::PACKING_RATIO
            );
        }
        Ok(count > 0)
    }

    /// Reads what is left, so that a damaged end is noticed, and gives the hash of it all.
    pub fn finish(mut self) -> Result<String> {
        let mut rest = Vec::new();
        while self.read_into(&mut rest)? {
            rest.clear();
        }
        Ok(format!("{:032x}", self.hasher.digest128()))
    }
}

/// An error that is not the system's comes from a decompressor.
fn explain(error: io::Error) -> anyhow::Error {
    if error.raw_os_error().is_some() {
        error.into()
    } else {
        anyhow!(DAMAGED)
    }
}
