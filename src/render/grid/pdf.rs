//! One puzzle a page: the grid beside its clues, and the syllables below.

use super::helvetica::{width, wrap};
use super::sheet::{Font, HEIGHT, Sheet, WIDTH, document};
use crate::grid::{Columns, Puzzle};

const MARGIN: f32 = 45.0;
const ROOM: f32 = WIDTH - 2.0 * MARGIN;
const TOP: f32 = 100.0;
const BOTTOM: f32 = HEIGHT - 50.0;
const LEADING: f32 = 1.25;

pub fn pdf(puzzle: &Puzzle, with_solution: bool) -> Vec<u8> {
    let sheets = [
        Some(page(puzzle, false)),
        with_solution.then(|| page(puzzle, true)),
    ];
    document(&puzzle.title(), sheets.into_iter().flatten().collect())
}

/// Numbered pages, with the solutions at the back.
pub fn booklet(puzzles: &[Puzzle]) -> Vec<u8> {
    let mut sheets: Vec<Sheet> = puzzles
        .iter()
        .map(|puzzle| page(puzzle, false))
        .chain(answer_key(puzzles))
        .collect();
    for (sheet, number) in sheets.iter_mut().zip(1..) {
        sheet.centered(WIDTH / 2.0, HEIGHT - 28.0, 9.0, &format!("{number}"));
    }
    document("Cuaderno de algogrillas", sheets)
}

/// Lines of text placed one under another, measured before they are drawn.
#[derive(Default)]
struct Column {
    lines: Vec<(f32, f32, Font, f32, String)>,
    height: f32,
}

impl Column {
    fn paragraph(&mut self, indent: f32, room: f32, font: Font, size: f32, text: &str) {
        for line in wrap(text, size, room - indent) {
            self.height += size * LEADING;
            self.lines.push((indent, self.height, font, size, line));
        }
        self.height += size * 0.35;
    }

    fn numbered(&mut self, number: usize, room: f32, size: f32, text: &str) {
        let number = number.to_string();
        self.lines.push((
            size * 1.2 - width(&number, size),
            self.height + size * LEADING,
            Font::Bold,
            size,
            number,
        ));
        self.paragraph(size * 1.8, room, Font::Regular, size, text);
    }

    fn draw(&self, sheet: &mut Sheet, left: f32, top: f32) {
        for (x, y, font, size, line) in &self.lines {
            sheet.text(left + x, top + y, *font, *size, line);
        }
    }
}

struct Layout {
    cell: f32,
    /// To the right of the grid, and across the page below both.
    beside: Column,
    beside_left: f32,
    below: Column,
    below_top: f32,
}

impl Layout {
    fn new(puzzle: &Puzzle, is_solved: bool, size: f32) -> Layout {
        let mut below = Column::default();
        if is_solved {
            below.paragraph(0.0, ROOM, Font::Regular, size * 1.2, &puzzle.phrase);
            below.paragraph(0.0, ROOM, Font::Italic, size, &puzzle.credit());
        } else {
            below.paragraph(0.0, ROOM, Font::Bold, size, "SÍLABAS");
            below.paragraph(
                0.0,
                ROOM,
                Font::Regular,
                size * 1.1,
                &puzzle.syllables(|_| true).join(", "),
            );
            below.height += size * 0.6;
            below.paragraph(0.0, ROOM, Font::Italic, size, &puzzle.promise());
        }

        let longest = puzzle
            .rows
            .iter()
            .map(|row| puzzle.cells(row).len())
            .max()
            .unwrap_or(0)
            .max(puzzle.columns.1);
        let (across, down) = (longest as f32 + 1.0, puzzle.rows.len() as f32);
        let cell = (ROOM * 0.48 / across)
            .min((BOTTOM - TOP - below.height - size) / down)
            .clamp(1.0, 26.0);
        let beside_left = MARGIN + cell * across + 18.0;
        let (mut beside, room) = (Column::default(), WIDTH - MARGIN - beside_left);
        beside.paragraph(
            0.0,
            room,
            Font::Bold,
            size,
            if is_solved {
                "PALABRAS"
            } else {
                "DEFINICIONES"
            },
        );
        for (row, number) in puzzle.rows.iter().zip(1..) {
            beside.numbered(
                number,
                room,
                size,
                if is_solved { &row.word } else { &row.clue },
            );
        }
        let below_top = TOP + (cell * down).max(beside.height - size * 2.0) + size;
        Layout {
            cell,
            beside,
            beside_left,
            below,
            below_top,
        }
    }

