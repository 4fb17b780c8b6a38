//! *The order*: all boards, stably sorted by score.

use std::cmp::Ordering;

use crate::algo::{
    Probe, binary_search_by, merge_sort_by, merge_sort_by_key, observed_binary_search,
};
use crate::chess::board::Board;

/// Boards with their scores, in the order.
pub fn sort_boards(boards: impl IntoIterator<Item = Board>) -> Vec<(i32, Board)> {
    let scored = boards.into_iter().map(|board| (board.score(), board));
    merge_sort_by_key(scored.collect(), |&(score, _)| score)
}

/// Each distinct board with how often it occurs, bytewise.
pub fn repetitions(boards: Vec<Board>) -> Vec<(Board, u64)> {
    merge_sort_by(boards, Board::cmp)
        .chunk_by(Board::eq)
        .map(|same| (same[0], same.len() as u64))
        .collect()
}

/// The boards that share a score.
#[derive(Clone, Copy, Debug)]
pub struct ScoreGroup {
    pub score: i32,
    pub boards: u64,
    pub first: Board,
    pub last: Board,
}

/// The order, summed up in one group a score: enough for every question but the full listing.
pub struct Order {
    /// The spans are sorted by score.
    spans: Vec<Span>,
    boards: u64,
}

/// Where a group's boards are in the order.
struct Span {
    start: u64,
    group: ScoreGroup,
}

impl Span {
    fn compare_to(&self, index: u64) -> Ordering {
        if self.start + self.group.boards <= index {
            Ordering::Less
        } else if self.start > index {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }
}

impl Order {
    pub fn new(groups: Vec<ScoreGroup>) -> Order {
        let mut spans = Vec::with_capacity(groups.len());
        let mut boards = 0;
        for group in merge_sort_by_key(groups, |group| group.score) {
            spans.push(Span {
                start: boards,
                group,
            });
            boards += group.boards;
        }
        Order { spans, boards }
    }

    pub fn of_sorted(sorted: &[(i32, Board)]) -> Order {
        let mut groups = Vec::new();
        for same in sorted.chunk_by(|(a, _), (b, _)| a == b) {
            let (score, first) = same[0];
            let (_, last) = same[same.len() - 1];
            groups.push(ScoreGroup {
                score,
                boards: same.len() as u64,
                first,
                last,
            });
        }
        Order::new(groups)
    }

    pub fn boards(&self) -> u64 {
        self.boards
    }

    pub fn groups(&self) -> impl DoubleEndedIterator<Item = &ScoreGroup> {
        self.spans.iter().map(|span| &span.group)
    }

    /// The index of the first board with a score, or where it would go; and the boards that have it.
    pub fn search(&self, score: i32) -> (u64, Option<&ScoreGroup>) {
        self.observed_search(score, |_| {})
    }

    /// It searches the indexes of all the boards, as if they were in one sorted list.
    pub fn observed_search(
        &self,
        score: i32,
        observe: impl FnMut(Probe),
    ) -> (u64, Option<&ScoreGroup>) {
        let compare = |index| self.score_at(index as u64).cmp(&Some(score));
        match observed_binary_search(self.boards as usize, compare, observe) {
            Ok(found) => (found as u64, self.group_at(found as u64)),
            Err(next) => (next as u64, None),
        }
    }

    /// The score of the middle board, the mean of the middle two, or 0 with no boards.
    pub fn median(&self) -> f64 {
        let lower = self.score_at(self.boards.saturating_sub(1) / 2);
        let upper = self.score_at(self.boards / 2);
        f64::from(lower.unwrap_or(0) + upper.unwrap_or(0)) / 2.0
    }

    pub fn score_at(&self, index: u64) -> Option<i32> {
        self.group_at(index).map(|group| group.score)
    }

    fn group_at(&self, index: u64) -> Option<&ScoreGroup> {
        let found = binary_search_by(&self.spans, |span| span.compare_to(index)).ok()?;
        Some(&self.spans[found].group)
    }
}
