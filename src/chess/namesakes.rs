//! Grouping all the names of a collection that are likely to be one person's.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::players::Player;
use super::spellings::are_of_one_name;
use crate::algo::merge_sort_by_key;
use crate::text::{name_key, name_words};

struct Name {
    player: Player,
    words: Vec<String>,
    /// What stands before a comma.
    surname: Option<String>,
}

impl Name {
    fn new(player: Player) -> Name {
        let surname = player.name.split_once(',');
        Name {
            words: name_words(&player.name),
            surname: surname.map(|(surname, _)| name_words(surname).concat()),
            player,
        }
    }

    /// Stricter than the spellings that a profile shows, since these are offered to be joined.
    fn may_be(&self, other: &Name) -> bool {
        let are_alike = match (&self.surname, &other.surname) {
            (Some(ours), Some(theirs)) => {
                // One initial may stand for a second given name, but hardly ever does.
                let initial = |name: &Name| {
                    let (_, given) = name.player.name.split_once(',')?;
                    name_key(given).chars().next()
                };
                ours == theirs && initial(self) == initial(other)
            }
            _ => true,
        };
        // A single word is a nickname, or a surname that says too little.
        if self.words.len() < 2 || other.words.len() < 2 {
            return name_key(&self.player.name) == name_key(&other.player.name);
        }
        are_alike && are_of_one_name(&self.words, &other.words)
    }
}

/// Groups of two or more, each with its fullest name first. A name that fits two people joins neither.
pub fn namesakes(players: Vec<Player>) -> Vec<Vec<Player>> {
    let names = players.into_iter().map(Name::new).collect();
    let fullest_first = merge_sort_by_key(names, |name: &Name| {
        let letters: usize = name.words.iter().map(String::len).sum();
        Reverse((letters, name.player.games))
    });
    let mut groups: Vec<Vec<Name>> = Vec::new();
    // For each whole word, the groups whose first name has it.
    let mut by_word: HashMap<String, Vec<usize>> = HashMap::default();
    for name in fullest_first {
        let words = name.words.iter().filter(|word| word.len() > 1);
        let sharing = words.clone().filter_map(|word| by_word.get(word)).flatten();
        let mut fitting = sharing.filter(|&&group| groups[group].iter().all(|it| name.may_be(it)));
        let Some(&group) = fitting.next() else {
            for word in words {
                by_word.entry(word.clone()).or_default().push(groups.len());
            }
            groups.push(vec![name]);
            continue;
        };
        if fitting.all(|&other| other == group) {
            groups[group].push(name);
        }
    }
    let shared = groups.into_iter().filter(|group| group.len() > 1);
    let players = |group: Vec<Name>| group.into_iter().map(|name| name.player).collect();
    shared.map(players).collect()
}
