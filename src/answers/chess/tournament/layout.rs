//! Which column of a crosstable each result goes in.

use std::str::FromStr;

use foldhash::HashSet;

use crate::algo::{binary_search_by, merge_sort_by};
use crate::answers::chess::conditions::one_of;
use crate::chess::{Encounter, Entrant};

/// A wider table could not be read, and its size would grow faster than its games.
const MOST_COLUMNS: usize = 60;
/// So few players fit side by side, however many pairs of them have met.
const FEW_PLAYERS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    ByRival,
    ByRound,
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Layout, String> {
        one_of(
            text,
            &[("rivales", Layout::ByRival), ("rondas", Layout::ByRound)],
        )
    }
}

pub enum Columns {
    /// One for each player and, if some result has no rival, a last one for those.
    Rivals {
        players: usize,
        has_rest: bool,
    },
    /// The rounds that have games, in order.
    Rounds(Vec<u32>),
    /// Each player's games in turn, since some have no round.
    Turns(usize),
    TooMany,
}

impl Columns {
    pub(super) fn of(standings: &[Entrant], asked: Option<Layout>) -> Columns {
        let players = standings.len();
        let encounters = || standings.iter().flat_map(|it| &it.encounters);
        let has_rest = encounters().any(|it| it.rival.is_none());
        let by_rival = Columns::Rivals { players, has_rest };
        let rounds: Option<HashSet<u32>> = encounters().map(|it| it.round).collect();
        let most_games = standings.iter().map(|it| it.encounters.len()).max();
        let by_round = match rounds {
            Some(rounds) => Columns::Rounds(merge_sort_by(Vec::from_iter(rounds), u32::cmp)),
            None => Columns::Turns(most_games.unwrap_or(0)),
        };
        let choices = match asked.unwrap_or_else(|| suited_to(standings)) {
            Layout::ByRival => [by_rival, by_round],
            Layout::ByRound => [by_round, by_rival],
        };
        let fitting = choices.into_iter().find(|it| it.count() <= MOST_COLUMNS);
        fitting.unwrap_or(Columns::TooMany)
    }

    pub fn count(&self) -> usize {
        match self {
            Columns::Rivals { players, has_rest } => players + usize::from(*has_rest),
            Columns::Rounds(rounds) => rounds.len(),
            Columns::Turns(count) => *count,
            Columns::TooMany => 0,
        }
    }

    pub fn are_rivals(&self) -> bool {
        matches!(self, Columns::Rivals { .. })
    }

    /// A player's results, in a list for each column.
    pub fn cells<'a>(&self, player: &'a Entrant) -> Vec<Vec<&'a Encounter>> {
        let mut cells = vec![Vec::new(); self.count()];
        for (turn, encounter) in player.encounters.iter().enumerate() {
            let column = match self {
                Columns::Rivals { players, .. } => Some(encounter.rival.unwrap_or(*players)),
                Columns::Rounds(rounds) => {
                    binary_search_by(rounds, |&round| Some(round).cmp(&encounter.round)).ok()
                }
                Columns::Turns(_) => Some(turn),
                Columns::TooMany => None,
            };
            if let Some(column) = column {
                cells[column].push(encounter);
            }
        }
        cells
    }
}

/// A round robin, even one with many games missing, goes by rival. A Swiss would leave that table almost empty.
fn suited_to(standings: &[Entrant]) -> Layout {
    let rivals_of = |player: &Entrant| {
        let rivals = player.encounters.iter().filter_map(|it| it.rival);
        rivals.collect::<HashSet<usize>>().len()
    };
    let players = standings.len();
    let met: usize = standings.iter().map(rivals_of).sum();
    match players <= FEW_PLAYERS || 3 * met >= 2 * players * (players - 1) {
        true => Layout::ByRival,
        false => Layout::ByRound,
    }
}
