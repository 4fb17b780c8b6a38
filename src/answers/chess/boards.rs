//! The questions about boards alone, which a list in a file can answer as well as the database.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::index::{note_duplicates_among, read_all_games, read_games};
use super::selection::games_of;
use crate::algo::merge_sort_by_key;
use crate::answers::{Answer, Database, Listing, Result};
use crate::chess::{self, Board, BoardQuery, Order, sort_boards};
use crate::database::Snapshot;
use crate::import::read_boards;
use crate::progress::Progress;
use crate::store::Wanted;

/// Which boards a question is about.
pub enum BoardSource<'a> {
    Stored(&'a Database),
    /// A file with one board a line.
    Listed(PathBuf),
}

#[derive(Default, Serialize)]
pub struct ScoredBoard {
    #[serde(rename = "tablero")]
    pub board: Board,
    #[serde(rename = "puntuacion")]
    pub score: i32,
}

#[derive(Serialize)]
pub struct ScoreSearch {
    #[serde(skip)]
    pub score: i32,
    /// The index of the first board with the score, or where it would go.
    #[serde(rename = "indice")]
    pub index: u64,
    #[serde(rename = "encontrado")]
    pub is_found: bool,
}

#[derive(Serialize)]
pub struct ScoreCount {
    #[serde(skip)]
    pub score: i32,
    #[serde(rename = "tableros")]
    pub boards: u64,
}

#[derive(Serialize)]
pub struct FirstBoard {
    #[serde(skip)]
    pub score: i32,
    #[serde(rename = "tablero")]
    pub board: Option<Board>,
}

#[derive(Serialize)]
pub struct HighestBoard {
    #[serde(rename = "tablero")]
    pub board: Option<Board>,
    #[serde(rename = "puntuacion")]
    pub score: Option<i32>,
}

#[derive(Serialize)]
pub struct Median {
    #[serde(rename = "mediana")]
    pub score: f64,
}

#[derive(Default, Serialize)]
pub struct CountedBoard {
    #[serde(rename = "tablero")]
    pub board: Board,
    #[serde(rename = "veces")]
    pub times: u64,
}

/// How often one board occurs.
pub struct Repetitions {
    pub board_query: BoardQuery,
    pub counted: CountedBoard,
}

impl From<(i32, Board)> for ScoredBoard {
    fn from((score, board): (i32, Board)) -> Self {
        ScoredBoard { board, score }
    }
}

impl From<(Board, u64)> for CountedBoard {
    fn from((board, times): (Board, u64)) -> Self {
        CountedBoard { board, times }
    }
}

/// A source that has been opened.
enum Boards {
    Stored(Snapshot, Arc<dyn Progress>),
    Listed(Vec<Board>),
}

impl Boards {
    fn open(source: &BoardSource) -> Result<Boards> {
        Ok(match source {
            BoardSource::Stored(database) => {
                Boards::Stored(read_all_games(database)?, Arc::clone(&database.progress))
            }
            BoardSource::Listed(path) => Boards::Listed(read_boards(path)?),
        })
    }

    fn answer<T>(self, value: T) -> Answer<T> {
        match self {
            Boards::Stored(snapshot, _) => snapshot.answer(value),
            Boards::Listed(_) => value.into(),
        }
    }
}

/// Answers a question that needs only the order.
pub(in crate::answers) fn from_order<T>(
    source: &BoardSource,
    question: impl FnOnce(Order) -> T,
) -> Result<Answer<T>> {
    let boards = Boards::open(source)?;
    let order = match &boards {
        Boards::Stored(snapshot, _) => snapshot.store.order()?,
        Boards::Listed(listed) => Order::of_sorted(&sort_boards(listed.iter().copied())),
    };
    Ok(boards.answer(question(order)))
}

/// The boards before they are sorted, up to `most`.
pub(in crate::answers) fn unsorted_boards(
    source: &BoardSource,
    most: usize,
) -> Result<Answer<Vec<Board>>> {
    let boards = Boards::open(source)?;
    let first = match &boards {
        Boards::Stored(snapshot, _) => snapshot.store.first_boards(most)?,
        Boards::Listed(listed) => listed.iter().copied().take(most).collect(),
    };
    Ok(boards.answer(first))
}

