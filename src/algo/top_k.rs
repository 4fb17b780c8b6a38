use super::merge_sort_by;

/// Keeps the least few of any number of items.
pub struct TopK<T> {
    wanted: usize,
    kept: Vec<T>,
    /// The items are ranked again when there are this many.
    capacity: usize,
    /// Whether `kept` starts with as many ranked items as are wanted.
    is_full: bool,
    are_same: fn(&T, &T) -> bool,
}

impl<T: Ord> TopK<T> {
    pub fn new(wanted: usize) -> Self {
        // Items that come in descending order all get in, and should not each cost a sort.
        const SPARE: usize = 1024;
        TopK {
            capacity: wanted.saturating_mul(2).saturating_add(SPARE),
            ..TopK::distinct(wanted, |_, _| false)
        }
    }

    /// Neighbours in the ranking that `are_same` take one place between them.
    pub fn distinct(wanted: usize, are_same: fn(&T, &T) -> bool) -> Self {
        TopK {
            wanted,
            kept: Vec::new(),
            capacity: wanted.saturating_mul(2),
            is_full: false,
            are_same,
        }
    }

    /// The item that a newcomer must beat, once there is one.
    pub fn cutoff(&self) -> Option<&T> {
        let last = self.wanted.checked_sub(1).filter(|_| self.is_full)?;
        self.kept.get(last)
    }

    pub fn offer(&mut self, item: T) {
        if self.cutoff().is_some_and(|cutoff| item >= *cutoff) {
            return;
        }
        self.kept.push(item);
        if self.kept.len() >= self.capacity {
            self.rank();
        }
    }

    /// The least first.
    pub fn ranked(mut self) -> impl Iterator<Item = T> {
        self.rank();
        self.kept.into_iter()
    }

    fn rank(&mut self) {
        self.kept = merge_sort_by(std::mem::take(&mut self.kept), T::cmp);
        self.kept.dedup_by(|a, b| (self.are_same)(a, b));
        self.kept.truncate(self.wanted);
        self.is_full = self.kept.len() == self.wanted;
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
            assert!(top.ranked().eq(0..wanted.min(5003)));
        }
    }
}
