//! Walking a game's moves and annotations, into each variation and out of it, in the order written.

use super::move_number::MoveNumber;
use crate::chess::game::annotations::{Annotations, Mark};

/// A mark, and where it stands in its game.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// The main line's moves are marks too.
    pub mark: Mark<'a>,
    /// How many variations it is in, counting the one that it opens or closes.
    pub depth: usize,
    /// 0 for the main line, and then the variations in the order that they open.
    /// A bracket is in the line that its variation branches from.
    pub line: usize,
    /// A move's own number. Any other mark has that of the move before it.
    pub number: MoveNumber,
}

/// Gives marks their places, as they come.
#[derive(Default)]
pub struct Walk {
    current: Place,
    /// Where each line was left for a variation that is still open.
    outer: Vec<Place>,
    variations: usize,
}

#[derive(Clone, Copy, Default)]
struct Place {
    line: usize,
    last: MoveNumber,
    next: MoveNumber,
}

impl Walk {
    pub fn step<'a>(&mut self, mark: Mark<'a>) -> Item<'a> {
        let depth = self.outer.len() + usize::from(mark == Mark::Open);
        let place = &mut self.current;
        match mark {
            Mark::Move(_) => (place.last, place.next) = (place.next, place.next.next()),
            Mark::Close => *place = self.outer.pop().unwrap_or(*place),
            _ => {}
        }
        let (line, number) = (place.line, place.last);
        if mark == Mark::Open {
            self.outer.push(*place);
            self.variations += 1;
            (place.line, place.next) = (self.variations, place.last);
        }
        Item {
            mark,
            depth,
            line,
            number,
        }
    }
}

/// `sans` is the main line, whose first ply is numbered `first`.
pub fn movetext<'a>(
    first: MoveNumber,
    sans: &'a [impl AsRef<str>],
    annotations: &'a Annotations,
) -> Vec<Item<'a>> {
    let mut walk = Walk::default();
    (walk.current.last, walk.current.next) = (first, first);
    let mut items = Vec::with_capacity(sans.len());
    let main_moves = sans.iter().map(|san| Some(Mark::Move(san.as_ref())));
    for (played, notes) in [None]
        .into_iter()
        .chain(main_moves)
        .zip(annotations.by_ply())
    {
        items.extend(played.map(|mark| walk.step(mark)));
        // Only an edit by hand can leave a move outside its variation, or a variation open.
        for mark in notes.marks() {
            if !walk.outer.is_empty() || !matches!(mark, Mark::Move(_)) {
                items.push(walk.step(mark));
            }
        }
        while !walk.outer.is_empty() {
            items.push(walk.step(Mark::Close));
        }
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
