//! Which ids each source's games take. Ids rise in import order, and room is left after each
//! source, so that one can grow without moving those that follow it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::algo::merge_sort_by_key;

/// Room is only left among these, so that as many again are sure to be free for games.
const SPACIOUS_IDS: u64 = 1 << 31;
/// The room shrinks as ids run out, so that this many more sources could always have as much.
const SOURCES_TO_COME: u64 = 1000;

/// The ids that a source would like.
#[derive(Clone, Copy)]
pub(super) struct IdRange {
    pub first: u64,
    pub count: u64,
}

impl IdRange {
    fn last(self) -> u64 {
        self.first + self.count - 1
    }
}

/// Where a source starts that follows an id: 1, then 1,000,001, 2,000,001 and so on.
pub(super) fn start_after(last: u64) -> u64 {
    let share = SPACIOUS_IDS.saturating_sub(last) / SOURCES_TO_COME;
    match share.checked_ilog10() {
        Some(digits) if last > 0 => {
            let step = 10_u64.pow(digits);
            (last + step / 2).next_multiple_of(step) + 1
        }
        _ => last + 1,
    }
}

/// The first id of each source. The largest have their preferred range first, since moving costs by the game.
pub(super) fn place(preferred: &[IdRange]) -> Vec<u64> {
    // How many ids all the sources before each one need.
    let mut needed = vec![0];
    for range in preferred {
        needed.push(needed[needed.len() - 1] + range.count);
    }
    let mut granted = BTreeSet::new();
    let all = (0..preferred.len()).collect();
    for source in merge_sort_by_key(all, |&source| Reverse(preferred[source].count)) {
        // The ids before a preferred range that those sources would leave free. It can only grow along the order.
        let spare = |source: usize| (preferred[source].first - 1).checked_sub(needed[source]);
        let before = granted.range(..source).next_back();
        let after = granted.range(source..).next();
        if spare(source) >= before.map_or(Some(0), |&before| spare(before))
            && after.is_none_or(|&after| spare(source) <= spare(after))
        {
            granted.insert(source);
        }
    }

    let mut firsts = Vec::with_capacity(preferred.len());
    let mut last = 0;
    for (source, range) in preferred.iter().enumerate() {
        let first = match granted.range(source..).next() {
            Some(&next) if next == source => range.first,
            Some(&next) => {
                let free = preferred[next].first - 1 - last - (needed[next] - needed[source]);
                let gaps = (next - source + 1) as u64;
                start_after(last).min(last + 1 + free / gaps)
            }
            None => start_after(last),
        };
        firsts.push(first);
        last = IdRange { first, ..*range }.last();
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(preferred: &[(u64, u64)]) -> Vec<u64> {
        let preferred = preferred
            .iter()
            .map(|&(first, count)| IdRange { first, count });
        place(&preferred.collect::<Vec<_>>())
    }

    #[test]
    fn a_small_source_takes_the_room_before_a_large_one() {
        assert_eq!(placed(&[(2_000_001, 7), (1_000_001, 900)]), [1, 1_000_001]);
    }

    #[test]
    fn a_large_source_moves_only_if_there_is_no_room_before_it() {
        assert_eq!(placed(&[(1, 6), (7, 900)]), [1, 7]);
        assert_eq!(placed(&[(1, 7), (7, 900)]), [1, 1_000_001]);
        assert_eq!(placed(&[(1, 900), (901, 7), (907, 6)]), [1, 901, 1_000_001]);
    }

    #[test]
    fn the_room_never_uses_up_the_ids() {
        let last = (0..100_000).fold(0, |last, _| start_after(last) + 99);
        assert!(last < SPACIOUS_IDS + 100 * 100_000);
    }
}