/// A stretch of the order.
pub fn sorted_boards(
    source: &BoardSource,
    from: usize,
    limit: usize,
) -> Result<Answer<Listing<ScoredBoard>>> {
    Ok(match Boards::open(source)? {
        Boards::Stored(snapshot, _) => {
            let store = Rc::clone(&snapshot.store);
            let indexes = from as u64..from.saturating_add(limit) as u64;
            snapshot.answer(Listing::new(move |sink| {
                store.each_in_order(indexes, |scored| sink(scored.into()))
            }))
        }
        Boards::Listed(boards) => {
            let wanted = sort_boards(boards).into_iter().skip(from).take(limit);
            Listing::of(wanted.map(ScoredBoard::from)).into()
        }
    })
}

pub fn search_score(source: &BoardSource, score: i32) -> Result<Answer<ScoreSearch>> {
    from_order(source, |order| {
        let (index, group) = order.search(score);
        ScoreSearch {
            score,
            index,
            is_found: group.is_some(),
        }
    })
}

pub fn count_score(source: &BoardSource, score: i32) -> Result<Answer<ScoreCount>> {
    from_order(source, |order| {
        let (_, group) = order.search(score);
        let boards = group.map_or(0, |group| group.boards);
        ScoreCount { score, boards }
    })
}

pub fn first_board(source: &BoardSource, score: i32) -> Result<Answer<FirstBoard>> {
    from_order(source, |order| {
        let (_, group) = order.search(score);
        let board = group.map(|group| group.first);
        FirstBoard { score, board }
    })
}

/// The last in the order.
pub fn highest_board(source: &BoardSource) -> Result<Answer<HighestBoard>> {
    from_order(source, |order| {
        let top = order.groups().next_back();
        HighestBoard {
            board: top.map(|group| group.last),
            score: top.map(|group| group.score),
        }
    })
}

pub fn median(source: &BoardSource) -> Result<Answer<Median>> {
    from_order(source, |order| Median {
        score: order.median(),
    })
}

pub fn repetitions(source: &BoardSource, board_query: BoardQuery) -> Result<Answer<Repetitions>> {
    let board = board_query.board;
    let counted = |times| Repetitions {
        board_query,
        counted: CountedBoard { board, times },
    };
    let mut snapshot = match source {
        BoardSource::Stored(database) => read_games(database)?,
        BoardSource::Listed(path) => {
            let times = read_boards(path)?
                .iter()
                .filter(|&&other| other == board)
                .count();
            return Ok(counted(times as u64).into());
        }
    };
    if snapshot.store.duplicate_count()? == 0 || snapshot.store.excludes_duplicates()? {
        let times = snapshot.store.times(board)?;
        return Ok(snapshot.answer(counted(times)));
    }
    let occurrences = snapshot.store.occurrences(board, Wanted::All)?;
    note_duplicates_among(&mut snapshot, games_of(&occurrences))?;
    Ok(snapshot.answer(counted(occurrences.len() as u64)))
}

/// Every distinct board, bytewise.
pub fn all_repetitions(source: &BoardSource) -> Result<Answer<Listing<CountedBoard>>> {
    Ok(match Boards::open(source)? {
        Boards::Stored(snapshot, progress) => {
            let store = Rc::clone(&snapshot.store);
            snapshot.answer(Listing::new(move |sink| {
                store.each_board(progress.as_ref(), |counted| sink(counted.into()))
            }))
        }
        Boards::Listed(boards) => {
            let counted = chess::repetitions(boards).into_iter();
            Listing::of(counted.map(CountedBoard::from)).into()
        }
    })
}

pub fn frequent_boards(
    source: &BoardSource,
    count: usize,
) -> Result<Answer<Listing<CountedBoard>>> {
    let boards = Boards::open(source)?;
    let candidates = match &boards {
        Boards::Stored(snapshot, progress) => {
            snapshot.store.frequent_boards(count, progress.as_ref())?
        }
        Boards::Listed(listed) => chess::repetitions(listed.clone()),
    };
    let ranked = merge_sort_by_key(candidates, |&(board, times)| (Reverse(times), board));
    let top = ranked.into_iter().take(count).map(CountedBoard::from);
    Ok(boards.answer(Listing::of(top)))
}
