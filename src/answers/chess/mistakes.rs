//! The moves that an engine's evaluations show to be bad.

use std::ops::ControlFlow;
use std::rc::Rc;

use serde::Serialize;

use super::games::note_unread_annotations;
use super::index::read_games;
use super::lines::its_row;
use super::messages::ChessNotice;
use super::selection::Selection;
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Notice, Result};
use crate::chess::{Blunder, Damaged, Evaluation, Game, GameFilter, Letters, MoveNumber};
use crate::chess::{blunders, evaluations};

pub struct MistakesQuery {
    /// With a player, only that player's moves count.
    pub filter: GameFilter,
    pub offset: usize,
    pub limit: usize,
    pub letters: Option<Letters>,
}

pub struct Mistakes {
    /// The worst first.
    pub moves: Vec<Mistake>,
    /// How many there are before the offset and the limit.
    pub total: usize,
    /// How many of the games have evaluations.
    pub evaluated: u64,
    /// How many of their evaluations can't be read.
    pub unreadable: usize,
    pub letters: Letters,
}

#[derive(Default, Serialize)]
pub struct Mistake {
    #[serde(rename = "numero")]
    pub game: u64,
    #[serde(rename = "movimiento", serialize_with = "its_row")]
    pub number: MoveNumber,
    #[serde(rename = "jugada")]
    pub san: String,
    /// The position before the move.
    pub fen: String,
    /// The mover's chances, from −1 to 1.
    #[serde(rename = "antes")]
    pub before: f64,
    #[serde(rename = "despues")]
    pub after: f64,
    #[serde(rename = "jugador")]
    pub mover: String,
    #[serde(rename = "rival")]
    pub rival: String,
    #[serde(rename = "fecha")]
    pub date: Option<String>,
    /// The move's place among the plies, counted from 1.
    #[serde(rename = "indice")]
    pub ply: usize,
    /// The annotator's line instead of it, in SAN.
    #[serde(rename = "mejor")]
    pub better: Vec<String>,
    #[serde(skip)]
    pub evaluations: Option<[Evaluation; 2]>,
}

pub fn mistakes(database: &Database, query: &MistakesQuery) -> Result<Answer<Mistakes>> {
    let mut snapshot = read_games(database)?;
    let store = Rc::clone(&snapshot.store);
    let selection = Selection::new(&mut snapshot, &query.filter)?;
    let mut found = Vec::new();
    let (mut games, mut evaluated) = (0, 0);
    let (mut unreadable, mut first_unreadable) = (0, None);
    selection.each_until(&mut snapshot, |matched| {
        games += 1;
        if !matched.header.has_evaluations {
            return Ok(ControlFlow::Continue(()));
        }
        let game = store.game(matched.id)?.game;
        let evaluations = evaluations(&game)?;
        evaluated += u64::from(evaluations.iter().any(Option::is_some));
        unreadable += game.annotations.unreadable_evaluations();
        if unreadable > 0 {
            first_unreadable.get_or_insert(matched.number);
        }
        let made = blunders(&game, &evaluations, matched.header.is_mate)?.into_iter();
        let own = made.filter(|blunder| matched.sides[blunder.number.mover]);
        found.extend(own.map(|blunder| (matched.id, matched.number, blunder)));
        Ok(ControlFlow::Continue(()))
    })?;
    if games > 0 {
        snapshot.note(Notice::Chess(ChessNotice::Evaluated { evaluated, games }));
    }
    if let Some(first_game) = first_unreadable {
        let count = unreadable;
        snapshot.note(Notice::Chess(ChessNotice::UnreadableEvaluations {
            count,
            first_game,
        }));
    }
    note_unread_annotations(&mut snapshot)?;

    let total = found.len();
    let worst_first = merge_sort_by(found, |(.., a), (.., b)| b.loss().total_cmp(&a.loss()));
    let mut moves = Vec::new();
    for (id, number, blunder) in worst_first.into_iter().skip(query.offset).take(query.limit) {
        moves.push(describe(&store.game(id)?.game, number, &blunder)?);
    }
    Ok(snapshot.answer(Mistakes {
        moves,
        total,
        evaluated,
        unreadable,
        letters: query.filter.letters(query.letters),
    }))
}

fn describe(game: &Game, number: u64, blunder: &Blunder) -> Result<Mistake, Damaged> {
    let mover = blunder.number.mover;
    let (line, san) = game.mainline.line_before(blunder.ply)?;
    let notes = game
        .annotations
        .by_ply()
        .nth(blunder.ply)
        .unwrap_or_default();
    Ok(Mistake {
        game: number,
        number: blunder.number,
        fen: line.fen(),
        san,
        before: blunder.before.chances(mover),
        after: blunder.after.chances(mover),
        mover: game.player(mover).to_owned(),
        rival: game.player(!mover).to_owned(),
        date: game.day_played().map(str::to_owned),
        ply: blunder.ply,
        better: notes.alternative().into_iter().map(str::to_owned).collect(),
        evaluations: Some([blunder.before, blunder.after]),
    })
}
