use shakmaty::Color;

/// How fast chances grow with each pawn of advantage: the slope that Lichess uses.
const SLOPE: f64 = 0.368_208;
/// ChessBase writes a mate as one of these, less the plies that are left.
const MATE_CENTIPAWNS: [u32; 2] = [30_000, 32_767];
const MOST_PLIES_TO_MATE: u32 = 1000;

/// An engine's verdict on a position, from White's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evaluation {
    Pawns(f64),
    /// Mate in so many moves; negative if Black gives it, and 0 once it is on the board.
    Mate(i32),
}

impl Evaluation {
    /// Reads `0.17`, `#-3` or `-M3`, with or without a depth. In `25,18` the score is in centipawns.
    pub fn parse(text: &str) -> Option<Evaluation> {
        if let Some((score, depth)) = text.split_once('/') {
            let score = score.trim().replace(',', ".");
            return Evaluation::of_score(&score).filter(|_| is_depth(depth));
        }
        let Some((score, depth)) = text.split_once(',') else {
            return Evaluation::of_score(text.split_whitespace().next()?);
        };
        let evaluation = match centipawns(score) {
            Some(centipawns) => Some(Evaluation::of_centipawns(centipawns)),
            None => Evaluation::of_score(score.trim()),
        };
        evaluation.filter(|_| is_depth(depth))
    }

    /// Reads pawns or a mate, with no depth.
    pub(super) fn of_score(text: &str) -> Option<Evaluation> {
        let (sign, unsigned) = split_sign(text);
        if let Some(moves) = unsigned.strip_prefix(['#', 'M', 'm']) {
            let (inner_sign, moves) = split_sign(moves);
            let moves = i32::from(moves.parse::<u16>().ok()?);
            return Some(Evaluation::Mate(sign.min(inner_sign) * moves));
        }
        let is_decimal = unsigned.bytes().all(|it| matches!(it, b'0'..=b'9' | b'.'));
        let pawns: f64 = unsigned.parse().ok().filter(|_| is_decimal)?;
        // Adding zero turns −0 into 0.
        let pawns = f64::from(sign) * pawns + 0.0;
        pawns.is_finite().then_some(Evaluation::Pawns(pawns))
    }

    pub(super) fn of_centipawns(centipawns: i32) -> Evaluation {
        let plies_left = MATE_CENTIPAWNS
            .iter()
            .find_map(|mate| mate.checked_sub(centipawns.unsigned_abs()));
        match plies_left.filter(|&plies| plies < MOST_PLIES_TO_MATE) {
            Some(plies) => Evaluation::Mate(centipawns.signum() * plies.div_ceil(2).cast_signed()),
            None => Evaluation::Pawns(f64::from(centipawns) / 100.0),
        }
    }

    /// Turns White's evaluation into a side's own, and a side's own into White's.
    pub fn seen_by(self, side: Color) -> Evaluation {
        match self {
            _ if side.is_white() => self,
            Evaluation::Pawns(pawns) => Evaluation::Pawns(0.0 - pawns),
            Evaluation::Mate(moves) => Evaluation::Mate(-moves),
        }
    }

    /// The winning chances, from −1 to 1, of the side that is making a move or has just made it.
    pub fn chances(self, mover: Color) -> f64 {
        let for_white = match self {
            // Only the side that has moved can have given mate.
            Evaluation::Mate(0) => return 1.0,
            Evaluation::Mate(moves) => f64::from(moves.signum()),
            Evaluation::Pawns(pawns) => 2.0 / (1.0 + (-SLOPE * pawns).exp()) - 1.0,
        };
        mover.fold_wb(for_white, 0.0 - for_white)
    }
}

/// Reads a whole number.
pub(super) fn centipawns(text: &str) -> Option<i32> {
    let (sign, digits) = split_sign(text.trim());
    let size = i32::try_from(digits.parse::<u32>().ok()?).ok()?;
    Some(sign * size)
}

fn is_depth(text: &str) -> bool {
    let first_word = text.split_whitespace().next();
    first_word.is_some_and(|depth| depth.parse::<u16>().is_ok())
}

/// Gives 1 or −1, and the rest of the text.
pub(super) fn split_sign(text: &str) -> (i32, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}
