//! One game, move by move.

use std::ops::ControlFlow;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::messages::ChessError;
use super::upkeep::inquire;
use crate::answers::{Answer, Database, Result};
use crate::chess::{
    Board, Evaluation, Game, Letters, Line, Mark, MoveNumber, Notes, Ply, Situation, prose,
};
use crate::store::{Store, StoredGame, Wanted};
use crate::text::quoted;

/// A point of a game.
#[derive(Clone, Copy)]
pub enum Moment {
    /// After so many plies.
    Ply(usize),
    After(MoveNumber),
    /// The first time that it has this board.
    Reaching(Board),
}

/// `23` counts plies; `12.` and `12...`, or `12b` and `12n`, go by the score sheet. A board will do too.
impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Moment, String> {
        let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let after = |mover| {
            Some(Moment::After(MoveNumber {
                number: digits.parse().ok()?,
                mover,
            }))
        };
        let moment = match &text[digits.len()..] {
            "" => digits.parse().ok().map(Moment::Ply),
            "." | "b" => after(shakmaty::Color::White),
            "..." | "…" | "n" => after(shakmaty::Color::Black),
            _ => None,
        };
        let board = || Some(Moment::Reaching(text.parse::<Situation>().ok()?.board));
        moment.or_else(board).ok_or_else(|| {
            format!(
                "{} no es una jugada: escriba 23 para contar las de los dos bandos, \
                 o 12b o 12n para el movimiento 12 de las blancas o de las negras",
                quoted(text)
            )
        })
    }
}

pub struct GameQuery {
    pub number: u64,
    /// Whose board is shown. `None` for the last.
    pub moment: Option<Moment>,
    pub letters: Letters,
}

#[derive(Serialize)]
pub struct GameView {
    #[serde(rename = "numero")]
    pub number: u64,
    #[serde(rename = "etiquetas", serialize_with = "its_tags")]
    pub stored: StoredGame,
    #[serde(rename = "fen_inicial")]
    pub start: String,
    /// Before the first move.
    #[serde(rename = "comentario")]
    pub comment: Option<String>,
    #[serde(rename = "jugadas")]
    pub moves: Vec<PlayedMove>,
    /// In the order that they open, so each comes after the one that it branches from.
    #[serde(rename = "variantes")]
    pub variations: Vec<Variation>,
    /// The plies before the board that is shown.
    #[serde(rename = "jugada")]
    pub ply: usize,
    pub fen: String,
    #[serde(skip)]
    pub situation: Situation,
    #[serde(skip)]
    pub letters: Letters,
}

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

fn its_tags<S: Serializer>(stored: &StoredGame, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(stored.game.tags.iter().map(|(name, value)| (name, value)))
}

pub(super) fn its_row<S: Serializer>(
    number: &MoveNumber,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(number.number)
}

pub fn game(database: &Database, query: &GameQuery) -> Result<Answer<GameView>> {
    let inquiry = inquire(database)?;
    let stored = numbered(&inquiry.store, query.number)?;
    let mut situations = Vec::new();
    stored
        .game
        .play
        .replay(|turn| situations.push(turn.situation()))?;
    let start = stored.game.play.start_line()?.fen();
    let mut lines = read_lines(&stored.game, &situations)?;
    let Variation { comment, moves, .. } = lines.remove(0);

    let ply = match query.moment {
        None => Some(moves.len()),
        Some(Moment::Reaching(board)) => situations.iter().position(|it| it.board == board),
        Some(Moment::Ply(ply)) => Some(ply).filter(|&ply| ply <= moves.len()),
        Some(Moment::After(number)) => moves
            .iter()
            .position(|it| it.number == number)
            .map(|index| index + 1),
    };
    let ply = ply.ok_or_else(|| ChessError::NoSuchMove {
        plies: moves.len(),
        last: moves.last().map(|last| last.number),
    })?;
    let fen = moves[..ply].last().and_then(|last| last.fen.clone());
    Ok(inquiry.answer(GameView {
        number: query.number,
        stored,
        fen: fen.unwrap_or_else(|| start.clone()),
        start,
        comment,
        moves,
        variations: lines,
        ply,
        situation: situations[ply],
        letters: query.letters,
    }))
}

fn numbered(store: &Store, number: u64) -> Result<StoredGame> {
    let mut id = None;
    store.each_card(Wanted::Number(number), &[], |game| {
        id = Some(game.id);
        Ok(ControlFlow::Break(()))
    })?;
    let Some(id) = id else {
        return Err(ChessError::NoSuchGame {
            number,
            games: store.game_ids()?.len(),
        }
        .into());
    };
    Ok(store.game(id)?)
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
fn read_lines(game: &Game, situations: &[Situation]) -> Result<Vec<Variation>> {
    let sans = game.play.sans(usize::MAX)?;
    let is_lawful = sans.is_some();
    let first = game.play.first_number()?;
    let mut reader = Reader {
        lines: vec![Variation {
            parent: None,
            replaces: 0,
            comment: None,
            moves: Vec::new(),
        }],
        open: vec![Open {
            index: 0,
            line: Some(game.play.start_line()?),
            next: first,
        }],
    };
    for (ply, notes) in game.annotations.by_ply().take(situations.len()).enumerate() {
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
        for (played, situation) in reader.lines[0].moves.iter_mut().zip(&situations[1..]) {
            played.fen = Some(situation.fen());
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
