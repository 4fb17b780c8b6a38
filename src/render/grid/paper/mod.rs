//! Sheets to hand out, on A4: one puzzle as PDF or SVG, or a booklet.

mod block;
mod layout;
mod parts;

use self::block::{Block, MUTED, Mark, Passage, baseline, paginate, paragraph, rule};
use crate::grid::{Handout, Puzzle, Title};
use crate::render::pdf::{self, A4, Drawing, Size, Type, document};

// In points.
const MARGIN: f32 = 42.0;
const TOP: f32 = 38.0;
const ROOM: f32 = A4.width - 2.0 * MARGIN;
const ROOM_DOWN: f32 = A4.height - TOP - 46.0;
const PAGE_NUMBER_BASELINE: f32 = A4.height - 28.0;
const TITLE_TYPE: f32 = 17.0;
const TITLE_RULE_ROOM: f32 = 3.0;
/// Nothing in large print is smaller.
const LARGE_TYPE: f32 = 14.0;
/// For a booklet's solutions and page numbers.
const SMALL_TYPE: f32 = 9.0;

pub fn pdf(puzzle: &Puzzle, with_solution: bool) -> Vec<u8> {
    let mut pages = layout::pages(puzzle, false);
    if with_solution {
        pages.extend(layout::pages(puzzle, true));
    }
    let sheets: Vec<Drawing> = pages.chunks(1).map(drawing).collect();
    document(&puzzle.title(), &sheets)
}

/// If the puzzle takes several pages, each is under the one before.
pub fn svg(puzzle: &Puzzle, is_solved: bool) -> String {
    pdf::svg(&puzzle.title(), &drawing(&layout::pages(puzzle, is_solved)))
}

/// Numbered pages, with the solutions at the back.
pub fn booklet(puzzles: &[Puzzle]) -> Vec<u8> {
    let first = puzzles.first();
    let handout = first.map_or_else(Handout::default, |puzzle| puzzle.handout.clone());
    let size = if handout.is_large_print {
        LARGE_TYPE
    } else {
        SMALL_TYPE
    };

    let mut pages = Vec::new();
    let mut answers = Vec::new();
    for puzzle in puzzles {
        answers.push(answer(puzzle, pages.len() + 1, size));
        pages.extend(layout::pages(puzzle, false));
    }
    pages.extend(paginate(answers, ROOM_DOWN, |_| {
        title("SOLUCIONES", None, size)
    }));

    let mut sheets: Vec<Drawing> = pages.chunks(1).map(drawing).collect();
    for (sheet, number) in sheets.iter_mut().zip(1usize..) {
        let style = Type::regular(size).colored(MUTED);
        sheet.centered(
            A4.width / 2.0,
            PAGE_NUMBER_BASELINE,
            style,
            &number.to_string(),
        );
    }
    let name = handout.title.as_ref().map(Title::as_str);
    document(name.unwrap_or("Cuaderno de algogrillas"), &sheets)
}

fn drawing(pages: &[Block]) -> Drawing {
    let mut sheet = Drawing::new(Size {
        width: A4.width,
        height: A4.height * pages.len() as f32,
    });
    for (index, page) in pages.iter().enumerate() {
        page.draw(&mut sheet, MARGIN, TOP + A4.height * index as f32);
    }
    sheet
}

/// The top of a page. `aside` goes at the right, in type of that `size`.
fn title(text: &str, aside: Option<String>, size: f32) -> Block {
    let style = Type::regular(size).colored(MUTED);
    let taken = aside
        .as_ref()
        .map_or(0.0, |it| style.width(it) + TITLE_TYPE);
    let mut block = Block::stacked(paragraph(Type::bold(TITLE_TYPE), text, 0.0, ROOM - taken));
    if let Some(aside) = aside {
        block.mark(ROOM, baseline(TITLE_TYPE), Mark::RightAligned(style, aside));
    }
    block.append(rule(ROOM, TITLE_RULE_ROOM));
    block
}

/// A puzzle's phrase and words, for the back of a booklet.
fn answer(puzzle: &Puzzle, page: usize, size: f32) -> Passage {
    let heading = format!("Algogrilla número {} (página {page})", puzzle.numbering());
    let phrase = format!("«{}» {}", puzzle.phrase, puzzle.credit());
    let mut words = Vec::new();
    for (row, number) in puzzle.rows.iter().zip(1..) {
        words.push(format!("{number}.\u{a0}{}", row.entry.word));
    }
    let mut lines = vec![Block::blank(size)];
    lines.extend(paragraph(Type::bold(size), &heading, 0.0, ROOM));
    lines.extend(paragraph(Type::regular(size), &phrase, 0.0, ROOM));
    lines.extend(paragraph(Type::regular(size), &words.join(", "), 0.0, ROOM));
    lines
}
