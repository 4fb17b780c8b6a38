//! Deriving the other chess tables from `games`. Adding games and rebuilding take the same path.

use anyhow::Result;
use foldhash::HashMap;

use super::board_runs::Runs;
use super::change::Reordering;
use super::games::play;
use super::{Store, parsed};
use crate::chess::{Outcome, Play, Tally};
use crate::pipeline::map_in_order;

/// A run this long sorts within the processor's cache.
const BOARDS_A_RUN: usize = 60_000;

struct Pending {
    id: u32,
    players: [String; 2],
    outcome: Outcome,
    play: Play,
}

impl Store {
    /// `indexed` is the last game that the derived tables know.
    pub(super) fn settle_games(&self, reordering: &Reordering, indexed: u32) -> Result<()> {
        // Sources are numbered as they are read, so new ones in rising order already have their games in order.
        if reordering.old.is_empty() && reordering.new.is_sorted() {
            return self.index_games_after(indexed);
        }
        let sql = "SELECT source_id, min(id), max(id) FROM games GROUP BY source_id";
        let spans: Vec<(i64, u32, u32)> = self.all(sql, [], |row| row.try_into())?;
        let mut previous = 0;
        for source in reordering.kept.iter().chain(&reordering.new) {
            let Some(&(_, first, last)) = spans.iter().find(|span| span.0 == *source) else {
                continue;
            };
            if first > previous {
                previous = last;
            } else {
                let shift = self.last_game()? + 1 - first;
                self.run(
                    "UPDATE games SET id = id + ? WHERE id BETWEEN ? AND ?",
                    [shift, first, last],
                )?;
                previous = self.last_game()?;
            }
        }
        self.reindex_games()
    }

    pub fn excludes_duplicates(&self) -> Result<bool> {
        Ok(self
            .value(
                "SELECT value FROM settings WHERE name = 'exclude_duplicates'",
                [],
            )?
            .unwrap_or(false))
    }

    pub fn exclude_duplicates(&self, exclude: bool) -> Result<()> {
        if exclude == self.excludes_duplicates()? {
            return Ok(());
        }
        self.run(
            "INSERT OR REPLACE INTO settings VALUES ('exclude_duplicates', ?)",
            [exclude],
        )?;
        if self.duplicate_count()? > 0 {
            self.reindex_games()
        } else {
            Ok(())
        }
    }

    fn reindex_games(&self) -> Result<()> {
        for table in [
            "duplicate_games",
            "boards",
            "board_visits",
            "players",
            "scores",
            "score_blocks",
            "chess_totals",
        ] {
            self.run(&format!("DELETE FROM {table}"), [])?;
        }
        self.index_games_after(0)
    }

    fn index_games_after(&self, mut done: u32) -> Result<()> {
        self.find_duplicates_after(done)?;
        let runs = Runs::new(self.path.as_deref());
        let mut players = HashMap::default();
        let replay = |games: Vec<Pending>| -> Result<Tally> {
            let (mut tally, mut occurrences) =
                (Tally::default(), Vec::with_capacity(BOARDS_A_RUN + 1000));
            for Pending {
                id,
                players: [white, black],
                outcome,
                play,
            } in &games
            {
                tally.add(*id, [white, black], *outcome, play, &mut occurrences)?;
            }
            runs.add(&occurrences)?;
            Ok(tally)
        };
        map_in_order(
            || self.games_after(&mut done),
            replay,
            |tally| {
                let tally = tally?;
                self.add_totals(&tally)?;
                self.gather_players(&mut players, tally.players)
            },
        )?;
        self.add_players(&mut players)?;
        let new_boards = self.add_boards(runs)?;
        self.add_to_total("boards", new_boards)
    }

    /// The next run's worth of the games that count.
    fn games_after(&self, done: &mut u32) -> Result<Option<Vec<Pending>>> {
        let sql = format!(
            "SELECT start, moves, boards, id, white, black, result, plies FROM games WHERE id > ? AND {} ORDER BY id",
            super::games::COUNTED
        );
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query([*done])?;
        let (mut games, mut boards) = (Vec::new(), 0);
        while boards < BOARDS_A_RUN
            && let Some(row) = rows.next()?
        {
            *done = row.get(3)?;
            // A game without moves still takes room while it waits.
            boards += row.get::<_, usize>(7)?.max(10);
            let (players, outcome) = ([row.get(4)?, row.get(5)?], parsed(row, 6, Outcome::parse)?);
            games.push(Pending {
                id: *done,
                players,
                outcome,
                play: play(row)?,
            });
        }
        Ok(Some(games).filter(|games| !games.is_empty()))
    }

    /// The fingerprint proposes an original, and the players and moves confirm it.
    fn find_duplicates_after(&self, done: u32) -> Result<()> {
        // With nothing indexed yet, reading the index alone is quicker than reading every game.
        let candidates = if done == 0 {
            "games new INDEXED BY games_by_fingerprint"
        } else {
            "games new"
        };
        let sql = format!(
            "INSERT INTO duplicate_games
             SELECT new_id, old.id
             FROM (SELECT new.id AS new_id, (SELECT min(id) FROM games WHERE fingerprint = new.fingerprint) AS old_id
                   FROM {candidates} WHERE new.id > ?)
             CROSS JOIN games old ON old.id = old_id AND old_id < new_id
             CROSS JOIN games copy ON copy.id = new_id
             WHERE (old.white, old.black, old.start, old.moves, old.boards)
                IS (copy.white, copy.black, copy.start, copy.moves, copy.boards)"
        );
        self.add_to_total("duplicates", self.run(&sql, [done])? as u64)
    }
}
