//! A game's main line and variations, each move with its position and annotations.

use serde::{Serialize, Serializer};

use crate::answers::Result;
use crate::chess::{
    BoardQuery, Evaluation, Game, Letters, Line, Mark, MoveNumber, Ply, clock_in, evaluation_in,
    evaluations, movetext, prose,
};

#[derive(Default, Serialize)]
pub struct PlayedMove {
    /// `None` for a step between two boards that is no legal move.
    pub san: Option<String>,
    pub uci: Option<String>,
    /// The position after it. `None` once a variation has had an illegal move.
    pub fen: Option<String>,
    /// The seconds that the mover had left.
    #[serde(rename = "reloj")]
    pub clock: Option<f64>,
    /// The evaluation in pawns, for White.
    #[serde(rename = "eval")]
    pub pawns: Option<f64>,
    /// The moves to mate; negative if Black gives it.
    pub mate: Option<i32>,
    #[serde(rename = "comentario")]
    pub comment: Option<String>,
    #[serde(rename = "nags")]
    pub glyphs: Vec<u16>,
    #[serde(rename = "movimiento", serialize_with = "its_row")]
    pub number: MoveNumber,
}

#[derive(Default, Serialize)]
pub struct Variation {
    /// The index of the variation that it branches from, or `None` for the main line.
    #[serde(rename = "de")]
    pub parent: Option<usize>,
    /// The index, in that line, of the move that its first one replaces.
    #[serde(rename = "en")]
    pub replaces: usize,
    /// The comment before its first move.
    #[serde(rename = "comentario")]
    pub comment: Option<String>,
    #[serde(rename = "jugadas")]
    pub moves: Vec<PlayedMove>,
}

pub(super) fn its_row<S: Serializer>(
    number: &MoveNumber,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(number.number)
}

/// The main line, and then the variations. `boards` has the start, and the board after each ply.
pub(super) fn read_lines(game: &Game, boards: &[BoardQuery]) -> Result<Vec<Variation>> {
    let mainline = &game.mainline;
    let unknown_sans = || vec!["?".to_owned(); boards.len() - 1];
    let sans = mainline.sans(usize::MAX)?.unwrap_or_else(unknown_sans);
    let mut lines = vec![Variation::default()];
    // Where each line has got to, or `None` once it has had a move that is not legal.
    let mut positions = vec![Some(mainline.start_line()?)];
    for item in movetext(mainline.first_number()?, &sans, &game.annotations) {
        let (line, position) = (&mut lines[item.line], &mut positions[item.line]);
        match (item.mark, line.moves.last_mut()) {
            (Mark::Move(san), _) => line.moves.push(PlayedMove::new(position, san, item.number)),
            (Mark::Glyph(glyph), Some(played)) => played.glyphs.push(glyph),
            (Mark::Comment(text), Some(played)) => played.add_comment(text),
            (Mark::Comment(text), None) => append(&mut line.comment, text),
            (Mark::Open, _) => {
                let replaces = line.moves.len().saturating_sub(1);
                let branch = position.as_ref().and_then(Line::branch);
                positions.push(branch);
                lines.push(Variation {
                    parent: item.line.checked_sub(1),
                    replaces,
                    ..Variation::default()
                });
            }
            (Mark::Glyph(_) | Mark::Close, _) => {}
        }
    }
    // The main line's evaluations may be written far from their moves.
    for (played, evaluation) in lines[0].moves.iter_mut().zip(&evaluations(game)?[1..]) {
        played.set_evaluation(*evaluation);
    }
    if mainline.boards.is_some() {
        for (played, board) in lines[0].moves.iter_mut().zip(&boards[1..]) {
            (played.san, played.fen) = (None, Some(board.fen()));
        }
    }
    Ok(lines)
}

impl PlayedMove {
    /// Makes the move in `position`.
    fn new(position: &mut Option<Line>, san: &str, number: MoveNumber) -> PlayedMove {
        let ply = position.as_mut().and_then(|line| {
            let ply = line.find(san.as_bytes(), Letters::English)?;
            line.play(ply).map(|_| ply)
        });
        position.take_if(|_| ply.is_none());
        PlayedMove {
            san: Some(san.to_owned()),
            uci: ply.map(Ply::uci),
            fen: position.as_ref().map(Line::fen),
            number,
            ..PlayedMove::default()
        }
    }

    pub fn evaluation(&self) -> Option<Evaluation> {
        let in_pawns = self.pawns.map(Evaluation::Pawns);
        in_pawns.or(self.mate.map(Evaluation::Mate))
    }

    fn add_comment(&mut self, text: &str) {
        self.clock = self.clock.or(clock_in(text));
        let written = evaluation_in(text, self.number.mover);
        self.set_evaluation(self.evaluation().or(written));
        append(&mut self.comment, text);
    }

    fn set_evaluation(&mut self, evaluation: Option<Evaluation>) {
        (self.pawns, self.mate) = match evaluation {
            Some(Evaluation::Pawns(pawns)) => (Some(pawns), None),
            Some(Evaluation::Mate(moves)) => (None, Some(moves)),
            None => (None, None),
        };
    }
}

fn append(comment: &mut Option<String>, text: &str) {
    let words = prose(text);
    match comment {
        _ if words.is_empty() => {}
        Some(earlier) => earlier.extend([" ", &words]),
        None => *comment = Some(words),
    }
}
