//! Sorting the occurrences of one run, within the processor's cache.

use std::io;

use crate::chess::IndexEntry;

/// Each entry has an occurrence's index in these low bits.
const INDEX_BITS: u32 = 20;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;
/// Of the groups of eleven squares that make a board, from 0.
const LAST_GROUP: usize = 5;

/// Visits them by board. Those of one board keep their order.
pub(super) fn each_sorted(
    entries: &[IndexEntry],
    mut visit: impl FnMut(&IndexEntry),
) -> io::Result<()> {
    if entries.len() as u64 > INDEX_MASK {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut rough_order: Vec<u64> = (0..entries.len() as u64).collect();
    sort_by_group(&mut rough_order, entries, 0);
    let mut alike = Vec::new();
    let mut order = Vec::new();
    for tied in rough_order.chunk_by(are_tied) {
        // Copied together, the rest of their sorting stays in the nearest cache.
        alike.clear();
        alike.extend(tied.iter().map(|&entry| entries[index_of(entry)]));
        order.clear();
        order.extend(0..alike.len() as u64);
        sort_by_board(&mut order, &alike, 1);
        for &entry in &order {
            visit(&alike[index_of(entry)]);
        }
    }
    Ok(())
}

/// Sorts indexes by eleven squares at a time, and goes on only where those tie.
fn sort_by_board(order: &mut [u64], entries: &[IndexEntry], group: usize) {
    sort_by_group(order, entries, group);
    for tied in order.chunk_by_mut(are_tied) {
        if tied.len() > 1 && group < LAST_GROUP {
            sort_by_board(tied, entries, group + 1);
        }
    }
}

/// The squares go in each entry's high bits, since plain integers sort quickest.
fn sort_by_group(order: &mut [u64], entries: &[IndexEntry], group: usize) {
    for entry in order.iter_mut() {
        let squares = entries[index_of(*entry)].board.eleven_squares(group);
        *entry = squares << INDEX_BITS | *entry & INDEX_MASK;
    }
    order.sort_unstable();
}

fn index_of(entry: u64) -> usize {
    (entry & INDEX_MASK) as usize
}

fn are_tied(a: &u64, b: &u64) -> bool {
    a >> INDEX_BITS == b >> INDEX_BITS
}
