//! Making spellings count as one player, and parting them again.

use super::transaction::Transaction;
use crate::answers::chess::lookup::{find_spelling, sorted_set};
use crate::answers::chess::{AliasList, ChessError, ChessNotice};
use crate::answers::{Answer, Notice, Result};
use crate::chess::{Aliases, NOBODY};
use crate::database::{Database, Snapshot};
use crate::names::Suggestions;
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
    change: impl FnOnce(&mut Snapshot, &mut Aliases) -> Result<()>,
) -> Result<Answer<AliasList>> {
    Transaction::on(database).run(|snapshot| {
        let mut aliases = snapshot.store.aliases()?;
        change(snapshot, &mut aliases)?;
        let duplicates = snapshot.store.duplicate_count()?;
        snapshot.store.set_aliases(&aliases)?;
        note_new_duplicates(snapshot, duplicates)?;
        Ok(AliasList::of(&aliases))
    })
}

fn checked_spelling(snapshot: &mut Snapshot, aliases: &Aliases, typed: &str) -> Result<String> {
    if matches!(clean(typed).as_ref(), "" | NOBODY) {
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

/// For a change that may have shown more games to be the same.
fn note_new_duplicates(snapshot: &mut Snapshot, before: u64) -> Result<()> {
    let games = snapshot.store.duplicate_count()?;
    if games > before && !snapshot.store.excludes_duplicates()? {
        snapshot.note(Notice::DuplicatesCount { games });
    }
    Ok(())
}
