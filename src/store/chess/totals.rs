//! The totals that make most chess answers a few rows.

use super::index::IndexKind;
use crate::chess::{Board, Order, Outcome, Piece, Results, ScoreGroup, Tally};
use crate::store::bulk::row;
use crate::store::{Result, Store, parsed};

fn result_total(outcome: Outcome) -> String {
    format!("result {}", outcome.as_str())
}

fn piece_total(piece: Piece) -> String {
    format!("ends with {}", piece.symbol())
}

/// Whether games are being counted in or out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    In,
    Out,
}

impl Direction {
    pub fn signed(self, amount: u64) -> i64 {
        match self {
            Direction::In => amount.cast_signed(),
            Direction::Out => -amount.cast_signed(),
        }
    }
}

impl Store {
    pub(super) fn shift_total(&self, name: &str, amount: u64, direction: Direction) -> Result<()> {
        let sql = "INSERT INTO chess_totals VALUES (?1, ?2)
                   ON CONFLICT DO UPDATE SET value = value + ?2";
        self.run(sql, (name, direction.signed(amount)))
    }

    /// Adds or subtracts all of a tally but its players and scores.
    pub(super) fn shift_totals(&self, tally: &Tally, direction: Direction) -> Result<()> {
        self.shift_total("plies", tally.plies, direction)?;
        for outcome in Outcome::ALL {
            self.shift_total(&result_total(outcome), tally.results.of(outcome), direction)?;
        }
        for (piece, games) in Piece::all().zip(tally.final_pieces) {
            self.shift_total(&piece_total(piece), games, direction)?;
        }
        let lengths = tally.lengths.iter();
        let rows = lengths.map(|(&plies, &games)| row![plies, direction.signed(games)]);
        let sql = "INSERT INTO game_lengths {rows} ON CONFLICT DO UPDATE SET games = games + excluded.games";
        self.insert_all(sql, rows)
    }

    /// A minimum can't be shifted like a sum, so it is read from the count of each length.
    pub(super) fn update_fewest_plies(&self) -> Result<()> {
        let sql = "DELETE FROM game_lengths WHERE games = 0;
                   DELETE FROM chess_totals WHERE name = 'fewest plies';
                   INSERT INTO chess_totals SELECT 'fewest plies', plies FROM game_lengths ORDER BY plies LIMIT 1";
        Ok(self.connection.execute_batch(sql)?)
    }

    fn total(&self, name: &str) -> Result<u64> {
        self.count("SELECT value FROM chess_totals WHERE name = ?", [name])
    }

    pub fn ply_count(&self) -> Result<u64> {
        self.total("plies")
    }

    /// Distinct boards, which a compact index does not know.
    pub fn board_count(&self) -> Result<Option<u64>> {
        let is_known = self.index_kind()? == IndexKind::Full;
        Ok(is_known.then_some(self.total("boards")?))
    }

    pub fn duplicate_count(&self) -> Result<u64> {
        self.total("duplicates")
    }

    /// The boards of the shortest game, the start included; 0 with no games.
    pub fn fewest_turns(&self) -> Result<u64> {
        self.count(
            "SELECT value + 1 FROM chess_totals WHERE name = 'fewest plies'",
            [],
        )
    }

    pub fn games_ending_with(&self, piece: Piece) -> Result<u64> {
        self.total(&piece_total(piece))
    }

    pub fn results(&self) -> Result<Results> {
        let mut results = Results::default();
        for outcome in Outcome::ALL {
            results.add(outcome, self.total(&result_total(outcome))?);
        }
        Ok(results)
    }

    pub fn order(&self) -> Result<Order> {
        let board = |symbols: &str| Board::from_symbols(symbols.as_bytes());
        let sql = "SELECT score, boards, first_board, last_board FROM scores";
        let groups = self.all(sql, [], |row| {
            Ok(ScoreGroup {
                score: row.get(0)?,
                boards: row.get(1)?,
                first: parsed(row, 2, board)?,
                last: parsed(row, 3, board)?,
            })
        })?;
        Ok(Order::new(groups))
    }
}
