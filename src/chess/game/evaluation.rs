use shakmaty::Color;

/// How fast chances grow with each pawn of advantage: the slope that Lichess uses.
const SLOPE: f64 = 0.368_208;

/// An engine's verdict on a position, from White's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evaluation {
    Pawns(f64),
    /// Mate in so many moves; negative if Black gives it, and 0 once it is on the board.
    Mate(i32),
}

impl Evaluation {
    /// Reads `0.17` or `#-3`, with or without a depth after a comma.
    pub fn parse(text: &str) -> Option<Evaluation> {
        let value = text.split([',', ' ']).next()?;
        if let Some(moves) = value.strip_prefix('#') {
            return moves.parse().ok().map(Evaluation::Mate);
        }
        let pawns: f64 = value.parse().ok()?;
        pawns.is_finite().then_some(Evaluation::Pawns(pawns))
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
