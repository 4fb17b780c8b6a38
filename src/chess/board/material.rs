//! How many of each piece a board has, and the patterns that ask for that.

use std::str::FromStr;

use shakmaty::{Color, Role};

use super::exchange::{Exchange, pawn_beside};
use super::piece::Piece;
use super::{Board, code_of};
use crate::chess::notation::letters::Letters;
use crate::text::quoted;

const CODE_BITS: u32 = 4;
const CODE_MASK: u8 = (1 << CODE_BITS) - 1;

/// What each change adds to the sixteen counts.
static DIFFERENCES: [u128; 256] = {
    const fn one(code: u8) -> u128 {
        ((code != 0) as u128) << (u8::BITS * code as u32)
    }
    let mut table = [0; 256];
    let mut change = 0;
    while change < table.len() {
        let (promoted, taken) = (change as u8 >> CODE_BITS, change as u8 & CODE_MASK);
        let pawn = if promoted == 0 {
            0
        } else {
            pawn_beside(promoted)
        };
        table[change] = one(promoted).wrapping_sub(one(pawn) + one(taken));
        change += 1;
    }
    table
};

/// A count for each of a board's codes; that of the empty square stays 0.
/// At sixteen bytes, the processor compares two of these in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material(pub [u8; 16]);

impl Material {
    pub const INITIAL: Material = Material([0, 2, 1, 2, 8, 1, 2, 2, 1, 2, 8, 1, 2, 0, 0, 0]);

    pub const NO_CHANGE: u8 = 0;

    pub fn of(board: &Board) -> Material {
        let mut counts = [0; 16];
        for code in board.codes() {
            counts[usize::from(code)] += 1;
        }
        counts[0] = 0;
        Material(counts)
    }

    /// A byte with the code of the piece that was taken, and above it that of a promotion.
    pub fn change_of(exchange: Exchange) -> u8 {
        let promoted = if exchange.placed == exchange.moved {
            0
        } else {
            exchange.placed
        };
        promoted << CODE_BITS | exchange.taken
    }

    pub fn change_in_score(change: u8) -> i32 {
        let placed = change >> CODE_BITS;
        let exchange = Exchange {
            moved: if placed == 0 { 0 } else { pawn_beside(placed) },
            placed,
            taken: change & CODE_MASK,
        };
        exchange.change_in_score()
    }

    pub fn has(&self, piece: Piece) -> bool {
        code_of(piece.byte()).is_some_and(|code| self.0[usize::from(code)] > 0)
    }

    pub fn is_promotion(change: u8) -> bool {
        change >> CODE_BITS != 0
    }

    #[inline]
    pub fn apply(&mut self, change: u8) {
        // The counts change as one number, since a byte that has just been written is slow to read back among others.
        let counts = u128::from_le_bytes(self.0).wrapping_add(DIFFERENCES[usize::from(change)]);
        self.0 = counts.to_le_bytes();
    }

    /// Whether it has no more of any piece.
    pub fn is_within(&self, other: &Material) -> bool {
        let pairs = self.0.iter().zip(&other.0);
        pairs.fold(true, |is_within, (ours, theirs)| {
            is_within & (ours <= theirs)
        })
    }

    /// The fewer of each piece.
    pub fn fewer(&self, other: &Material) -> Material {
        Material(std::array::from_fn(|code| self.0[code].min(other.0[code])))
    }
}

/// Such as `KRP*-KRP*`: a king and a rook each, and any pawns.
#[derive(Clone, Copy, Debug, Default)]
pub struct MaterialPattern {
    fewest: Material,
    pub most: Material,
}

impl MaterialPattern {
    pub fn fits(&self, material: &Material) -> bool {
        material.is_within(&self.most) && self.fewest.is_within(material)
    }

    pub fn of(board: &Board) -> MaterialPattern {
        let material = Material::of(board);
        MaterialPattern {
            fewest: material,
            most: material,
        }
    }

    /// As many pawns as a board has, with any other pieces.
    pub fn with_pawns_of(board: &Board) -> MaterialPattern {
        let fewest = Material::of(&board.pawns());
        let mut most = Material([u8::MAX; 16]);
        for code in [b'P', b'p'].into_iter().filter_map(code_of) {
            most.0[usize::from(code)] = fewest.0[usize::from(code)];
        }
        MaterialPattern { fewest, most }
    }

    fn read(text: &str) -> Option<MaterialPattern> {
        let text = text.replace(' ', "").to_ascii_uppercase();
        let letters = if text.contains('K') {
            Letters::English
        } else {
            Letters::Spanish
        };
        let (white, black) = text.split_once('-')?;
        let mut pattern = MaterialPattern::default();
        pattern.add_side(Color::White, white, letters)?;
        pattern.add_side(Color::Black, black, letters)?;
        Some(pattern)
    }

    fn add_side(&mut self, color: Color, side: &str, letters: Letters) -> Option<()> {
        let place = |role: Role| code_of(role.of(color).char() as u8).map(usize::from);
        let mut written = side.bytes().peekable();
        while let Some(letter) = written.next() {
            let code = match letter {
                b'P' => place(Role::Pawn)?,
                _ => place(letters.role_of(letter)?)?,
            };
            if written.next_if_eq(&b'*').is_some() {
                self.most.0[code] = u8::MAX;
            } else {
                self.fewest.0[code] = self.fewest.0[code].saturating_add(1);
                self.most.0[code] = self.most.0[code].saturating_add(1);
            }
        }
        let king = place(Role::King)?;
        (self.fewest.0[king] == 1 && self.most.0[king] == 1).then_some(())
    }
}

impl FromStr for MaterialPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<MaterialPattern, String> {
        MaterialPattern::read(text).ok_or_else(|| {
            format!(
                "{} no es un material: escriba las piezas de cada bando, rey incluido, \
                 como \"RTP*-RTP*\" o \"KRP-KR\"",
                quoted(text)
            )
        })
    }
}
