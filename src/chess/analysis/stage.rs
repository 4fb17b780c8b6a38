//! A game's positions, with what only their history can tell: repetitions, and the fifty moves.

use foldhash::HashMap;
use shakmaty::{Chess, EnPassantMode, FromSetup, Position};

use crate::chess::board::position::pass;
use crate::chess::{BoardQuery, Damaged, Mainline, Ply};

const OCCURRENCES_THAT_DRAW: u32 = 3;
const QUIET_PLIES_THAT_DRAW: u32 = 100;

pub struct Stage {
    pub position: Chess,
    /// `None` on the last one.
    pub played: Option<Ply>,
    pub ending: Option<Ending>,
    /// A move with which the mover would draw by repetition.
    pub repetition: Option<Ply>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Mate,
    /// Also one that must be claimed, after which a game may have gone on.
    Draw,
}

impl Stage {
    pub fn suits_an_engine(&self) -> bool {
        self.ending.is_none() && is_sound(&self.position)
    }
}

/// Engines crash on positions that no game could reach, and have nothing to say of finished ones.
pub(super) fn is_sound(position: &Chess) -> bool {
    let setup = position.to_setup(EnPassantMode::Legal);
    !position.is_game_over() && Chess::from_setup(setup, position.castles().mode()).is_ok()
}

impl Mainline {
    /// The start and the position after each ply, as evaluations are filed. Boards that follow no
    /// legal moves are no positions.
    pub fn positions(&self) -> Result<Vec<BoardQuery>, Damaged> {
        let mut positions = Vec::new();
        if self.boards.is_none() {
            positions.reserve(self.plies() + 1);
            self.replay(|turn| positions.push(turn.board_query()))?;
        }
        Ok(positions)
    }

    /// The same under the full rules, which are many times slower, and so are applied as stages are taken.
    pub fn stages(&self) -> Result<impl Iterator<Item = Stage> + use<>, Damaged> {
        let mut plies = self.parse_moves()?.into_iter();
        let mut next = Some(self.start_position()?).filter(|_| self.boards.is_none());
        let mut history = History::default();
        Ok(std::iter::from_fn(move || {
            let position = next.take()?;
            let played = plies.next();
            next = played.and_then(|ply| after(&position, ply));
            Some(history.enter(position, played))
        }))
    }
}

/// `None` if the move is not legal.
pub(super) fn after(position: &Chess, ply: Ply) -> Option<Chess> {
    let mut next = position.clone();
    match ply {
        Ply::NULL => pass(&mut next)?,
        _ => next.play_unchecked(ply.to_move(position)?),
    }
    Some(next)
}

/// The positions since the last capture or move of a pawn.
#[derive(Default)]
struct History {
    occurrences: HashMap<Chess, u32>,
    has_repeats: bool,
}

impl History {
    fn enter(&mut self, position: Chess, played: Option<Ply>) -> Stage {
        if position.halfmoves() == 0 {
            self.occurrences.clear();
            self.has_repeats = false;
        }
        let occurrences = self.occurrences.entry(position.clone()).or_default();
        *occurrences += 1;
        self.has_repeats |= *occurrences > 1;
        let is_drawn = *occurrences >= OCCURRENCES_THAT_DRAW
            || position.halfmoves() >= QUIET_PLIES_THAT_DRAW
            || position.is_insufficient_material();
        let is_stuck = played.is_none() && position.legal_moves().is_empty();
        let ending = match is_stuck && position.is_check() {
            true => Some(Ending::Mate),
            false => (is_stuck || is_drawn).then_some(Ending::Draw),
        };
        Stage {
            repetition: self
                .has_repeats
                .then(|| self.repetition(&position))
                .flatten(),
            position,
            played,
            ending,
        }
    }

    fn repetition(&self, position: &Chess) -> Option<Ply> {
        let drawing = position.legal_moves().into_iter().find(|&legal| {
            let mut next = position.clone();
            next.play_unchecked(legal);
            let before = self.occurrences.get(&next);
            before.is_some_and(|before| before + 1 >= OCCURRENCES_THAT_DRAW)
        });
        drawing.map(Ply::from_move)
    }
}
