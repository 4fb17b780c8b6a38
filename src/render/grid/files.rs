//! The files that a sheet and a booklet can be written as, by their extensions.

use super::{booklet, ipuz, page, pdf, svg};
use crate::answers::grid::SheetFile;
use crate::grid::Puzzle;

/// From a puzzle, the text file that has it, and whether its solution was asked for, to a file's bytes.
pub type Printer = fn(&Puzzle, &SheetFile, bool) -> Vec<u8>;
pub type BookletPrinter = fn(&SheetFile) -> Vec<u8>;

pub const PRINTERS: [(&str, Printer); 5] = [
    ("pdf", |puzzle, _, is_solved| pdf(puzzle, is_solved)),
    ("svg", |puzzle, _, is_solved| svg(puzzle, is_solved).into()),
    ("html", |puzzle, _, _| page::html(puzzle).into()),
    ("ipuz", |puzzle, _, _| ipuz(puzzle).into()),
    ("txt", |_, file, _| file.text().into()),
];

pub const BOOKLET_PRINTERS: [(&str, BookletPrinter); 2] = [
    ("pdf", |file| booklet(&file.puzzles)),
    ("txt", |file| file.text().into()),
];
