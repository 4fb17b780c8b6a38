use shakmaty::{ByColor, Color};

use super::Game;
use super::date::Date;
use super::eco::Eco;
use super::mainline::Damaged;
use super::outcome::Outcome;
use super::speed::{Pace, Speed};
use crate::chess::openings::{Opening, OpeningId};
use crate::chess::search::trace::Trace;

/// What a filter can ask of a game without replaying it. A text that the game lacks is empty.
#[derive(Clone, Copy)]
pub struct GameHeader<'a> {
    pub players: ByColor<&'a str>,
    pub event: &'a str,
    pub opening_tag: &'a str,
    pub variation_tag: &'a str,
    /// The last named position that the game reaches, whatever its tags say.
    pub reached_opening: Option<OpeningId>,
    /// Two moves of each side, in UCI notation.
    pub first_moves: &'a str,
    /// That of its tag, or else that of the opening that it reaches.
    pub eco: Option<Eco>,
    pub date: Option<Date>,
    /// Orders games by when they were played: the digits of the day, then those of the time.
    /// What is unknown counts as the earliest.
    pub moment: u64,
    /// The ratings before the game.
    pub ratings: ByColor<Option<u32>>,
    pub rating_changes: ByColor<i16>,
    pub pace: Option<Pace>,
    pub outcome: Outcome,
    /// Rows of its score sheet.
    pub moves: u16,
    pub is_mate: bool,
    pub is_annotated: bool,
    pub has_evaluations: bool,
    /// Whether the game is legal moves from the usual start.
    pub is_usual: bool,
}

impl<'a> GameHeader<'a> {
    pub fn of(game: &'a Game, trace: Option<&Trace>) -> Result<GameHeader<'a>, Damaged> {
        let text = |name| game.tag(name).unwrap_or_default();
        let utc_date = Date::of_tag(text("UTCDate"));
        let date = game.date();
        let moment = match game.tag("UTCTime") {
            Some(time) => moment(utc_date.or(date), time),
            None => moment(date, text("Time")),
        };
        let (reached, is_mate) = match trace {
            Some(trace) => (Opening::code_after(trace.plies()), trace.is_mate),
            None => (
                Opening::reached_by(&game.mainline)?.map(|opening| (opening.id, opening.eco)),
                game.mainline.ends_in_mate()?,
            ),
        };
        Ok(GameHeader {
            players: ByColor::new_with(|color| game.player(color)),
            event: text("Event"),
            opening_tag: text("Opening"),
            variation_tag: text("Variation"),
            reached_opening: reached.map(|(id, _)| id),
            first_moves: game.mainline.opening().unwrap_or_default(),
            eco: Eco::of_tag(text("ECO").as_bytes()).or(reached.map(|(_, eco)| eco)),
            date,
            moment,
            ratings: ByColor::new_with(|color| game.rating(color)),
            rating_changes: ByColor::new_with(|color| game.rating_change(color).unwrap_or(0)),
            pace: Pace::of(game),
            outcome: game.outcome,
            moves: game
                .mainline
                .score_sheet_rows()?
                .try_into()
                .unwrap_or(u16::MAX),
            is_mate,
            is_annotated: !game.annotations.is_empty(),
            has_evaluations: game.annotations.has_evaluations(),
            is_usual: trace.is_some(),
        })
    }

    /// That of its tag, or else that of the opening that it reaches.
    pub fn opening_name(&self) -> Option<&'a str> {
        let tagged = Some(self.opening_tag).filter(|tag| !tag.is_empty());
        tagged.or_else(|| Some(self.reached_opening?.opening()?.name))
    }

    pub fn speed(&self) -> Option<Speed> {
        self.pace.map(Pace::speed)
    }

    pub fn rating_after(&self, color: Color) -> Option<u32> {
        let change = self.rating_changes[color].into();
        Some(self.ratings[color]?.saturating_add_signed(change))
    }
}

fn moment(date: Option<Date>, time: &str) -> u64 {
    let Some(date) = date else {
        return clock_digits(0, time);
    };
    let [month, day] = [date.month, date.day].map(|part| u64::from(part.unwrap_or(0)));
    clock_digits((u64::from(date.years.0) * 100 + month) * 100 + day, time)
}

/// Appends two digits each for the hour, the minute and the second.
fn clock_digits(mut digits: u64, time: &str) -> u64 {
    let mut parts = time.split(|c: char| !c.is_ascii_digit());
    for _ in 0..3 {
        let part = parts.next().and_then(|part| part.parse().ok());
        digits = digits * 100 + part.filter(|&part| part < 100).unwrap_or(0);
    }
    digits
}
