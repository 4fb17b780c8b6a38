//! A GEDCOM's own lines, which are kept beside the rows that answers read so that nothing is lost.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

/// Some whole records.
pub struct PackedBlock {
    pub first_line: u64,
    /// Some line restricts what it belongs to.
    pub has_restrictions: bool,
    pub packed: Vec<u8>,
}

/// Stands for a record's id in the index. It is stored, and so never changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct IdHash(u32);

impl IdHash {
    pub fn of(id: &str) -> IdHash {
        IdHash(xxh3_64(id.as_bytes()) as u32)
    }

    pub fn bucket(self) -> usize {
        self.0.to_be_bytes()[0].into()
    }

    /// The blocks that a bucket lists for it, ascending. Few of them are there for another id.
    pub fn blocks_in(self, bucket: &[u8]) -> Vec<u32> {
        let (numbers, _) = bucket.as_chunks();
        let (entries, _) = numbers.as_chunks();
        let mut blocks = Vec::new();
        for &[hash, block] in entries {
            if hash == self.0.to_le_bytes() {
                blocks.push(u32::from_le_bytes(block));
            }
        }
        blocks.dedup();
        blocks
    }
}

/// They are in a few large lists, whose memory goes back to the system before the people are stored.
pub struct KeptLines {
    /// As the header gives it, or empty.
    pub version: String,
    /// The blocks without their bytes, and where those are in `packed`.
    blocks: Vec<(PackedBlock, Range<usize>)>,
    packed: Vec<u8>,
    /// Each id, with a block that it should lead to.
    entries: Vec<(IdHash, u32)>,
}

impl KeptLines {
    pub fn new(version: String) -> KeptLines {
        KeptLines {
            version,
            blocks: Vec::new(),
            packed: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// `ids` are those that should lead to the block.
    pub fn add(&mut self, mut block: PackedBlock, ids: &[IdHash]) {
        let number = self.blocks.len() as u32;
        self.entries.extend(ids.iter().map(|&id| (id, number)));
        let start = self.packed.len();
        self.packed.extend(std::mem::take(&mut block.packed));
        self.blocks.push((block, start..self.packed.len()));
    }

    pub fn blocks(&self) -> impl Iterator<Item = PackedBlock> {
        self.blocks.iter().map(|(block, bytes)| PackedBlock {
            packed: self.packed[bytes.clone()].to_vec(),
            ..*block
        })
    }

    /// A row for each id would take as long to store as the people do. A bucket has many, in the order of their blocks.
    pub fn buckets(&mut self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        self.entries
            .sort_unstable_by_key(|&(id, block)| (id.bucket(), block));
        let buckets = self.entries.chunk_by(|a, b| a.0.bucket() == b.0.bucket());
        buckets.map(|entries| {
            let numbers = entries.iter().flat_map(|&(id, block)| [id.0, block]);
            (
                entries[0].0.bucket(),
                numbers.flat_map(u32::to_le_bytes).collect(),
            )
        })
    }
}
