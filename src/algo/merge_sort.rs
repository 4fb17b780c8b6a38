use std::cmp::Ordering;

/// What has just happened to the stretch that begins at `start`. Items go by their places before the sort.
pub(crate) enum SortStep<'a> {
    Split {
        start: usize,
        left: &'a [usize],
        right: &'a [usize],
    },
    Merge {
        start: usize,
        left: &'a [usize],
        merged: &'a [usize],
    },
}

/// Sorts `items` in O(n log n) comparisons. Equal items keep their order.
///
/// ```
/// let items = vec![(2, 'a'), (1, 'b'), (2, 'c'), (1, 'd')];
/// let sorted = trivium::algo::merge_sort_by(items, |a, b| a.0.cmp(&b.0));
/// assert_eq!(sorted, [(1, 'b'), (1, 'd'), (2, 'a'), (2, 'c')]);
/// ```
#[must_use]
pub fn merge_sort_by<T>(items: Vec<T>, compare: impl FnMut(&T, &T) -> Ordering) -> Vec<T> {
    observed_merge_sort(items, compare, |_| {})
}

pub(crate) fn observed_merge_sort<T>(
    items: Vec<T>,
    mut compare: impl FnMut(&T, &T) -> Ordering,
    mut observe: impl FnMut(SortStep),
) -> Vec<T> {
    // Positions are sorted instead of items, so that each item moves once and needs no `Clone`.
    let mut order: Vec<usize> = (0..items.len()).collect();
    let mut spare = order.clone();
    let mut compare_at = |a: usize, b: usize| compare(&items[a], &items[b]);
    sort(0, &mut order, &mut spare, &mut compare_at, &mut observe);

    let mut slots: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order
        .into_iter()
        .filter_map(|position| slots[position].take())
        .collect()
}

/// Sorts `items` by a key. Items with equal keys keep their order.
#[must_use]
pub fn merge_sort_by_key<T, K: Ord>(items: Vec<T>, mut key: impl FnMut(&T) -> K) -> Vec<T> {
    merge_sort_by(items, |a, b| key(a).cmp(&key(b)))
}

/// Both slices come in with the same content; `target` leaves sorted.
fn sort(
    start: usize,
    target: &mut [usize],
    spare: &mut [usize],
    compare: &mut impl FnMut(usize, usize) -> Ordering,
    observe: &mut impl FnMut(SortStep),
) {
    if target.len() < 2 {
        return;
    }
    let middle = target.len() / 2;
    let (left, right) = spare.split_at_mut(middle);
    observe(SortStep::Split { start, left, right });
    sort(start, left, &mut target[..middle], compare, observe);
    sort(
        start + middle,
        right,
        &mut target[middle..],
        compare,
        observe,
    );
    merge(left, right, target, compare);
    observe(SortStep::Merge {
        start,
        left,
        merged: target,
    });
}

/// Fills `target` from two sorted halves.
fn merge(
    left: &[usize],
    right: &[usize],
    target: &mut [usize],
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) {
    let mut next_left = 0;
    let mut next_right = 0;
    for slot in target {
        let takes_left = match (left.get(next_left), right.get(next_right)) {
            // A tie goes to the left half, which is what makes the sort stable.
            (Some(&a), Some(&b)) => compare(a, b).is_le(),
            (Some(_), None) => true,
            (None, _) => false,
        };
        if takes_left {
            *slot = left[next_left];
            next_left += 1;
        } else {
            *slot = right[next_right];
            next_right += 1;
        }
    }
}
