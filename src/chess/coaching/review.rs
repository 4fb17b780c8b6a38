//! When a player's moves were made, and how their games were lost.

use shakmaty::Color;

use crate::chess::game::speed::base_seconds;
use crate::chess::{Board, Damaged, Evaluation, Game, MoveNumber};

const LAST_OPENING_MOVE: u64 = 12;
/// An endgame has no more pieces than this, beside kings and pawns.
const MOST_ENDGAME_PIECES: u32 = 6;
/// A player is in time trouble with less than the base time divided by this.
const TIME_TROUBLE_DIVISOR: f64 = 10.0;
/// Chances, from −1 to 1, that ought to be enough to win.
const WINNING_CHANCES: f64 = 0.5;
/// How a `Termination` tag ends when a flag fell. Lichess writes the first, and Chess.com writes
/// the winner's name and one of the others, in the language of whoever downloads the game.
const FLAG_FALLS: [&str; 9] = [
    "time forfeit",
    " on time",
    " by timeout",
    " por tiempo",
    " per temps",
    " por tempo",
    " per tempo",
    " au temps",
    " auf zeit",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    pub fn name(self) -> &'static str {
        match self {
            Phase::Opening => "apertura",
            Phase::Middlegame => "medio juego",
            Phase::Endgame => "final",
        }
    }

    /// The phase of the move that is to be made on a board.
    fn of(board: &Board, number: MoveNumber) -> Phase {
        const KINGS: u32 = 2;
        if board.pieces() - board.pawns().pieces() <= MOST_ENDGAME_PIECES + KINGS {
            Phase::Endgame
        } else if number.number <= LAST_OPENING_MOVE {
            Phase::Opening
        } else {
            Phase::Middlegame
        }
    }
}

/// The circumstances in which a move was made.
#[derive(Clone, Copy)]
pub struct Circumstances {
    pub mover: Color,
    pub phase: Phase,
    pub is_in_time_trouble: bool,
}

/// One for each ply of a game.
pub fn circumstances(game: &Game) -> Result<Vec<Circumstances>, Damaged> {
    let first = game.mainline.first_number()?;
    let base = base_seconds(game);
    let notes = game
        .annotations
        .by_ply()
        .skip(1)
        .take(game.mainline.plies());
    let clocks: Vec<Option<f64>> = notes.map(|notes| notes.clock()).collect();
    let mut all = Vec::with_capacity(clocks.len());
    game.mainline.replay(|turn| {
        let index = all.len();
        // A move begins with what the same side had left after its previous one.
        let left = index.checked_sub(2).and_then(|previous| clocks[previous]);
        let is_short = |(left, base): (f64, f64)| left < base / TIME_TROUBLE_DIVISOR;
        all.extend(turn.next.map(|_| Circumstances {
            mover: turn.mover,
            phase: Phase::of(&turn.board, first.after(index)),
            is_in_time_trouble: left.zip(base).is_some_and(is_short),
        }));
    })?;
    Ok(all)
}

pub fn ended_on_time(game: &Game) -> bool {
    let termination = game.tag("Termination").unwrap_or_default().to_lowercase();
    let termination = termination.trim_end_matches('.');
    FLAG_FALLS.iter().any(|end| termination.ends_with(end))
}

/// Whether the side that lost a game had been winning it.
pub fn was_winning(loser: Color, evaluations: &[Option<Evaluation>]) -> bool {
    // A mate on the board has no sign, and is the winner's.
    let mut open = evaluations.iter().flatten();
    open.any(|&it| it != Evaluation::Mate(0) && it.chances(loser) >= WINNING_CHANCES)
}
