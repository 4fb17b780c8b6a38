//! Deriving the other chess tables from `games`. Adding games and rebuilding take the same path.

use foldhash::HashMap;

use super::board_runs::Runs;
use super::games::{COUNTED, play};
use super::players::PendingPlayers;
use crate::chess::{Outcome, Play, Tally};
use crate::pipeline::map_in_order;
use crate::store::sources::Reordering;
use crate::store::{Result, SourceId, Store, parsed};

/// A run this long sorts within the processor's cache.
const BOARDS_A_RUN: usize = 60_000;
/// Room for the game that takes a run past its length.
const SPARE_BOARDS: usize = 1000;
/// A game without moves still takes room while it waits, so it counts as so many boards.
const FEWEST_BOARDS_A_GAME: usize = 10;

const DERIVED_TABLES: [&str; 7] = [
    "duplicate_games",
    "boards",
    "board_visits",
    "players",
    "scores",
    "score_blocks",
    "chess_totals",
];

/// A game that the derived tables don't know yet.
struct Unindexed {
    id: u32,
    white: String,
    black: String,
    outcome: Outcome,
    play: Play,
}

impl Store {
    /// `last_indexed` is the last game that the derived tables know.
    pub(in crate::store) fn settle_games(
        &self,
        reordering: &Reordering,
        last_indexed: u32,
    ) -> Result<()> {
        // Sources are numbered as they are read, so new ones in rising order have their games in order.
        if reordering.old.is_empty() && reordering.new.is_sorted() && !self.are_games_edited()? {
            return self.index_games_after(last_indexed);
        }
        self.renumber_games(&[reordering.kept.as_slice(), &reordering.new].concat())?;
        self.reindex_games()
    }

    pub fn excludes_duplicates(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND value";
        self.exists(sql, [])
    }

    pub fn exclude_duplicates(&self, exclude: bool) -> Result<()> {
        if exclude == self.excludes_duplicates()? {
            return Ok(());
        }
        let sql = "INSERT OR REPLACE INTO settings VALUES ('exclude_duplicates', ?)";
        self.run(sql, [exclude])?;
        if self.duplicate_count()? > 0 {
            self.reindex_games()?;
        }
        Ok(())
    }

    /// Makes ids rise in the order of the sources, by moving to the end those that are out of place.
    fn renumber_games(&self, sources: &[SourceId]) -> Result<()> {
        let sql = "SELECT source_id, min(id), max(id) FROM games GROUP BY source_id";
        let spans = self.all(sql, [], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?;
        let spans: HashMap<SourceId, (u32, u32)> = spans.into_iter().collect();
        let mut last_placed = 0;
        for source in sources {
            let Some(&(first, last)) = spans.get(source) else {
                continue;
            };
            if first > last_placed {
                last_placed = last;
                continue;
            }
            let shift = self.last_game()? + 1 - first;
            let sql = "UPDATE games SET id = id + ? WHERE id BETWEEN ? AND ? AND source_id = ?";
            self.run(sql, (shift, first, last, source))?;
            last_placed = last + shift;
        }
        Ok(())
    }

    /// Whether `games` has been changed by hand since the other tables were derived from it.
    pub fn are_games_edited(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM settings WHERE name = 'games_edited'", [])
    }

    /// Makes each source count the games that it has now.
    fn accept_edits(&self) -> Result<()> {
        let sql = "
            UPDATE sources SET records = 0 WHERE kind IN ('pgn', 'partidas');
            UPDATE sources SET records = counted.games
            FROM (SELECT source_id, count(*) AS games FROM games GROUP BY source_id) counted
            WHERE counted.source_id = sources.id AND kind IN ('pgn', 'partidas');
            DELETE FROM settings WHERE name = 'games_edited'";
        Ok(self.connection.execute_batch(sql)?)
    }

    pub fn reindex_games(&self) -> Result<()> {
        if self.are_games_edited()? {
            self.accept_edits()?;
        }
        for table in DERIVED_TABLES {
            self.run(&format!("DELETE FROM {table}"), [])?;
        }
        self.index_games_after(0)
    }

    fn index_games_after(&self, last_indexed: u32) -> Result<()> {
        self.find_duplicates_after(last_indexed)?;
        let runs = Runs::new(self.path.as_deref());
        let mut players = PendingPlayers::new(self);
        let mut last_taken = last_indexed;
        let next_games = || {
            let games = self.run_of_games_after(last_taken)?;
            let Some(last) = games.last() else {
                return Ok(None);
            };
            last_taken = last.id;
            Ok(Some(games))
        };
        map_in_order(
            next_games,
            |games| replay(&games, &runs),
            |tally| {
                let tally = tally?;
                self.add_totals(&tally)?;
                players.add(tally.players)
            },
        )?;
        players.write()?;
        let new_boards = self.add_boards(runs)?;
        self.add_to_total("boards", new_boards)
    }

    /// The next run's worth of the games that count.
    fn run_of_games_after(&self, last_taken: u32) -> Result<Vec<Unindexed>> {
        let sql = format!(
            "SELECT start, moves, boards, id, white, black, result, plies FROM games
             WHERE id > ? AND {COUNTED} ORDER BY id"
        );
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query([last_taken])?;
        let mut games = Vec::new();
        let mut boards = 0;
        while boards < BOARDS_A_RUN
            && let Some(row) = rows.next()?
        {
            games.push(Unindexed {
                play: play(row)?,
                id: row.get(3)?,
                white: row.get(4)?,
                black: row.get(5)?,
                outcome: parsed(row, 6, Outcome::parse)?,
            });
            let plies: usize = row.get(7)?;
            boards += plies.max(FEWEST_BOARDS_A_GAME);
        }
        Ok(games)
    }

    /// The fingerprint proposes an original, and the players and moves confirm it.
    fn find_duplicates_after(&self, last_indexed: u32) -> Result<()> {
        // With nothing indexed yet, reading the index alone is quicker than reading every game.
        let hint = if last_indexed == 0 {
            "INDEXED BY games_by_fingerprint"
        } else {
            ""
        };
        let sql = format!(
            "INSERT INTO duplicate_games
             SELECT new_id, old.id
             FROM (SELECT new.id AS new_id,
                          (SELECT min(id) FROM games WHERE fingerprint = new.fingerprint) AS old_id
                   FROM games new {hint} WHERE new.id > ?)
             CROSS JOIN games old ON old.id = old_id AND old_id < new_id
             CROSS JOIN games copy ON copy.id = new_id
             WHERE (old.white, old.black, old.start, old.moves, old.boards)
                IS (copy.white, copy.black, copy.start, copy.moves, copy.boards)"
        );
        let found = self.connection.execute(&sql, [last_indexed])?;
        self.add_to_total("duplicates", found as u64)
    }
}

/// Counts some games, and adds their boards to `runs` as one run.
fn replay(games: &[Unindexed], runs: &Runs) -> Result<Tally> {
    let mut tally = Tally::default();
    let mut occurrences = Vec::with_capacity(BOARDS_A_RUN + SPARE_BOARDS);
    for game in games {
        let players = [game.white.as_str(), &game.black];
        tally.add(game.id, players, game.outcome, &game.play, &mut occurrences)?;
    }
    runs.add(&occurrences)?;
    Ok(tally)
}
