//! A game as an arbiter counts it.

use serde::Serialize;
use shakmaty::{ByColor, Color};

use crate::chess::game::date::Date;
use crate::chess::game::outcome::{Outcome, is_forfeit};
use crate::chess::game::{Game, is_nobody};
use crate::chess::players::aliases::Aliases;
use crate::text::name_key;

/// What a `Termination` tag says of a game that a player did not turn up for.
const ABSENCES: [&str; 5] = [
    "forfeit",
    "unplayed",
    "default",
    "noshow",
    "incomparecencia",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PairingKind {
    #[serde(rename = "jugada")]
    Played,
    #[serde(rename = "sin resultado")]
    Unfinished,
    #[serde(rename = "incomparecencia")]
    Forfeit,
    #[serde(rename = "descanso")]
    Bye,
}

pub struct Pairing {
    /// The game's place in import order.
    pub number: u64,
    /// `None` for a bye, or for a player who is unknown.
    pub players: ByColor<Option<String>>,
    pub ratings: ByColor<Option<u32>>,
    pub points: ByColor<f64>,
    pub kind: PairingKind,
    pub round: Option<u32>,
    /// The 2 of round `5.2`, which is a board or a game of a match.
    pub place_in_round: Option<u32>,
    pub date: Option<Date>,
}

impl Pairing {
    pub fn of(number: u64, game: &Game, aliases: &Aliases) -> Pairing {
        let player = |color| Some(game.player(color)).filter(|name| !is_nobody(name));
        let points = points_of(game);
        let mut round = numbers_in(game.tag("Round").unwrap_or_default());
        Pairing {
            number,
            players: ByColor::new_with(|color| Some(aliases.player(player(color)?).to_owned())),
            ratings: ByColor::new_with(|color| game.rating(color)),
            points: points.unwrap_or_default(),
            kind: kind_of(game, points),
            round: round.next(),
            place_in_round: round.next(),
            date: game.date(),
        }
    }
}

fn kind_of(game: &Game, points: Option<ByColor<f64>>) -> PairingKind {
    let Some(points) = points else {
        return match game.has_bye() {
            true => PairingKind::Bye,
            false => PairingKind::Unfinished,
        };
    };
    let termination = name_key(game.tag("Termination").unwrap_or_default());
    let is_on_time = termination.starts_with("time");
    let says_absent = !is_on_time && ABSENCES.iter().any(|word| termination.contains(word));
    let is_absence = says_absent || points.white + points.black == 0.0;
    if game.has_bye() {
        PairingKind::Bye
    } else if game.forfeit().is_some() || (is_absence && game.mainline.plies() == 0) {
        PairingKind::Forfeit
    } else {
        PairingKind::Played
    }
}

/// Byes, forfeits and an arbiter's results are stored as unfinished, and only their tag has the points.
fn points_of(game: &Game) -> Option<ByColor<f64>> {
    let tag = game.tag("Result").unwrap_or_default().replace(' ', "");
    let outcome = match game.outcome {
        Outcome::Unfinished => Outcome::parse(&tag).unwrap_or(Outcome::Unfinished),
        outcome => outcome,
    };
    let (white, black) = match outcome {
        Outcome::WhiteWins => (1.0, 0.0),
        Outcome::BlackWins => (0.0, 1.0),
        Outcome::Draw => (0.5, 0.5),
        Outcome::Unfinished if is_forfeit(&tag) => match tag.find(['+', '1']) {
            Some(0) => (1.0, 0.0),
            Some(_) => (0.0, 1.0),
            None => (0.0, 0.0),
        },
        Outcome::Unfinished => {
            let (white, black) = tag.split_once('-')?;
            (written_points(white)?, written_points(black)?)
        }
    };
    Some(ByColor::new_with(|color: Color| {
        color.fold_wb(white, black)
    }))
}

fn written_points(text: &str) -> Option<f64> {
    match text {
        "1" => Some(1.0),
        "1/2" | "½" | "0.5" => Some(0.5),
        "0" => Some(0.0),
        _ => None,
    }
}

/// A round may be written `3`, `3.12` or `Ronda 3`.
fn numbers_in(text: &str) -> impl Iterator<Item = u32> {
    let runs = text.split(|mark: char| !mark.is_ascii_digit());
    runs.filter_map(|digits| digits.parse().ok())
}
