//! One puzzle a page: the grid beside its clues, and the syllables below.

use crate::grid::{Columns, Puzzle};
use crate::render::pdf::{self, A4, Color, Drawing, Paint, Path, Size, Type, document};

/// Light enough to write on after photocopying.
const SHADED: Color = Color::gray(217);
const MUTED: Color = Color::gray(80);
const LINE_WIDTH: f32 = 0.6;
const FRAME_RADIUS: f32 = 6.0;
const ROUNDING_SLACK: f32 = 0.01;

// The page, in points.
const PAGE: Size = A4;
const WIDTH: f32 = PAGE.width;
const HEIGHT: f32 = PAGE.height;
const MARGIN: f32 = 45.0;
const ROOM: f32 = WIDTH - 2.0 * MARGIN;
const TOP: f32 = 100.0;
const BOTTOM: f32 = HEIGHT - 50.0;
const TITLE_BASELINE: f32 = 60.0;
const TITLE_SIZE: f32 = 16.0;
const PAGE_NUMBER_BASELINE: f32 = HEIGHT - 28.0;
const PAGE_NUMBER_SIZE: f32 = 9.0;

// The type shrinks step by step until a puzzle fits its page.
const LARGEST_TYPE: f32 = 11.0;
const SMALLEST_TYPE: f32 = 1.0;
const SHRINK: f32 = 0.97;

// Text, in multiples of its size.
const LEADING: f32 = 1.25;
const PARAGRAPH_GAP: f32 = 0.35;
const NUMBER_END: f32 = 1.2;
const NUMBERED_INDENT: f32 = 1.8;
const PHRASE_SCALE: f32 = 1.2;
const SYLLABLES_SCALE: f32 = 1.1;
const PROMISE_GAP: f32 = 0.6;
/// The clues' heading starts above the grid, so that the first clue is level with its top.
const HEADING_RISE: f32 = 2.0;
/// From the middle of a digit down to its baseline.
const HALF_DIGIT: f32 = 0.35;

// The grid, in points.
const WIDEST_GRID: f32 = ROOM * 0.48;
const GUTTER: f32 = 18.0;
const SMALLEST_CELL: f32 = 1.0;
const LARGEST_CELL: f32 = 26.0;
const LARGEST_ROW_NUMBER: f32 = 10.0;
const POINTER_TIP: f32 = TOP - 3.0;

// The grid, in multiples of a cell's side.
const POINTER_SIZE: f32 = 0.3;
const LETTER_SIZE: f32 = 0.6;
const LETTER_BASELINE: f32 = 0.72;
const ROW_NUMBER_GAP: f32 = 0.2;

// A booklet's solutions, in points.
const ANSWERS_TOP: f32 = 72.0;
const ANSWER_SIZE: f32 = 9.0;
const ANSWER_HEADING_SIZE: f32 = 10.0;

pub fn pdf(puzzle: &Puzzle, with_solution: bool) -> Vec<u8> {
    let mut sheets = vec![page(puzzle, false)];
    if with_solution {
        sheets.push(page(puzzle, true));
    }
    document(&puzzle.title(), &sheets)
}

pub fn svg(puzzle: &Puzzle, is_solved: bool) -> String {
    pdf::svg(&puzzle.title(), &page(puzzle, is_solved))
}

/// Numbered pages, with the solutions at the back.
pub fn booklet(puzzles: &[Puzzle]) -> Vec<u8> {
    let mut sheets: Vec<Drawing> = puzzles.iter().map(|puzzle| page(puzzle, false)).collect();
    sheets.extend(answer_key(puzzles));
    for (index, sheet) in sheets.iter_mut().enumerate() {
        let number = (index + 1).to_string();
        sheet.centered(
            WIDTH / 2.0,
            PAGE_NUMBER_BASELINE,
            Type::regular(PAGE_NUMBER_SIZE).colored(MUTED),
            &number,
        );
    }
    document("Cuaderno de algogrillas", &sheets)
}

/// Lines of text placed one under another, measured before they are drawn.
struct Column {
    room: f32,
    height: f32,
    lines: Vec<Line>,
}

/// Placed from the top left of its column.
struct Line {
    x: f32,
    baseline: f32,
    style: Type,
    text: String,
}

impl Column {
    fn new(room: f32) -> Column {
        Column {
            room,
            height: 0.0,
            lines: Vec::new(),
        }
    }

