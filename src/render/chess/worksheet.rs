//! Exercises to print: six diagrams a page, and the answers at the back.

use shakmaty::Color as Side;

use super::analysis::{task, task_of};
use super::text::evaluation;
use crate::answers::chess::{Exercise, Solution, Worksheet};
use crate::chess::{Board, Letters, numbered_line};
use crate::render::pdf::{A4, Color, Drawing, Paint, Type, document};
use crate::text::{inert, listed};

const TITLE: &str = "Ejercicios de ajedrez";
const UNCHECKED: &str =
    "Hoja sin comprobar con un motor: otras jugadas pueden ser tan buenas como las soluciones.";
const COLUMNS: usize = 2;
const A_PAGE: usize = 6;
/// Of a better line, enough to show its point.
const MOST_PLIES_SHOWN: usize = 7;

const MARGIN: f32 = 48.0;
const TITLE_BASELINE: f32 = 52.0;
const FIRST_ROW: f32 = 72.0;
const FOOT_BASELINE: f32 = A4.height - 22.0;
const ROW_HEIGHT: f32 = 246.0;
const COLUMN_WIDTH: f32 = (A4.width - 2.0 * MARGIN) / COLUMNS as f32;
const SQUARE: f32 = 24.0;
pub(super) const BOARD: f32 = 8.0 * SQUARE;
/// From the top of an exercise to its board, and from its left.
const BOARD_DROP: f32 = 18.0;
const BOARD_INSET: f32 = (COLUMN_WIDTH - BOARD) / 2.0;
const LINE_HEIGHT: f32 = 13.0;
const ANSWER_INDENT: f32 = 28.0;

const DARK_SQUARE: Color = Color::gray(196);
const HEADING: Type = Type::bold(15.0);
const TASK: Type = Type::bold(9.0);
const BODY: Type = Type::regular(9.5);
const SMALL: Type = Type::regular(7.0).colored(Color::gray(90));
const FOOT: Type = Type::regular(8.0);
const PIECE: Type = Type::regular(SQUARE * 1.1);
/// From the top of a square to the baseline of its piece.
const PIECE_BASELINE: f32 = SQUARE * 0.89;

pub fn worksheet_pdf(sheet: &Worksheet) -> Vec<u8> {
    let mut pages = Vec::new();
    for (index, exercise) in sheet.exercises.iter().enumerate() {
        let place = index % A_PAGE;
        if place == 0 {
            pages.push(titled(TITLE, pages.len()));
        }
        let left = MARGIN + (place % COLUMNS) as f32 * COLUMN_WIDTH + BOARD_INSET;
        let top = FIRST_ROW + (place / COLUMNS) as f32 * ROW_HEIGHT;
        draw_exercise(&mut pages[index / A_PAGE], index + 1, exercise, left, top);
    }
    add_answers(&mut pages, sheet);
    let is_unchecked = |it: &Exercise| matches!(it.solution, Solution::Improvement { .. });
    if sheet.exercises.iter().any(is_unchecked) {
        for page in &mut pages {
            page.centered(A4.width / 2.0, FOOT_BASELINE, FOOT, UNCHECKED);
        }
    }
    document(TITLE, &pages)
}

fn titled(title: &str, pages_before: usize) -> Drawing {
    let mut page = Drawing::new(A4);
    page.text(MARGIN, TITLE_BASELINE, HEADING, title);
    page.right_aligned(
        A4.width - MARGIN,
        TITLE_BASELINE,
        BODY,
        &(pages_before + 1).to_string(),
    );
    page
}

fn draw_exercise(page: &mut Drawing, number: usize, exercise: &Exercise, left: f32, top: f32) {
    let mover = exercise.number.mover;
    let task = match &exercise.solution {
        Solution::Mates(_) => task_of(mover, "mate en una"),
        Solution::Improvement { .. } => task_of(mover, "¿la mejor?"),
        Solution::Only(chance) => task(chance),
    };
    page.text(left, top + LINE_HEIGHT, TASK, &format!("{number}. {task}"));
    draw_board(
        page,
        &exercise.board_query.board,
        mover,
        left,
        top + BOARD_DROP,
    );
    let credit = SMALL.wrap(&inert(&credit(exercise)), BOARD + BOARD_INSET);
    for (line, text) in credit.iter().take(2).enumerate() {
        let baseline = top + BOARD_DROP + BOARD + (line as f32 + 2.4) * (SMALL.size + 1.0);
        page.text(left, baseline, SMALL, text);
    }
}

fn credit(exercise: &Exercise) -> String {
    let players = format!("{} – {}", exercise.white, exercise.black);
    match &exercise.date {
        Some(date) => format!("{players}, {}", date.trim_end_matches(['?', '.'])),
        None => players,
    }
}

