//! One player's record.

use std::cmp::Reverse;

use serde::Serialize;
use shakmaty::Color;

use super::lookup::find_player;
use super::results::Record;
use super::upkeep::inquire;
use crate::algo::{merge_sort_by, merge_sort_by_key};
use crate::answers::{Answer, Database, Result};
use crate::chess::{MoveNumber, Outcome, Play, Player, Spellings, numbered_line};
use crate::store::{Career, Store};

const USUAL_OPENINGS: usize = 3;

#[derive(Serialize)]
pub struct Profile {
    #[serde(rename = "jugador")]
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    #[serde(rename = "elo")]
    pub latest_rating: Option<u32>,
    #[serde(rename = "elo_maximo")]
    pub best_rating: Option<u32>,
    #[serde(rename = "blancas")]
    pub as_white: ColorRecord,
    #[serde(rename = "negras")]
    pub as_black: ColorRecord,
    /// Other names that may be this player's.
    #[serde(rename = "parecidos")]
    pub similar_names: Vec<String>,
}

#[derive(Serialize)]
pub struct ColorRecord {
    #[serde(flatten)]
    pub record: Record,
    /// The most played first.
    #[serde(rename = "aperturas")]
    pub openings: Vec<Opening>,
}

#[derive(Serialize)]
pub struct Opening {
    /// In SAN, with their numbers.
    #[serde(rename = "jugadas")]
    pub moves: String,
    #[serde(flatten)]
    pub record: Record,
}

pub fn profile(database: &Database, player: &str) -> Result<Answer<Profile>> {
    let mut inquiry = inquire(database)?;
    let player = find_player(&mut inquiry, player)?;
    let store = &inquiry.store;
    let white = career(store, &player, Color::White)?;
    let black = career(store, &player, Color::Black)?;
    let latest = white
        .latest_rating
        .as_ref()
        .max(black.latest_rating.as_ref());
    let profile = Profile {
        record: Record {
            games: player.games,
            wins: player.wins,
            draws: white.results.of(Outcome::Draw) + black.results.of(Outcome::Draw),
            losses: player.losses,
        },
        latest_rating: latest.map(|dated| dated.rating),
        best_rating: white.best_rating.max(black.best_rating),
        as_white: color_record(white, Color::White)?,
        as_black: color_record(black, Color::Black)?,
        similar_names: similar_names(store, &player.name)?,
        name: player.name,
    };
    Ok(inquiry.answer(profile))
}

fn career(store: &Store, player: &Player, color: Color) -> Result<Career> {
    // `?` has games in the table, and is nobody.
    if player.games == 0 {
        return Ok(Career::default());
    }
    Ok(store.career(&player.name, color)?)
}

fn color_record(career: Career, color: Color) -> Result<ColorRecord> {
    let ranked = merge_sort_by_key(career.openings, |(_, results)| Reverse(results.games()));
    let mut openings = Vec::new();
    for (moves, results) in ranked.into_iter().take(USUAL_OPENINGS) {
        let play = Play {
            moves,
            ..Play::default()
        };
        openings.push(Opening {
            moves: numbered_line(
                MoveNumber::FIRST,
                &play.sans(usize::MAX)?.unwrap_or_default(),
            ),
            record: Record::of(&results, color),
        });
    }
    Ok(ColorRecord {
        record: Record::of(&career.results, color),
        openings,
    })
}

fn similar_names(store: &Store, name: &str) -> Result<Vec<String>> {
    let spellings = Spellings::of(name);
    let mut similar = Vec::new();
    for start in spellings.starts() {
        store.each_player_name(&start, |other, key| {
            if spellings.include(other, key) {
                similar.push(other.to_owned());
            }
        })?;
    }
    let mut similar = merge_sort_by(similar, String::cmp);
    similar.dedup();
    Ok(similar)
}
