//! What a printed puzzle is made of, in one size of type.

use super::block::{Block, Mark, Passage, baseline, paragraph};
use super::{ROOM, title};
use crate::grid::{Columns, Level, Puzzle, Row};
use crate::render::pdf::Type;

// In multiples of the type's size.
const PARAGRAPH_GAP: f32 = 0.25;
const SECTION_GAP: f32 = 0.7;
const NUMBER_END: f32 = 1.4;
const NUMBERED_INDENT: f32 = 1.9;
const LOWEST_ROW: f32 = 1.3;
const POINTER_SIZE: f32 = 0.6;
const POINTER_GAP: f32 = 0.2;
const PHRASE_SCALE: f32 = 1.2;
/// From the middle of a capital or a digit down to its baseline.
const HALF_CAPITAL: f32 = 0.36;

/// In multiples of a cell's side.
const LETTER_SIZE: f32 = 0.6;
/// Of the line for name and date.
const NAME_SHARE: f32 = 0.68;

pub struct Parts<'a> {
    pub puzzle: &'a Puzzle,
    pub is_solved: bool,
    pub size: f32,
}

impl Parts<'_> {
    pub fn gap(&self) -> Block {
        Block::blank(self.size * SECTION_GAP)
    }

    fn text(&self, text: &str) -> Passage {
        paragraph(Type::regular(self.size), text, 0.0, ROOM)
    }

    pub fn title(&self, is_first_page: bool) -> Block {
        let puzzle = self.puzzle;
        let name = puzzle.name();
        if !is_first_page {
            return title(&format!("{name} (continuación)"), None, self.size);
        }
        if self.is_solved {
            return title(&format!("SOLUCIÓN DE LA {name}"), None, self.size);
        }
        let number = puzzle
            .subtitle()
            .map(|_| format!("N.º {}", puzzle.numbering()));
        title(&puzzle.title(), number, self.size)
    }

    /// The line for name and date, and the instructions. A solution needs neither.
    pub fn preamble(&self) -> Block {
        let mut block = Block::default();
        if !self.is_solved {
            block.append(self.gap());
            block.append(self.name_and_date());
            block.append(self.gap());
            for line in self.puzzle.level().instructions() {
                block.append(Block::stacked(self.text(line)));
            }
        }
        block.append(self.gap());
        block
    }

    fn name_and_date(&self) -> Block {
        let style = Type::regular(self.size);
        let split = ROOM * NAME_SHARE;
        let mut line = Block::default();
        for (label, left, right) in [("Nombre:", 0.0, split - self.size), ("Fecha:", split, ROOM)] {
            line.place(
                0.0,
                0.0,
                Block::stacked(paragraph(style, label, left, ROOM)),
            );
            let start = left + style.width(label) + style.width(" ");
            line.mark(start, self.size, Mark::Rule(right - start));
        }
        line
    }

    /// The room at the grid's left for the rows' numbers.
    pub fn number_room(&self) -> f32 {
        self.size * NUMBERED_INDENT
    }

    pub fn pointer_room(&self) -> f32 {
        self.size * (POINTER_SIZE + POINTER_GAP)
    }

    /// Cells are square, unless they are too narrow for a row's number to fit beside them.
    pub fn row_height(&self, side: f32) -> f32 {
        side.max(self.size * LOWEST_ROW)
    }

    pub fn grid(&self, side: f32) -> Passage {
        let mut pointers = Block::blank(self.pointer_room());
        let size = self.size * POINTER_SIZE;
        let Columns(left, right) = self.puzzle.columns;
        for column in [left, right] {
            let middle = self.number_room() + side * (column as f32 - 0.5);
            pointers.mark(middle, size, Mark::Pointer(size));
        }
        let rows = self.puzzle.rows.iter().zip(1..);
        let rows = rows.map(|(row, number)| self.grid_row(row, number, side));
        [pointers].into_iter().chain(rows).collect()
    }

    fn grid_row(&self, row: &Row, number: usize, side: f32) -> Block {
        let height = self.row_height(side);
        let baseline = |style: Type| height / 2.0 + style.size * HALF_CAPITAL;
        let start = side * row.indent as f32;
        let mut block = Block::blank(height);

        // Beside its word, since the eye would lose its way from the margin to an indented row.
        let bold = Type::bold(self.size);
        let label = Mark::RightAligned(bold, number.to_string());
        block.mark(start + self.size * NUMBER_END, baseline(bold), label);

        let letter = Type::regular((side * LETTER_SIZE).max(self.size));
        for (at, cell) in self.puzzle.cells(row).into_iter().enumerate() {
            let left = self.number_room() + start + side * at as f32;
            let square = Mark::Cell {
                width: side,
                height,
                is_shaded: cell.in_phrase,
            };
            block.mark(left, 0.0, square);
            if self.is_solved || cell.is_given {
                let capital = Mark::Centered(letter, cell.capital().to_string());
                block.mark(left + side / 2.0, baseline(letter), capital);
            }
        }
        block
    }

    pub fn clues_heading(&self) -> Block {
        self.heading(if self.is_solved {
            "PALABRAS"
        } else {
            "DEFINICIONES"
        })
    }

    fn heading(&self, text: &str) -> Block {
        let mut block = Block::stacked(paragraph(Type::bold(self.size), text, 0.0, ROOM));
        block.height += self.size * PARAGRAPH_GAP;
        block
    }

    /// Or the words, on a solution.
    pub fn clues(&self, room: f32) -> Vec<Passage> {
        let clue = |(row, number): (&Row, usize)| {
            let text = if self.is_solved {
                row.entry.word.clone()
            } else {
                row.prompt()
            };
            let mut lines = paragraph(Type::regular(self.size), &text, self.number_room(), room);
            let label = Mark::RightAligned(Type::bold(self.size), number.to_string());
            lines[0].mark(self.size * NUMBER_END, baseline(self.size), label);
            lines.push(Block::blank(self.size * PARAGRAPH_GAP));
            lines
        };
        self.puzzle.rows.iter().zip(1..).map(clue).collect()
    }

    /// The syllables and the promise of a phrase, or on a solution the phrase.
    pub fn closing(&self) -> Passage {
        let puzzle = self.puzzle;
        let mut lines = Vec::new();
        if self.is_solved {
            let large = Type::regular(self.size * PHRASE_SCALE);
            lines.extend(paragraph(large, &puzzle.phrase, 0.0, ROOM));
            lines.extend(self.text(&puzzle.credit()));
            return lines;
        }
        if puzzle.level() != Level::Hard {
            lines.push(self.heading("SÍLABAS"));
            lines.extend(self.text(&puzzle.pool(|_| true).join(", ")));
            lines.push(Block::blank(self.size * PARAGRAPH_GAP));
        }
        lines.extend(self.text(&puzzle.promise()));
        lines
    }
}
