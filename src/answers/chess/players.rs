//! The questions about players' totals.

use serde::Serialize;

use shakmaty::ByColor;

use super::index::{note_duplicates_among, read_all_games, read_games};
use super::lookup::{Person, find_player};
use super::results::Record;
use super::selection::{Selection, matching_occurrences};
use crate::answers::{Answer, Database, Result};
use crate::chess::{BoardQuery, GameFilter, Player, Standings, by_games, by_win_rate, by_wins};
use crate::database::Snapshot;
use crate::store::{self, Store};

pub struct RankingQuery {
    pub filter: GameFilter,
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
    pub board_query: BoardQuery,
    #[serde(rename = "ha_jugado")]
    pub has_played: bool,
}

impl From<Player> for Wins {
    fn from(Player { name, wins, .. }: Player) -> Wins {
        Wins { name, wins }
    }
}

impl BestPlayer {
    pub(super) fn among(mut players: Vec<Player>) -> BestPlayer {
        let wins = players.iter().map(|player| player.wins).max().unwrap_or(0);
        players.retain(|player| player.wins == wins && wins > 0);
        let mut ranked = by_wins(players).into_iter().map(|player| player.name);
        BestPlayer {
            name: ranked.next(),
            wins,
            tied_with: ranked.collect(),
        }
    }
}

/// The totals of those who played the games that match. With no conditions, `stored` gives those that may matter.
fn standings(
    database: &Database,
    filter: &GameFilter,
    stored: impl FnOnce(&Store) -> store::Result<Vec<Player>>,
) -> Result<(Snapshot, Vec<Player>)> {
    if filter.is_empty() {
        let snapshot = read_all_games(database)?;
        let players = stored(&snapshot.store)?;
        return Ok((snapshot, players));
    }
    let mut snapshot = read_games(database)?;
    let selection = Selection::new(&mut snapshot, filter)?;
    let mut standings = Standings::default();
    selection.each(&mut snapshot, |game| {
        // Without a player, a colour or a rival is asked of each one.
        let counts = |side| game.sides[side] || !filter.players.is_empty();
        let name = |side| counts(side).then(|| selection.aliases.player(game.header.players[side]));
        standings.add(ByColor::new_with(name), game.header.outcome);
    })?;
    Ok((snapshot, standings.into_players()))
}

/// One player's totals in the games that match.
fn totals_of(database: &Database, typed: &str, filter: &GameFilter) -> Result<(Snapshot, Player)> {
    let mut snapshot = read_games(database)?;
    if filter.is_empty() {
        let player = find_player(&mut snapshot, typed)?;
        if player.games > 0 && snapshot.store.duplicate_count()? > 0 {
            let games = snapshot
                .store
                .games_of(snapshot.store.aliases()?.spellings(&player.name))?;
            note_duplicates_among(&mut snapshot, games.into_iter())?;
        }
        return Ok((snapshot, player));
    }
    let filter = filter.about(typed);
    let selection = Selection::new(&mut snapshot, &filter)?;
    let mut record = Record::default();
    selection.each(&mut snapshot, |game| {
        record.add(game.header.outcome, game.colors())
    })?;
    let player = Player {
        name: selection.player.names[0].clone(),
        games: record.games,
        wins: record.wins,
        losses: record.losses,
    };
    Ok((snapshot, player))
}

pub fn best_player(database: &Database, filter: &GameFilter) -> Result<Answer<BestPlayer>> {
    let (snapshot, players) = standings(database, filter, Store::top_winners)?;
    Ok(snapshot.answer(BestPlayer::among(players)))
}

pub fn wins(database: &Database, player: &str, filter: &GameFilter) -> Result<Answer<Wins>> {
    let (snapshot, player) = totals_of(database, player, filter)?;
    Ok(snapshot.answer(player.into()))
}

/// The win rate of one player, or those of all from the highest down.
pub fn win_rates(
    database: &Database,
    player: Option<&str>,
    query: &RankingQuery,
) -> Result<Answer<Vec<WinRate>>> {
    let fewest_games = query.fewest_games.max(1);
    let (snapshot, mut players) = match player {
        Some(typed) => totals_of(database, typed, &query.filter)
            .map(|(snapshot, one)| (snapshot, vec![one]))?,
        None => standings(database, &query.filter, |store| store.players(fewest_games))?,
    };
    players.retain(|player| player.games >= fewest_games as u64);
    let rates = by_win_rate(players)
        .into_iter()
        .take(query.limit)
        .map(|player| WinRate {
            rate: player.win_rate(),
            name: player.name,
            games: player.games,
            wins: player.wins,
        });
    Ok(snapshot.answer(rates.collect()))
}

/// The players who never lost, those with the most games first.
pub fn undefeated(database: &Database, query: &RankingQuery) -> Result<Answer<Vec<Undefeated>>> {
    let stored = |store: &Store| store.undefeated_players(query.fewest_games);
    let (snapshot, mut players) = standings(database, &query.filter, stored)?;
    players.retain(|player| player.losses == 0 && player.games >= query.fewest_games as u64);
    let top = by_games(players).into_iter().take(query.limit);
    let top = top.map(|Player { name, games, .. }| Undefeated { name, games });
    Ok(snapshot.answer(top.collect()))
}

/// Whether a player's games reach a board, whoever was to move.
pub fn has_played(
    database: &Database,
    player: &str,
    board_query: BoardQuery,
) -> Result<Answer<HasPlayed>> {
    let mut snapshot = read_games(database)?;
    let aliases = snapshot.store.aliases()?;
    let person = Person::named(&mut snapshot, &aliases, &[player.to_owned()])?;
    let games = person.games(&snapshot.store)?;
    let has_played =
        !matching_occurrences(&snapshot.store, board_query.board.into(), games.as_deref())?
            .is_empty();
    Ok(snapshot.answer(HasPlayed {
        name: person.names.concat(),
        board_query,
        has_played,
    }))
}
