//! What the text of one move says, and the legal move that fits it.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, File, Move, Position, Rank, Role, Square};

use super::letters::Letters;

pub const UNREADABLE: &str = "no se entiende";
pub const ILLEGAL: &str = "es ilegal";
pub const UNPROMOTED: &str = "no dice en qué pieza corona";
pub const AMBIGUOUS: &str = "es ambigua";

pub struct WrittenMove {
    role: Option<Role>,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

impl WrittenMove {
    pub fn parse(mut text: &[u8], letters: Letters) -> Option<WrittenMove> {
        let mut role = None;
        // From a to h, a small letter is a file.
        if let [first @ (b'A'..=b'Z' | b'i'..=b'z'), rest @ ..] = text {
            role = match *first {
                b'P' => Some(Role::Pawn),
                letter => Some(letters.role_of(letter)?),
            };
            text = rest;
        }
        let mut promotion = None;
        if let [rest @ .., last] = text
            && last.is_ascii_alphabetic()
        {
            promotion = Some(letters.role_of(*last)?);
            text = rest;
        }

        // Backwards, because the destination is always there and the origin may not be.
        let mut marks = text
            .iter()
            .copied()
            .rev()
            .filter(|&mark| !is_separator(mark));
        let to_rank = rank_of(marks.next()?)?;
        let to_file = file_of(marks.next()?)?;
        let (from_file, from_rank) = match (marks.next(), marks.next(), marks.next()) {
            (None, ..) => (None, None),
            (Some(only), None, _) => match file_of(only) {
                Some(file) => (Some(file), None),
                None => (None, Some(rank_of(only)?)),
            },
            (Some(rank), Some(file), None) => (Some(file_of(file)?), Some(rank_of(rank)?)),
            _ => return None,
        };
        Some(WrittenMove {
            role,
            from_file,
            from_rank,
            to: Square::from_coords(to_file, to_rank),
            promotion,
        })
    }

    /// The one legal move that fits.
    pub fn find(&self, position: &Chess) -> Result<Move, &'static str> {
        if let (Some(file), Some(rank)) = (self.from_file, self.from_rank) {
            return self.find_from(Square::from_coords(file, rank), position);
        }
        let role = self.role.unwrap_or(Role::Pawn);
        let candidates = position.san_candidates(role, self.to);
        let mut fitting = candidates
            .iter()
            .filter(|candidate| self.fits(role, candidate));
        let Some(&found) = fitting.next() else {
            let must_promote = candidates.iter().any(|candidate| candidate.is_promotion());
            if must_promote && self.promotion.is_none() {
                return Err(UNPROMOTED);
            }
            return Err(ILLEGAL);
        };
        if fitting.next().is_some() {
            return Err(AMBIGUOUS);
        }
        Ok(found)
    }

    fn find_from(&self, from: Square, position: &Chess) -> Result<Move, &'static str> {
        let uci = UciMove::Normal {
            from,
            to: self.to,
            promotion: self.promotion,
        };
        match uci.to_move(position) {
            Ok(found) if self.role.is_none_or(|role| role == found.role()) => Ok(found),
            _ => Err(ILLEGAL),
        }
    }

    fn fits(&self, role: Role, candidate: &Move) -> bool {
        let Some(from) = candidate.from() else {
            return false;
        };
        let file_fits = match self.from_file {
            Some(file) => from.file() == file,
            // A pawn that names no file stays on its own.
            None => role != Role::Pawn || from.file() == self.to.file(),
        };
        let rank_fits = self.from_rank.is_none_or(|rank| from.rank() == rank);
        file_fits && rank_fits && candidate.promotion() == self.promotion
    }
}

fn file_of(mark: u8) -> Option<File> {
    File::from_char(char::from(mark))
}

fn rank_of(mark: u8) -> Option<Rank> {
    Rank::from_char(char::from(mark))
}

/// What may stand between the squares, or before the piece of a promotion.
fn is_separator(mark: u8) -> bool {
    matches!(mark, b'x' | b'X' | b':' | b'-' | b'=' | b'(' | b'/')
}
