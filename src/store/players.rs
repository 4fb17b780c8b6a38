//! Players: their totals, and finding them by name.

use anyhow::Result;
use foldhash::HashMap;
use rusqlite::Row;
use shakmaty::Color;

use super::bulk::row;
use super::games::COUNTED;
use super::{Store, parsed, text};
use crate::chess::{Outcome, Player, Results};
use crate::text::name_key;

const PLAYERS: &str = "SELECT name, games, wins, losses FROM players";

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
    /// The date, id and rating of the latest game that has a rating.
    pub latest_rating: Option<(String, u32, u32)>,
}

impl Store {
    /// Adds to totals held in memory, and writes them out if they have grown many.
    pub(super) fn gather_players(
        &self,
        held: &mut HashMap<String, Player>,
        more: HashMap<String, Player>,
    ) -> Result<()> {
        const MOST_HELD: usize = 200_000;
        for (name, player) in more {
            let add = |held: &mut Player| {
                held.games += player.games;
                held.wins += player.wins;
                held.losses += player.losses;
            };
            held.entry(name).and_modify(add).or_insert(player);
        }
        if held.len() > MOST_HELD {
            self.add_players(held)
        } else {
            Ok(())
        }
    }

    pub(super) fn add_players(&self, held: &mut HashMap<String, Player>) -> Result<()> {
        let mut players: Vec<_> = held
            .drain()
            .map(|(name, player)| (name_key(&name), player))
            .collect();
        players.sort_unstable_by(|a, b| a.1.name.cmp(&b.1.name));
        let rows = players
            .iter()
            .map(|(key, one)| row![&*one.name, &**key, one.games, one.wins, one.losses]);
        let sql = "INSERT INTO players {rows} ON CONFLICT DO UPDATE
                   SET games = games + excluded.games, wins = wins + excluded.wins, losses = losses + excluded.losses";
        self.insert_all(sql, rows)
    }

    /// The player with exactly this name, or else those who have it but for case, accents and spacing.
    pub fn players_named(&self, name: &str) -> Result<Vec<Player>> {
        match self.first(&format!("{PLAYERS} WHERE name = ?"), [name], player)? {
            Some(exact) => Ok(vec![exact]),
            None => self.all(
                &format!("{PLAYERS} WHERE name_key = ? ORDER BY name"),
                [name_key(name)],
                player,
            ),
        }
    }

    /// Streams each name whose key starts with `start`, and that key.
    pub fn each_player_name(&self, start: &str, mut visit: impl FnMut(&str, &str)) -> Result<()> {
        self.each(
            "SELECT name, name_key FROM players WHERE name_key BETWEEN ?1 AND ?1 || char(1114111)",
            [start],
            |row| {
                visit(text(row, 0)?, text(row, 1)?);
                Ok(())
            },
        )
    }

    pub fn player_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM players", [])
    }

    pub fn players(&self, fewest_games: u64, only_undefeated: bool) -> Result<Vec<Player>> {
        let fewest_games = i64::try_from(fewest_games).unwrap_or(i64::MAX);
        self.all(
            &format!("{PLAYERS} WHERE games >= ? AND (losses = 0 OR NOT ?)"),
            (fewest_games, only_undefeated),
            player,
        )
    }

    /// Those who share the most wins, if anyone has won.
    pub fn top_winners(&self) -> Result<Vec<Player>> {
        self.all(
            &format!("{PLAYERS} WHERE wins > 0 AND wins = (SELECT max(wins) FROM players)"),
            [],
            player,
        )
    }

    pub fn career(&self, name: &str, color: Color) -> Result<Career> {
        let mut career = Career::default();
        let sql = format!(
            "SELECT opening, result, {color}_elo, date, id FROM games WHERE {color} = ? AND {COUNTED} ORDER BY opening"
        );
        self.each(&sql, [name], |row| {
            let (opening, outcome) = (text(row, 0)?, parsed(row, 1, Outcome::parse)?);
            career.results.add(outcome, 1);
            if !opening.is_empty()
                && career
                    .openings
                    .last()
                    .is_none_or(|(last, _)| last != opening)
            {
                career
                    .openings
                    .push((opening.to_owned(), Results::default()));
            }
            if let Some((_, results)) = career.openings.last_mut() {
                results.add(outcome, 1);
            }
            if let Some(rating) = row.get(2)? {
                career.best_rating = career.best_rating.max(Some(rating));
                // An unknown part of a date counts as the earliest.
                let played = Some((text(row, 3)?.replace('?', " "), row.get(4)?, rating));
                career.latest_rating = career.latest_rating.take().max(played);
            }
            Ok(())
        })?;
        Ok(career)
    }
}
