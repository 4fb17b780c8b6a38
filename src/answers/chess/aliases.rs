//! Spellings that count as one player.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use serde::Serialize;

use super::index::read_games;
use super::lookup::sorted_set;
use crate::algo::merge_sort_by_key;
use crate::answers::{Answer, Database, Result};
use crate::chess::{Aliases, Namesakes, Player};
use crate::store::Wanted;

#[derive(Default, Serialize)]
pub struct AliasGroup {
    #[serde(rename = "jugador")]
    pub player: String,
    #[serde(rename = "alias")]
    pub aliases: Vec<String>,
}

pub struct AliasList {
    pub groups: Vec<AliasGroup>,
    /// They are only likely, and not stored.
    pub are_suggested: bool,
}

impl AliasList {
    pub fn of(aliases: &Aliases) -> AliasList {
        let pairs = merge_sort_by_key(aliases.pairs().collect(), |&(alias, player)| {
            (player, alias)
        });
        let groups = pairs
            .chunk_by(|(_, a), (_, b)| a == b)
            .map(|pairs| AliasGroup {
                player: pairs[0].1.to_owned(),
                aliases: pairs.iter().map(|&(alias, _)| alias.to_owned()).collect(),
            });
        AliasList {
            groups: groups.collect(),
            are_suggested: false,
        }
    }
}

pub fn aliases(database: &Database) -> Result<Answer<AliasList>> {
    let snapshot = read_games(database)?;
    let list = AliasList::of(&snapshot.store.aliases()?);
    Ok(snapshot.answer(list))
}

/// Those with the most games first.
pub fn suggested_aliases(database: &Database, limit: usize) -> Result<Answer<AliasList>> {
    let snapshot = read_games(database)?;
    let aliases = snapshot.store.aliases()?;
    let mut namesakes = Namesakes::among(snapshot.store.players(1)?);
    snapshot.store.each_header(Wanted::All, &[], |game| {
        let players = game.header.players.map(|name| aliases.player(name));
        namesakes.add_game(players, &game.header);
        Ok(ControlFlow::Continue(()))
    })?;
    let games = |group: &Vec<Player>| Reverse(group.iter().map(|player| player.games).sum::<u64>());
    let ranked = merge_sort_by_key(namesakes.groups(), games);
    let groups = ranked.into_iter().take(limit).map(|group| {
        let mut names = group.into_iter().map(|player| player.name);
        AliasGroup {
            player: names.next().unwrap_or_default(),
            aliases: sorted_set(names.collect()),
        }
    });
    Ok(snapshot.answer(AliasList {
        groups: groups.collect(),
        are_suggested: true,
    }))
}
