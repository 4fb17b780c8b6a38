//! The questions about the collection as a whole.

use serde::{Serialize, Serializer};

use super::index::read_all_games;
use super::lookup::find_player;
use super::players::{BestPlayer, Wins};
use super::results::Outcomes;
use crate::answers::{Answer, Database, Result};
use crate::chess::{Order, Piece};

#[derive(Serialize)]
pub struct ShortestGame {
    /// Its boards, the start included.
    #[serde(rename = "turnos")]
    pub turns: u64,
}

#[derive(Serialize)]
pub struct TotalPlies {
    #[serde(rename = "jugadas")]
    pub plies: u64,
}

#[derive(Serialize)]
pub struct EndingWith {
    #[serde(skip)]
    pub piece: Piece,
    #[serde(rename = "partidas")]
    pub games: u64,
}

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub outcomes: Outcomes,
    #[serde(rename = "jugadores")]
    pub players: u64,
    #[serde(rename = "jugadas")]
    pub plies: u64,
    #[serde(rename = "tableros")]
    pub boards: u64,
    /// A compact index does not know.
    #[serde(rename = "tableros_distintos")]
    pub distinct_boards: Option<u64>,
    #[serde(rename = "partida_mas_corta")]
    pub fewest_turns: u64,
    #[serde(rename = "mediana")]
    pub median: f64,
    #[serde(rename = "mejor_jugador", serialize_with = "null_if_nobody")]
    pub best_player: BestPlayer,
    /// The wins of the player who was asked about.
    #[serde(rename = "ganadas")]
    pub wins: Option<Wins>,
    #[serde(rename = "histograma", serialize_with = "boards_by_score")]
    pub order: Order,
}

fn null_if_nobody<S: Serializer>(best: &BestPlayer, serializer: S) -> Result<S::Ok, S::Error> {
    best.name.is_some().then_some(best).serialize(serializer)
}

fn boards_by_score<S: Serializer>(order: &Order, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Bar {
        #[serde(rename = "puntuacion")]
        score: i32,
        #[serde(rename = "tableros")]
        boards: u64,
    }
    serializer.collect_seq(order.groups().map(|group| Bar {
        score: group.score,
        boards: group.boards,
    }))
}

pub fn shortest_game(database: &Database) -> Result<Answer<ShortestGame>> {
    let snapshot = read_all_games(database)?;
    let turns = snapshot.store.fewest_turns()?;
    Ok(snapshot.answer(ShortestGame { turns }))
}

pub fn total_plies(database: &Database) -> Result<Answer<TotalPlies>> {
    let snapshot = read_all_games(database)?;
    let plies = snapshot.store.ply_count()?;
    Ok(snapshot.answer(TotalPlies { plies }))
}

pub fn ending_with(database: &Database, piece: Piece) -> Result<Answer<EndingWith>> {
    let snapshot = read_all_games(database)?;
    let games = snapshot.store.games_ending_with(piece)?;
    Ok(snapshot.answer(EndingWith { piece, games }))
}

pub fn summary(database: &Database, player: Option<&str>) -> Result<Answer<Summary>> {
    let mut snapshot = read_all_games(database)?;
    let asked = player
        .map(|typed| find_player(&mut snapshot, typed))
        .transpose()?;
    let store = &snapshot.store;
    let order = store.order()?;
    let summary = Summary {
        outcomes: store.results()?.into(),
        players: store.player_count()?,
        plies: store.ply_count()?,
        boards: order.boards(),
        distinct_boards: store.board_count()?,
        fewest_turns: store.fewest_turns()?,
        median: order.median(),
        best_player: BestPlayer::among(store.top_winners()?),
        wins: asked.map(Wins::from),
        order,
    };
    Ok(snapshot.answer(summary))
}
