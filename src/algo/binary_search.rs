use std::cmp::Ordering;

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
    // Everything before `low` is too small; nothing from `high` on is.
    let mut low = 0;
    let mut high = sorted.len();
    while low < high {
        let middle = low + (high - low) / 2;
        if compare(&sorted[middle]).is_lt() {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    match sorted.get(low) {
        Some(item) if compare(item).is_eq() => Ok(low),
        _ => Err(low),
    }
}
