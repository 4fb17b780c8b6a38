use shakmaty::uci::UciMove;
use shakmaty::{Chess, File, Move, Position, Square};

const PROMOTIONS: &[u8; 8] = b"\0nbrq\0\0\0";

/// One side's move in 15 bits: two squares counted from a8, and a promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ply(pub(super) u16);

impl Ply {
    pub const NULL: Ply = Ply(0);
    /// A step between two stored boards that is no legal move.
    pub const UNKNOWN: Ply = Ply(0x7fff);

    fn new(from: usize, to: usize, promotion: Option<u8>) -> Ply {
        let promotion =
            promotion.and_then(|letter| PROMOTIONS.iter().position(|&known| known == letter));
        Ply((from | to << 6 | promotion.unwrap_or(0) << 12) as u16)
    }

    /// Castling from the usual squares is `e1g1`; from any others, the king takes its rook.
    pub(super) fn from_move(played: Move) -> Ply {
        let from_a8 = |square: Square| square.flip_vertical().to_usize();
        let to = match played {
            Move::Castle { king, rook }
                if king.file() == File::E && matches!(rook.file(), File::A | File::H) =>
            {
                Square::from_coords(if rook > king { File::G } else { File::C }, king.rank())
            }
            _ => played.to(),
        };
        Ply::new(
            from_a8(played.from().unwrap_or(to)),
            from_a8(to),
            played.promotion().map(|role| role.char() as u8),
        )
    }

    /// The legal move that this is in a position. A null move is none.
    pub(super) fn to_move(self, position: &impl Position) -> Option<Move> {
        let mut uci = String::new();
        self.write_uci(&mut uci);
        uci.parse::<UciMove>().ok()?.to_move(position).ok()
    }

    pub(super) fn from_uci(uci: &[u8]) -> Option<Ply> {
        let square = |file: u8, rank: u8| {
            let (file, rank) = (file.wrapping_sub(b'a'), b'8'.wrapping_sub(rank));
            (file < 8 && rank < 8).then(|| usize::from(rank * 8 + file))
        };
        match *uci {
            [b'0', b'0', b'0', b'0'] => Some(Ply::NULL),
            [a, b, c, d] => Some(Ply::new(square(a, b)?, square(c, d)?, None)),
            [a, b, c, d, promotion] => {
                Some(Ply::new(square(a, b)?, square(c, d)?, Some(promotion)))
            }
            _ => None,
        }
    }

    pub(super) fn write_uci(self, text: &mut String) {
        if self == Ply::NULL {
            return text.push_str("0000");
        }
        for square in [self.from(), self.to()] {
            text.push(char::from(b'a' + (square % 8) as u8));
            text.push(char::from(b'8' - (square / 8) as u8));
        }
        text.extend(self.promotion().map(char::from));
    }

    pub(super) fn from(self) -> usize {
        usize::from(self.0 & 63)
    }

    pub(super) fn to(self) -> usize {
        usize::from(self.0 >> 6 & 63)
    }

    /// The piece's letter, in lower case.
    pub(super) fn promotion(self) -> Option<u8> {
        Some(PROMOTIONS[usize::from(self.0 >> 12 & 7)]).filter(|&letter| letter != 0)
    }
}

/// Gives the turn away. That is not possible in check.
pub(super) fn pass(position: &mut Chess) -> Option<()> {
    let mut setup = position.to_setup(shakmaty::EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.fold_wb(0, 1));
    setup.swap_turn();
    *position = super::notation::from_setup(setup)?;
    Some(())
}
