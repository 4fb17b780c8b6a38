//! The nodes of a row that stay side by side: a couple, or someone between their partners.

use std::collections::VecDeque;

use super::units::Unit;
use crate::algo::merge_sort_by_key;

/// In a herd, mates of mates would tie a whole row together.
const LONGEST_CHAIN: usize = 8;

/// `ranks` is each node's place in the order that the blocks should keep, and they come in that order.
/// One who `is_loose` has no line going up, and so can be anywhere near their partner.
pub fn blocks(
    units: &[Unit],
    rows: &[usize],
    ranks: &[usize],
    is_loose: impl Fn(usize) -> bool,
) -> Vec<Vec<usize>> {
    let couples = units.iter().filter_map(|unit| {
        let pair: [usize; 2] = Vec::from_iter(unit.uppers()).try_into().ok()?;
        (rows[pair[0]] == rows[pair[1]]).then_some(pair)
    });
    let couples = merge_sort_by_key(couples.collect(), |&[a, b]| ranks[a].max(ranks[b]));

    let mut block_of: Vec<usize> = (0..rows.len()).collect();
    let mut blocks: Vec<VecDeque<usize>> = (0..rows.len()).map(|node| [node].into()).collect();
    for [mut host, mut guest] in couples {
        let size = |node: usize| blocks[block_of[node]].len();
        if size(host) < size(guest) {
            (host, guest) = (guest, host);
        }
        let (own, other) = (block_of[host], block_of[guest]);
        let is_end = |node: usize| {
            [
                blocks[block_of[node]].front(),
                blocks[block_of[node]].back(),
            ]
            .contains(&Some(&node))
        };
        let fits_beside =
            is_end(host) && is_end(guest) && size(host) + size(guest) <= LONGEST_CHAIN;
        if own == other || !(fits_beside || (size(guest) == 1 && is_loose(guest))) {
            continue;
        }
        let mut arriving = Vec::from(std::mem::take(&mut blocks[other]));
        if arriving[0] != guest {
            arriving.reverse();
        }
        let block = &mut blocks[own];
        let goes_first = match fits_beside {
            true => block.back() != Some(&host),
            false => block.len().is_multiple_of(2),
        };
        for node in arriving {
            block_of[node] = own;
            match goes_first {
                true => block.push_front(node),
                false => block.push_back(node),
            }
        }
    }

    let blocks = blocks.into_iter().filter(|block| !block.is_empty());
    let ranked = blocks.map(|block| {
        let mut block = Vec::from(block);
        if ranks[block[0]] > ranks[block[block.len() - 1]] {
            block.reverse();
        }
        (block.iter().map(|&node| ranks[node]).min(), block)
    });
    let ranked = merge_sort_by_key(ranked.collect(), |&(rank, _)| rank);
    ranked.into_iter().map(|(_, block)| block).collect()
}
