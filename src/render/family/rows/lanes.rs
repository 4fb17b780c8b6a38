//! The height of each level line between two rows, so that none runs along another and few are crossed.

use std::collections::BTreeMap;

use crate::algo::merge_sort_by;

/// Two lines that come nearer than this would read as one.
const CLEARANCE: f64 = 6.0;

/// A level line, which a line from above meets at `stem`.
#[derive(Clone, Copy)]
pub struct Bar {
    pub left: f64,
    pub right: f64,
    pub stem: f64,
    /// How many lanes it takes, with its label.
    pub lanes: usize,
}

/// The lane of each of the lines that join couples, from 0 at the top. A short one goes inside a long one.
pub fn nested(bars: &[Bar]) -> Vec<usize> {
    let length = |place: usize| bars[place].right - bars[place].left;
    let places = (0..bars.len()).collect();
    stacked(
        bars,
        merge_sort_by(places, |&a, &b| length(a).total_cmp(&length(b))),
    )
}

/// The same for the lines that children hang from. One that passes under the next one's stem goes below it.
pub fn staggered(bars: &[Bar]) -> Vec<usize> {
    let places = (0..bars.len()).collect();
    let mut order = merge_sort_by(places, |&a, &b| bars[a].stem.total_cmp(&bars[b].stem));
    let is_below_next =
        |&one: &usize, &next: &usize| bars[one].right + CLEARANCE >= bars[next].stem;
    for run in order.chunk_by_mut(is_below_next) {
        run.reverse();
    }
    stacked(bars, order)
}

/// Each bar in turn goes just below the earlier ones that it overlaps.
fn stacked(bars: &[Bar], order: Vec<usize>) -> Vec<usize> {
    // How many lanes are taken from each x to the next.
    let mut taken = BTreeMap::from([(i64::MIN, 0)]);
    let mut lanes = vec![0; bars.len()];
    for place in order {
        let bar = bars[place];
        let (left, right) = (bar.left as i64, (bar.right + CLEARANCE) as i64);
        let at = |x| taken.range(..=x).next_back().map_or(0, |(_, &lanes)| lanes);
        let (at_left, at_right) = (at(left), at(right));
        let covered = Vec::from_iter(taken.range(left..right).map(|(&x, _)| x));
        let covered = covered.iter().filter_map(|x| taken.remove(x));
        lanes[place] = covered.fold(at_left, usize::max);
        taken.extend([(left, lanes[place] + bar.lanes), (right, at_right)]);
    }
    lanes
}
