//! How some games ended.

use serde::Serialize;
use shakmaty::Color;

use crate::chess::{Outcome, Results};

#[derive(Default, Serialize)]
pub struct Outcomes {
    #[serde(rename = "partidas")]
    pub games: u64,
    #[serde(rename = "ganan_blancas")]
    pub white_wins: u64,
    #[serde(rename = "tablas")]
    pub draws: u64,
    #[serde(rename = "ganan_negras")]
    pub black_wins: u64,
    #[serde(rename = "sin_resultado")]
    pub unfinished: u64,
}

impl From<Results> for Outcomes {
    fn from(results: Results) -> Outcomes {
        Outcomes {
            games: results.games(),
            white_wins: results.of(Outcome::WhiteWins),
            draws: results.of(Outcome::Draw),
            black_wins: results.of(Outcome::BlackWins),
            unfinished: results.of(Outcome::Unfinished),
        }
    }
}

/// How some games ended, from one player's side.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Record {
    #[serde(rename = "partidas")]
    pub games: u64,
    #[serde(rename = "victorias")]
    pub wins: u64,
    #[serde(rename = "tablas")]
    pub draws: u64,
    #[serde(rename = "derrotas")]
    pub losses: u64,
}

impl Record {
    /// A game against oneself has both sides, and is one game.
    pub(super) fn add(&mut self, outcome: Outcome, sides: impl IntoIterator<Item = Color>) {
        self.games += 1;
        self.draws += u64::from(outcome == Outcome::Draw);
        for side in sides {
            self.wins += u64::from(outcome == Outcome::won_by(side));
            self.losses += u64::from(outcome == Outcome::won_by(!side));
        }
    }
}
