use std::cmp::Ordering;

/// A look at the item in the middle of the indexes from `low` up to `high`, which is not one of them.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub low: usize,
    pub middle: usize,
    pub high: usize,
}

/// Searches a sorted slice in O(log n). `compare` says how an item stands to the wanted one.
///
/// # Errors
///
/// `Ok` holds the index of the first match. Without one, `Err` holds the insertion point.
///
/// ```
/// use trivium::algo::binary_search_by;
///
/// let scores = [-29, -24, 0, 2, 5, 5];
/// assert_eq!(binary_search_by(&scores, |score| score.cmp(&5)), Ok(4));
/// assert_eq!(binary_search_by(&scores, |score| score.cmp(&7)), Err(6));
/// ```
pub fn binary_search_by<T>(
    sorted: &[T],
    mut compare: impl FnMut(&T) -> Ordering,
) -> Result<usize, usize> {
    observed_binary_search(sorted.len(), |index| compare(&sorted[index]), |_| {})
}

/// The same, for any `count` sorted items that `compare` can reach by index.
pub(crate) fn observed_binary_search(
    count: usize,
    mut compare: impl FnMut(usize) -> Ordering,
    mut observe: impl FnMut(Probe),
) -> Result<usize, usize> {
    // Everything before `low` is too small; nothing from `high` on is.
    let mut low = 0;
    let mut high = count;
    while low < high {
        let middle = low + (high - low) / 2;
        observe(Probe { low, middle, high });
        if compare(middle).is_lt() {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if low < count && compare(low).is_eq() {
        Ok(low)
    } else {
        Err(low)
    }
}
