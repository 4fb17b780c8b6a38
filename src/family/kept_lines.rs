//! A GEDCOM's own lines, which are kept beside the rows that answers read so that nothing is lost.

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

pub struct KeptLines {
    /// As the header gives it, or empty.
    pub version: String,
    pub blocks: Vec<PackedBlock>,
    /// A row for each id would take as long to store as the people do. A bucket has many, in no order.
    pub buckets: Vec<Vec<u8>>,
}

impl KeptLines {
    pub fn new(version: String) -> KeptLines {
        KeptLines {
            version,
            blocks: Vec::new(),
            buckets: vec![Vec::new(); 1 << u8::BITS],
        }
    }

    /// `ids` are those that should lead to the block.
    pub fn add(&mut self, block: PackedBlock, ids: &[IdHash]) {
        let number = self.blocks.len() as u32;
        for id in ids {
            let entry = [id.0, number].map(u32::to_le_bytes);
            self.buckets[id.bucket()].extend_from_slice(entry.as_flattened());
        }
        self.blocks.push(block);
    }
}
