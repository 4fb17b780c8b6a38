//! A row of `game_shelves`: the headers of some hundreds of games, packed to be read at once.

pub mod building;
pub mod headers;
mod traces;

use foldhash::HashMap;
use shakmaty::ByColor;
use zerocopy::little_endian::{I16, U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::packed::{LEAD, after_lead, records};
use crate::chess::{Date, Eco, GameHeader, OpeningId, Outcome, Pace, Speed};

const IS_MATE: u8 = 1;
const IS_ANNOTATED: u8 = 2;
const HAS_EVALUATIONS: u8 = 4;
const IS_USUAL: u8 = 8;
const NO_SPEED: u8 = u8::MAX;
const ULTRABULLET: u8 = NO_SPEED - 1;

/// A game's 48 bytes in the column `cards`. A date, a code, an opening or a rating that is unknown is 0.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct PackedHeader {
    id: U32,
    /// The lines of the block's `texts` that have White, Black, the event, the opening, the first moves
    /// and the variation.
    texts: [U16; 6],
    /// Its place in the table of openings, from 1.
    reached_opening: U16,
    eco: [u8; 3],
    /// The first and last years that the date may stand for.
    years: [U16; 2],
    month: u8,
    day: u8,
    moment: U64,
    white_rating: U16,
    black_rating: U16,
    white_change: I16,
    black_change: I16,
    speed: u8,
    outcome: u8,
    flags: u8,
    moves: U16,
}

/// A block that is being filled.
pub(super) struct Packer {
    pub games: u32,
    /// Each distinct text, on a line of its own.
    pub texts: String,
    pub headers: Vec<u8>,
    places: HashMap<String, u16>,
}

impl Packer {
    pub fn new() -> Packer {
        Packer {
            games: 0,
            texts: String::new(),
            headers: vec![LEAD],
            places: HashMap::default(),
        }
    }

    pub fn add(&mut self, id: u32, header: &GameHeader) {
        let ByColor { white, black } = header.players;
        let texts = [
            white,
            black,
            header.event,
            header.opening_tag,
            header.first_moves,
            header.variation_tag,
        ];
        let date = header.date;
        let (first_year, last_year) = date.map_or((0, 0), |date| date.years);
        let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let ratings = header
            .ratings
            .map(|rating| u16::try_from(rating.unwrap_or(0)).unwrap_or(u16::MAX));
        let packed = PackedHeader {
            id: id.into(),
            texts: texts.map(|text| self.place_of(text).into()),
            reached_opening: header.reached_opening.map_or(0, |id| id.0 + 1).into(),
            eco: header.eco.map_or([0; 3], Eco::bytes),
            years: [first_year.into(), last_year.into()],
            month: date.and_then(|date| date.month).unwrap_or(0),
            day: date.and_then(|date| date.day).unwrap_or(0),
            moment: header.moment.into(),
            white_rating: ratings.white.into(),
            black_rating: ratings.black.into(),
            white_change: header.rating_changes.white.into(),
            black_change: header.rating_changes.black.into(),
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
            moves: header.moves.into(),
        };
        self.headers.extend_from_slice(packed.as_bytes());
        self.games += 1;
    }

    fn place_of(&mut self, text: &str) -> u16 {
        if let Some(&place) = self.places.get(text) {
            return place;
        }
        let place = self.places.len() as u16;
        self.places.insert(text.to_owned(), place);
        // Only an edit by hand can have put a line end in a tag.
        self.texts.extend(text.split('\n'));
        self.texts.push('\n');
        place
    }
}

/// A block that is being read.
pub(super) struct GameBlock<'a> {
    texts: Vec<&'a str>,
    pub headers: &'a [PackedHeader],
}

impl<'a> GameBlock<'a> {
    pub fn new(texts: &'a str, headers: &'a [u8]) -> GameBlock<'a> {
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', texts.as_bytes());
        let texts = lines.map(|end| &texts[std::mem::replace(&mut start, end + 1)..end]);
        GameBlock {
            texts: texts.collect(),
            headers: records(after_lead(headers)),
        }
    }

    /// `None` if the row is damaged.
    #[inline(always)]
    pub fn unpack(&self, packed: &PackedHeader) -> Option<GameHeader<'a>> {
        let text = |field: usize| self.texts.get(usize::from(packed.texts[field])).copied();
        let date = Date {
            years: packed.years.map(U16::get).into(),
            month: Some(packed.month).filter(|&month| month > 0),
            day: Some(packed.day).filter(|&day| day > 0),
        };
        let ratings = ByColor {
            white: packed.white_rating.get(),
            black: packed.black_rating.get(),
        };
        Some(GameHeader {
            players: ByColor {
                white: text(0)?,
                black: text(1)?,
            },
            event: text(2)?,
            opening_tag: text(3)?,
            first_moves: text(4)?,
            variation_tag: text(5)?,
            reached_opening: packed.reached_opening.get().checked_sub(1).map(OpeningId),
            eco: Eco::of_tag(&packed.eco),
            date: Some(date).filter(|date| date.years.0 > 0),
            moment: packed.moment.get(),
            ratings: ratings.map(|rating| Some(u32::from(rating)).filter(|&rating| rating > 0)),
            rating_changes: ByColor {
                white: packed.white_change.get(),
                black: packed.black_change.get(),
            },
            pace: match packed.speed {
                ULTRABULLET => Some(Pace::Ultrabullet),
                speed => Speed::ALL.get(usize::from(speed)).copied().map(Pace::Usual),
            },
            outcome: Outcome::from_code(packed.outcome),
            moves: packed.moves.get(),
            is_mate: packed.flags & IS_MATE != 0,
            is_annotated: packed.flags & IS_ANNOTATED != 0,
            has_evaluations: packed.flags & HAS_EVALUATIONS != 0,
            is_usual: packed.flags & IS_USUAL != 0,
        })
    }
}
