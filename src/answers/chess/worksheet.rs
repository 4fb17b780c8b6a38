//! Positions to solve on paper, from mistakes, mates or missed chances.

use shakmaty::Color::{Black, White};

use super::analysis::{AnalysisNotice, Exercises, MissedChance};
use super::games::{GamesQuery, page};
use super::index::read_games;
use super::messages::ChessNotice;
use super::mistakes::{Mistake, MistakesQuery, mistakes};
use crate::answers::{Answer, Database, Notice, Result};
use crate::chess::{BoardQuery, Damaged, Evaluation, Game, GameFilter, Letters, MoveNumber};

/// So many exercises fill a hundred pages.
pub const MOST_EXERCISES: usize = 600;

pub struct Worksheet {
    pub exercises: Vec<Exercise>,
    pub letters: Letters,
}

pub struct Exercise {
    pub board_query: BoardQuery,
    /// The number of the move to be found.
    pub number: MoveNumber,
    pub game: u64,
    pub white: String,
    pub black: String,
    pub date: Option<String>,
    pub solution: Solution,
}

/// Moves are in SAN.
pub enum Solution {
    /// Each of them mates.
    Mates(Vec<String>),
    Improvement {
        played: String,
        /// Empty if the game gives none.
        better: Vec<String>,
        /// Before and after the move that was played.
        evaluations: Option<[Evaluation; 2]>,
    },
    /// An engine has found no other that is as good.
    Only(MissedChance),
}

pub fn mistakes_worksheet(database: &Database, query: MistakesQuery) -> Result<Answer<Worksheet>> {
    let limit = query.limit.min(MOST_EXERCISES + 1);
    let Answer { value, mut notices } = mistakes(database, &MistakesQuery { limit, ..query })?;
    if !value.moves.is_empty() {
        notices.push(Notice::Analysis(AnalysisNotice::UncheckedAnswers));
    }
    let exercises = value
        .moves
        .into_iter()
        .map(from_mistake)
        .collect::<Result<_, _>>()?;
    Ok(finished(Answer {
        value: Worksheet {
            exercises,
            letters: value.letters,
        },
        notices,
    }))
}

pub fn exercises_worksheet(found: Answer<Exercises>) -> Result<Answer<Worksheet>> {
    let Answer { value, notices } = found;
    let exercises = value.found.into_iter().map(from_chance);
    let value = Worksheet {
        exercises: exercises.collect::<Result<_, _>>()?,
        letters: value.letters,
    };
    Ok(finished(Answer { value, notices }))
}

/// The position before the last move of each game that matches and ends in mate.
pub fn mates_worksheet(
    database: &Database,
    query: GamesQuery,
    letters: Option<Letters>,
) -> Result<Answer<Worksheet>> {
    let letters = query.filter.letters(letters);
    let query = GamesQuery {
        filter: GameFilter {
            only_mates: true,
            ..query.filter
        },
        limit: query.limit.min(MOST_EXERCISES + 1),
        ..query
    };
    let mut snapshot = read_games(database)?;
    let mut exercises = Vec::new();
    for entry in page(&mut snapshot, &query)? {
        let game = snapshot.store.game(entry.id)?.game;
        // A game may start from the mate itself, or reach it by no legal moves.
        if !game.mainline.moves.is_empty() {
            exercises.push(from_mate(&game, entry.number)?);
        }
    }
    Ok(finished(snapshot.answer(Worksheet { exercises, letters })))
}

fn finished(mut answer: Answer<Worksheet>) -> Answer<Worksheet> {
    let exercises = &mut answer.value.exercises;
    if exercises.len() > MOST_EXERCISES {
        exercises.truncate(MOST_EXERCISES);
        answer
            .notices
            .push(Notice::Chess(ChessNotice::WorksheetCut {
                most: MOST_EXERCISES,
            }));
    }
    if exercises.is_empty() {
        answer.notices.push(Notice::Chess(ChessNotice::NoExercises));
    }
    answer
}

fn from_mistake(mistake: Mistake) -> Result<Exercise, Damaged> {
    let number = mistake.number;
    let (white, black) = match number.mover {
        White => (mistake.mover, mistake.rival),
        Black => (mistake.rival, mistake.mover),
    };
    Ok(Exercise {
        board_query: mistake.fen.parse().map_err(|_| Damaged)?,
        number,
        game: mistake.game,
        white,
        black,
        date: mistake.date,
        solution: Solution::Improvement {
            played: mistake.san,
            better: mistake.better,
            evaluations: mistake.evaluations,
        },
    })
}

fn from_chance(chance: MissedChance) -> Result<Exercise, Damaged> {
    let player = |color| match chance.number.mover == color {
        true => chance.mover.clone(),
        false => chance.rival.clone(),
    };
    Ok(Exercise {
        board_query: chance.fen.parse().map_err(|_| Damaged)?,
        number: chance.number,
        game: chance.game,
        white: player(White),
        black: player(Black),
        date: chance.date.clone(),
        solution: Solution::Only(chance),
    })
}

fn from_mate(game: &Game, number: u64) -> Result<Exercise, Damaged> {
    let (line, _) = game.mainline.line_before(game.mainline.plies())?;
    Ok(Exercise {
        board_query: line.fen().parse().map_err(|_| Damaged)?,
        number: line.number(),
        game: number,
        white: game.player(White).to_owned(),
        black: game.player(Black).to_owned(),
        date: game.day_played().map(str::to_owned),
        solution: Solution::Mates(line.mates()),
    })
}
