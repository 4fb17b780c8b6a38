//! *The order*: all boards, stably sorted by score.

use std::cmp::Ordering;

use super::board::Board;
use crate::algo::{binary_search_by, merge_sort_by, merge_sort_by_key};

/// Boards with their scores, in the order.
pub fn sort_boards(boards: impl IntoIterator<Item = Board>) -> Vec<(i32, Board)> {
    merge_sort_by_key(
        boards
            .into_iter()
            .map(|board| (board.score(), board))
            .collect(),
        |&(score, _)| score,
    )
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
    /// By score, each after the index of its first board.
    groups: Vec<(u64, ScoreGroup)>,
    boards: u64,
}

impl Order {
    pub fn new(groups: Vec<ScoreGroup>) -> Order {
        let mut boards = 0;
        let with_index = |group: ScoreGroup| {
            boards += group.boards;
            (boards - group.boards, group)
        };
        let groups = merge_sort_by_key(groups, |group| group.score)
            .into_iter()
            .map(with_index)
            .collect();
        Order { groups, boards }
    }

    pub fn of_sorted(sorted: &[(i32, Board)]) -> Order {
        let group = |same: &[(i32, Board)]| {
            let ((score, first), (_, last)) = (same[0], same[same.len() - 1]);
            ScoreGroup {
                score,
                boards: same.len() as u64,
                first,
                last,
            }
        };
        Order::new(sorted.chunk_by(|a, b| a.0 == b.0).map(group).collect())
    }

    pub fn boards(&self) -> u64 {
        self.boards
    }

    pub fn groups(&self) -> impl DoubleEndedIterator<Item = &ScoreGroup> {
        self.groups.iter().map(|(_, group)| group)
    }

    /// The index of the first board with a score, or where it would go; and the boards that have it.
    pub fn search(&self, score: i32) -> (u64, Option<&ScoreGroup>) {
        match binary_search_by(&self.groups, |(_, group)| group.score.cmp(&score)) {
            Ok(found) => (self.groups[found].0, Some(&self.groups[found].1)),
            Err(next) => (
                self.groups
                    .get(next)
                    .map_or(self.boards, |&(index, _)| index),
                None,
            ),
        }
    }

    /// The score of the middle board, the mean of the middle two, or 0 with no boards.
    pub fn median(&self) -> f64 {
        let middle = [self.boards.saturating_sub(1) / 2, self.boards / 2];
        f64::from(
            middle
                .iter()
                .filter_map(|&index| self.score_at(index))
                .sum::<i32>(),
        ) / 2.0
    }

    fn score_at(&self, index: u64) -> Option<i32> {
        let holds = |&(first, group): &(u64, ScoreGroup)| {
            if first + group.boards <= index {
                Ordering::Less
            } else {
                first.max(index).cmp(&index)
            }
        };
        binary_search_by(&self.groups, holds)
            .ok()
            .map(|found| self.groups[found].1.score)
    }
}
