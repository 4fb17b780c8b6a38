//! The commands that work on boards alone, from the database or from `--tableros`.

use std::cmp::Reverse;
use std::rc::Rc;

use anyhow::Result;
use serde_json::json;

use super::{BoardList, Drawing, Scored};
use crate::algo::merge_sort_by_key;
use crate::chess::{self, Board, Order, Situation, sort_boards};
use crate::cli::app::App;
use crate::cli::usage::most;
use crate::import::read_boards;
use crate::store::Store;
use crate::text::counted;

const NONE: &str = "Ningún tablero.";

enum Boards {
    Stored(Rc<Store>),
    Listed(Vec<Board>),
}

impl BoardList {
    fn open(&self, app: &App) -> Result<Boards> {
        Ok(match &self.file {
            Some(path) => Boards::Listed(read_boards(path)?),
            None => Boards::Stored(app.read()?),
        })
    }

    fn order(&self, app: &App) -> Result<Order> {
        match self.open(app)? {
            Boards::Stored(store) => store.order(),
            Boards::Listed(boards) => Ok(Order::of_sorted(&sort_boards(boards))),
        }
    }
}

pub fn sort(app: &mut App, list: &BoardList, from: u64, limit: Option<u64>) -> Result<()> {
    let boards = list.open(app)?;
    let mut list = app.out.list(&["tablero", "puntuacion"])?;
    let mut write = |score, board: Board| {
        list.row(
            || json!([board.to_string(), score]),
            || format!("{board} {score:>4}"),
        )
    };
    match boards {
        Boards::Stored(store) => store.each_in_order(from, limit.unwrap_or(u64::MAX), write)?,
        Boards::Listed(boards) => {
            let mut wanted = sort_boards(boards)
                .into_iter()
                .skip(most(Some(from)))
                .take(most(limit));
            wanted.try_for_each(|(score, board)| write(score, board))?;
        }
    }
    list.finish(NONE)
}

pub fn search(app: &mut App, Scored { score, list }: &Scored) -> Result<()> {
    let order = list.order(app)?;
    let (index, group) = order.search(*score);
    let text = match group {
        Some(_) => format!("El primer tablero con puntuación {score} está en el índice {index}."),
        None => format!("Ningún tablero tiene puntuación {score}; iría en el índice {index}."),
    };
    app.out.answer(
        &json!({"indice": index, "encontrado": group.is_some()}),
        text,
    )
}

pub fn count(app: &mut App, Scored { score, list }: &Scored) -> Result<()> {
    let boards = list
        .order(app)?
        .search(*score)
        .1
        .map_or(0, |group| group.boards);
    app.out.answer(
        &json!({"tableros": boards}),
        format!("Tableros con puntuación {score}: {boards}"),
    )
}

pub fn first(app: &mut App, Scored { score, list }: &Scored, drawing: &Drawing) -> Result<()> {
    let board = list.order(app)?.search(*score).1.map(|group| group.first);
    let mut text = drawing.draw(app, board.map(Situation::from))?;
    text.line(board.map_or_else(
        || format!("Ningún tablero tiene puntuación {score}."),
        |board| format!("Tablero: {board}"),
    ));
    app.out.answer(
        &json!({"tablero": board.map(|board| board.to_string())}),
        text,
    )
}

pub fn highest(app: &mut App, list: &BoardList, drawing: &Drawing) -> Result<()> {
    let top = list.order(app)?.groups().next_back().copied();
    let mut text = drawing.draw(app, top.map(|group| group.last.into()))?;
    match top {
        Some(group) => text
            .line(format!("Tablero: {}", group.last))
            .line(format!("Puntuación: {}", group.score)),
        None => text.line(NONE),
    };
    app.out.answer(
        &json!({"tablero": top.map(|group| group.last.to_string()), "puntuacion": top.map(|group| group.score)}),
        text,
    )
}

pub fn median(app: &mut App, list: &BoardList) -> Result<()> {
    let median = list.order(app)?.median();
    app.out.answer(
        &json!({"mediana": median}),
        format!("Puntuación mediana: {median}"),
    )
}

/// Lists the boards that `each` gives, with their counts.
fn list_counts(
    app: &mut App,
    each: impl FnOnce(&mut dyn FnMut(Board, u64) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let mut list = app.out.list(&["tablero", "veces"])?;
    each(&mut |board, times| {
        list.row(
            || json!([board.to_string(), times]),
            || format!("{board} {times:>7}"),
        )
    })?;
    list.finish(NONE)
}

pub fn repetitions(
    app: &mut App,
    list: &BoardList,
    situation: Option<Situation>,
    drawing: &Drawing,
) -> Result<()> {
    let boards = list.open(app)?;
    let mut text = drawing.draw(app, situation)?;
    let Some(Situation { board, .. }) = situation else {
        return list_counts(app, |write| match boards {
            Boards::Stored(store) => store.each_board(write),
            Boards::Listed(boards) => chess::repetitions(boards)
                .into_iter()
                .try_for_each(|(board, times)| write(board, times)),
        });
    };
    let times = match boards {
        Boards::Stored(store) => store.times(board)?,
        Boards::Listed(boards) => boards.iter().filter(|&&other| other == board).count() as u64,
    };
    text.line(format!("Aparece {}.", counted(times, "vez", "veces")));
    app.out.rows(
        &["tablero", "veces"],
        [json!([board.to_string(), times])],
        || text,
    )
}

pub fn frequent(app: &mut App, list: &BoardList, count: u64) -> Result<()> {
    let count = most(Some(count));
    let candidates = match list.open(app)? {
        Boards::Stored(store) => store.frequent_boards(count)?,
        Boards::Listed(boards) => chess::repetitions(boards),
    };
    let ranked = merge_sort_by_key(candidates, |&(board, times)| (Reverse(times), board));
    list_counts(app, |write| {
        ranked
            .into_iter()
            .take(count)
            .try_for_each(|(board, times)| write(board, times))
    })
}
