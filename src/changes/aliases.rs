//! Making spellings count as one player, and parting them again.

use super::transaction::Transaction;
use crate::answers::chess::lookup::{find_spelling, sorted_set};
use crate::answers::chess::{AliasList, ChessError, ChessNotice, Duplicates};
use crate::answers::{Answer, Notice, Result};
use crate::chess::{Aliases, is_nobody};
use crate::database::{Database, Snapshot};
use crate::edit::Edit;
use crate::names::Suggestions;
use crate::store::{self, Store};
use crate::text::{clean, name_key};

/// Names that no game has yet are taken as typed, for later imports.
pub fn add_aliases(
    database: &Database,
    player: &str,
    others: &[String],
) -> Result<Answer<AliasList>> {
    change_aliases(database, |snapshot, aliases| {
        let spelling = checked_spelling(snapshot, aliases, player)?;
        let mut joining = Vec::new();
        for typed in others {
            let found = checked_spelling(snapshot, aliases, typed)?;
            // One that differs only in case or accents is meant as it is typed.
            let other = if found == spelling {
                clean(typed).into_owned()
            } else {
                found
            };
            if other == spelling {
                return Err(ChessError::AliasOfItself { name: other }.into());
            }
            if snapshot.store.games_of([other.as_str()])?.is_empty() {
                snapshot.note(Notice::Chess(ChessNotice::AliasWithoutGames {
                    alias: other.clone(),
                }));
            }
            joining.push(other);
        }
        aliases.add(&spelling, &joining);
        Ok(Edit::AddAliases {
            player: spelling,
            aliases: joining,
        })
    })
}

pub fn remove_aliases(database: &Database, typed: &[String]) -> Result<Answer<AliasList>> {
    change_aliases(database, |_, aliases| {
        let mut removed = Vec::new();
        for typed in typed {
            let alias = find_alias(aliases, &clean(typed))?;
            aliases.remove(&alias);
            removed.push(alias);
        }
        Ok(Edit::RemoveAliases { aliases: removed })
    })
}

/// `decide` tries its edit on the aliases. One that leaves them as they were is not recorded.
fn change_aliases(
    database: &Database,
    decide: impl FnOnce(&mut Snapshot, &mut Aliases) -> Result<Edit>,
) -> Result<Answer<AliasList>> {
    Transaction::on(database).run(|snapshot| {
        let before = snapshot.store.aliases()?;
        let mut aliases = before.clone();
        let edit = decide(snapshot, &mut aliases)?;
        if aliases != before {
            noting_new_duplicates(snapshot, |store| store.add_edit(&edit))?;
        }
        Ok(AliasList::of(&aliases))
    })
}

fn checked_spelling(snapshot: &mut Snapshot, aliases: &Aliases, typed: &str) -> Result<String> {
    let name = clean(typed);
    if name.is_empty() || is_nobody(&name) {
        return Err(ChessError::AliasOfNobody.into());
    }
    find_spelling(snapshot, aliases, typed)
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

/// For a change that may show more games to be the same.
pub(super) fn noting_new_duplicates(
    snapshot: &mut Snapshot,
    change: impl FnOnce(&Store) -> store::Result<()>,
) -> Result<()> {
    let before = snapshot.store.duplicate_count()?;
    change(&snapshot.store)?;
    let duplicates = Duplicates::of(&snapshot.store)?;
    if duplicates.games > before {
        snapshot.note(Notice::Duplicates(duplicates));
    }
    Ok(())
}