    fn paragraph(&mut self, style: Type, text: &str) {
        self.indented(0.0, style, text);
    }

    fn numbered(&mut self, number: usize, size: f32, text: &str) {
        let number = number.to_string();
        self.lines.push(Line {
            x: size * NUMBER_END - Type::bold(size).width(&number),
            baseline: self.height + size * LEADING,
            style: Type::bold(size),
            text: number,
        });
        self.indented(size * NUMBERED_INDENT, Type::regular(size), text);
    }

    fn indented(&mut self, indent: f32, style: Type, text: &str) {
        let size = style.size;
        for text in style.wrap(text, self.room - indent) {
            self.height += size * LEADING;
            self.lines.push(Line {
                x: indent,
                baseline: self.height,
                style,
                text,
            });
        }
        self.height += size * PARAGRAPH_GAP;
    }

    fn draw(&self, sheet: &mut Drawing, left: f32, top: f32) {
        for line in &self.lines {
            let x = left + line.x;
            let y = top + line.baseline;
            sheet.text(x, y, line.style, &line.text);
        }
    }
}

struct Layout {
    cell_side: f32,
    /// To the right of the grid.
    beside: Column,
    beside_left: f32,
    beside_top: f32,
    /// Across the page, under both.
    below: Column,
    below_top: f32,
}

impl Layout {
    /// With the largest type that fits.
    fn fitted(puzzle: &Puzzle, is_solved: bool) -> Layout {
        let mut size = LARGEST_TYPE;
        loop {
            let layout = Layout::new(puzzle, is_solved, size);
            if layout.fits() || size <= SMALLEST_TYPE {
                return layout;
            }
            size *= SHRINK;
        }
    }

    fn new(puzzle: &Puzzle, is_solved: bool, size: f32) -> Layout {
        let below = text_below(puzzle, is_solved, size);

        let Columns(_, last_marked) = puzzle.columns;
        // One more column holds the rows' numbers.
        let across = puzzle.width().max(last_marked) as f32 + 1.0;
        let down = puzzle.rows.len() as f32;
        let tallest_grid = BOTTOM - TOP - below.height - size;
        let largest_fitting = (WIDEST_GRID / across).min(tallest_grid / down);
        let cell_side = largest_fitting.clamp(SMALLEST_CELL, LARGEST_CELL);

        let beside_left = MARGIN + cell_side * across + GUTTER;
        let beside = text_beside(puzzle, is_solved, size, WIDTH - MARGIN - beside_left);
        let rise = size * HEADING_RISE;
        let upper_height = (cell_side * down).max(beside.height - rise);
        Layout {
            cell_side,
            beside,
            beside_left,
            beside_top: TOP - rise,
            below,
            below_top: TOP + upper_height + size,
        }
    }

    fn fits(&self) -> bool {
        self.below_top + self.below.height <= BOTTOM + ROUNDING_SLACK
    }
}

fn text_beside(puzzle: &Puzzle, is_solved: bool, size: f32, room: f32) -> Column {
    let mut column = Column::new(room);
    let heading = if is_solved {
        "PALABRAS"
    } else {
        "DEFINICIONES"
    };
    column.paragraph(Type::bold(size), heading);
    for (row, number) in puzzle.rows.iter().zip(1..) {
        let text = if is_solved { &row.word } else { &row.clue };
        column.numbered(number, size, text);
    }
    column
}

fn text_below(puzzle: &Puzzle, is_solved: bool, size: f32) -> Column {
    let mut column = Column::new(ROOM);
    if is_solved {
        column.paragraph(Type::regular(size * PHRASE_SCALE), &puzzle.phrase);
        column.paragraph(Type::regular(size), &puzzle.credit());
    } else {
        let syllables = puzzle.syllables(|_| true).join(", ");
        column.paragraph(Type::bold(size), "SÍLABAS");
        column.paragraph(Type::regular(size * SYLLABLES_SCALE), &syllables);
        column.height += size * PROMISE_GAP;
        column.paragraph(Type::regular(size), &puzzle.promise());
    }
    column
}

fn titled_sheet(title: &str) -> Drawing {
    let mut sheet = Drawing::new(PAGE);
    sheet.text(MARGIN, TITLE_BASELINE, Type::bold(TITLE_SIZE), title);
    let rule = TITLE_BASELINE + FRAME_RADIUS;
    sheet.line(
        (MARGIN, rule),
        (WIDTH - MARGIN, rule),
        Paint::stroke(MUTED, LINE_WIDTH),
    );
    sheet
}

