//! From typed names to players.

use super::messages::{ChessError, ChessNotice};
use crate::algo::merge_sort_by;
use crate::answers::{Notice, Result};
use crate::chess::{Aliases, Player, Spellings};
use crate::database::Snapshot;
use crate::names::Suggestions;
use crate::store::Store;
use crate::text::{clean, name_key};

const MOST_SUGGESTED: usize = 8;

/// An unknown player is no failure: it is someone with no games, and a notice.
pub(super) fn find_player(snapshot: &mut Snapshot, typed: &str) -> Result<Player> {
    let aliases = snapshot.store.aliases()?;
    let spelling = find_spelling(snapshot, &aliases, typed)?;
    let name = aliases.player(&spelling).to_owned();
    let player = snapshot.store.player(&name)?;
    Ok(player.unwrap_or(Player {
        name,
        ..Player::default()
    }))
}

/// The player or alias with exactly this name, or else with it but for case, accents and spacing.
/// If there is none it is the name as typed, with a notice.
pub fn find_spelling(snapshot: &mut Snapshot, aliases: &Aliases, typed: &str) -> Result<String> {
    let typed = clean(typed).into_owned();
    let key = name_key(&typed);
    let mut found = snapshot.store.names_like(&typed)?;
    let joined = aliases.pairs().flat_map(|(alias, player)| [alias, player]);
    let alike = joined.filter(|name| name_key(name) == key);
    found.extend(alike.map(str::to_owned));
    if found.contains(&typed) {
        return Ok(typed);
    }
    let mut names = sorted_set(found);
    if names
        .iter()
        .any(|name| aliases.player(name) != aliases.player(&names[0]))
    {
        return Err(ChessError::AmbiguousPlayer { typed, names }.into());
    }
    if let Some(name) = names.pop() {
        return Ok(name);
    }
    let nearest = suggestions(&snapshot.store, aliases, &typed)?;
    snapshot.note(Notice::Chess(ChessNotice::UnknownPlayer {
        typed: typed.clone(),
        nearest,
    }));
    Ok(typed)
}

/// The nearest names, and then the other spellings of what was typed and of the very nearest.
fn suggestions(store: &Store, aliases: &Aliases, typed: &str) -> Result<Vec<String>> {
    let mut suggestions = Suggestions::new(typed);
    store.each_player_name("", |name, key| suggestions.offer(name, key))?;
    for (alias, _) in aliases.pairs() {
        suggestions.offer(alias, &name_key(alias));
    }
    let mut names = suggestions.names();
    let mut others = similar_names(store, typed)?;
    if let Some(nearest) = names.first() {
        let spellings = aliases.spellings(aliases.player(nearest));
        others.extend(sorted_set(spellings.map(str::to_owned).collect()));
        others.extend(similar_names(store, nearest)?);
    }
    for other in others {
        if names.len() < MOST_SUGGESTED && !names.contains(&other) {
            names.push(other);
        }
    }
    Ok(names)
}

/// The other players who may be this one.
pub(super) fn similar_names(store: &Store, name: &str) -> Result<Vec<String>> {
    let spellings = Spellings::of(name);
    let mut similar = Vec::new();
    for start in spellings.starts() {
        store.each_player_name(&start, |other, key| {
            if spellings.include(other, key) {
                similar.push(other.to_owned());
            }
        })?;
    }
    Ok(sorted_set(similar))
}

pub fn sorted_set(names: Vec<String>) -> Vec<String> {
    let mut names = merge_sort_by(names, String::cmp);
    names.dedup();
    names
}

/// Someone who may go by several names.
#[derive(Default)]
pub(super) struct Person {
    /// The names with their aliases resolved. An empty list stands for anyone.
    pub names: Vec<String>,
    /// The names as games have them.
    spellings: Vec<String>,
}

impl Person {
    pub fn named(snapshot: &mut Snapshot, aliases: &Aliases, typed: &[String]) -> Result<Person> {
        let mut person = Person::default();
        for typed in typed {
            let player = find_player(snapshot, typed)?;
            if person.names.contains(&player.name) {
                continue;
            }
            // `?` has games in the table, and is nobody.
            if player.games > 0 {
                person
                    .spellings
                    .extend(aliases.spellings(&player.name).map(str::to_owned));
            }
            person.names.push(player.name);
        }
        Ok(person)
    }

    pub fn may_be(&self, spelling: &str) -> bool {
        self.names.is_empty() || self.spellings.iter().any(|known| known == spelling)
    }

    /// The ids of this person's games, ascending, or `None` if it stands for anyone.
    pub fn games(&self, store: &Store) -> Result<Option<Vec<u32>>> {
        if self.names.is_empty() {
            return Ok(None);
        }
        Ok(Some(
            store.games_of(self.spellings.iter().map(String::as_str))?,
        ))
    }
}
