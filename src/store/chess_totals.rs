//! The totals that make most chess answers a few rows.

use anyhow::Result;

use super::{Store, parsed};
use crate::algo::merge_sort_by_key;
use crate::chess::{Board, Order, Outcome, Piece, Results, ScoreGroup, Tally};

fn result_total(outcome: Outcome) -> String {
    format!("result {}", outcome.as_str())
}

fn piece_total(piece: Piece) -> String {
    format!("ends with {}", piece.symbol())
}

impl Store {
    pub(super) fn add_to_total(&self, name: &str, amount: u64) -> Result<()> {
        let sql =
            "INSERT INTO chess_totals VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = value + ?2";
        self.run(sql, (name, amount)).map(drop)
    }

    /// The tally's games must come after all those counted so far.
    pub(super) fn add_totals(&self, tally: &Tally) -> Result<()> {
        self.add_to_total("plies", tally.plies)?;
        for outcome in Outcome::ALL {
            self.add_to_total(&result_total(outcome), tally.results.of(outcome))?;
        }
        for (piece, games) in Piece::all().zip(tally.final_pieces) {
            self.add_to_total(&piece_total(piece), games)?;
        }
        if let Some(fewest) = tally.fewest_plies {
            let sql = "INSERT INTO chess_totals VALUES ('fewest plies', ?1) ON CONFLICT DO UPDATE SET value = min(value, ?1)";
            self.run(sql, [fewest])?;
        }
        for (&(block, score), group) in
            merge_sort_by_key(tally.scores.iter().collect(), |&(&key, _)| key)
        {
            let sql = "INSERT INTO score_blocks VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET boards = boards + ?3";
            self.run(sql, (score, block, group.boards))?;
            let sql = "INSERT INTO scores VALUES (?1, ?2, ?3, ?4)
                       ON CONFLICT DO UPDATE SET boards = boards + ?2, last_board = ?4";
            self.run(
                sql,
                (
                    score,
                    group.boards,
                    group.first.to_string(),
                    group.last.to_string(),
                ),
            )?;
        }
        Ok(())
    }

    fn total(&self, name: &str) -> Result<Option<u64>> {
        self.value("SELECT value FROM chess_totals WHERE name = ?", [name])
    }

    fn total_or_zero(&self, name: &str) -> Result<u64> {
        Ok(self.total(name)?.unwrap_or(0))
    }

    pub fn ply_count(&self) -> Result<u64> {
        self.total_or_zero("plies")
    }

    /// Distinct boards.
    pub fn board_count(&self) -> Result<u64> {
        self.total_or_zero("boards")
    }

    pub fn duplicate_count(&self) -> Result<u64> {
        self.total_or_zero("duplicates")
    }

    /// The boards of the shortest game, the start included; 0 with no games.
    pub fn fewest_turns(&self) -> Result<u64> {
        Ok(self.total("fewest plies")?.map_or(0, |plies| plies + 1))
    }

    pub fn games_ending_with(&self, piece: Piece) -> Result<u64> {
        self.total_or_zero(&piece_total(piece))
    }

    pub fn results(&self) -> Result<Results> {
        let mut results = Results::default();
        for outcome in Outcome::ALL {
            results.add(outcome, self.total_or_zero(&result_total(outcome))?);
        }
        Ok(results)
    }

    pub fn order(&self) -> Result<Order> {
        let groups = self.all(
            "SELECT score, boards, first_board, last_board FROM scores",
            [],
            |row| {
                let board = |column| {
                    parsed(row, column, |symbols| {
                        Board::from_symbols(symbols.as_bytes())
                    })
                };
                Ok(ScoreGroup {
                    score: row.get(0)?,
                    boards: row.get(1)?,
                    first: board(2)?,
                    last: board(3)?,
                })
            },
        )?;
        Ok(Order::new(groups))
    }
}
