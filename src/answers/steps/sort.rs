//! Merge sort, of boards by their scores.

use std::cell::Cell;

use serde::Serialize;

use super::{Cut, MOST_STEPS};
use crate::algo::{SortStep, observed_merge_sort};
use crate::answers::chess::{BoardSource, ScoredBoard, unsorted_boards};
use crate::answers::{Answer, Result};

/// They are all in memory, unlike those that `ordenar` lists without its steps.
const MOST_BOARDS: usize = 1_000_000;
const USUAL_BOARDS_SHOWN: usize = 100;
/// A step shows the first scores of a longer stretch.
const MOST_SCORES_SHOWN: usize = 64;
/// Boards that follow each other nearly always have one score, which would leave nothing to sort.
const SAMPLE_SPACING: usize = 25;

pub struct SortQuery {
    /// Only so many boards are sorted, which are spread over the first games.
    pub sample: Option<usize>,
    /// The stretch of the result that is wanted.
    pub from: usize,
    pub limit: Option<usize>,
}

#[derive(Serialize)]
pub struct BoardSort {
    #[serde(rename = "n")]
    pub count: usize,
    #[serde(rename = "comparaciones")]
    pub comparisons: u64,
    #[serde(rename = "n_log2_n")]
    pub bound: f64,
    #[serde(rename = "pasos")]
    pub steps: Vec<SortStretch>,
    #[serde(rename = "tableros")]
    pub boards: Vec<ScoredBoard>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Action {
    #[serde(rename = "partir")]
    Split,
    #[serde(rename = "mezclar")]
    Merge,
}

/// Its halves are from `start` up to `middle`, and from there up to `end`.
#[derive(Serialize)]
pub struct SortStretch {
    #[serde(rename = "accion")]
    pub action: Action,
    /// How many splits have led to it.
    #[serde(rename = "nivel")]
    pub depth: usize,
    #[serde(rename = "inicio")]
    pub start: usize,
    #[serde(rename = "medio")]
    pub middle: usize,
    #[serde(rename = "fin")]
    pub end: usize,
    /// As they are after the step.
    #[serde(rename = "puntuaciones")]
    pub scores: Vec<i32>,
    /// From the start of the sort.
    #[serde(rename = "comparaciones")]
    pub comparisons: u64,
}

pub fn board_sort(source: &BoardSource, query: &SortQuery) -> Result<Answer<BoardSort>> {
    let Answer {
        value: boards,
        mut notices,
    } = boards_to_sort(source, query.sample)?;
    let scores = Vec::from_iter(boards.iter().map(|it| it.score));
    let comparisons = Cell::new(0);
    let compare = |a: &ScoredBoard, b: &ScoredBoard| {
        comparisons.set(comparisons.get() + 1);
        a.score.cmp(&b.score)
    };
    let mut log = Log::default();
    let sorted = observed_merge_sort(boards, compare, |step| {
        log.add(&step, &scores, comparisons.get())
    });

    if log.count > MOST_STEPS {
        notices.push(
            Cut::Steps {
                shown: MOST_STEPS,
                all: log.count,
            }
            .into(),
        );
    }
    let (count, shown) = (sorted.len(), query.limit.unwrap_or(USUAL_BOARDS_SHOWN));
    if query.limit.is_none() && count.saturating_sub(query.from) > shown {
        notices.push(Cut::SortedBoards { shown, all: count }.into());
    }
    let value = BoardSort {
        count,
        comparisons: comparisons.get(),
        bound: count as f64 * (count.max(1) as f64).log2(),
        steps: log.steps,
        boards: sorted.into_iter().skip(query.from).take(shown).collect(),
    };
    Ok(Answer { value, notices })
}

fn boards_to_sort(source: &BoardSource, sample: Option<usize>) -> Result<Answer<Vec<ScoredBoard>>> {
    let wanted = sample.map_or(usize::MAX, |sample| sample.saturating_mul(SAMPLE_SPACING));
    let Answer {
        value: mut boards,
        mut notices,
    } = unsorted_boards(source, wanted.min(MOST_BOARDS + 1))?;
    if boards.len() > MOST_BOARDS {
        boards.pop();
        notices.push(Cut::BoardsToSort { most: MOST_BOARDS }.into());
    }
    let count = sample.unwrap_or(usize::MAX).min(boards.len());
    let spacing = (boards.len() / count.max(1)).max(1);
    let chosen = boards
        .into_iter()
        .skip(spacing - 1)
        .step_by(spacing)
        .take(count);
    let value = chosen.map(|board| (board.score(), board).into()).collect();
    Ok(Answer { value, notices })
}

#[derive(Default)]
struct Log {
    /// Only the first ones.
    steps: Vec<SortStretch>,
    count: usize,
    depth: usize,
}

impl Log {
    fn add(&mut self, step: &SortStep, scores: &[i32], comparisons: u64) {
        self.count += 1;
        if self.count > MOST_STEPS {
            return;
        }
        let (action, start, half, [first, rest]) = match *step {
            SortStep::Split { start, left, right } => {
                (Action::Split, start, left.len(), [left, right])
            }
            SortStep::Merge {
                start,
                left,
                merged,
            } => (Action::Merge, start, left.len(), [merged, &[]]),
        };
        self.depth -= usize::from(action == Action::Merge);
        let places = first.iter().chain(rest).take(MOST_SCORES_SHOWN);
        self.steps.push(SortStretch {
            action,
            depth: self.depth,
            start,
            middle: start + half,
            end: start + first.len() + rest.len(),
            scores: places.map(|&place| scores[place]).collect(),
            comparisons,
        });
        self.depth += usize::from(action == Action::Split);
    }
}
