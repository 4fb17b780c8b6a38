//! A short cut for the moves that make up nearly all of a file: `e4`, `exd5`, `Nf3`, `Rad1+`.
//!
//! It looks only at the pieces that could reach the square, and lists no moves. Anything else,
//! mistakes included, is left to [`super::written_move`].

use shakmaty::{Bitboard, Chess, File, Move, Position, Rank, Role, Square, attacks};

use super::letters::Letters;

pub fn plain_move(position: &Chess, text: &[u8], letters: Letters) -> Option<Move> {
    let text = text.strip_suffix(b"+").unwrap_or(text);
    let [start @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = text else {
        return None;
    };
    let to = Square::from_coords(file_of(*file), rank_of(*rank));
    if position.us().contains(to) {
        return None;
    }
    let (role, origins) = match start.strip_suffix(b"x").unwrap_or(start) {
        [] if start.is_empty() => (Role::Pawn, pushed_from(position, to)),
        &[file @ b'a'..=b'h'] => (Role::Pawn, captured_from(position, to, file_of(file))),
        &[letter @ b'A'..=b'Z', ref hint @ ..] => {
            let role = letters.role_of(letter)?;
            let reach = attacks::attacks(to, role.of(position.turn()), position.board().occupied());
            (role, reach & hinted(hint)?)
        }
        _ => return None,
    };
    let from = (origins & position.our(role)).single_square()?;
    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
    if promotes || exposes_king(position, role, from, to) {
        return None;
    }
    Some(Move::Normal {
        role,
        from,
        capture: position.board().role_at(to),
        to,
        promotion: None,
    })
}

fn pushed_from(position: &Chess, to: Square) -> Bitboard {
    let mover = position.turn();
    let empty = !position.board().occupied();
    let back = mover.fold_wb(-8, 8);
    let one_back = (empty & to).shift(back);
    let third_rank = mover.relative_rank(Rank::Third);
    one_back | (one_back & empty & third_rank).shift(back)
}

/// Not en passant, whose square is empty.
fn captured_from(position: &Chess, to: Square, file: File) -> Bitboard {
    if !position.them().contains(to) {
        return Bitboard::EMPTY;
    }
    attacks::pawn_attacks(!position.turn(), to) & file
}

/// The squares that the `a` of `Rad1`, or the `1` of `R1d2`, allows.
fn hinted(hint: &[u8]) -> Option<Bitboard> {
    match *hint {
        [] => Some(Bitboard::FULL),
        [file @ b'a'..=b'h'] => Some(file_of(file).into()),
        [rank @ b'1'..=b'8'] => Some(rank_of(rank).into()),
        _ => None,
    }
}

fn exposes_king(position: &Chess, role: Role, from: Square, to: Square) -> bool {
    let board = position.board();
    let king = match (role, board.king_of(position.turn())) {
        (Role::King, _) | (_, None) => to,
        (_, Some(king)) => king,
    };
    let occupied = board.occupied().without(from).with(to);
    let attackers = board.attacks_to(king, !position.turn(), occupied);
    attackers.without(to).any()
}

fn file_of(letter: u8) -> File {
    File::ALL[usize::from(letter - b'a')]
}

fn rank_of(digit: u8) -> Rank {
    Rank::ALL[usize::from(digit - b'1')]
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand_pcg::Pcg32;
    use shakmaty::san::San;

    use super::*;
    use crate::chess::written_move::WrittenMove;

    #[test]
    fn it_never_differs_from_the_long_way_and_takes_most_moves() {
        const STARTS: [&str; 14] = [
            "", "x", "a", "dx", "ex", "N", "Nx", "Nb", "B", "R", "R1", "Ra", "Q", "K",
        ];
        let mut random = Pcg32::new(7, 7);
        let mut position = Chess::default();
        let mut taken = 0;
        for _ in 0..1000 {
            if position.is_game_over() || position.fullmoves().get() > 70 {
                position = Chess::default();
            }
            for text in STARTS.map(|start| Square::ALL.map(|to| format!("{start}{to}"))) {
                for text in text.iter().map(String::as_bytes) {
                    if let Some(quick) = plain_move(&position, text, Letters::English) {
                        let written = WrittenMove::parse(text, Letters::English).unwrap();
                        assert_eq!(written.find(&position), Ok(quick));
                    }
                }
            }
            let legal = position.legal_moves();
            let chosen = legal[random.next_u32() as usize % legal.len()];
            let san = San::from_move(&position, chosen).to_string();
            let quick = plain_move(&position, san.as_bytes(), Letters::English);
            taken += usize::from(quick == Some(chosen));
            position.play_unchecked(chosen);
        }
        assert!(taken > 950, "{taken}");
    }
}
