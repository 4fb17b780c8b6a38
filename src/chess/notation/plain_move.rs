//! The moves that make up nearly all of a file: `e4`, `exd5`, `Nf3`, `Rad1+`.
//!
//! Which of those shapes comes next can't be foreseen, and a wrong guess costs the processor more
//! than reading the move. So tables stand in for branches here.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, File, Rank, Role, Square};

use super::letters::Letters;

#[derive(Clone, Copy)]
pub struct PlainMove {
    pub role: Role,
    /// The squares that its text lets it come from.
    pub origins: Bitboard,
    pub to: Square,
    /// Whether the text is only a square, as a pawn's step is.
    pub is_bare: bool,
}

/// The piece that a move's first byte names. A file's letter names a pawn.
const fn roles(letters: Letters) -> [Option<Role>; 256] {
    let mut table = [None; 256];
    let mut place = 0;
    while place < Letters::ROLES.len() {
        table[letters.initials()[place] as usize] = Some(Letters::ROLES[place]);
        place += 1;
    }
    let mut file = b'a';
    while file <= b'h' {
        table[file as usize] = Some(Role::Pawn);
        file += 1;
    }
    table
}

static SPANISH_ROLES: [Option<Role>; 256] = roles(Letters::Spanish);
static ENGLISH_ROLES: [Option<Role>; 256] = roles(Letters::English);

/// The squares that the `a` of `Rad1`, the `1` of `R1d2` or the `x` of `Rxd1` allows.
static ALLOWED: [Bitboard; 256] = {
    let mut table = [Bitboard::EMPTY; 256];
    table[b'x' as usize] = Bitboard::FULL;
    let mut line = 0;
    while line < 8 {
        table[b'a' as usize + line] = Bitboard::from_file(File::ALL[line]);
        table[b'1' as usize + line] = Bitboard::from_rank(Rank::ALL[line]);
        line += 1;
    }
    table
};

impl PlainMove {
    /// `None` for any other shape, which is left to [`super::written_move`].
    #[inline]
    pub fn parse(text: &[u8], letters: Letters) -> Option<PlainMove> {
        let check_marks = usize::from(text.ends_with(b"+"));
        let text = &text[..text.len() - check_marks];
        let [start @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = text else {
            return None;
        };
        let roles = match letters {
            Letters::Spanish => &SPANISH_ROLES,
            Letters::English => &ENGLISH_ROLES,
        };
        let role = roles[usize::from(text[0])]?;
        let is_pawn = role == Role::Pawn;
        let has_mark = start.len() > 1;
        let mark = select_unpredictable(has_mark, text[1], b'x');
        let is_too_long = start.len() > 2 && !matches!(start, [_, b'1'..=b'h', b'x']);
        if is_too_long | (is_pawn & (mark != b'x')) {
            return None;
        }
        let hint = select_unpredictable(is_pawn, text[0], mark);
        Some(PlainMove {
            role,
            origins: ALLOWED[usize::from(hint)],
            to: Square::from_coords(
                File::ALL[usize::from(file - b'a')],
                Rank::ALL[usize::from(rank - b'1')],
            ),
            is_bare: start.is_empty(),
        })
    }
}
