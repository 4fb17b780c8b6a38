//! When someone played, how well and against whom: the evidence that two names are one person's.

use std::collections::BTreeMap;

use foldhash::HashSet;

/// Nobody plays for more years than this, nor comes back after half as many.
const LONGEST_CAREER: u16 = 80;
/// With this many opponents each, two spellings of one person have mostly met the same one.
const MANY_OPPONENTS: usize = 5;

#[derive(Default)]
pub struct Career {
    /// The ratings of each year with games.
    years: BTreeMap<u16, Ratings>,
    /// The ratings of all the games, dated or not.
    ratings: Ratings,
    /// A number for each opponent, which most of that opponent's spellings share.
    opponents: HashSet<usize>,
}

#[derive(Clone, Copy, Default)]
struct Ratings {
    sum: u64,
    count: u64,
}

impl Ratings {
    fn absorb(&mut self, more: Ratings) {
        self.sum += more.sum;
        self.count += more.count;
    }

    fn mean(self) -> Option<u64> {
        self.sum.checked_div(self.count)
    }
}

impl Career {
    pub fn add_game(&mut self, year: Option<u16>, rating: Option<u32>, opponent: Option<usize>) {
        let rating = Ratings {
            sum: rating.unwrap_or(0).into(),
            count: rating.is_some().into(),
        };
        self.ratings.absorb(rating);
        if let Some(year) = year {
            self.years.entry(year).or_default().absorb(rating);
        }
        self.opponents.extend(opponent);
    }

    pub fn absorb(&mut self, more: Career) {
        self.ratings.absorb(more.ratings);
        for (year, ratings) in more.years {
            self.years.entry(year).or_default().absorb(ratings);
        }
        self.opponents.extend(more.opponents);
    }

    /// Points for their being one person's or, if negative, against. `None` if they can't be.
    pub fn evidence(&self, other: &Career) -> Option<i32> {
        let ratings = self.rating_evidence(other);
        let years = match self.years_apart(other) {
            // With nothing to compare, the names decide.
            None => ratings.is_none().into(),
            Some(0..=2) => 1,
            Some(3..=10) => 0,
            Some(apart) if apart > LONGEST_CAREER / 2 => return None,
            Some(_) if self.years_spanned(other) > LONGEST_CAREER => return None,
            Some(11..=20) => -1,
            Some(_) => -4,
        };
        Some(years + ratings.unwrap_or(0) + self.opponent_evidence(other))
    }

    fn years_apart(&self, other: &Career) -> Option<u16> {
        let gaps = |&ours: &u16| other.years.keys().map(move |&theirs| ours.abs_diff(theirs));
        self.years.keys().flat_map(gaps).min()
    }

    fn years_spanned(&self, other: &Career) -> u16 {
        let years = || self.years.keys().chain(other.years.keys());
        let ends = years().min().zip(years().max());
        ends.map_or(0, |(first, last)| last - first)
    }

    fn rating_evidence(&self, other: &Career) -> Option<i32> {
        const CLOSE: u64 = 75;
        const SWING: u64 = 150;
        const SWING_A_YEAR: u64 = 50;
        const WIDEST_SWING: u64 = 400;
        let (years_apart, difference) = self.rating_difference(other)?;
        let possible = (SWING + SWING_A_YEAR * u64::from(years_apart)).min(WIDEST_SWING);
        Some(match difference {
            ..=CLOSE => 2,
            _ if difference <= possible => 1,
            _ => -5,
        })
    }

    /// How many years lie between the ratings that are nearest in time, and their median difference.
    fn rating_difference(&self, other: &Career) -> Option<(u16, u64)> {
        let mut pairs = Vec::new();
        for (year, rating) in self.rated_years() {
            let compare = |(then, theirs)| (year.abs_diff(then), rating.abs_diff(theirs));
            pairs.extend(other.rated_years().map(compare).min());
        }
        pairs.sort_unstable();
        let Some(nearest) = pairs.chunk_by(|a, b| a.0 == b.0).next() else {
            // Undated ratings may be any number of years apart.
            let difference = self.ratings.mean()?.abs_diff(other.ratings.mean()?);
            return Some((LONGEST_CAREER, difference));
        };
        Some(nearest[(nearest.len() - 1) / 2])
    }

    fn rated_years(&self) -> impl Iterator<Item = (u16, u64)> {
        let years = self.years.iter();
        years.filter_map(|(&year, ratings)| Some((year, ratings.mean()?)))
    }

    fn opponent_evidence(&self, other: &Career) -> i32 {
        let fewest = self.opponents.len().min(other.opponents.len());
        match self.opponents.intersection(&other.opponents).count() {
            0 if fewest >= MANY_OPPONENTS => -1,
            0 => 0,
            1 | 2 => 1,
            _ => 2,
        }
    }
}
