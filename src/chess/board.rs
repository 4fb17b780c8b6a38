use std::fmt;
use std::str::FromStr;

use shakmaty::{Color, Role};

use super::ply::Ply;
use crate::text::{name_key, quoted};

/// Each square's symbol by its four-bit code. They are in ASCII order, so packed boards sort as their text does.
const SYMBOLS: &[u8; 16] = b".BKNPQRbknpqr???";
const VALUES: [i32; 16] = [0, 3, 0, 3, 1, 9, 5, -3, 0, -3, -1, -9, -5, 0, 0, 0];
const EMPTY: u8 = 0;

const fn code(symbol: u8) -> Option<u8> {
    let mut code = 0;
    while code < 13 {
        if SYMBOLS[code as usize] == symbol {
            return Some(code);
        }
        code += 1;
    }
    None
}

/// The 64 squares from a8 to h1, four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board([u64; 4]);

impl Board {
    pub const INITIAL: Board = Board([0xC97B_879C_AAAA_AAAA, 0, 0, 0x4444_4444_6315_2136]);

    /// Reads the 64 characters of the course's notation.
    pub fn from_symbols(symbols: &[u8]) -> Option<Board> {
        let mut board = (symbols.len() == 64).then_some(Board([0; 4]))?;
        for (square, &symbol) in symbols.iter().enumerate() {
            board.set(square, code(symbol)?);
        }
        Some(board)
    }

    /// Reads the first field of a FEN.
    pub fn from_placement(placement: &str) -> Option<Board> {
        let mut symbols = Vec::new();
        for rank in placement.split('/') {
            let start = symbols.len();
            for symbol in rank.bytes() {
                match symbol {
                    b'1'..=b'8' => {
                        symbols.extend(std::iter::repeat_n(b'.', usize::from(symbol - b'0')))
                    }
                    _ => symbols.push(symbol),
                }
            }
            (symbols.len() == start + 8).then_some(())?;
        }
        Board::from_symbols(&symbols)
    }

    pub fn from_packed(bytes: &[u8; 32]) -> Board {
        Board(std::array::from_fn(|word| {
            u64::from_be_bytes(bytes.as_chunks().0[word])
        }))
    }

    pub fn packed(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(self.0.map(u64::to_be_bytes).as_flattened());
        bytes
    }

    /// The `index`th group of eleven squares, as a number that sorts as they do. The sixth and last has nine.
    pub fn eleven_squares(&self, index: usize) -> u64 {
        let (word, shift) = (index * 44 / 64, index * 44 % 64);
        let pair =
            u128::from(self.0[word]) << 64 | u128::from(self.0.get(word + 1).copied().unwrap_or(0));
        (pair << shift >> 84) as u64
    }

    pub fn symbols(&self) -> [u8; 64] {
        std::array::from_fn(|square| SYMBOLS[usize::from(self.get(square))])
    }

    pub fn placement(&self) -> String {
        let rank = |symbols: &[u8]| -> String {
            let runs = symbols.chunk_by(|a, b| *a == b'.' && *b == b'.');
            runs.map(|run| {
                char::from(if run[0] == b'.' {
                    b'0' + run.len() as u8
                } else {
                    run[0]
                })
            })
            .collect()
        };
        self.symbols()
            .chunks(8)
            .map(rank)
            .collect::<Vec<_>>()
            .join("/")
    }

    /// White's material less Black's.
    pub fn score(&self) -> i32 {
        (0..64)
            .map(|square| VALUES[usize::from(self.get(square))])
            .sum()
    }

    pub fn has(&self, piece: Piece) -> bool {
        self.symbols().contains(&piece.0)
    }

    /// Makes a move that is known to be legal, and returns the change in score.
    pub(super) fn play(&mut self, ply: Ply) -> i32 {
        let (from, to) = (ply.from(), ply.to());
        if from == to {
            return 0;
        }
        let (mut moved, mut taken) = (self.get(from), self.get(to));
        let symbol = SYMBOLS[usize::from(moved)];
        let own = |piece: u8| {
            code(if symbol.is_ascii_uppercase() {
                piece.to_ascii_uppercase()
            } else {
                piece
            })
        };
        let before = VALUES[usize::from(moved)];
        self.set(from, EMPTY);
        match symbol {
            b'K' | b'k' if Some(taken) == own(b'r') => return self.castle(moved, from, to),
            b'K' | b'k' if from.abs_diff(to) == 2 => {
                return self.castle(moved, from, if to > from { from | 7 } else { from & !7 });
            }
            b'P' | b'p' if taken == EMPTY && from % 8 != to % 8 => {
                let passed = from & !7 | to & 7;
                taken = self.get(passed);
                self.set(passed, EMPTY);
            }
            _ => {}
        }
        if let Some(promoted) = ply.promotion().and_then(own) {
            moved = promoted;
        }
        self.set(to, moved);
        VALUES[usize::from(moved)] - before - VALUES[usize::from(taken)]
    }

