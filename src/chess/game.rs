use compact_str::CompactString;
use shakmaty::Color;
use xxhash_rust::xxh3::Xxh3;

use super::play::Play;

/// The name of an unknown player, and the value of any missing tag.
pub const NOBODY: &str = "?";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unfinished,
    WhiteWins,
    BlackWins,
    Draw,
}

impl Outcome {
    pub const ALL: [Outcome; 4] = [
        Outcome::Unfinished,
        Outcome::WhiteWins,
        Outcome::BlackWins,
        Outcome::Draw,
    ];

    pub fn parse(text: &str) -> Option<Outcome> {
        match text {
            "*" => Some(Outcome::Unfinished),
            "1-0" | "1–0" | "1:0" => Some(Outcome::WhiteWins),
            "0-1" | "0–1" | "0:1" => Some(Outcome::BlackWins),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½" | "0.5-0.5" => {
                Some(Outcome::Draw)
            }
            _ => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        ["*", "1-0", "0-1", "1/2-1/2"][self as usize]
    }

    pub fn won_by(color: Color) -> Outcome {
        color.fold_wb(Outcome::WhiteWins, Outcome::BlackWins)
    }
}

/// How many games ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results([u64; 4]);

impl Results {
    pub fn add(&mut self, outcome: Outcome, games: u64) {
        self.0[outcome as usize] += games;
    }

    pub fn of(&self, outcome: Outcome) -> u64 {
        self.0[outcome as usize]
    }

    pub fn games(&self) -> u64 {
        self.0.iter().sum()
    }
}

pub struct Game {
    /// Every PGN tag, in the order given.
    pub tags: Vec<(CompactString, CompactString)>,
    pub outcome: Outcome,
    pub play: Play,
}

impl Game {
    /// A tag's value, unless it is missing, empty or only says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self
            .tags
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !matches!(*value, "" | NOBODY | "????.??.??"))
    }

    pub fn player(&self, color: Color) -> &str {
        self.tag(color.fold_wb("White", "Black")).unwrap_or(NOBODY)
    }

    pub fn rating(&self, color: Color) -> Option<u32> {
        self.tag(color.fold_wb("WhiteElo", "BlackElo"))?
            .parse()
            .ok()
            .filter(|&rating| rating > 0)
    }

    /// Lichess's older exports give only `UTCDate`.
    pub fn day_played(&self) -> Option<&str> {
        self.tag("Date").or_else(|| self.tag("UTCDate"))
    }

    pub fn url(&self) -> Option<&str> {
        self.tag("Link")
            .or_else(|| self.tag("Site").filter(|site| site.starts_with("http")))
    }

    /// A hash of all that a duplicate shares with its original.
    pub fn fingerprint(&self) -> i64 {
        let mut hasher = Xxh3::new();
        let (white, black) = (self.player(Color::White), self.player(Color::Black));
        let Play {
            start,
            moves,
            boards,
        } = &self.play;
        let optional = [
            self.tag("Date"),
            self.tag("Round"),
            self.url(),
            start.as_deref(),
            boards.as_deref(),
        ];
        for part in [white, black, moves]
            .into_iter()
            .chain(optional.map(Option::unwrap_or_default))
        {
            hasher.update(part.as_bytes());
            hasher.update(b"\n");
        }
        hasher.digest().cast_signed()
    }
}
