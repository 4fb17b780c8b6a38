//! `game_figures`: the few bytes of each game that most filters ask about, and whether it is a duplicate.
//!
//! They are apart from the rest of their block, so that a count reads a tenth as many pages.

use rusqlite::Row;
use shakmaty::ByColor;
use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::chess::{Date, GameHeader, Outcome, Pace, Speed};
use crate::store::bulk::Cache;
use crate::store::chess::packed::{after_lead, records};
use crate::store::{Error, Result, Store, blob};

const IS_MATE: u8 = 1;
const IS_ANNOTATED: u8 = 2;
const HAS_EVALUATIONS: u8 = 4;
const IS_USUAL: u8 = 8;
const IS_DUPLICATE: u8 = 16;
const NO_SPEED: u8 = u8::MAX;
const ULTRABULLET: u8 = NO_SPEED - 1;

/// A game's 15 bytes. With one more, two full blocks would not share a page. What is unknown is 0.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Figures {
    white_rating: U16,
    black_rating: U16,
    /// The first and last years that the date may stand for.
    years: [U16; 2],
    month: u8,
    day: u8,
    moves: U16,
    speed: u8,
    outcome: u8,
    flags: u8,
}

impl Figures {
    pub fn of(header: &GameHeader) -> Figures {
        let date = header.date;
        let (first_year, last_year) = date.map_or((0, 0), |date| date.years);
        let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let ratings = header
            .ratings
            .map(|rating| u16::try_from(rating.unwrap_or(0)).unwrap_or(u16::MAX));
        Figures {
            white_rating: ratings.white.into(),
            black_rating: ratings.black.into(),
            years: [first_year.into(), last_year.into()],
            month: date.and_then(|date| date.month).unwrap_or(0),
            day: date.and_then(|date| date.day).unwrap_or(0),
            moves: header.moves.into(),
            speed: match header.pace {
                None => NO_SPEED,
                Some(Pace::Ultrabullet) => ULTRABULLET,
                Some(Pace::Usual(speed)) => speed as u8,
            },
            outcome: header.outcome.code(),
            flags: flag(header.is_mate, IS_MATE)
                | flag(header.is_annotated, IS_ANNOTATED)
                | flag(header.has_evaluations, HAS_EVALUATIONS)
                | flag(header.is_usual, IS_USUAL),
        }
    }

    pub fn is_duplicate(&self) -> bool {
        self.flags & IS_DUPLICATE != 0
    }

    /// A header with these figures, and none of the texts and codes of the game's card.
    #[inline(always)]
    pub fn header(&self) -> GameHeader<'static> {
        let date = Date {
            years: self.years.map(U16::get).into(),
            month: Some(self.month).filter(|&month| month > 0),
            day: Some(self.day).filter(|&day| day > 0),
        };
        let rating = |packed: U16| Some(u32::from(packed)).filter(|&rating| rating > 0);
        GameHeader {
            date: Some(date).filter(|date| date.years.0 > 0),
            ratings: ByColor {
                white: rating(self.white_rating),
                black: rating(self.black_rating),
            },
            pace: match self.speed {
                ULTRABULLET => Some(Pace::Ultrabullet),
                speed => Speed::ALL.get(usize::from(speed)).copied().map(Pace::Usual),
            },
            outcome: Outcome::from_code(self.outcome),
            moves: self.moves.get(),
            is_mate: self.flags & IS_MATE != 0,
            is_annotated: self.flags & IS_ANNOTATED != 0,
            has_evaluations: self.flags & HAS_EVALUATIONS != 0,
            is_usual: self.flags & IS_USUAL != 0,
            players: ByColor::default(),
            event: "",
            opening_tag: "",
            variation_tag: "",
            first_moves: "",
            reached_opening: None,
            eco: None,
            moment: 0,
            rating_changes: ByColor::default(),
        }
    }
}

/// How many games there are of some kind, and how many of those are duplicates.
#[derive(Clone, Copy, Default)]
pub struct FigureCount {
    pub games: u64,
    pub duplicates: u64,
}

impl Store {
    /// Counts the games that `matches`, which sees only what [`Figures::header`] gives.
    pub fn count_by_figures(&self, matches: impl Fn(&GameHeader) -> bool) -> Result<FigureCount> {
        let mut count = FigureCount::default();
        let add_block = |row: &Row| {
            for figures in records::<Figures>(after_lead(blob(row, 0)?)) {
                if matches(&figures.header()) {
                    count.games += 1;
                    count.duplicates += u64::from(figures.is_duplicate());
                }
            }
            Ok(())
        };
        let sql = "SELECT figures FROM game_figures";
        self.with_cache(Cache::Scan, || self.each_row(sql, [], add_block))?;
        Ok(count)
    }

    /// Stores the figures of a block, with the games marked that are duplicates now.
    pub(super) fn put_figures(&self, first_game: u32, mut packed: Vec<u8>) -> Result<()> {
        let games = packed.get_mut(1..).unwrap_or_default();
        let games = <[Figures]>::mut_from_bytes(games).map_err(|_| Error::Corrupt)?;
        for game in games.iter_mut() {
            game.flags &= !IS_DUPLICATE;
        }
        let sql =
            "SELECT game_id - ?1 FROM duplicate_games WHERE game_id >= ?1 AND game_id < ?1 + ?2";
        self.each_row(sql, (first_game, games.len()), |row| {
            games[row.get::<_, usize>(0)?].flags |= IS_DUPLICATE;
            Ok(())
        })?;
        let sql = "INSERT OR REPLACE INTO game_figures VALUES (?, ?)";
        self.run(sql, (first_game, packed))
    }

    /// Marks again the stored blocks that have some games, which have become duplicates or ceased to be.
    pub(in crate::store::chess) fn mark_duplicates(&self, changed: &[u32]) -> Result<()> {
        let sql = "SELECT figures FROM game_figures WHERE first_game = ?";
        for (first_game, _) in self.blocks_having(changed)? {
            let packed = self.value(sql, [first_game])?.ok_or(Error::Corrupt)?;
            self.put_figures(first_game, packed)?;
        }
        Ok(())
    }
}
