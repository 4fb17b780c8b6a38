//! A game's moves and annotations, in the order and with the numbers that they are written in.

use super::move_number::MoveNumber;
use crate::chess::game::annotations::{Annotations, Mark};

#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// The main line's moves are marks too.
    pub mark: Mark<'a>,
    /// How many variations it is in, counting the one that it opens or closes.
    pub depth: usize,
    /// Of a move; for other marks, that of the move before them.
    pub number: MoveNumber,
}

/// `sans` is the main line, whose first ply is numbered `first`.
pub fn movetext<'a>(
    first: MoveNumber,
    sans: &'a [impl AsRef<str>],
    annotations: &'a Annotations,
) -> Vec<Item<'a>> {
    let main_moves = sans.iter().map(|san| Some(Mark::Move(san.as_ref())));
    let steps = [None].into_iter().chain(main_moves);
    let marks = steps
        .zip(annotations.by_ply())
        .flat_map(|(played, notes)| played.into_iter().chain(notes.marks()));

    let mut items = Vec::with_capacity(sans.len());
    let (mut last, mut next) = (first, first);
    // What those two were where each open variation started.
    let mut outer = Vec::new();
    for mark in marks {
        let mut depth = outer.len();
        match mark {
            Mark::Move(_) => (last, next) = (next, next.next()),
            Mark::Open => {
                outer.push((last, next));
                next = last;
                depth += 1;
            }
            Mark::Close => (last, next) = outer.pop().unwrap_or((last, next)),
            Mark::Comment(_) | Mark::Glyph(_) => {}
        }
        items.push(Item {
            mark,
            depth,
            number: last,
        });
    }
    items
}

/// A move with its number, which Black's has only when it does not follow White's at once.
pub fn numbered(number: MoveNumber, san: &str, follows_move: bool) -> String {
    if follows_move && number.mover.is_black() {
        san.to_owned()
    } else {
        format!("{number} {san}")
    }
}

/// Moves alone on one line: `12... Nf6 13. e5 Nd5`.
pub fn numbered_line(first: MoveNumber, sans: &[impl AsRef<str>]) -> String {
    let mut number = first;
    let mut words = Vec::new();
    for san in sans {
        words.push(numbered(number, san.as_ref(), !words.is_empty()));
        number = number.next();
    }
    words.join(" ")
}
