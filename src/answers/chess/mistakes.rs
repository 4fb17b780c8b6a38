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
use crate::chess::blunders;
use crate::chess::{Blunder, Damaged, Evaluation, Game, GameFilter, Letters, MoveNumber};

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
    selection.each_until(&mut snapshot, |matched| {
        games += 1;
        if matched.header.has_evaluations {
            evaluated += 1;
            let made = blunders(&store.game(matched.id)?.game)?.into_iter();
            let own = made.filter(|blunder| matched.sides[blunder.number.mover]);
            found.extend(own.map(|blunder| (matched.id, matched.number, blunder)));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if games > 0 && evaluated == 0 {
        let are_duplicates_excluded = store.excludes_duplicates()? && store.duplicate_count()? > 0;
        snapshot.note(Notice::Chess(ChessNotice::NoEvaluations {
            are_duplicates_excluded,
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
