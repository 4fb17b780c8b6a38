//! Moves as people write them: SAN, long algebraic, Spanish letters, figurines and the usual slips.

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{
    CastlingMode, CastlingSide, Chess, File, Move, Position, PositionError, Rank, Role, Setup,
    Square,
};

use super::ply::{Ply, pass};

/// Why a list of moves is not a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    /// Its place in the list, from 0.
    pub index: usize,
    /// As in a score sheet: `12.` or `12...`.
    pub number: String,
    pub reason: &'static str,
}

const UNREADABLE: &str = "no se entiende";
const ILLEGAL: &str = "es ilegal";
const UNPROMOTED: &str = "no dice en qué pieza corona";
const AMBIGUOUS: &str = "es ambigua";

/// The letters of king, queen, rook, bishop and knight.
type Letters = &'static [u8; 5];
const ENGLISH: Letters = b"KQRBN";
const SPANISH: Letters = b"RDTAC";

/// The position that a `FEN` tag gives, in standard chess or Chess960.
pub fn start_position(fen: &str) -> Option<Chess> {
    from_setup(fen.parse::<Fen>().ok()?.into_setup())
}

/// Composed positions and stale castling rights are common in real files, and harmless.
pub(super) fn from_setup(setup: Setup) -> Option<Chess> {
    let mode = CastlingMode::detect(&setup);
    (setup.position(mode))
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

/// Reads a game in English or, if it is not legal so, in Spanish: `R` is a rook in one and the king in the other.
pub fn read_moves(start: &Chess, written: &[impl AsRef<[u8]>]) -> Result<Vec<Ply>, BadMove> {
    read_with(ENGLISH, start, written).or_else(|english| {
        read_with(SPANISH, start, written).map_err(|spanish| {
            let rank = |bad: &BadMove| (bad.index, bad.reason != UNREADABLE);
            if rank(&spanish) > rank(&english) {
                spanish
            } else {
                english
            }
        })
    })
}

fn read_with(
    letters: Letters,
    start: &Chess,
    written: &[impl AsRef<[u8]>],
) -> Result<Vec<Ply>, BadMove> {
    let mut position = start.clone();
    let mut plies = Vec::with_capacity(written.len());
    for (index, text) in written.iter().enumerate() {
        plies.push(
            play(&mut position, text.as_ref(), letters).map_err(|reason| BadMove {
                index,
                number: format!(
                    "{}{}",
                    position.fullmoves(),
                    position.turn().fold_wb(".", "...")
                ),
                reason,
            })?,
        );
    }
    Ok(plies)
}

fn play(position: &mut Chess, text: &[u8], letters: Letters) -> Result<Ply, &'static str> {
    if !text.is_ascii() {
        return play(position, &without_figurines(text, letters), letters);
    }
    let castle = |side| {
        position
            .castling_moves(side)
            .first()
            .copied()
            .ok_or(ILLEGAL)
    };
    let found = match without_suffixes(text) {
        b"--" | b"Z0" | b"0000" | b"@@@@" => {
            return pass(position).map(|()| Ply::NULL).ok_or(ILLEGAL);
        }
        b"O-O" | b"0-0" | b"o-o" | b"OO" | b"00" => castle(CastlingSide::KingSide),
        b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" | b"000" => castle(CastlingSide::QueenSide),
        text => Written::parse(text, letters)
            .ok_or(UNREADABLE)?
            .find(position),
    }?;
    position.play_unchecked(found);
    Ok(Ply::from_move(found))
}

fn without_figurines(text: &[u8], letters: Letters) -> Vec<u8> {
    let ascii = |c: char| match c {
        '♙' | '♟' => None,
        '♔'..='♞' => Some(letters[(c as usize - '♔' as usize) % 6]),
        '×' => Some(b'x'),
        '‐'..='—' | '−' => Some(b'-'),
        _ if c.is_alphanumeric() || c.is_ascii() => Some(if c.is_ascii() { c as u8 } else { b'~' }),
        // Evaluations such as ± and †, written against the move.
        _ => None,
    };
    String::from_utf8_lossy(text)
        .chars()
        .filter_map(ascii)
        .collect()
}

fn without_suffixes(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            b"--" => return text,
            [
                rest @ ..,
                b'+' | b'#' | b'!' | b'?' | b',' | b'.' | b'=' | b'-' | b'/' | b')',
            ] => rest,
            [rest @ .., b'e', b'.', b'p']
            | [rest @ .., b'e', b'p']
            | [rest @ .., b'a', b'.', b'p'] => rest,
            _ => return text,
        };
    }
}

