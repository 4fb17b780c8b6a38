//! A row of `game_shelves`: the headers of some hundreds of games, packed to be read at once.

pub mod building;
pub mod headers;
mod traces;

use foldhash::HashMap;
use shakmaty::ByColor;

use crate::chess::{Date, Eco, GameHeader, Outcome, Speed};

const HEADER_BYTES: usize = 44;
/// Each blob starts with this, so that the sqlite3 shell prints no raw bytes.
pub(super) const LEAD: u8 = 0;
const IS_MATE: u8 = 1;
const IS_ANNOTATED: u8 = 2;
const HAS_EVALUATIONS: u8 = 4;
const IS_USUAL: u8 = 8;
const NO_SPEED: u8 = u8::MAX;

/// A block that is being filled. Numbers are little-endian, and 0 stands for one that is unknown.
pub(super) struct Packer {
    pub games: u32,
    /// One a line. Headers name them by their place.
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
            header.opening_name,
            header.first_moves,
        ];
        let places = texts.map(|text| self.place_of(text));
        let date = header.date;
        let (first_year, last_year) = date.map_or((0, 0), |date| date.years);
        let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let flags = flag(header.is_mate, IS_MATE)
            | flag(header.is_annotated, IS_ANNOTATED)
            | flag(header.has_evaluations, HAS_EVALUATIONS)
            | flag(header.is_usual, IS_USUAL);

        let out = &mut self.headers;
        out.extend(id.to_le_bytes());
        out.extend(places.map(u16::to_le_bytes).as_flattened());
        out.extend(header.eco.map_or([0; 3], Eco::bytes));
        out.extend([first_year, last_year].map(u16::to_le_bytes).as_flattened());
        out.push(date.and_then(|date| date.month).unwrap_or(0));
        out.push(date.and_then(|date| date.day).unwrap_or(0));
        out.extend(header.moment.to_le_bytes());
        for rating in [header.ratings.white, header.ratings.black] {
            out.extend(rating.unwrap_or(0).to_le_bytes());
        }
        out.push(header.speed.map_or(NO_SPEED, |speed| speed as u8));
        out.push(header.outcome.code());
        out.push(flags);
        out.extend(header.moves.to_le_bytes());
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
    pub headers: &'a [[u8; HEADER_BYTES]],
}

/// The fields of a packed record that are still to be read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    pub fn take<const BYTES: usize>(&mut self) -> Option<[u8; BYTES]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    pub fn short(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn long(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }
}

pub(super) fn id_of(packed: &[u8; HEADER_BYTES]) -> u32 {
    Fields(packed).long().unwrap_or(0)
}

impl<'a> GameBlock<'a> {
    pub fn new(texts: &'a str, headers: &'a [u8]) -> GameBlock<'a> {
        let (headers, _) = headers.get(1..).unwrap_or_default().as_chunks();
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', texts.as_bytes());
        let texts = lines.map(|end| &texts[std::mem::replace(&mut start, end + 1)..end]);
        GameBlock {
            texts: texts.collect(),
            headers,
        }
    }

    /// `None` if the row is damaged.
    #[inline(always)]
    pub fn unpack(&self, packed: &[u8; HEADER_BYTES]) -> Option<GameHeader<'a>> {
        let mut fields = Fields(packed);
        let _id = fields.long()?;
        let mut text = || self.texts.get(usize::from(fields.short()?)).copied();
        let (white, black) = (text()?, text()?);
        let (event, opening_name, first_moves) = (text()?, text()?, text()?);
        let eco = Eco::of_tag(&fields.take::<3>()?);
        let years = (fields.short()?, fields.short()?);
        let [month, day] = fields
            .take()?
            .map(|part| Some(part).filter(|&part| part > 0));
        let moment = u64::from_le_bytes(fields.take()?);
        let ratings = ByColor {
            white: fields.long()?,
            black: fields.long()?,
        };
        let [speed, outcome, flags] = fields.take()?;
        Some(GameHeader {
            players: ByColor { white, black },
            event,
            opening_name,
            first_moves,
            eco,
            date: (years.0 > 0).then_some(Date { years, month, day }),
            moment,
            ratings: ratings.map(|rating| Some(rating).filter(|&rating| rating > 0)),
            speed: Speed::ALL.get(usize::from(speed)).copied(),
            outcome: Outcome::from_code(outcome),
            is_mate: flags & IS_MATE != 0,
            is_annotated: flags & IS_ANNOTATED != 0,
            has_evaluations: flags & HAS_EVALUATIONS != 0,
            moves: fields.short()?,
            is_usual: flags & IS_USUAL != 0,
        })
    }
}
