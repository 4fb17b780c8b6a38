//! Finding the opening of a position, or of a game.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use foldhash::HashMap;
use shakmaty::Color;

use super::{Opening, OpeningId};
use crate::algo::binary_search_by;
use crate::chess::board::Board;
use crate::chess::board::ply::Ply;
use crate::chess::game::eco::Eco;
use crate::chess::game::mainline::{Damaged, Mainline};
use crate::chess::game::replay::Turn;
use crate::chess::search::signature::HomePawns;

/// Most games have left the table by then.
const USUAL_PLIES: usize = 32;

/// Sorted by position.
static NAMED: &[(Position, OpeningId)] =
    include!(concat!(env!("OUT_DIR"), "/opening_positions.rs"));
static FOR_IMPORTS: LazyLock<Positions> = LazyLock::new(Positions::new);

/// A board, and whether White is to move.
type Position = (Board, bool);

const fn named(symbols: &[u8], is_whites_turn: bool, id: u16) -> (Position, OpeningId) {
    let board = Board::from_symbols(symbols).expect("the table has a bad board");
    ((board, is_whites_turn), OpeningId(id))
}

/// The table in the form that names many games quickest.
struct Positions {
    named: HashMap<Position, (OpeningId, Eco)>,
    /// For each set of unmoved pawns, the fewest pieces of the named positions that may still follow.
    /// Neither pieces nor pawns come back, so this tells an import when to stop looking.
    fewest_pieces: Vec<u8>,
}

/// A bit for each pawn that is still on its first square.
#[derive(Clone, Copy)]
struct UnmovedPawns(u16);

impl UnmovedPawns {
    const ALL: UnmovedPawns = UnmovedPawns(u16::MAX);

    fn after(self, ply: Ply) -> UnmovedPawns {
        UnmovedPawns(self.0 & !ply.pawn_homes())
    }
}

impl Positions {
    fn new() -> Positions {
        let coded = |&(position, id): &(_, OpeningId)| Some((position, (id, id.opening()?.eco)));
        let mut positions = Positions {
            named: NAMED.iter().filter_map(coded).collect(),
            fewest_pieces: vec![u8::MAX; 1 << u16::BITS],
        };
        for ((board, _), _) in NAMED {
            let unmoved = !HomePawns::of(board).gone;
            let fewest = &mut positions.fewest_pieces[usize::from(unmoved)];
            *fewest = (*fewest).min(board.pieces() as u8);
        }
        positions.carry_to_earlier_sets();
        positions
    }

    /// What may follow once a pawn has moved may also follow before it moves.
    fn carry_to_earlier_sets(&mut self) {
        for pawn in 0..u16::BITS {
            for sets in self.fewest_pieces.chunks_exact_mut(2 << pawn) {
                let (moved, unmoved) = sets.split_at_mut(1 << pawn);
                for (later, earlier) in moved.iter().zip(unmoved) {
                    *earlier = (*earlier).min(*later);
                }
            }
        }
    }
}

impl Opening {
    /// The name of this very position, if it has one.
    pub fn at(board: Board, mover: Color) -> Option<Opening> {
        let wanted = (board, mover.is_white());
        let place = binary_search_by(NAMED, |(position, _)| position.cmp(&wanted)).ok()?;
        NAMED[place].1.opening()
    }

    /// What a database holds of [`Opening::reached_by`], for each of many games from the usual start.
    pub fn code_after(plies: impl Iterator<Item = Ply>) -> Option<(OpeningId, Eco)> {
        let positions = &*FOR_IMPORTS;
        let (mut pawns, mut pieces) = (UnmovedPawns::ALL, Board::INITIAL.pieces() as u8);
        let mut boards = Vec::with_capacity(USUAL_PLIES);
        let _ = Turn::INITIAL.replay(plies, |turn| {
            pieces -= u8::from(turn.reached_by.is_capture());
            if pieces < positions.fewest_pieces[usize::from(pawns.0)] {
                return ControlFlow::Break(());
            }
            boards.push(turn.board);
            pawns = turn.next.map_or(pawns, |ply| pawns.after(ply));
            ControlFlow::Continue(())
        });
        // From the end, because a position that has no name is quicker to look up than one that has.
        let mut latest_first = boards.iter().enumerate().rev();
        let id_of =
            |(played, &board): (usize, _)| positions.named.get(&(board, played.is_multiple_of(2)));
        latest_first.find_map(id_of).copied()
    }

    /// The last named position of any game, wherever it starts.
    pub fn reached_by(mainline: &Mainline) -> Result<Option<Opening>, Damaged> {
        let mut last = None;
        mainline.replay(|turn| last = Opening::at(turn.board, turn.mover).or(last))?;
        Ok(last)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;
    use xxhash_rust::xxh3::Xxh3;

    use super::*;
    use crate::chess::read_moves;

    #[test]
    fn an_import_and_a_question_give_each_line_its_own_name() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/chess/openings/table");
        let mut lines = 0;
        for file in std::fs::read_dir(folder)
            .unwrap()
            .map(|it| it.unwrap().path())
        {
            let text = std::fs::read_to_string(&file).unwrap();
            let mut heading = "";
            for row in text.lines().filter(|_| !file.ends_with("README.md")) {
                if !row.starts_with(' ') {
                    heading = row;
                    continue;
                }
                let words = row.split([' ', '.']);
                let sans =
                    Vec::from_iter(words.filter(|word| word.starts_with(char::is_alphabetic)));
                let (plies, _) = read_moves(&Chess::default(), &sans).unwrap();
                let mainline = Mainline::from_plies(&Chess::default(), &plies);
                let found = Opening::reached_by(&mainline).unwrap().unwrap();
                assert_eq!(
                    format!("{} | {} | {}", found.eco, found.name, found.english),
                    heading
                );
                let imported = Opening::code_after(plies.into_iter());
                assert_eq!(imported, Some((found.id, found.eco)), "{row}");
                lines += 1;
            }
        }
        assert_eq!(lines, NAMED.len());
        assert!(Opening::all().all(|opening| NAMED.iter().any(|&(_, id)| id == opening.id)));
    }

    #[test]
    fn the_places_that_databases_hold_have_not_moved() {
        let mut hasher = Xxh3::new();
        for ((board, is_whites_turn), id) in NAMED {
            hasher.update(format!("{board} {is_whites_turn} {}\n", id.0).as_bytes());
        }
        let remedy = "have a migration set games_edited, and then update this number";
        assert_eq!(hasher.digest(), 8_156_105_689_144_933_815, "{remedy}");
    }
}
