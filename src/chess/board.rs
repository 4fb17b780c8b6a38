use std::fmt;

use super::piece::Piece;
use super::ply::Ply;

/// Each square's symbol by its code. They are in ASCII order, so packed boards sort as their
/// text does. The last three codes are unused.
const SYMBOLS: &[u8; 16] = b".BKNPQRbknpqr???";
const CODES_IN_USE: u8 = 13;
/// What each code adds to the score.
const VALUES: [i32; 16] = [0, 3, 0, 3, 1, 9, 5, -3, 0, -3, -1, -9, -5, 0, 0, 0];
const EMPTY: u8 = 0;
const WHITE_PAWN: u8 = 4;
const BLACK_PAWN: u8 = 10;

/// Sets of codes, with a bit for each.
const KINGS: u16 = 1 << 2 | 1 << 8;
const ROOKS: u16 = 1 << 6 | 1 << 12;
const PAWNS: u16 = 1 << WHITE_PAWN | 1 << BLACK_PAWN;

const BITS_PER_SQUARE: usize = 4;
const SQUARE_MASK: u64 = (1 << BITS_PER_SQUARE) - 1;
const BITS_PER_WORD: usize = u64::BITS as usize;
const SQUARES_PER_WORD: usize = BITS_PER_WORD / BITS_PER_SQUARE;

const FILE_A: usize = 0;
const FILE_C: usize = 2;
const FILE_D: usize = 3;
const FILE_F: usize = 5;
const FILE_G: usize = 6;
const FILE_H: usize = 7;

/// The lowest bit of each square in a word.
const EACH_SQUARE: u64 = u64::MAX / SQUARE_MASK;

/// The codes that a move took off the board and put on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Exchange {
    pub moved: u8,
    /// Other than `moved` only in a promotion.
    pub placed: u8,
    pub taken: u8,
}

impl Exchange {
    pub fn changes_material(self) -> bool {
        self.taken != EMPTY || self.placed != self.moved
    }

    pub fn involves_a_pawn(self) -> bool {
        (PAWNS >> self.moved | PAWNS >> self.taken) & 1 != 0
    }

    pub fn change_in_score(self) -> i32 {
        value_of(self.placed) - value_of(self.moved) - value_of(self.taken)
    }
}

/// The 64 squares from a8 to h1, four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board([u64; 4]);

impl Board {
    pub const INITIAL: Board = Board([0xC97B_879C_AAAA_AAAA, 0, 0, 0x4444_4444_6315_2136]);

