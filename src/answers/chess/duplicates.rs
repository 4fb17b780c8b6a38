//! The games that are copies of another.

use std::ops::ControlFlow;
use std::rc::Rc;

use foldhash::HashMap;
use serde::Serialize;
use shakmaty::Color::{Black, White};

use super::index::read_games;
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Listing, Result};
use crate::store::{Store, StoredGame, Wanted};

#[derive(Serialize)]
pub struct Duplicates {
    #[serde(rename = "duplicadas")]
    pub games: u64,
    #[serde(rename = "excluidas")]
    pub are_excluded: bool,
}

#[derive(Default, Serialize)]
pub struct Repeat {
    #[serde(rename = "numero")]
    pub number: u64,
    /// The number of the copy that counts.
    pub original: u64,
    #[serde(rename = "blancas")]
    pub white: String,
    #[serde(rename = "negras")]
    pub black: String,
    #[serde(rename = "fecha")]
    pub date: Option<String>,
    #[serde(rename = "ruta")]
    pub file: String,
    #[serde(rename = "linea")]
    pub line: u64,
}

impl Duplicates {
    pub fn of(store: &Store) -> Result<Duplicates> {
        Ok(Duplicates {
            games: store.duplicate_count()?,
            are_excluded: store.excludes_duplicates()?,
        })
    }
}

pub fn duplicates(database: &Database) -> Result<Answer<Duplicates>> {
    let snapshot = read_games(database)?;
    let duplicates = Duplicates::of(&snapshot.store)?;
    Ok(snapshot.answer(duplicates))
}

/// Lists the duplicates in import order.
pub fn repeats(
    database: &Database,
    offset: usize,
    limit: usize,
) -> Result<Answer<Listing<Repeat>>> {
    let snapshot = read_games(database)?;
    let store = Rc::clone(&snapshot.store);
    let pairs: Vec<(u32, u32)> = store
        .duplicates()?
        .into_iter()
        .skip(offset)
        .take(limit)
        .collect();
    let ids = pairs
        .iter()
        .flat_map(|&(copy, original)| [copy, original])
        .collect();
    let mut numbers = HashMap::default();
    store.each_header(Wanted::Ids(&merge_sort_by(ids, u32::cmp)), &[], |game| {
        numbers.insert(game.id, game.number);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(snapshot.answer(Listing::new(move |sink| {
        for (copy, original) in pairs {
            // Either may have been deleted by hand.
            let Some((&number, &original)) = numbers.get(&copy).zip(numbers.get(&original)) else {
                continue;
            };
            let StoredGame { game, file, line } = store.game(copy)?;
            sink(Repeat {
                number,
                original,
                white: game.player(White).to_owned(),
                black: game.player(Black).to_owned(),
                date: game.day_played().map(str::to_owned),
                file,
                line,
            })?;
        }
        Ok(())
    })))
}
