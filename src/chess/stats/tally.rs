use foldhash::HashMap;
use shakmaty::ByColor;

use crate::chess::board::material::Material;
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
    /// The boards by score, for each block in turn.
    blocks: Vec<(u32, ByScore)>,
}

/// Each score has its place, nearest to zero first, since a game's are too many to hash.
#[derive(Default)]
struct ByScore(Vec<Option<ScoreCount>>);

impl ByScore {
    fn add(&mut self, score: i32, count: ScoreCount) {
        let place = 2 * score.unsigned_abs() as usize - usize::from(score < 0);
        if place >= self.0.len() {
            self.0.resize(place + 1, None);
        }
        match &mut self.0[place] {
            Some(earlier) => earlier.add_later(count),
            none => *none = Some(count),
        }
    }

    fn counts(&self) -> impl Iterator<Item = (i32, ScoreCount)> {
        let score_at = |place: i32| {
            if place % 2 == 0 {
                place / 2
            } else {
                -(place + 1) / 2
            }
        };
        let places = (0..).zip(&self.0);
        places.filter_map(move |(place, &count)| Some((score_at(place), count?)))
    }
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
        self.add_stretches(id, &digest.stretches);
        let plies = digest.boards() - 1;
        self.plies += plies;
        *self.lengths.entry(plies).or_default() += 1;
        self.results.add(outcome, 1);
        self.add_final_pieces(&digest.last_material);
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

    /// Each block and score with its boards. The blocks ascend.
    pub fn scores(&self) -> impl Iterator<Item = (u32, i32, ScoreCount)> {
        self.blocks.iter().flat_map(|(block, by_score)| {
            let counts = by_score.counts();
            counts.map(|(score, count)| (*block, score, count))
        })
    }

    fn add_stretches(&mut self, game: u32, stretches: &[Stretch]) {
        let block = game / GAMES_PER_BLOCK;
        let (_, by_score) = match self.blocks.last_mut() {
            Some(last) if last.0 == block => last,
            _ => self.blocks.push_mut((block, ByScore::default())),
        };
        for stretch in stretches {
            let count = ScoreCount {
                boards: stretch.boards.into(),
                first_game: game,
                last_game: game,
            };
            by_score.add(stretch.score, count);
        }
    }

    fn add_final_pieces(&mut self, material: &Material) {
        for (games, piece) in self.final_pieces.iter_mut().zip(Piece::all()) {
            *games += u64::from(material.has(piece));
        }
    }
}
