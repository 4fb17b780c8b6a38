//! Players' totals and their rankings. Ties go by name, bytewise.

use crate::algo::merge_sort_by;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
}

impl Player {
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }
}

pub fn by_wins(players: Vec<Player>) -> Vec<Player> {
    merge_sort_by(players, |a, b| {
        b.wins.cmp(&a.wins).then_with(|| a.name.cmp(&b.name))
    })
}

pub fn by_games(players: Vec<Player>) -> Vec<Player> {
    merge_sort_by(players, |a, b| {
        b.games.cmp(&a.games).then_with(|| a.name.cmp(&b.name))
    })
}

pub fn by_win_rate(players: Vec<Player>) -> Vec<Player> {
    merge_sort_by(players, |a, b| {
        // Cross-multiplied, so that equal fractions tie exactly.
        let rate_of_a = a.wins * b.games;
        let rate_of_b = b.wins * a.games;
        rate_of_b.cmp(&rate_of_a).then_with(|| a.name.cmp(&b.name))
    })
}
