use std::cmp::Ordering;

/// Sorts `items` in O(n log n) comparisons. Equal items keep their order.
///
/// ```
/// let items = vec![(2, 'a'), (1, 'b'), (2, 'c'), (1, 'd')];
/// let sorted = trivium::algo::merge_sort_by(items, |a, b| a.0.cmp(&b.0));
/// assert_eq!(sorted, [(1, 'b'), (1, 'd'), (2, 'a'), (2, 'c')]);
/// ```
#[must_use]
pub fn merge_sort_by<T>(items: Vec<T>, mut compare: impl FnMut(&T, &T) -> Ordering) -> Vec<T> {
    // Positions are sorted instead of items, so that each item moves once and needs no `Clone`.
    let mut order: Vec<usize> = (0..items.len()).collect();
    let mut spare = order.clone();
    sort(&mut order, &mut spare, &mut |a, b| {
        compare(&items[a], &items[b])
    });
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
    target: &mut [usize],
    spare: &mut [usize],
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) {
    if target.len() < 2 {
        return;
    }
    let middle = target.len() / 2;
    let (left, right) = spare.split_at_mut(middle);
    sort(left, &mut target[..middle], compare);
    sort(right, &mut target[middle..], compare);

    let (mut l, mut r) = (0, 0);
    for slot in target {
        // A tie goes to the left half, which is what makes the sort stable.
        if r == right.len() || (l < left.len() && compare(left[l], right[r]).is_le()) {
            *slot = left[l];
            l += 1;
        } else {
            *slot = right[r];
            r += 1;
        }
    }
}
