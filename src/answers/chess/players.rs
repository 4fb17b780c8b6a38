//! The questions about players' totals.

use serde::Serialize;

use super::lookup::{PlayedGames, find_player};
use super::upkeep::inquire;
use crate::algo::binary_search_by;
use crate::answers::{Answer, Database, Result};
use crate::chess::{Player, Situation, by_games, by_win_rate, by_wins};
use crate::store::Store;

pub struct RankingQuery {
    pub fewest_games: usize,
    pub limit: usize,
}

#[derive(Serialize)]
pub struct BestPlayer {
    /// `None` if nobody has won.
    #[serde(rename = "jugador")]
    pub name: Option<String>,
    #[serde(rename = "victorias")]
    pub wins: u64,
    #[serde(skip)]
    pub tied_with: Vec<String>,
}

#[derive(Serialize)]
pub struct Wins {
    #[serde(rename = "jugador")]
    pub name: String,
    #[serde(rename = "victorias")]
    pub wins: u64,
}

#[derive(Default, Serialize)]
pub struct WinRate {
    #[serde(rename = "jugador")]
    pub name: String,
    #[serde(rename = "partidas")]
    pub games: u64,
    #[serde(rename = "victorias")]
    pub wins: u64,
    #[serde(rename = "media")]
    pub rate: f64,
}

#[derive(Default, Serialize)]
pub struct Undefeated {
    #[serde(rename = "jugador")]
    pub name: String,
    #[serde(rename = "partidas")]
    pub games: u64,
}

#[derive(Serialize)]
pub struct HasPlayed {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub situation: Situation,
    #[serde(rename = "ha_jugado")]
    pub has_played: bool,
}

impl From<Player> for Wins {
    fn from(Player { name, wins, .. }: Player) -> Wins {
        Wins { name, wins }
    }
}

impl BestPlayer {
    pub(super) fn of(store: &Store) -> Result<BestPlayer> {
        let mut ranked = by_wins(store.top_winners()?).into_iter();
        let best = ranked.next();
        Ok(BestPlayer {
            wins: best.as_ref().map_or(0, |player| player.wins),
            name: best.map(|player| player.name),
            tied_with: ranked.map(|player| player.name).collect(),
        })
    }
}

pub fn best_player(database: &Database) -> Result<Answer<BestPlayer>> {
    let inquiry = inquire(database)?;
    let best = BestPlayer::of(&inquiry.store)?;
    Ok(inquiry.answer(best))
}

pub fn wins(database: &Database, player: &str) -> Result<Answer<Wins>> {
    let mut inquiry = inquire(database)?;
    let player = find_player(&mut inquiry, player)?;
    Ok(inquiry.answer(player.into()))
}

/// Of one player, or of all from the highest down.
pub fn win_rates(
    database: &Database,
    player: Option<&str>,
    query: &RankingQuery,
) -> Result<Answer<Vec<WinRate>>> {
    let mut inquiry = inquire(database)?;
    let fewest_games = query.fewest_games.max(1);
    let mut players = match player {
        Some(typed) => vec![find_player(&mut inquiry, typed)?],
        None => by_win_rate(inquiry.store.players(fewest_games)?),
    };
    players.retain(|player| player.games >= fewest_games as u64);
    let rates = players.into_iter().take(query.limit).map(|player| WinRate {
        rate: player.win_rate(),
        name: player.name,
        games: player.games,
        wins: player.wins,
    });
    Ok(inquiry.answer(rates.collect()))
}

/// Those with the most games first.
pub fn undefeated(database: &Database, query: &RankingQuery) -> Result<Answer<Vec<Undefeated>>> {
    let inquiry = inquire(database)?;
    let ranked = by_games(inquiry.store.undefeated_players(query.fewest_games)?);
    let top = ranked.into_iter().take(query.limit);
    let top = top.map(|Player { name, games, .. }| Undefeated { name, games });
    Ok(inquiry.answer(top.collect()))
}

/// Whoever was to move.
pub fn has_played(
    database: &Database,
    player: &str,
    situation: Situation,
) -> Result<Answer<HasPlayed>> {
    let mut inquiry = inquire(database)?;
    let played = PlayedGames::of(&mut inquiry, &[player])?;
    let visits = inquiry.store.visits(situation.board)?;
    let passes = |game| binary_search_by(&visits, |visit| visit.game().cmp(&game)).is_ok();
    let has_played = played.ids().any(passes);
    Ok(inquiry.answer(HasPlayed {
        name: played.names.concat(),
        situation,
        has_played,
    }))
}
