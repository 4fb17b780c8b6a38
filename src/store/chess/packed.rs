//! Blobs that hold records of a fixed size, end to end.

use zerocopy::{FromBytes, Immutable};

/// Keys and the blobs of a block start with this byte, so that the sqlite3 shell prints no raw bytes.
pub(super) const LEAD: u8 = 0;

/// All the whole records in some bytes, without copying them.
pub(super) fn records<Record: FromBytes + Immutable>(bytes: &[u8]) -> &[Record] {
    <[Record]>::ref_from_prefix(bytes).map_or(&[], |(records, _rest)| records)
}

pub(super) fn after_lead(blob: &[u8]) -> &[u8] {
    blob.get(1..).unwrap_or_default()
}
