use foldhash::HashMap;
use shakmaty::ByColor;

use crate::chess::board::Board;
use crate::chess::board::piece::Piece;
use crate::chess::game::outcome::{Outcome, Results};
use crate::chess::players::Standings;
use crate::chess::search::digest::{GameDigest, Stretch};

/// Scores are also counted for each block of this many game ids, so that a listing can skip whole blocks.
pub const GAMES_PER_BLOCK: u32 = 1024;

/// The totals of some games, added in import order.
#[derive(Default)]
pub struct Tally {
    pub results: Results,
    pub plies: u64,
    /// How many games have each number of plies.
    pub lengths: HashMap<u64, u64>,
    /// Games that end with each of [`Piece::all`] on the board.
    pub final_pieces: [u64; 12],
    pub players: Standings,
    /// The boards are counted by block and score.
    pub scores: HashMap<(u32, i32), ScoreCount>,
}

/// How many boards have a score, and in which games.
#[derive(Clone, Copy)]
pub struct ScoreCount {
    pub boards: u64,
    pub first_game: u32,
    pub last_game: u32,
}

impl ScoreCount {
    pub fn add_later(&mut self, later: ScoreCount) {
        self.boards += later.boards;
        self.last_game = later.last_game;
    }
}

impl Tally {
    pub fn add(&mut self, id: u32, players: ByColor<&str>, outcome: Outcome, digest: &GameDigest) {
        for &stretch in &digest.stretches {
            self.add_stretch(id, stretch);
        }
        let plies = digest.boards() - 1;
        self.plies += plies;
        *self.lengths.entry(plies).or_default() += 1;
        self.results.add(outcome, 1);
        self.add_final_pieces(&digest.last_board);
        self.players.add_both(players, outcome);
    }

    /// Adds all of another but its players and scores.
    pub fn absorb_sums(&mut self, more: &Tally) {
        self.plies += more.plies;
        for outcome in Outcome::ALL {
            self.results.add(outcome, more.results.of(outcome));
        }
        for (&plies, games) in &more.lengths {
            *self.lengths.entry(plies).or_default() += games;
        }
        for (games, more) in self.final_pieces.iter_mut().zip(more.final_pieces) {
            *games += more;
        }
    }

    fn add_stretch(&mut self, game: u32, stretch: Stretch) {
        let count = ScoreCount {
            boards: stretch.boards.into(),
            first_game: game,
            last_game: game,
        };
        self.scores
            .entry((game / GAMES_PER_BLOCK, stretch.score))
            .and_modify(|earlier| earlier.add_later(count))
            .or_insert(count);
    }

    fn add_final_pieces(&mut self, board: &Board) {
        for (games, piece) in self.final_pieces.iter_mut().zip(Piece::all()) {
            *games += u64::from(board.has(piece));
        }
    }
}
