//! One player's record.

use std::cmp::Reverse;

use compact_str::CompactString;
use foldhash::HashMap;
use serde::Serialize;
use shakmaty::ByColor;

use super::index::read_games;
use super::lookup::{similar_names, sorted_set};
use super::results::Record;
use super::selection::Selection;
use crate::algo::merge_sort_by_key;
use crate::answers::{Answer, Database, Result};
use crate::chess::{
    GameFilter, GameOpening, Letters, Mainline, MoveNumber, Opening, numbered_line,
};

const USUAL_OPENINGS: usize = 3;

pub struct PlayerQuery {
    pub name: String,
    /// Its players are more spellings of the name.
    pub filter: GameFilter,
    pub letters: Option<Letters>,
}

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
    /// Other names that the user has said are this player's.
    #[serde(rename = "alias")]
    pub aliases: Vec<String>,
    #[serde(skip)]
    pub letters: Letters,
}

#[derive(Serialize)]
pub struct ColorRecord {
    #[serde(flatten)]
    pub record: Record,
    /// The most played first.
    #[serde(rename = "aperturas")]
    pub openings: Vec<UsualOpening>,
}

#[derive(Serialize)]
pub struct UsualOpening {
    /// The first moves in SAN, with their numbers.
    #[serde(rename = "jugadas")]
    pub moves: String,
    #[serde(flatten)]
    pub record: Record,
    /// What those moves are called.
    #[serde(rename = "apertura")]
    pub opening: Option<GameOpening>,
}

/// A player's games with one colour.
#[derive(Default)]
struct Career {
    record: Record,
    /// The games' record by their first moves, in UCI notation.
    openings: HashMap<CompactString, Record>,
}

impl Career {
    /// `None` for a game with no usual first moves.
    fn opening(&mut self, moves: &str) -> Option<&mut Record> {
        (!moves.is_empty()).then(|| self.openings.entry(moves.into()).or_default())
    }
}

pub fn profile(database: &Database, query: &PlayerQuery) -> Result<Answer<Profile>> {
    let mut snapshot = read_games(database)?;
    let filter = query.filter.about(&query.name);
    let selection = Selection::new(&mut snapshot, &filter)?;
    let mut record = Record::default();
    let mut careers = ByColor::<Career>::default();
    let (mut latest, mut best_rating) = (None, None);
    selection.each(&mut snapshot, |game| {
        let header = game.header;
        record.add(header.outcome, game.colors());
        for color in game.colors() {
            let career = &mut careers[color];
            career.record.add(header.outcome, [color]);
            if let Some(opening) = career.opening(header.first_moves) {
                opening.add(header.outcome, [color]);
            }
            let after = header.rating_after(color);
            best_rating = best_rating.max(header.ratings[color]).max(after);
            latest = latest.max(after.map(|rating| (header.moment, game.id, rating)));
        }
    })?;

    let names = &selection.player.names;
    let aliases = selection.aliases.spellings(&names[0]).skip(1);
    let aliases = sorted_set(aliases.map(str::to_owned).collect());
    let mut similar = Vec::new();
    for spelling in names.iter().chain(&aliases) {
        similar.extend(similar_names(&snapshot.store, spelling)?);
    }
    similar.retain(|name| !names.contains(name));
    Ok(snapshot.answer(Profile {
        name: names[0].clone(),
        record,
        latest_rating: latest.map(|(.., rating)| rating),
        best_rating,
        as_white: color_record(careers.white)?,
        as_black: color_record(careers.black)?,
        similar_names: sorted_set(similar),
        aliases,
        letters: filter.letters(query.letters),
    }))
}

fn color_record(career: Career) -> Result<ColorRecord> {
    let all = career.openings.iter().collect();
    let ranked = merge_sort_by_key(all, |&(moves, record)| (Reverse(record.games), moves));
    let mut openings = Vec::new();
    for (moves, &record) in ranked.into_iter().take(USUAL_OPENINGS) {
        let mainline = Mainline {
            moves: moves.to_string(),
            ..Mainline::default()
        };
        let sans = mainline.sans(usize::MAX)?.unwrap_or_default();
        openings.push(UsualOpening {
            moves: numbered_line(MoveNumber::FIRST, &sans),
            record,
            opening: Opening::reached_by(&mainline)?.map(GameOpening::from),
        });
    }
    Ok(ColorRecord {
        record: career.record,
        openings,
    })
}
