//! Players: their totals, and finding them by name.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use rusqlite::Row;
use shakmaty::Color;

use super::games::COUNTED;
use crate::chess::{Outcome, Player, Results};
use crate::store::bulk::row;
use crate::store::{Result, Store, parsed, sql_count, text};
use crate::text::name_key;

const PLAYERS: &str = "SELECT name, games, wins, losses FROM players";
/// Bounds the memory of an import.
const MOST_PENDING: usize = 200_000;

fn player(row: &Row) -> rusqlite::Result<Player> {
    Ok(Player {
        name: row.get(0)?,
        games: row.get(1)?,
        wins: row.get(2)?,
        losses: row.get(3)?,
    })
}

/// A player's games with one colour.
#[derive(Default)]
pub struct Career {
    pub results: Results,
    /// By the first four plies, in UCI notation.
    pub openings: Vec<(String, Results)>,
    pub best_rating: Option<u32>,
    pub latest_rating: Option<DatedRating>,
}

/// A rating in one game. The later game is the greater.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct DatedRating {
    date: String,
    game: u32,
    pub rating: u32,
}

impl Career {
    /// Takes in `opening, result, elo, date, id`. The rows must come by opening.
    fn add(&mut self, row: &Row) -> rusqlite::Result<()> {
        let opening = text(row, 0)?;
        let outcome = parsed(row, 1, Outcome::parse)?;
        self.results.add(outcome, 1);

        let is_new = self.openings.last().is_none_or(|(last, _)| last != opening);
        if is_new && !opening.is_empty() {
            self.openings.push((opening.to_owned(), Results::default()));
        }
        if let Some((_, results)) = self.openings.last_mut() {
            results.add(outcome, 1);
        }

        if let Some(rating) = row.get(2)? {
            self.best_rating = self.best_rating.max(Some(rating));
            let dated = DatedRating {
                // An unknown part of a date counts as the earliest.
                date: text(row, 3)?.replace('?', " "),
                game: row.get(4)?,
                rating,
            };
            self.latest_rating = self.latest_rating.take().max(Some(dated));
        }
        Ok(())
    }
}

/// Totals that are summed in memory before they are added to `players`.
pub(super) struct PendingPlayers<'a> {
    store: &'a Store,
    by_name: HashMap<String, Player>,
}

impl<'a> PendingPlayers<'a> {
    pub fn new(store: &'a Store) -> Self {
        PendingPlayers {
            store,
            by_name: HashMap::default(),
        }
    }

    pub fn add(&mut self, players: HashMap<String, Player>) -> Result<()> {
        for (name, player) in players {
            match self.by_name.entry(name) {
                Entry::Vacant(new) => drop(new.insert(player)),
                Entry::Occupied(known) => {
                    let total = known.into_mut();
                    total.games += player.games;
                    total.wins += player.wins;
                    total.losses += player.losses;
                }
            }
        }
        if self.by_name.len() > MOST_PENDING {
            self.write()?;
        }
        Ok(())
    }

    pub fn write(&mut self) -> Result<()> {
        let keyed = self
            .by_name
            .drain()
            .map(|(name, player)| (name_key(&name), player));
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_unstable_by(|(_, a), (_, b)| a.name.cmp(&b.name));
        let rows = keyed.iter().map(|(key, player)| {
            row![
                player.name.as_str(),
                key.as_str(),
                player.games,
                player.wins,
                player.losses
            ]
        });
        let sql = "INSERT INTO players {rows} ON CONFLICT DO UPDATE
                   SET games = games + excluded.games,
                       wins = wins + excluded.wins,
                       losses = losses + excluded.losses";
        self.store.insert_all(sql, rows)
    }
}

impl Store {
    /// The player with exactly this name, or else those who have it but for case, accents and spacing.
    pub fn players_named(&self, name: &str) -> Result<Vec<Player>> {
        if let Some(exact) = self.first(&format!("{PLAYERS} WHERE name = ?"), [name], player)? {
            return Ok(vec![exact]);
        }
        let sql = format!("{PLAYERS} WHERE name_key = ? ORDER BY name");
        self.all(&sql, [name_key(name)], player)
    }

    /// Streams each name whose key starts with `start`, and that key.
    pub fn each_player_name(&self, start: &str, mut visit: impl FnMut(&str, &str)) -> Result<()> {
        // 1114111 is the last character.
        let sql = "SELECT name, name_key FROM players
                   WHERE name_key BETWEEN ?1 AND ?1 || char(1114111)";
        self.each_row(sql, [start], |row| {
            visit(text(row, 0)?, text(row, 1)?);
            Ok(())
        })
    }

    pub fn player_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM players", [])
    }

    pub fn players(&self, fewest_games: usize) -> Result<Vec<Player>> {
        let sql = format!("{PLAYERS} WHERE games >= ?");
        self.all(&sql, [sql_count(fewest_games)], player)
    }

    pub fn undefeated_players(&self, fewest_games: usize) -> Result<Vec<Player>> {
        let sql = format!("{PLAYERS} WHERE games >= ? AND losses = 0");
        self.all(&sql, [sql_count(fewest_games)], player)
    }

    /// Those who share the most wins, if anyone has won.
    pub fn top_winners(&self) -> Result<Vec<Player>> {
        let sql = format!("{PLAYERS} WHERE wins > 0 AND wins = (SELECT max(wins) FROM players)");
        self.all(&sql, [], player)
    }

    pub fn career(&self, name: &str, color: Color) -> Result<Career> {
        let sql = format!(
            "SELECT opening, result, {color}_elo, date, id FROM games
             WHERE {color} = ? AND {COUNTED} ORDER BY opening"
        );
        let mut career = Career::default();
        self.each_row(&sql, [name], |row| Ok(career.add(row)?))?;
        Ok(career)
    }
}
