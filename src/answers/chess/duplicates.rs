//! The games that repeat an earlier one.

use std::ops::ControlFlow;
use std::rc::Rc;

use foldhash::HashMap;
use serde::Serialize;
use shakmaty::Color::{Black, White};

use super::upkeep::{inquire, note_edited_games};
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Listing, Result};
use crate::store::{Access, Store, StoredGame, Wanted};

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
    /// The number of the first game that is the same.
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
    fn of(store: &Store) -> Result<Duplicates> {
        Ok(Duplicates {
            games: store.duplicate_count()?,
            are_excluded: store.excludes_duplicates()?,
        })
    }
}

pub fn duplicates(database: &Database) -> Result<Answer<Duplicates>> {
    let inquiry = inquire(database)?;
    let duplicates = Duplicates::of(&inquiry.store)?;
    Ok(inquiry.answer(duplicates))
}

/// Decides whether duplicates count in every later answer.
pub fn exclude_duplicates(database: &Database, exclude: bool) -> Result<Answer<Duplicates>> {
    database.change(Access::Write, |inquiry| {
        inquiry.store.exclude_duplicates(exclude)?;
        note_edited_games(inquiry)?;
        Duplicates::of(&inquiry.store)
    })
}

/// In import order.
pub fn repeats(
    database: &Database,
    offset: usize,
    limit: usize,
) -> Result<Answer<Listing<Repeat>>> {
    let inquiry = inquire(database)?;
    let store = Rc::clone(&inquiry.store);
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
    store.each_card(Wanted::Ids(&merge_sort_by(ids, u32::cmp)), &[], |game| {
        numbers.insert(game.id, game.number);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(inquiry.answer(Listing::new(move |sink| {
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
