//! Grouping all the names of a collection that are likely to be one person's.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Player;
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

    /// A single word is a nickname, or a surname that says too little. A number tells two people
    /// apart, and a team is not any of its members.
    fn is_only_itself(&self) -> bool {
        let name = &self.player.name;
        let is_team = name.contains([':', '&', '+', '/']) || name.matches(',').count() > 1;
        self.words.len() < 2 || is_team || name.contains(|c: char| c.is_ascii_digit())
    }

    /// Whether more than one of its words is written out.
    fn is_whole(&self) -> bool {
        const LONGEST_ABBREVIATION: usize = 2;
        self.words
            .iter()
            .filter(|word| word.len() > LONGEST_ABBREVIATION)
            .count()
            > 1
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
        if self.is_only_itself() || other.is_only_itself() {
            return name_key(&self.player.name) == name_key(&other.player.name);
        }
        are_alike && are_of_one_name(&self.words, &other.words)
    }
}

/// Groups of two or more, each with its most played whole name first. A name that fits two people joins neither.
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
    let players = |group: Vec<Name>| {
        let ranked = merge_sort_by_key(group, |name| {
            Reverse(name.is_whole().then_some(name.player.games))
        });
        ranked.into_iter().map(|name| name.player).collect()
    };
    shared.map(players).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn teams_numbers_and_doubtful_initials_are_left_alone() {
        let names = [
            "Gil,Ana:Paz,Eva",
            "Gil, Ana2",
            "Gil, Ana María",
            "Gil, Ana",
            "Gil,A",
            "Paz, Eva",
            "Paz, Elsa",
            "Paz,E",
        ];
        let players = names.iter().zip(1..).map(|(&name, games)| Player {
            name: name.into(),
            games,
            ..Player::default()
        });
        let groups = namesakes(players.collect());
        let found: Vec<&str> = groups
            .iter()
            .flatten()
            .map(|player| player.name.as_str())
            .collect();
        assert_eq!(found, ["Gil, Ana", "Gil, Ana María", "Gil,A"]);
    }
}