    /// Reads the 64 characters of the course's notation.
    pub fn from_symbols(symbols: &[u8]) -> Option<Board> {
        if symbols.len() != 64 {
            return None;
        }
        let mut board = Board([0; 4]);
        for (square, &symbol) in symbols.iter().enumerate() {
            board.set(square, code_of(symbol)?);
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

    pub fn from_packed(bytes: &[u8; 32]) -> Board {
        let (words, _) = bytes.as_chunks();
        Board(std::array::from_fn(|word| u64::from_be_bytes(words[word])))
    }

    pub fn packed(&self) -> [u8; 32] {
        let words = self.0.map(u64::to_be_bytes);
        let mut bytes = [0; 32];
        bytes.copy_from_slice(words.as_flattened());
        bytes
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

    pub fn pieces(&self) -> u32 {
        // Each word's bits go to a place of their own, so that one count does for all four.
        let occupied = self
            .0
            .iter()
            .zip(0..)
            .map(|(&word, place)| filled(word) << place);
        occupied.fold(0, |all, bits| all | bits).count_ones()
    }

    pub fn has(&self, piece: Piece) -> bool {
        code_of(piece.byte()).is_some_and(|code| self.0.iter().any(|&word| only(word, code) != 0))
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: Ply) -> Exchange {
        let (from, to) = (ply.from(), ply.to());
        let (moved, taken) = (self.get(from), self.get(to));
        // Which piece moves can't be foreseen, so the rare moves are told apart with no branch on it.
        let is_among = |codes: u16, code: u8| codes >> code & 1 != 0;
        let may_castle =
            is_among(KINGS, moved) & ((from.abs_diff(to) == 2) | is_among(ROOKS, taken));
        let takes_in_passing =
            is_among(PAWNS, moved) & (taken == EMPTY) & (file_of(from) != file_of(to));
        if may_castle | takes_in_passing | (from == to) | ply.promotion().is_some() {
            return self.play_any(ply);
        }
        self.set(from, EMPTY);
        self.set(to, moved);
        Exchange {
            moved,
            placed: moved,
            taken,
        }
    }

    fn play_any(&mut self, ply: Ply) -> Exchange {
        let from = ply.from();
        let to = ply.to();
        if from == to {
            return Exchange::default();
        }
        let moved = self.get(from);
        let symbol = symbol_of(moved);
        let mut taken = self.get(to);
        self.set(from, EMPTY);
        match symbol {
            // Castling in Chess960, where the king takes its own rook.
            b'K' | b'k' if Some(taken) == code_in_color_of(symbol, b'r') => {
                self.castle(moved, from, to);
                return Exchange::default();
            }
            b'K' | b'k' if from.abs_diff(to) == 2 => {
                let rook_file = if to > from { FILE_H } else { FILE_A };
                self.castle(moved, from, on_rank_of(from, rook_file));
                return Exchange::default();
            }
            // En passant.
            b'P' | b'p' if taken == EMPTY && file_of(from) != file_of(to) => {
                let passed = on_rank_of(from, file_of(to));
                taken = self.get(passed);
                self.set(passed, EMPTY);
            }
            _ => {}
        }
        let promoted = ply
            .promotion()
            .and_then(|letter| code_in_color_of(symbol, letter));
        let placed = promoted.unwrap_or(moved);
        self.set(to, placed);
        Exchange {
            moved,
            placed,
            taken,
        }
    }

    fn castle(&mut self, king: u8, king_square: usize, rook_square: usize) {
        let rook = self.get(rook_square);
        let is_kingside = rook_square > king_square;
        let king_file = if is_kingside { FILE_G } else { FILE_C };
        let rook_file = if is_kingside { FILE_F } else { FILE_D };
        self.set(rook_square, EMPTY);
        self.set(on_rank_of(king_square, king_file), king);
        self.set(on_rank_of(king_square, rook_file), rook);
    }

    fn get(&self, square: usize) -> u8 {
        let word = self.0[square / SQUARES_PER_WORD];
        (word >> shift_of(square) & SQUARE_MASK) as u8
    }

    fn set(&mut self, square: usize, code: u8) {
        let word = &mut self.0[square / SQUARES_PER_WORD];
        let shift = shift_of(square);
        *word &= !(SQUARE_MASK << shift);
        *word |= u64::from(code) << shift;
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
fn shift_of(square: usize) -> usize {
    let squares_after = SQUARES_PER_WORD - 1 - square % SQUARES_PER_WORD;
    squares_after * BITS_PER_SQUARE
}

fn file_of(square: usize) -> usize {
    square % 8
}

fn on_rank_of(square: usize, file: usize) -> usize {
    square - file_of(square) + file
}

pub(super) fn symbol_of(code: u8) -> u8 {
    SYMBOLS[usize::from(code)]
}

fn value_of(code: u8) -> i32 {
    VALUES[usize::from(code)]
}

pub(super) fn code_of(symbol: u8) -> Option<u8> {
    (0..CODES_IN_USE).find(|&code| symbol_of(code) == symbol)
}

/// The code of a pawn on the same side as a piece.
pub(super) fn pawn_beside(code: u8) -> u8 {
    if symbol_of(code).is_ascii_uppercase() {
        WHITE_PAWN
    } else {
        BLACK_PAWN
    }
}

/// The code of the piece with a lower-case `letter`, on the same side as `symbol`.
fn code_in_color_of(symbol: u8, letter: u8) -> Option<u8> {
    if symbol.is_ascii_uppercase() {
        code_of(letter.to_ascii_uppercase())
    } else {
        code_of(letter)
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
        assert_eq!(Board::from_packed(&board.packed()), board);
        assert_eq!(Board::from_placement("7/9/8/8/8/8/8/8"), None);
    }
}