    fn fits(&self) -> bool {
        self.below_top + self.below.height <= BOTTOM + 0.01
    }
}

fn page(puzzle: &Puzzle, is_solved: bool) -> Sheet {
    // The largest type that fits.
    let mut size = 11.0;
    let mut layout = Layout::new(puzzle, is_solved, size);
    while !layout.fits() && size > 1.0 {
        size *= 0.97;
        layout = Layout::new(puzzle, is_solved, size);
    }

    let mut sheet = Sheet::new();
    let title = if is_solved {
        format!("SOLUCIÓN DE LA {}", puzzle.title())
    } else {
        puzzle.title()
    };
    sheet.text(MARGIN, 60.0, Font::Bold, 16.0, &title);
    draw_grid(&mut sheet, puzzle, layout.cell, is_solved);
    layout
        .beside
        .draw(&mut sheet, layout.beside_left, TOP - size * 2.0);
    layout.below.draw(&mut sheet, MARGIN, layout.below_top);
    sheet
}

fn draw_grid(sheet: &mut Sheet, puzzle: &Puzzle, side: f32, is_solved: bool) {
    let left_of = |column: usize| MARGIN + side * column as f32;
    let Columns(first, second) = puzzle.columns;
    for column in [first, second] {
        sheet.pointer(left_of(column) + side / 2.0, TOP - 3.0, side * 0.3);
    }
    for (index, row) in puzzle.rows.iter().enumerate() {
        let (top, number, size) = (
            TOP + side * index as f32,
            (index + 1).to_string(),
            (side * 0.6).min(10.0),
        );
        sheet.text(
            left_of(1) - width(&number, size) - side * 0.2,
            top + side / 2.0 + size * 0.35,
            Font::Bold,
            size,
            &number,
        );
        for (cell, column) in puzzle.cells(row).into_iter().zip(1..) {
            sheet.square(left_of(column), top, side, cell.in_phrase);
            if is_solved {
                sheet.centered(
                    left_of(column) + side / 2.0,
                    top + side * 0.72,
                    side * 0.6,
                    &cell.capital().to_string(),
                );
            }
        }
    }
}

/// The words and phrase of each puzzle, several to a page.
fn answer_key(puzzles: &[Puzzle]) -> Vec<Sheet> {
    const SIZE: f32 = 9.0;
    let (mut sheets, mut top) = (Vec::new(), BOTTOM);
    for (puzzle, page) in puzzles.iter().zip(1..) {
        let words = puzzle
            .rows
            .iter()
            .zip(1..)
            .map(|(row, number)| format!("{number}.\u{a0}{}", row.word));
        let phrase = format!("«{}» {}", puzzle.phrase, puzzle.credit());
        let mut answer = Column::default();
        answer.paragraph(
            0.0,
            ROOM,
            Font::Bold,
            SIZE + 1.0,
            &format!("Algogrilla número {} (página {page})", puzzle.number),
        );
        answer.paragraph(0.0, ROOM, Font::Italic, SIZE, &phrase);
        answer.paragraph(
            0.0,
            ROOM,
            Font::Regular,
            SIZE,
            &words.collect::<Vec<_>>().join(", "),
        );
        if top + answer.height > BOTTOM {
            let mut sheet = Sheet::new();
            sheet.text(MARGIN, 60.0, Font::Bold, 16.0, "SOLUCIONES");
            sheets.push(sheet);
            top = 72.0;
        }
        if let Some(sheet) = sheets.last_mut() {
            answer.draw(sheet, MARGIN, top);
        }
        top += answer.height + SIZE;
    }
    sheets
}
