use foldhash::HashMap;
use shakmaty::Color;

use super::board::Board;
use super::game::NOBODY;
use super::order::ScoreGroup;
use super::outcome::{Outcome, Results};
use super::piece::Piece;
use super::play::{Damaged, Play, Turn};
use super::players::Player;
use super::visit::{Occurrence, Visit};

/// Scores are also counted for each block of this many game ids, so that a listing can skip whole blocks.
pub const GAMES_PER_BLOCK: u32 = 1024;

/// The totals of some games, added in import order.
#[derive(Default)]
pub struct Tally {
    pub results: Results,
    pub plies: u64,
    pub fewest_plies: Option<u64>,
    /// Games that end with each of [`Piece::all`] on the board.
    pub final_pieces: [u64; 12],
    pub players: HashMap<String, Player>,
    /// By block and score.
    pub scores: HashMap<(u32, i32), ScoreGroup>,
}

impl Tally {
    /// Counts a game, and appends each of its boards to `occurrences`.
    pub fn add(
        &mut self,
        id: u32,
        players: [&str; 2],
        outcome: Outcome,
        play: &Play,
        occurrences: &mut Vec<Occurrence>,
    ) -> Result<(), Damaged> {
        let start = occurrences.len();
        // The score seldom changes, so whole stretches of boards are counted at once.
        let mut stretch: Option<ScoreGroup> = None;
        let last = play.replay(|turn| {
            let Turn { board, score, .. } = turn;
            occurrences.push(Occurrence {
                board,
                visit: Visit::new(id, outcome, &turn),
            });
            if let Some(ended) = stretch.take_if(|stretch| stretch.score != score) {
                self.add_stretch(id, ended);
            }
            let stretch = stretch.get_or_insert(ScoreGroup {
                score,
                boards: 0,
                first: board,
                last: board,
            });
            stretch.boards += 1;
            stretch.last = board;
        })?;
        if let Some(ended) = stretch {
            self.add_stretch(id, ended);
        }

        let plies = (occurrences.len() - start - 1) as u64;
        self.plies += plies;
        self.fewest_plies = Some(self.fewest_plies.map_or(plies, |fewest| fewest.min(plies)));
        self.results.add(outcome, 1);
        self.add_final_pieces(&last.board);
        self.add_players(players, outcome);
        Ok(())
    }

    fn add_stretch(&mut self, game: u32, stretch: ScoreGroup) {
        let block = game / GAMES_PER_BLOCK;
        let empty = ScoreGroup {
            boards: 0,
            ..stretch
        };
        let group = self.scores.entry((block, stretch.score)).or_insert(empty);
        group.boards += stretch.boards;
        group.last = stretch.last;
    }

    fn add_final_pieces(&mut self, board: &Board) {
        let symbols = board.symbols();
        for (games, piece) in self.final_pieces.iter_mut().zip(Piece::all()) {
            *games += u64::from(symbols.contains(&piece.byte()));
        }
    }

    fn add_players(&mut self, [white, black]: [&str; 2], outcome: Outcome) {
        for (name, color) in [(white, Color::White), (black, Color::Black)] {
            if name == NOBODY {
                continue;
            }
            let entry = self.players.entry(name.to_owned());
            let player = entry.or_insert_with(|| Player {
                name: name.to_owned(),
                ..Player::default()
            });
            // A game against oneself is one game.
            if color.is_white() || white != black {
                player.games += 1;
            }
            if outcome == Outcome::won_by(color) {
                player.wins += 1;
            } else if outcome == Outcome::won_by(!color) {
                player.losses += 1;
            }
        }
    }
}