/// With one side at the bottom.
pub(super) fn draw_board(page: &mut Drawing, board: &Board, side: Side, left: f32, top: f32) {
    let mut symbols = board.symbols();
    let (mut files, mut ranks) = (*b"abcdefgh", *b"87654321");
    if side.is_black() {
        symbols.reverse();
        files.reverse();
        ranks.reverse();
    }
    let corner = |index: usize| {
        (
            left + (index % 8) as f32 * SQUARE,
            top + (index / 8) as f32 * SQUARE,
        )
    };
    for (x, y) in (0..64)
        .filter(|index| (index + index / 8) % 2 == 1)
        .map(corner)
    {
        page.rectangle(x, y, SQUARE, SQUARE, Paint::fill(DARK_SQUARE));
    }
    page.rectangle(left, top, BOARD, BOARD, Paint::stroke(Color::BLACK, 0.8));
    for (index, symbol) in symbols.into_iter().enumerate() {
        let (x, y) = corner(index);
        draw_piece(page, symbol, x + SQUARE / 2.0, y + PIECE_BASELINE);
    }
    for (index, (file, rank)) in files.into_iter().zip(ranks).enumerate() {
        let middle = (index as f32 + 0.5) * SQUARE;
        let [file, rank] = [file, rank].map(|name| char::from(name).to_string());
        page.centered(left + middle, top + BOARD + SMALL.size + 1.0, SMALL, &file);
        page.right_aligned(left - 3.0, top + middle + SMALL.size / 3.0, SMALL, &rank);
    }
}

/// The font's pieces are hollow in places, so each is printed over a white copy of its opposite.
fn draw_piece(page: &mut Drawing, symbol: u8, middle: f32, baseline: f32) {
    let (hollow, solid) = match symbol.to_ascii_lowercase() {
        b'k' => ("♔", "♚"),
        b'q' => ("♕", "♛"),
        b'r' => ("♖", "♜"),
        b'b' => ("♗", "♝"),
        b'n' => ("♘", "♞"),
        b'p' => ("♙", "♟"),
        _ => return,
    };
    let (under, over) = if symbol.is_ascii_uppercase() {
        (solid, hollow)
    } else {
        (hollow, solid)
    };
    page.centered(middle, baseline, PIECE.colored(Color::WHITE), under);
    page.centered(middle, baseline, PIECE, over);
}

fn add_answers(pages: &mut Vec<Drawing>, sheet: &Worksheet) {
    const ANSWERS: &str = "Soluciones";
    let mut page = titled(ANSWERS, pages.len());
    let mut baseline = FIRST_ROW + LINE_HEIGHT;
    for (index, exercise) in sheet.exercises.iter().enumerate() {
        let text = format!(
            "{} (partida {})",
            answer(exercise, sheet.letters),
            exercise.game
        );
        let lines = BODY.wrap(&inert(&text), A4.width - 2.0 * MARGIN - ANSWER_INDENT);
        if baseline + lines.len() as f32 * LINE_HEIGHT > A4.height - MARGIN {
            let next = titled(ANSWERS, pages.len() + 1);
            pages.push(std::mem::replace(&mut page, next));
            baseline = FIRST_ROW + LINE_HEIGHT;
        }
        page.text(MARGIN, baseline, TASK, &format!("{}.", index + 1));
        for line in lines {
            page.text(MARGIN + ANSWER_INDENT, baseline, BODY, &line);
            baseline += LINE_HEIGHT;
        }
        baseline += LINE_HEIGHT / 3.0;
    }
    pages.push(page);
}

fn answer(exercise: &Exercise, letters: Letters) -> String {
    let spelled = |sans: &[String]| letters.spell(&numbered_line(exercise.number, sans));
    match &exercise.solution {
        Solution::Mates(mates) => listed(&mates.chunks(1).map(spelled).collect::<Vec<_>>(), "o"),
        Solution::Only(chance) => {
            let line = spelled(&chance.solution);
            let reached = chance.evaluation.filter(|_| !line.ends_with('#'));
            let reached = reached.map_or(String::new(), |it| format!(" ({})", evaluation(it)));
            let played = spelled(std::slice::from_ref(&chance.played));
            format!("{line}{reached}. Se jugó {played}?")
        }
        Solution::Improvement {
            played,
            better,
            evaluations,
        } => {
            let [before, after] = evaluations
                .map(|both| both.map(evaluation))
                .unwrap_or_default();
            let played = spelled(std::slice::from_ref(played));
            let fault = format!("Se jugó {played}?, y la evaluación pasó de {before} a {after}.");
            match &better[..better.len().min(MOST_PLIES_SHOWN)] {
                [] => format!("La partida no anota la mejor. {fault}"),
                better => format!("{}. {fault}", spelled(better)),
            }
        }
    }
}
