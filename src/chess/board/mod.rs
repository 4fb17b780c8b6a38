pub mod bare_position;
pub mod exchange;
mod geometry;
pub mod mailbox;
pub mod material;
pub mod piece;
pub mod ply;
pub mod position;
pub mod rights;

use std::fmt;
use std::hash::{Hash, Hasher};

use shakmaty::Bitboard;
use wide::u64x4;
use zerocopy::big_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use piece::Piece;

/// Each square's symbol by its code. They are in ASCII order, so packed boards sort as their
/// text does. The last three codes are unused.
const SYMBOLS: &[u8; 16] = b".BKNPQRbknpqr???";
const CODES_IN_USE: u8 = 13;
/// What each code adds to the score.
const VALUES: [i32; 16] = [0, 3, 0, 3, 1, 9, 5, -3, 0, -3, -1, -9, -5, 0, 0, 0];
pub(super) const EMPTY: u8 = 0;
pub(super) const WHITE_PAWN: u8 = 4;
pub(super) const BLACK_PAWN: u8 = 10;

const BITS_PER_SQUARE: usize = 4;
const SQUARE_MASK: u64 = (1 << BITS_PER_SQUARE) - 1;
const BITS_PER_WORD: usize = u64::BITS as usize;
const SQUARES_PER_WORD: usize = BITS_PER_WORD / BITS_PER_SQUARE;

/// The lowest bit of each square in a word.
const EACH_SQUARE: u64 = u64::MAX / SQUARE_MASK;

/// The bits of a board that each square takes.
static SQUARE_MASKS: [[u64; 4]; 64] = {
    let mut table = [[0; 4]; 64];
    let mut square = 0;
    while square < 64 {
        table[square][square / SQUARES_PER_WORD] = SQUARE_MASK << shift_of(square);
        square += 1;
    }
    table
};

/// The 64 squares from a8 to h1, four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct Board([u64; 4]);

impl Board {
    pub const INITIAL: Board = Board([0xC97B_879C_AAAA_AAAA, 0, 0, 0x4444_4444_6315_2136]);

    /// Reads the 64 characters of the course's notation.
    pub const fn from_symbols(symbols: &[u8]) -> Option<Board> {
        if symbols.len() != 64 {
            return None;
        }
        let mut board = Board([0; 4]);
        let mut square = 0;
        while square < symbols.len() {
            let Some(code) = code_of(symbols[square]) else {
                return None;
            };
            board.set(square, code);
            square += 1;
        }
        Some(board)
    }

    /// Reads the first field of a FEN.
    pub fn from_placement(placement: &str) -> Option<Board> {
        let mut symbols = Vec::new();
        for rank in placement.split('/') {
            let start = symbols.len();
            for symbol in rank.bytes() {
                if matches!(symbol, b'1'..=b'8') {
                    let empty_squares = usize::from(symbol - b'0');
                    symbols.extend(std::iter::repeat_n(b'.', empty_squares));
                } else {
                    symbols.push(symbol);
                }
            }
            if symbols.len() != start + 8 {
                return None;
            }
        }
        Board::from_symbols(&symbols)
    }

    pub fn from_packed(words: [U64; 4]) -> Board {
        Board(words.map(U64::get))
    }

    /// Big-endian, so that the bytes sort as the boards do.
    pub fn packed(&self) -> [U64; 4] {
        self.0.map(U64::new)
    }

    /// The `index`th group of eleven squares, as a number that sorts as they do.
    /// The sixth and last has nine.
    pub fn eleven_squares(&self, index: usize) -> u64 {
        const GROUP_BITS: usize = 11 * BITS_PER_SQUARE;
        let first_bit = index * GROUP_BITS;
        let word = first_bit / BITS_PER_WORD;
        // A group may run on into the next word.
        let next_word = self.0.get(word + 1).copied().unwrap_or(0);
        let both_words = u128::from(self.0[word]) << BITS_PER_WORD | u128::from(next_word);
        let group_on_top = both_words << (first_bit % BITS_PER_WORD);
        (group_on_top >> (2 * BITS_PER_WORD - GROUP_BITS)) as u64
    }

    pub fn symbols(&self) -> [u8; 64] {
        std::array::from_fn(|square| self.symbol_at(square))
    }

    pub(super) fn symbol_at(&self, square: usize) -> u8 {
        symbol_of(self.get(square))
    }

    /// The first field of a FEN.
    pub fn placement(&self) -> String {
        let mut placement = String::new();
        for rank in self.symbols().chunks(8) {
            if !placement.is_empty() {
                placement.push('/');
            }
            for run in rank.chunk_by(|&a, &b| a == b'.' && b == b'.') {
                let symbol = match run[0] {
                    b'.' => b'0' + run.len() as u8,
                    piece => piece,
                };
                placement.push(char::from(symbol));
            }
        }
        placement
    }

