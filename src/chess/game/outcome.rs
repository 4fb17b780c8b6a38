use shakmaty::Color;

/// The numbers are the two bits that databases hold, so they can't change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unfinished = 0,
    WhiteWins = 1,
    BlackWins = 2,
    Draw = 3,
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
            // An arbiter's results, which are nobody's win. `0-0` is not here, as it is also a move.
            "1/2-0" | "0-1/2" | "½-0" | "0-½" | "0.5-0" | "0-0.5" | "1-1" => {
                Some(Outcome::Unfinished)
            }
            "1-0" | "1–0" | "1:0" => Some(Outcome::WhiteWins),
            "0-1" | "0–1" | "0:1" => Some(Outcome::BlackWins),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½" | "0.5-0.5" => {
                Some(Outcome::Draw)
            }
            _ => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Outcome::Unfinished => "*",
            Outcome::WhiteWins => "1-0",
            Outcome::BlackWins => "0-1",
            Outcome::Draw => "1/2-1/2",
        }
    }

    pub fn code(self) -> u8 {
        self as u8
    }

    pub fn from_code(code: u8) -> Outcome {
        Outcome::ALL[usize::from(code.min(Outcome::Draw.code()))]
    }

    pub fn won_by(color: Color) -> Outcome {
        color.fold_wb(Outcome::WhiteWins, Outcome::BlackWins)
    }
}

/// Whether a result says that one player, or both, did not turn up.
pub fn is_forfeit(result: &str) -> bool {
    const FORFEITS: [&str; 17] = [
        "+/-", "-/+", "-/-", "+:-", "-:+", "-:-", "+-", "-+", "+--", "--+", "1F-0F", "0F-1F",
        "0F-0F", "1-0F", "0-1F", "1-0FF", "0-1FF",
    ];
    let written = result.replace(' ', "").replace(['−', '–'], "-");
    FORFEITS.iter().any(|it| it.eq_ignore_ascii_case(&written))
}

/// How many games ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    by_code: [u64; 4],
}

impl Results {
    pub fn add(&mut self, outcome: Outcome, games: u64) {
        self.by_code[usize::from(outcome.code())] += games;
    }

    pub fn of(&self, outcome: Outcome) -> u64 {
        self.by_code[usize::from(outcome.code())]
    }

    pub fn games(&self) -> u64 {
        self.by_code.iter().sum()
    }
}