fn page(puzzle: &Puzzle, is_solved: bool) -> Drawing {
    let layout = Layout::fitted(puzzle, is_solved);
    let title = if is_solved {
        format!("SOLUCIÓN DE LA {}", puzzle.title())
    } else {
        puzzle.title()
    };
    let mut sheet = titled_sheet(&title);
    draw_grid(&mut sheet, puzzle, layout.cell_side, is_solved);
    layout
        .beside
        .draw(&mut sheet, layout.beside_left, layout.beside_top);
    let frame = Path::rounded_rectangle(
        MARGIN - FRAME_RADIUS,
        layout.below_top,
        ROOM + 2.0 * FRAME_RADIUS,
        layout.below.height + FRAME_RADIUS,
        FRAME_RADIUS,
    );
    sheet.path(frame, Paint::stroke(MUTED, LINE_WIDTH));
    layout.below.draw(&mut sheet, MARGIN, layout.below_top);
    sheet
}

fn draw_grid(sheet: &mut Drawing, puzzle: &Puzzle, side: f32, is_solved: bool) {
    let left_of = |column: usize| MARGIN + side * column as f32;
    let middle_of = |column: usize| left_of(column) + side / 2.0;
    let Columns(first, second) = puzzle.columns;
    for column in [first, second] {
        let (x, size) = (middle_of(column), side * POINTER_SIZE);
        let base = POINTER_TIP - size;
        let pointer = Path::start((x, POINTER_TIP))
            .line((x - size / 2.0, base))
            .line((x + size / 2.0, base));
        sheet.path(pointer.close(), Paint::fill(Color::BLACK));
    }
    for (index, row) in puzzle.rows.iter().enumerate() {
        let top = TOP + side * index as f32;
        draw_row_number(sheet, index + 1, left_of(1), top, side);
        for (cell, column) in puzzle.cells(row).into_iter().zip(1..) {
            let ground = if cell.in_phrase { SHADED } else { Color::WHITE };
            let paint = Paint::fill(ground).outlined(Color::BLACK, LINE_WIDTH);
            sheet.rectangle(left_of(column), top, side, side, paint);
            if is_solved {
                let letter = cell.capital().to_string();
                let baseline = top + side * LETTER_BASELINE;
                sheet.centered(
                    middle_of(column),
                    baseline,
                    Type::regular(side * LETTER_SIZE),
                    &letter,
                );
            }
        }
    }
}

fn draw_row_number(sheet: &mut Drawing, number: usize, row_left: f32, top: f32, side: f32) {
    let number = number.to_string();
    let size = (side * LETTER_SIZE).min(LARGEST_ROW_NUMBER);
    let right = row_left - side * ROW_NUMBER_GAP;
    let baseline = top + side / 2.0 + size * HALF_DIGIT;
    sheet.right_aligned(right, baseline, Type::bold(size), &number);
}

/// The words and phrase of each puzzle, several to a page.
fn answer_key(puzzles: &[Puzzle]) -> Vec<Drawing> {
    let mut sheets = Vec::new();
    // As on a full page, so that the first answer opens one.
    let mut top = BOTTOM;
    for (puzzle, page) in puzzles.iter().zip(1..) {
        let answer = answer(puzzle, page);
        if top + answer.height > BOTTOM {
            sheets.push(titled_sheet("SOLUCIONES"));
            top = ANSWERS_TOP;
        }
        if let Some(sheet) = sheets.last_mut() {
            answer.draw(sheet, MARGIN, top);
        }
        top += answer.height + ANSWER_SIZE;
    }
    sheets
}

fn answer(puzzle: &Puzzle, page: usize) -> Column {
    let heading = format!("Algogrilla número {} (página {page})", puzzle.number);
    let phrase = format!("«{}» {}", puzzle.phrase, puzzle.credit());
    let mut words = Vec::new();
    for (row, number) in puzzle.rows.iter().zip(1..) {
        words.push(format!("{number}.\u{a0}{}", row.word));
    }
    let mut column = Column::new(ROOM);
    column.paragraph(Type::bold(ANSWER_HEADING_SIZE), &heading);
    column.paragraph(Type::regular(ANSWER_SIZE), &phrase);
    column.paragraph(Type::regular(ANSWER_SIZE), &words.join(", "));
    column
}