/// What the text of a move says about it.
struct Written {
    role: Option<Role>,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

impl Written {
    fn parse(mut text: &[u8], letters: Letters) -> Option<Written> {
        const ROLES: [Role; 5] = [
            Role::King,
            Role::Queen,
            Role::Rook,
            Role::Bishop,
            Role::Knight,
        ];
        let role_of = |letter: u8| {
            letters
                .iter()
                .position(|&known| known == letter)
                .map(|index| ROLES[index])
        };
        let mut role = None;
        // From a to h, a small letter is a file.
        if let [first @ (b'A'..=b'Z' | b'i'..=b'z'), rest @ ..] = text {
            role = Some(if *first == b'P' {
                Role::Pawn
            } else {
                role_of(first.to_ascii_uppercase())?
            });
            text = rest;
        }
        let mut promotion = None;
        if let [rest @ .., last] = text
            && last.is_ascii_alphabetic()
        {
            promotion = Some(role_of(last.to_ascii_uppercase())?);
            text = rest;
        }
        let mut marks = text
            .iter()
            .rev()
            .filter(|mark| !matches!(mark, b'x' | b'X' | b':' | b'-' | b'=' | b'(' | b'/'));
        let rank = |mark: &u8| Rank::from_char(char::from(*mark));
        let file = |mark: &u8| File::from_char(char::from(*mark));
        let to_rank = rank(marks.next()?)?;
        let to = Square::from_coords(file(marks.next()?)?, to_rank);
        let (from_file, from_rank) = match (marks.next(), marks.next(), marks.next()) {
            (None, ..) => (None, None),
            (Some(only), None, _) => {
                Some((file(only), rank(only))).filter(|&from| from != (None, None))?
            }
            (Some(second), Some(first), None) => (Some(file(first)?), Some(rank(second)?)),
            _ => return None,
        };
        Some(Written {
            role,
            from_file,
            from_rank,
            to,
            promotion,
        })
    }

    fn find(&self, position: &Chess) -> Result<Move, &'static str> {
        if let (Some(file), Some(rank)) = (self.from_file, self.from_rank) {
            let uci = UciMove::Normal {
                from: Square::from_coords(file, rank),
                to: self.to,
                promotion: self.promotion,
            };
            let found = uci
                .to_move(position)
                .ok()
                .filter(|found| self.role.is_none_or(|role| role == found.role()));
            return found.ok_or(ILLEGAL);
        }
        let role = self.role.unwrap_or(Role::Pawn);
        // A pawn that names no file stays on its own.
        let from_file = self
            .from_file
            .or((role == Role::Pawn).then(|| self.to.file()));
        let candidates = position.san_candidates(role, self.to);
        let mut fitting = candidates.iter().filter(|candidate| {
            candidate.promotion() == self.promotion
                && candidate.from().is_some_and(|from| {
                    from_file.is_none_or(|file| file == from.file())
                        && self.from_rank.is_none_or(|rank| rank == from.rank())
                })
        });
        match (fitting.next(), fitting.next()) {
            (Some(&only), None) => Ok(only),
            (None, _)
                if self.promotion.is_none()
                    && candidates.iter().any(|candidate| candidate.is_promotion()) =>
            {
                Err(UNPROMOTED)
            }
            (None, _) => Err(ILLEGAL),
            _ => Err(AMBIGUOUS),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(moves: &str) -> Result<Vec<Ply>, BadMove> {
        read_moves(&Chess::default(), &moves.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn every_spelling_gives_the_same_game() {
        let plain = read("e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=Q O-O Ke2").unwrap();
        for moves in [
            "e4 Cf6 e5 d5 exd6 e6 dxc7 Ae7 cxb8=D 0-0 Re2",
            "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8 e1e2",
            "e2-e4! ♞f6?! Pe5 d5 ed6e.p. e6 d:c7± ♝f8–e7 cxb8Q+- o-o ke2",
        ] {
            assert_eq!(read(moves).as_ref(), Ok(&plain), "{moves}");
        }
    }

    #[test]
    fn the_fault_comes_from_the_language_that_reads_further() {
        let bad = read("e4 e5 Cf3 Cc6 Ah6").unwrap_err();
        assert_eq!(
            (bad.index, bad.number.as_str(), bad.reason),
            (4, "3.", ILLEGAL)
        );
        assert_eq!(read("d4 d5 Nf3 e6 Nd2").unwrap_err().reason, AMBIGUOUS);
        assert_eq!(read("e4 d5 d5").unwrap_err().reason, ILLEGAL);
        assert_eq!(read("e4 hola").unwrap_err().reason, UNREADABLE);
    }
}
