//! A row of `game_shelves`: the headers of some hundreds of games, packed to be read at once.

pub mod building;
pub mod figures;
pub mod fingerprints;
pub mod headers;
pub mod replaying;
mod traces;

use std::ops::Range;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt};
use shakmaty::ByColor;
use zerocopy::little_endian::{I16, U16, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use self::figures::Figures;
use super::packed::{LEAD, after_lead, records};
use crate::chess::{Eco, GameHeader, OpeningId};
use crate::store::{Error, Result};

/// About so many different names and openings come in a block.
const USUAL_TEXTS: usize = 800;

/// A game's 29 bytes in the column `cards`: all of its header but its [`Figures`]. A code or an opening that is unknown is 0.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Card {
    /// The lines of the block's `texts` that have White, Black, the event, the opening, the first moves
    /// and the variation.
    texts: [U16; 6],
    /// Its place in the table of openings, from 1.
    reached_opening: U16,
    eco: [u8; 3],
    moment: U64,
    white_change: I16,
    black_change: I16,
}

/// A block that is being filled.
pub(super) struct Packer {
    pub games: u32,
    /// Each distinct text, on a line of its own.
    pub texts: String,
    pub cards: Vec<u8>,
    pub figures: Vec<u8>,
    places: HashMap<CompactString, u16>,
}

impl Default for Packer {
    fn default() -> Packer {
        Packer {
            games: 0,
            texts: String::new(),
            cards: vec![LEAD],
            figures: vec![LEAD],
            places: HashMap::with_capacity(USUAL_TEXTS),
        }
    }
}

impl Packer {
    /// Adds some of another's games.
    pub fn append(&mut self, other: &Packer, games: Range<usize>) {
        let block = GameBlock::new(&other.texts, &other.cards, &other.figures);
        let mut places = vec![None; block.texts.len()];
        for card in &block.cards[games.clone()] {
            let texts = card.texts.map(usize::from).map(|line| {
                *places[line].get_or_insert_with(|| self.place_of(block.texts[line]).into())
            });
            self.cards.extend(Card { texts, ..*card }.as_bytes());
        }
        self.games += games.len() as u32;
        self.figures.extend(block.figures[games].as_bytes());
    }

    pub fn add(&mut self, header: &GameHeader) {
        let ByColor { white, black } = header.players;
        let texts = [
            white,
            black,
            header.event,
            header.opening_tag,
            header.first_moves,
            header.variation_tag,
        ];
        let card = Card {
            texts: texts.map(|text| self.place_of(text).into()),
            reached_opening: header.reached_opening.map_or(0, |id| id.0 + 1).into(),
            eco: header.eco.map_or([0; 3], Eco::bytes),
            moment: header.moment.into(),
            white_change: header.rating_changes.white.into(),
            black_change: header.rating_changes.black.into(),
        };
        self.cards.extend_from_slice(card.as_bytes());
        self.figures
            .extend_from_slice(Figures::of(header).as_bytes());
        self.games += 1;
    }

    fn place_of(&mut self, text: &str) -> u16 {
        if let Some(&place) = self.places.get(text) {
            return place;
        }
        let place = self.places.len() as u16;
        self.places.insert(text.into(), place);
        // Only an edit by hand can have put a line end in a tag.
        self.texts.extend(text.split('\n'));
        self.texts.push('\n');
        place
    }
}

/// A block that is being read.
pub(super) struct GameBlock<'a> {
    texts: Vec<&'a str>,
    pub cards: &'a [Card],
    pub figures: &'a [Figures],
}

impl<'a> GameBlock<'a> {
    pub fn new(texts: &'a str, cards: &'a [u8], figures: &'a [u8]) -> GameBlock<'a> {
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', texts.as_bytes());
        let texts = lines.map(|end| &texts[std::mem::replace(&mut start, end + 1)..end]);
        GameBlock {
            texts: texts.collect(),
            cards: records(after_lead(cards)),
            figures: records(after_lead(figures)),
        }
    }

    /// That of the game at a place in the block.
    #[inline(always)]
    pub fn header(&self, index: usize) -> Result<GameHeader<'a>> {
        match self.unpack(index) {
            Some(header) => Ok(header),
            None => Err(Error::Corrupt),
        }
    }

    #[inline(always)]
    fn unpack(&self, index: usize) -> Option<GameHeader<'a>> {
        let (card, figures) = (self.cards.get(index)?, self.figures.get(index)?);
        let text = |field: usize| self.texts.get(usize::from(card.texts[field])).copied();
        Some(GameHeader {
            players: ByColor {
                white: text(0)?,
                black: text(1)?,
            },
            event: text(2)?,
            opening_tag: text(3)?,
            first_moves: text(4)?,
            variation_tag: text(5)?,
            reached_opening: card.reached_opening.get().checked_sub(1).map(OpeningId),
            eco: Eco::of_tag(&card.eco),
            moment: card.moment.get(),
            rating_changes: ByColor {
                white: card.white_change.get(),
                black: card.black_change.get(),
            },
            ..figures.header()
        })
    }
}
