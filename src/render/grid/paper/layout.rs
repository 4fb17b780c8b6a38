//! Fitting a puzzle to its page. Ordinary type shrinks until it does; large print takes more pages.

use super::block::{Block, Passage, framed, height, paginate};
use super::parts::Parts;
use super::{LARGE_TYPE, ROOM, ROOM_DOWN};
use crate::grid::Puzzle;

const USUAL_TYPE: f32 = 11.0;
const SMALLEST_TYPE: f32 = 1.0;
const SHRINK: f32 = 0.97;

// A cell's side, in points.
const LARGEST_CELL: f32 = 28.0;
/// Enough to write in at ease, so that larger ones are not worth another arrangement.
const ROOMY_CELL: f32 = 24.0;
/// Large print goes on to another page before its cells are smaller.
const SMALLEST_LARGE_CELL: f32 = 19.0;
/// In multiples of the type's size.
const SMALLEST_CELL: f32 = 1.6;

/// Keeps a sum that is off by a rounding from spilling on to another page.
const SLACK: f32 = 1.0;
const GUTTER: f32 = 16.0;
/// With the clues beside it.
const WIDEST_GRID: f32 = ROOM * 0.56;

/// The clues, and where they go.
struct Arrangement {
    cell_side: f32,
    clues: Block,
    /// `None` puts them under the grid.
    clues_left: Option<f32>,
}

pub fn pages(puzzle: &Puzzle, is_solved: bool) -> Vec<Block> {
    let parts = |size| Parts {
        puzzle,
        is_solved,
        size,
    };
    let page = if puzzle.handout.is_large_print {
        one_page(&parts(LARGE_TYPE), SMALLEST_LARGE_CELL)
    } else {
        std::iter::successors(Some(USUAL_TYPE), |size| Some(size * SHRINK))
            .take_while(|&size| size >= SMALLEST_TYPE)
            .find_map(|size| one_page(&parts(size), size * SMALLEST_CELL))
    };
    page.map_or_else(|| several_pages(&parts(LARGE_TYPE)), |page| vec![page])
}

fn one_page(parts: &Parts, smallest_cell: f32) -> Option<Block> {
    let mut page = Block::stacked([parts.title(true), parts.preamble()]);
    let closing = framed(parts.closing(), ROOM);
    let room = ROOM_DOWN - page.height - parts.gap().height - closing.height;
    // No arrangement makes up for a grid that is very wide.
    let smallest_cell = smallest_cell.min(widest_cell(parts, ROOM));

    let arrangements = [
        beside(parts, room, smallest_cell),
        under(parts, room, in_one_column(parts, ROOM)),
        under(parts, room, in_two_columns(parts)),
    ];
    let fitting = arrangements.into_iter().flatten();
    let best = fitting
        .filter(|it| it.cell_side >= smallest_cell)
        .reduce(|best, next| {
            let is_better = best.cell_side < ROOMY_CELL && next.cell_side > best.cell_side;
            if is_better { next } else { best }
        })?;

    let top = page.height;
    page.append(Block::stacked(parts.grid(best.cell_side)));
    match best.clues_left {
        Some(left) => page.place(left, top, best.clues),
        None => page.append(Block::stacked([parts.gap(), best.clues])),
    }
    page.append(parts.gap());
    page.append(closing);
    Some(page)
}

fn widest_cell(parts: &Parts, room: f32) -> f32 {
    let side = (room - parts.number_room()) / parts.puzzle.width() as f32;
    side.min(LARGEST_CELL)
}

/// The side of the largest cells whose grid fits some room, across and down.
fn largest_cell(parts: &Parts, across: f32, down: f32) -> Option<f32> {
    let tallest = (down - parts.pointer_room()) / parts.puzzle.rows.len() as f32;
    let side = widest_cell(parts, across).min(tallest);
    (parts.row_height(side) <= tallest).then_some(side)
}

fn beside(parts: &Parts, room: f32, smallest_cell: f32) -> Option<Arrangement> {
    let largest = largest_cell(parts, WIDEST_GRID, room)?;
    let arrangement = |cell_side: f32| {
        let left = parts.number_room() + cell_side * parts.puzzle.width() as f32 + GUTTER;
        Arrangement {
            cell_side,
            clues: in_one_column(parts, ROOM - left),
            clues_left: Some(left),
        }
    };
    std::iter::successors(Some(largest), |side| Some(side - 1.0))
        .take_while(|&side| side >= smallest_cell)
        .map(arrangement)
        .find(|it| it.clues.height <= room)
}

fn under(parts: &Parts, room: f32, clues: Block) -> Option<Arrangement> {
    Some(Arrangement {
        cell_side: largest_cell(parts, ROOM, room - parts.gap().height - clues.height)?,
        clues,
        clues_left: None,
    })
}

fn in_one_column(parts: &Parts, room: f32) -> Block {
    let mut block = parts.clues_heading();
    block.append(Block::stacked(parts.clues(room).into_iter().flatten()));
    block
}

fn in_two_columns(parts: &Parts) -> Block {
    let width = (ROOM - GUTTER) / 2.0;
    let clues = parts.clues(width);
    let half = clues.iter().map(|clue| height(clue)).sum::<f32>() / 2.0;
    let mut left = Block::default();
    let mut right = Block::default();
    for clue in clues.into_iter().map(Block::stacked) {
        if right.height == 0.0 && left.height + clue.height / 2.0 <= half {
            left.append(clue);
        } else {
            right.append(clue);
        }
    }
    left.place(width + GUTTER, 0.0, right);
    Block::stacked([parts.clues_heading(), left])
}

/// The syllables stay with the grid, and the clues stay together, as far as each can.
fn several_pages(parts: &Parts) -> Vec<Block> {
    let heading = |is_first| {
        let under_title = if is_first {
            parts.preamble()
        } else {
            parts.gap()
        };
        Block::stacked([parts.title(is_first), under_title])
    };
    let room = ROOM_DOWN - heading(true).height - SLACK;
    let closing = parts.closing();
    let beside_closing = room - parts.gap().height - height(&closing);
    let side = [beside_closing, room]
        .into_iter()
        .filter_map(|down| largest_cell(parts, ROOM, down))
        .find(|&side| side >= SMALLEST_LARGE_CELL)
        .unwrap_or_else(|| widest_cell(parts, ROOM));

    let mut passages: Vec<Passage> = parts.grid(side).into_iter().map(|row| vec![row]).collect();
    passages.push([parts.gap()].into_iter().chain(closing).collect());
    let mut clues = vec![parts.gap(), parts.clues_heading()];
    clues.extend(parts.clues(ROOM).into_iter().flatten());
    passages.push(clues);
    paginate(passages, ROOM_DOWN, heading)
}