    fn castle(&mut self, king: u8, king_square: usize, rook_square: usize) -> i32 {
        let (rook, rank) = (self.get(rook_square), king_square & !7);
        let (king_file, rook_file) = if rook_square > king_square {
            (6, 5)
        } else {
            (2, 3)
        };
        self.set(rook_square, EMPTY);
        self.set(rank + king_file, king);
        self.set(rank + rook_file, rook);
        0
    }

    fn get(&self, square: usize) -> u8 {
        (self.0[square / 16] >> (60 - square % 16 * 4) & 15) as u8
    }

    fn set(&mut self, square: usize, code: u8) {
        let shift = 60 - square % 16 * 4;
        self.0[square / 16] = self.0[square / 16] & !(15 << shift) | u64::from(code) << shift;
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

/// A board as a user names it. Only a FEN, or `inicial`, says whose turn it is.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub board: Board,
    pub turn: Option<Color>,
}

impl Situation {
    /// As much of a FEN as is known: a board says nothing of castling rights.
    pub fn fen(&self) -> String {
        self.board.placement() + self.turn.map_or("", |turn| turn.fold_wb(" w", " b"))
    }
}

impl From<Board> for Situation {
    fn from(board: Board) -> Situation {
        Situation { board, turn: None }
    }
}

impl FromStr for Situation {
    type Err = String;

    fn from_str(text: &str) -> Result<Situation, String> {
        let mut fields = text.split_whitespace();
        let first = fields.next().unwrap_or_default();
        if first.eq_ignore_ascii_case("inicial") {
            return Ok(Situation {
                board: Board::INITIAL,
                turn: Some(Color::White),
            });
        }
        let board = Board::from_symbols(first.as_bytes()).or_else(|| Board::from_placement(first));
        let turn = match fields.next() {
            None => Some(None),
            Some("w") => Some(Some(Color::White)),
            Some("b") => Some(Some(Color::Black)),
            Some(_) => None,
        };
        board.zip(turn).map(|(board, turn)| Situation { board, turn }).ok_or_else(|| {
            format!(
                "{} no es un tablero: escriba 64 caracteres de a8 a h1 (KQRBNP, kqrbnp y «.»), un FEN o «inicial»",
                quoted(text)
            )
        })
    }
}

/// A piece of one colour, as its symbol on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    pub fn all() -> impl Iterator<Item = Piece> {
        b"KQRBNPkqrbnp".iter().copied().map(Piece)
    }

    pub fn king(color: Color) -> Piece {
        Piece(color.fold_wb(b'K', b'k'))
    }

    pub fn symbol(self) -> char {
        char::from(self.0)
    }

    /// Such as `dama blanca`.
    pub fn name(self) -> String {
        let (noun, ending) = match Role::from_char(self.symbol()) {
            Some(Role::King) => ("rey", 'o'),
            Some(Role::Queen) => ("dama", 'a'),
            Some(Role::Rook) => ("torre", 'a'),
            Some(Role::Bishop) => ("alfil", 'o'),
            Some(Role::Knight) => ("caballo", 'o'),
            _ => ("peón", 'o'),
        };
        format!(
            "{noun} {}{ending}",
            if self.0.is_ascii_uppercase() {
                "blanc"
            } else {
                "negr"
            }
        )
    }
}

impl FromStr for Piece {
    type Err = String;

    fn from_str(text: &str) -> Result<Piece, String> {
        // Without the last letter, so that the colour need not agree in gender.
        let stem = |name: &str| {
            name_key(name)
                .replace("reina", "dama")
                .trim_end_matches(['o', 'a'])
                .to_owned()
        };
        Piece::all().find(|piece| text.as_bytes() == [piece.0] || stem(text) == stem(&piece.name())).ok_or_else(|| {
            format!(
                "{} no es una pieza: escriba K, Q, R, B, N o P (en minúscula para las negras), o \"dama blanca\"",
                quoted(text)
            )
        })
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

    #[test]
    fn pieces_are_named_by_symbol_or_in_spanish() {
        assert_eq!("Reina Negra".parse(), Ok(Piece(b'q')));
        assert_eq!("peon blanco".parse(), Ok(Piece(b'P')));
        assert!("dama".parse::<Piece>().is_err());
    }
}
