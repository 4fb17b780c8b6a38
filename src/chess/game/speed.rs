/// The moves that an increment is counted for.
const EXPECTED_MOVES: f64 = 40.0;
const SECONDS_A_DAY: f64 = 86_400.0;
/// Each speed, and the seconds that its games stay under.
const LIMITS: [(Speed, f64); 3] = [
    (Speed::Bullet, 180.0),
    (Speed::Blitz, 480.0),
    (Speed::Rapid, 1500.0),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    pub const ALL: [Speed; 5] = [
        Speed::Bullet,
        Speed::Blitz,
        Speed::Rapid,
        Speed::Classical,
        Speed::Correspondence,
    ];

    /// The name that a user types.
    pub fn name(self) -> &'static str {
        match self {
            Speed::Bullet => "bala",
            Speed::Blitz => "blitz",
            Speed::Rapid => "rapida",
            Speed::Classical => "clasica",
            Speed::Correspondence => "correspondencia",
        }
    }

    /// Reads a `TimeControl` tag. Of several periods, as in `40/5400+30:1800+30`, the first decides.
    pub fn of_tag(control: &str) -> Option<Speed> {
        let lower = control.to_lowercase();
        if control == "-"
            || ["day", "día", "dia"]
                .iter()
                .any(|unit| lower.contains(unit))
        {
            return Some(Speed::Correspondence);
        }
        let period = control.split(':').next()?.trim_start_matches('*');
        let (moves, time) = match period.split_once('/') {
            Some((moves, time)) => (Some(number(moves)?), time),
            None => (None, period),
        };
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        let (base, increment) = (number(base)?, number(increment)?);
        if moves.is_some_and(|moves| base >= moves * SECONDS_A_DAY) || increment >= SECONDS_A_DAY {
            return Some(Speed::Correspondence);
        }
        let seconds = base + EXPECTED_MOVES * increment;
        let under = LIMITS.iter().find(|&&(_, limit)| seconds < limit);
        Some(under.map_or(Speed::Classical, |&(speed, _)| speed))
    }
}

fn number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_belongs_to_the_slower_speed() {
        for (control, name) in [
            ("179", "bala"),
            ("60+3", "blitz"),
            ("*300", "blitz"),
            ("480+0", "rapida"),
            ("900+15", "clasica"),
            ("40/7200:3600", "clasica"),
            ("1/86400", "correspondencia"),
            ("3 days per move", "correspondencia"),
            ("?", ""),
            ("nan", ""),
        ] {
            assert_eq!(Speed::of_tag(control).map_or("", Speed::name), name);
        }
    }
}
