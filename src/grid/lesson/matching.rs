//! Giving rows distinct words, by augmenting paths.
//!
//! A word that has a row may be moved to another, but is never dropped. So letting words in by
//! turns, the most wanted first, gives as many of each turn as any assignment could have.

/// For each row, its word if it has one.
pub(super) struct Matching(pub Vec<Option<usize>>);

impl Matching {
    pub fn empty(rows: usize) -> Matching {
        Matching(vec![None; rows])
    }

    /// `options` has the words that fit each row.
    pub fn largest(options: &[&[usize]], is_allowed: impl Fn(usize) -> bool) -> Matching {
        let mut matching = Matching::empty(options.len());
        matching.extend(options, is_allowed);
        matching
    }

    pub fn words(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().copied()
    }

    pub fn size(&self) -> usize {
        self.words().count()
    }

    pub fn is_full(&self) -> bool {
        !self.0.contains(&None)
    }

    /// The same, with that word's row empty.
    pub fn without(&self, word: usize) -> Matching {
        Matching(
            self.0
                .iter()
                .map(|it| it.filter(|&held| held != word))
                .collect(),
        )
    }

    /// Fills every empty row that can be filled. A row takes its earlier options first.
    pub fn extend(&mut self, options: &[&[usize]], is_allowed: impl Fn(usize) -> bool) {
        let mut visited = vec![false; self.0.len()];
        for row in 0..self.0.len() {
            if self.0[row].is_none() {
                visited.fill(false);
                self.find_word(row, options, &is_allowed, &mut visited);
            }
        }
    }

    /// Gives a row a free word, or else one whose holder can find another.
    fn find_word(
        &mut self,
        row: usize,
        options: &[&[usize]],
        is_allowed: &impl Fn(usize) -> bool,
        visited: &mut [bool],
    ) -> bool {
        visited[row] = true;
        let allowed = || options[row].iter().copied().filter(|&it| is_allowed(it));
        let free = allowed().find(|&word| self.holder(word).is_none());
        let found = free.or_else(|| {
            allowed().find(|&word| {
                self.holder(word).is_some_and(|holder| {
                    !visited[holder] && self.find_word(holder, options, is_allowed, visited)
                })
            })
        });
        self.0[row] = found.or(self.0[row]);
        found.is_some()
    }

    fn holder(&self, word: usize) -> Option<usize> {
        self.0.iter().position(|&held| held == Some(word))
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const WANTED: usize = 3;

    /// The most wanted words that an assignment can have, and then the most words.
    fn best(options: &[&[usize]], taken: &[usize]) -> (usize, usize) {
        let Some((row, rest)) = options.split_first() else {
            return (taken.iter().filter(|&&it| it < WANTED).count(), taken.len());
        };
        let free = row.iter().filter(|word| !taken.contains(word));
        free.map(|&word| best(rest, &[taken, &[word]].concat()))
            .fold(best(rest, taken), Ord::max)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn two_turns_do_as_well_as_trying_everything(rows in vec(vec(0..7usize, 0..4), 1..7)) {
            let options: Vec<&[usize]> = rows.iter().map(Vec::as_slice).collect();
            let mut matching = Matching::largest(&options, |word| word < WANTED);
            matching.extend(&options, |_| true);
            let wanted = matching.words().filter(|&word| word < WANTED).count();
            prop_assert_eq!((wanted, matching.size()), best(&options, &[]));
            for (row, word) in matching.0.iter().enumerate() {
                if let Some(word) = *word {
                    prop_assert!(rows[row].contains(&word));
                    prop_assert_eq!(matching.holder(word), Some(row));
                }
            }
        }
    }
}
