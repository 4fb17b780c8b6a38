//! A game's main line and variations, each move with its position and annotations.

use serde::{Serialize, Serializer};

use crate::answers::Result;
use crate::chess::{
    BoardQuery, Evaluation, Game, Letters, Line, Mark, MoveNumber, Notes, Ply, prose,
};

#[derive(Serialize)]
pub struct PlayedMove {
    /// `None` for a step between two boards that is no legal move.
    pub san: Option<String>,
    pub uci: Option<String>,
    /// After it. `None` once a variation has had an illegal move.
    pub fen: Option<String>,
    /// The seconds that the mover had left.
    #[serde(rename = "reloj")]
    pub clock: Option<f64>,
    /// In pawns, for White.
    #[serde(rename = "eval")]
    pub pawns: Option<f64>,
    /// In so many moves; negative if Black gives it.
    pub mate: Option<i32>,
    #[serde(rename = "comentario")]
    pub comment: Option<String>,
    #[serde(rename = "nags")]
    pub glyphs: Vec<u16>,
    #[serde(rename = "movimiento", serialize_with = "its_row")]
    pub number: MoveNumber,
}

#[derive(Serialize)]
pub struct Variation {
    /// The index of the variation that it branches from, or `None` for the main line.
    #[serde(rename = "de")]
    pub parent: Option<usize>,
    /// The index, in that line, of the move that its first one replaces.
    #[serde(rename = "en")]
    pub replaces: usize,
    /// Before its first move.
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

/// A line that is being followed.
struct Open {
    /// Among all the lines, where the main one is 0.
    index: usize,
    /// `None` once it has had a move that is not legal.
    line: Option<Line>,
    next: MoveNumber,
}

/// The main line, and then the variations.
pub(super) fn read_lines(game: &Game, board_queries: &[BoardQuery]) -> Result<Vec<Variation>> {
    let sans = game.mainline.sans(usize::MAX)?;
    let is_lawful = sans.is_some();
    let first = game.mainline.first_number()?;
    let mut reader = Reader {
        lines: vec![Variation {
            parent: None,
            replaces: 0,
            comment: None,
            moves: Vec::new(),
        }],
        open: vec![Open {
            index: 0,
            line: Some(game.mainline.start_line()?),
            next: first,
        }],
    };
    for (ply, notes) in game
        .annotations
        .by_ply()
        .take(board_queries.len())
        .enumerate()
    {
        if ply > 0 {
            reader.play(
                sans.as_ref()
                    .and_then(|sans| sans.get(ply - 1))
                    .map(String::as_str),
            );
        }
        notes.marks().for_each(|mark| reader.take(mark));
        // Only an edit by hand can leave a variation open.
        reader.open.truncate(1);
    }
    if !is_lawful {
        for (played, board_query) in reader.lines[0].moves.iter_mut().zip(&board_queries[1..]) {
            played.fen = Some(board_query.fen());
        }
    }
    Ok(reader.lines)
}

struct Reader {
    lines: Vec<Variation>,
    /// The innermost is last, and the main line is never closed.
    open: Vec<Open>,
}

impl Reader {
    fn take(&mut self, mark: Mark) {
        let innermost = self.open.len() - 1;
        let current = &self.open[innermost];
        let variation = &mut self.lines[current.index];
        match mark {
            Mark::Move(san) if innermost > 0 => self.play(Some(san)),
            Mark::Move(_) => {}
            Mark::Glyph(glyph) => {
                if let Some(played) = variation.moves.last_mut() {
                    played.glyphs.push(glyph);
                }
            }
            Mark::Comment(text) => match variation.moves.last_mut() {
                Some(played) => played.add_comment(text),
                None => append(&mut variation.comment, text),
            },
            Mark::Open => {
                let next = variation
                    .moves
                    .last()
                    .map_or(current.next, |replaced| replaced.number);
                let branch = Variation {
                    parent: current.index.checked_sub(1),
                    replaces: variation.moves.len().saturating_sub(1),
                    comment: None,
                    moves: Vec::new(),
                };
                let line = current.line.as_ref().and_then(Line::branch);
                self.open.push(Open {
                    index: self.lines.len(),
                    line,
                    next,
                });
                self.lines.push(branch);
            }
            Mark::Close => self.open.truncate(innermost.max(1)),
        }
    }

    fn play(&mut self, san: Option<&str>) {
        let innermost = self.open.len() - 1;
        let current = &mut self.open[innermost];
        let ply = current.line.as_mut().zip(san).and_then(|(line, san)| {
            let ply = line.find(san.as_bytes(), Letters::English)?;
            line.play(ply).map(|_| ply)
        });
        current.line.take_if(|_| ply.is_none());
        self.lines[current.index].moves.push(PlayedMove {
            san: san.map(str::to_owned),
            uci: ply.map(Ply::uci),
            fen: current.line.as_ref().map(Line::fen),
            clock: None,
            pawns: None,
            mate: None,
            comment: None,
            glyphs: Vec::new(),
            number: current.next,
        });
        current.next = current.next.next();
    }
}

impl PlayedMove {
    pub fn evaluation(&self) -> Option<Evaluation> {
        let in_pawns = self.pawns.map(Evaluation::Pawns);
        in_pawns.or(self.mate.map(Evaluation::Mate))
    }

    fn add_comment(&mut self, text: &str) {
        let braced = format!("{{{text}}}");
        let notes = Notes::new(&braced);
        self.clock = self.clock.or(notes.clock());
        if self.pawns.is_none() && self.mate.is_none() {
            self.pawns = notes.evaluation().and_then(Evaluation::pawns);
            self.mate = notes.evaluation().and_then(Evaluation::mate);
        }
        append(&mut self.comment, text);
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
