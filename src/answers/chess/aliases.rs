//! Spellings that count as one player.

use std::cmp::Reverse;

use serde::Serialize;

use super::lookup::{find_spelling, sorted_set};
use super::messages::{ChessError, ChessNotice};
use super::upkeep::{inquire, note_new_duplicates};
use crate::algo::merge_sort_by_key;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Notice, Result};
use crate::chess::{Aliases, NOBODY, Player, namesakes};
use crate::store::Access;
use crate::text::{Suggestions, clean, name_key};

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
    fn of(aliases: &Aliases) -> AliasList {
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
    let inquiry = inquire(database)?;
    let list = AliasList::of(&inquiry.store.aliases()?);
    Ok(inquiry.answer(list))
}

/// Those with the most games first.
pub fn suggested_aliases(database: &Database, limit: usize) -> Result<Answer<AliasList>> {
    let inquiry = inquire(database)?;
    let games = |group: &Vec<Player>| Reverse(group.iter().map(|player| player.games).sum::<u64>());
    let ranked = merge_sort_by_key(namesakes(inquiry.store.players(1)?), games);
    let groups = ranked.into_iter().take(limit).map(|group| {
        let mut names = group.into_iter().map(|player| player.name);
        AliasGroup {
            player: names.next().unwrap_or_default(),
            aliases: sorted_set(names.collect()),
        }
    });
    Ok(inquiry.answer(AliasList {
        groups: groups.collect(),
        are_suggested: true,
    }))
}

/// Names that no game has yet are taken as typed, for later imports.
pub fn add_aliases(
    database: &Database,
    player: &str,
    others: &[String],
) -> Result<Answer<AliasList>> {
    change_aliases(database, |inquiry, aliases| {
        let spelling = checked_spelling(inquiry, aliases, player)?;
        let mut joining = Vec::new();
        for typed in others {
            let found = checked_spelling(inquiry, aliases, typed)?;
            // One that differs only in case or accents is meant as it is typed.
            let other = if found == spelling {
                clean(typed).into_owned()
            } else {
                found
            };
            if other == spelling {
                return Err(ChessError::AliasOfItself { name: other }.into());
            }
            if inquiry.store.games_of([other.as_str()])?.is_empty() {
                inquiry.note(Notice::Chess(ChessNotice::AliasWithoutGames {
                    alias: other.clone(),
                }));
            }
            joining.push(other);
        }
        // An alias stands for its player, unless the two are changing places.
        let known = aliases.player(&spelling).to_owned();
        let player = if joining.contains(&known) {
            spelling
        } else {
            known
        };
        for other in joining {
            aliases.join(&player, &other);
        }
        Ok(())
    })
}

pub fn remove_aliases(database: &Database, typed: &[String]) -> Result<Answer<AliasList>> {
    change_aliases(database, |_, aliases| {
        for typed in typed {
            let alias = find_alias(aliases, &clean(typed))?;
            aliases.remove(&alias);
        }
        Ok(())
    })
}

fn change_aliases(
    database: &Database,
    change: impl FnOnce(&mut Inquiry, &mut Aliases) -> Result<()>,
) -> Result<Answer<AliasList>> {
    database.change(Access::Write, |inquiry| {
        let mut aliases = inquiry.store.aliases()?;
        change(inquiry, &mut aliases)?;
        let duplicates = inquiry.store.duplicate_count()?;
        inquiry.store.set_aliases(&aliases)?;
        note_new_duplicates(inquiry, duplicates)?;
        Ok(AliasList::of(&aliases))
    })
}

fn checked_spelling(inquiry: &mut Inquiry, aliases: &Aliases, typed: &str) -> Result<String> {
    if matches!(clean(typed).as_ref(), "" | NOBODY) {
        return Err(ChessError::AliasOfNobody.into());
    }
    find_spelling(inquiry, aliases, typed)
}

fn find_alias(aliases: &Aliases, typed: &str) -> Result<String, ChessError> {
    if aliases.is_alias(typed) {
        return Ok(typed.to_owned());
    }
    let all = || aliases.pairs().map(|(alias, _)| alias);
    let alike = all().filter(|alias| name_key(alias) == name_key(typed));
    if let [only] = alike.collect::<Vec<_>>()[..] {
        return Ok(only.to_owned());
    }
    // A player's own name is nearest to that player's aliases.
    let mut nearest = sorted_set(
        aliases
            .spellings(typed)
            .skip(1)
            .map(str::to_owned)
            .collect(),
    );
    if nearest.is_empty() {
        let mut suggestions = Suggestions::new(typed);
        all().for_each(|alias| suggestions.offer(alias, &name_key(alias)));
        nearest = suggestions.names();
    }
    Err(ChessError::NotAnAlias {
        typed: typed.to_owned(),
        nearest,
    })
}