    /// White's material less Black's.
    pub fn score(&self) -> i32 {
        self.codes().map(value_of).sum()
    }

    pub(super) fn codes(&self) -> impl Iterator<Item = u8> {
        (0..64).map(|square| self.get(square))
    }

    /// The same board with nothing but its pawns.
    pub(super) fn pawns(&self) -> Board {
        Board(
            self.0
                .map(|word| only(word, WHITE_PAWN) | only(word, BLACK_PAWN)),
        )
    }

    /// A bit for each piece. Each word's bits go to a place of their own, so that one number holds all four.
    fn occupancy(&self) -> u64 {
        let words = self.0.iter().zip(0..);
        words.fold(0, |all, (&word, place)| all | filled(word) << place)
    }

    pub fn pieces(&self) -> u32 {
        self.occupancy().count_ones()
    }

    /// They come in no useful order.
    pub(super) fn occupied_squares(&self) -> impl Iterator<Item = usize> {
        let bits = Bitboard(self.occupancy()).into_iter().map(usize::from);
        bits.map(|bit| (bit % BITS_PER_SQUARE + 1) * SQUARES_PER_WORD - 1 - bit / BITS_PER_SQUARE)
    }

    pub fn has(&self, piece: Piece) -> bool {
        code_of(piece.byte()).is_some_and(|code| self.0.iter().any(|&word| only(word, code) != 0))
    }

    /// The remainder spares a bounds check, which would keep a replay from dropping unread work.
    pub(super) const fn get(&self, square: usize) -> u8 {
        let word = self.0[square % 64 / SQUARES_PER_WORD];
        (word >> shift_of(square) & SQUARE_MASK) as u8
    }

    /// Moves a code. It works on the whole board at once, which can then stay in the processor's registers.
    #[inline(always)]
    pub(super) fn shift(&mut self, code: u8, from: usize, to: usize) {
        let [from, to] = [from, to].map(|square| u64x4::from_array(SQUARE_MASKS[square % 64]));
        let everywhere = u64x4::splat(EACH_SQUARE * u64::from(code));
        self.0 = (u64x4::from_array(self.0) & !(from | to) | everywhere & to).to_array();
    }

    const fn set(&mut self, square: usize, code: u8) {
        let word = &mut self.0[square / SQUARES_PER_WORD];
        let shift = shift_of(square);
        *word &= !(SQUARE_MASK << shift);
        *word |= (code as u64) << shift;
    }
}

/// Empties all the squares of a word that hold another code, sixteen at once.
fn only(word: u64, code: u8) -> u64 {
    let differing = filled(word ^ (EACH_SQUARE * u64::from(code)));
    (differing ^ EACH_SQUARE) * u64::from(code)
}

/// The lowest bit of each square of a word that is not empty.
fn filled(word: u64) -> u64 {
    (word | word >> 1 | word >> 2 | word >> 3) & EACH_SQUARE
}

/// A word's first square is in its highest bits.
const fn shift_of(square: usize) -> usize {
    let squares_after = SQUARES_PER_WORD - 1 - square % SQUARES_PER_WORD;
    squares_after * BITS_PER_SQUARE
}

pub(super) const fn symbol_of(code: u8) -> u8 {
    SYMBOLS[code as usize]
}

pub(super) fn value_of(code: u8) -> i32 {
    VALUES[usize::from(code) % VALUES.len()]
}

pub(super) const fn code_of(symbol: u8) -> Option<u8> {
    const CODES: [Option<u8>; 256] = {
        let mut table = [None; 256];
        let mut code = 0;
        while code < CODES_IN_USE {
            table[SYMBOLS[code as usize] as usize] = Some(code);
            code += 1;
        }
        table
    };
    CODES[symbol as usize]
}

/// A word at a time is several times quicker to hash than the array's bytes.
impl Hash for Board {
    #[inline]
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.symbols()))
    }
}

impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Default for Board {
    fn default() -> Board {
        Board::INITIAL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_fen_and_packed_forms_agree() {
        let board = Board::INITIAL;
        assert_eq!(
            board.to_string(),
            format!("rnbqkbnrpppppppp{}PPPPPPPPRNBQKBNR", ".".repeat(32))
        );
        assert_eq!(
            board.placement(),
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
        );
        assert_eq!(Board::from_placement(&board.placement()), Some(board));
        assert_eq!(Board::from_packed(board.packed()), board);
        assert_eq!(Board::from_placement("7/9/8/8/8/8/8/8"), None);
    }
}
