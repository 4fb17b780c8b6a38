use crate::algo::merge_sort_by;

/// The candidates are ranked when they are this many more than twice those wanted.
const SPARE_CANDIDATES: usize = 1024;

/// Keeps the least few of any number of items.
pub struct TopK<T> {
    wanted: usize,
    kept: Vec<T>,
    /// Whether the first of them are ranked, and as many as are wanted.
    is_full: bool,
}

impl<T: Ord> TopK<T> {
    pub fn new(wanted: usize) -> Self {
        TopK {
            wanted,
            kept: Vec::new(),
            is_full: false,
        }
    }

    pub fn offer(&mut self, item: T) {
        if self.is_full
            && self.kept[..self.wanted]
                .last()
                .is_none_or(|worst| item >= *worst)
        {
            return;
        }
        self.kept.push(item);
        if self.kept.len()
            > self
                .wanted
                .saturating_mul(2)
                .saturating_add(SPARE_CANDIDATES)
        {
            self.rank();
            self.is_full = true;
        }
    }

    /// The least first.
    pub fn ranked(mut self) -> Vec<T> {
        self.rank();
        self.kept
    }

    fn rank(&mut self) {
        self.kept = merge_sort_by(std::mem::take(&mut self.kept), T::cmp);
        self.kept.truncate(self.wanted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_are_kept_wherever_they_come() {
        for wanted in [0, 3, 6000] {
            let mut top = TopK::new(wanted);
            (0..5003).for_each(|step| top.offer((step * 77 + 1000) % 5003));
            assert_eq!(top.ranked(), (0..wanted.min(5003)).collect::<Vec<_>>());
        }
    }
}
