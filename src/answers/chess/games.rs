//! The games that match a filter.

use std::path::PathBuf;
use std::rc::Rc;

use serde::{Serialize, Serializer};
use shakmaty::Color::{Black, White};

use super::lookup::{PlayedGames, matching_visits};
use super::messages::ChessError;
use super::upkeep::inquire;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Listing, Result};
use crate::chess::{Situation, Visit};
use crate::import::stored_path;
pub use crate::store::StoredGame;

pub struct GamesQuery {
    /// A board that they pass through, with that side to move if it is given.
    pub situation: Option<Situation>,
    /// The spellings of one person's name, or none for everyone's games.
    pub players: Vec<String>,
    pub limit: usize,
    /// The file that they are going to be written to.
    pub destination: Option<PathBuf>,
}

/// What a list says of a game.
#[derive(Default, Serialize)]
pub struct GameSummary<'a> {
    #[serde(rename = "blancas")]
    pub white: &'a str,
    #[serde(rename = "negras")]
    pub black: &'a str,
    #[serde(rename = "resultado")]
    pub result: &'a str,
    #[serde(rename = "fecha")]
    pub date: Option<&'a str>,
    #[serde(rename = "evento")]
    pub event: Option<&'a str>,
    #[serde(rename = "ronda")]
    pub round: Option<&'a str>,
    #[serde(rename = "elo_blancas")]
    pub white_rating: Option<u32>,
    #[serde(rename = "elo_negras")]
    pub black_rating: Option<u32>,
    #[serde(rename = "jugadas")]
    pub plies: usize,
    pub url: Option<&'a str>,
    #[serde(rename = "ruta")]
    pub file: &'a str,
    #[serde(rename = "linea")]
    pub line: u64,
}

impl<'a> From<&'a StoredGame> for GameSummary<'a> {
    fn from(StoredGame { game, file, line }: &'a StoredGame) -> Self {
        GameSummary {
            white: game.player(White),
            black: game.player(Black),
            result: game.outcome.as_str(),
            date: game.day_played(),
            event: game.tag("Event"),
            round: game.tag("Round"),
            white_rating: game.rating(White),
            black_rating: game.rating(Black),
            plies: game.play.plies(),
            url: game.url(),
            file,
            line: *line,
        }
    }
}

impl Serialize for StoredGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GameSummary::from(self).serialize(serializer)
    }
}

/// In import order.
pub fn games(database: &Database, query: &GamesQuery) -> Result<Answer<Listing<StoredGame>>> {
    let mut inquiry = inquire(database)?;
    let ids = matching_ids(&mut inquiry, query)?;
    if let Some(path) = &query.destination
        && inquiry.store.file(&stored_path(path))?.is_some()
    {
        return Err(ChessError::OverwritesImported { path: path.clone() }.into());
    }
    let store = Rc::clone(&inquiry.store);
    let limit = query.limit;
    Ok(inquiry.answer(Listing::new(move |sink| match ids {
        None => store.each_game(limit, sink),
        Some(ids) => ids
            .into_iter()
            .take(limit)
            .try_for_each(|id| sink(store.game(id)?)),
    })))
}

/// `None` if every game matches.
fn matching_ids(inquiry: &mut Inquiry, query: &GamesQuery) -> Result<Option<Vec<u32>>> {
    let played = PlayedGames::if_named(inquiry, &query.players)?;
    let mut ids: Vec<u32> = match (query.situation, played) {
        (None, None) => return Ok(None),
        (None, Some(played)) => played.ids().collect(),
        (Some(situation), played) => {
            let visits = matching_visits(&inquiry.store, situation, played.as_ref())?;
            visits.into_iter().map(Visit::game).collect()
        }
    };
    ids.dedup();
    Ok(Some(ids))
}
