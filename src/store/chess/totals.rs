//! The totals that make most chess answers a few rows.

use crate::algo::merge_sort_by_key;
use crate::chess::{Board, Order, Outcome, Piece, Results, ScoreGroup, Tally};
use crate::store::{Result, Store, parsed};

fn result_total(outcome: Outcome) -> String {
    format!("result {}", outcome.as_str())
}

fn piece_total(piece: Piece) -> String {
    format!("ends with {}", piece.symbol())
}

impl Store {
    pub(super) fn add_to_total(&self, name: &str, amount: u64) -> Result<()> {
        let sql = "INSERT INTO chess_totals VALUES (?1, ?2)
                   ON CONFLICT DO UPDATE SET value = value + ?2";
        self.run(sql, (name, amount))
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
            let sql = "INSERT INTO chess_totals VALUES ('fewest plies', ?1)
                       ON CONFLICT DO UPDATE SET value = min(value, ?1)";
            self.run(sql, [fewest])?;
        }
        let by_block = merge_sort_by_key(tally.scores.iter().collect(), |&(&key, _)| key);
        for (&(block, _), group) in by_block {
            self.add_score_group(block, group)?;
        }
        Ok(())
    }

    fn add_score_group(&self, block: u32, group: &ScoreGroup) -> Result<()> {
        let sql = "INSERT INTO score_blocks VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET boards = boards + ?3";
        self.run(sql, (group.score, block, group.boards))?;
        let sql = "INSERT INTO scores VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET boards = boards + ?2, last_board = ?4";
        let first = group.first.to_string();
        let last = group.last.to_string();
        self.run(sql, (group.score, group.boards, first, last))
    }

    fn total(&self, name: &str) -> Result<u64> {
        self.count("SELECT value FROM chess_totals WHERE name = ?", [name])
    }

    pub fn ply_count(&self) -> Result<u64> {
        self.total("plies")
    }

    /// Distinct boards.
    pub fn board_count(&self) -> Result<u64> {
        self.total("boards")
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
