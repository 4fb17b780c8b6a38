//! Pieces of a page, which are measured and arranged before they are drawn. All is in points.

use crate::render::pdf::{Color, Drawing, Paint, Path, Type};

/// Light enough to write on after photocopying.
const SHADED: Color = Color::gray(217);
pub const MUTED: Color = Color::gray(80);
const LINE_WIDTH: f32 = 0.6;
const FRAME_RADIUS: f32 = 6.0;

// In multiples of the type's size.
const LEADING: f32 = 1.22;
const BASELINE: f32 = 0.95;

pub enum Mark {
    /// Each is placed by its baseline, and by its start, middle or end.
    Text(Type, String),
    Centered(Type, String),
    RightAligned(Type, String),
    /// Placed by its top left corner.
    Cell {
        width: f32,
        height: f32,
        is_shaded: bool,
    },
    /// A triangle of that size that points down, placed by its tip.
    Pointer(f32),
    /// A level line of that length.
    Rule(f32),
    /// Placed by its top left corner.
    Frame {
        width: f32,
        height: f32,
    },
}

#[derive(Default)]
pub struct Block {
    pub height: f32,
    /// Each after its place from the block's top left corner.
    marks: Vec<(f32, f32, Mark)>,
}

/// Lines that stay on one page if they can.
pub type Passage = Vec<Block>;

impl Block {
    pub fn blank(height: f32) -> Block {
        Block {
            height,
            marks: Vec::new(),
        }
    }

    pub fn stacked(blocks: impl IntoIterator<Item = Block>) -> Block {
        let mut stack = Block::default();
        for block in blocks {
            stack.append(block);
        }
        stack
    }

    pub fn mark(&mut self, x: f32, y: f32, mark: Mark) {
        self.marks.push((x, y, mark));
    }

    pub fn append(&mut self, block: Block) {
        self.place(0.0, self.height, block);
    }

    pub fn place(&mut self, left: f32, top: f32, block: Block) {
        self.height = self.height.max(top + block.height);
        for (x, y, mark) in block.marks {
            self.mark(left + x, top + y, mark);
        }
    }

    pub fn draw(&self, sheet: &mut Drawing, left: f32, top: f32) {
        for (x, y, mark) in &self.marks {
            mark.draw(sheet, left + x, top + y);
        }
    }
}

impl Mark {
    fn draw(&self, sheet: &mut Drawing, x: f32, y: f32) {
        match *self {
            Mark::Text(style, ref text) => sheet.text(x, y, style, text),
            Mark::Centered(style, ref text) => sheet.centered(x, y, style, text),
            Mark::RightAligned(style, ref text) => sheet.right_aligned(x, y, style, text),
            Mark::Cell {
                width,
                height,
                is_shaded,
            } => {
                let ground = if is_shaded { SHADED } else { Color::WHITE };
                let paint = Paint::fill(ground).outlined(Color::BLACK, LINE_WIDTH);
                sheet.rectangle(x, y, width, height, paint);
            }
            Mark::Pointer(size) => {
                let pointer = Path::start((x, y))
                    .line((x - size / 2.0, y - size))
                    .line((x + size / 2.0, y - size));
                sheet.path(pointer.close(), Paint::fill(Color::BLACK));
            }
            Mark::Frame { width, height } => {
                let frame = Path::rounded_rectangle(x, y, width, height, FRAME_RADIUS);
                sheet.path(frame, Paint::stroke(MUTED, LINE_WIDTH));
            }
            Mark::Rule(length) => {
                sheet.line((x, y), (x + length, y), Paint::stroke(MUTED, LINE_WIDTH));
            }
        }
    }
}

/// From the top of a line of text.
pub fn baseline(size: f32) -> f32 {
    size * BASELINE
}

/// A text wrapped to run from `left` to `right`.
pub fn paragraph(style: Type, text: &str, left: f32, right: f32) -> Passage {
    let line = |text| {
        let mut line = Block::blank(style.size * LEADING);
        line.mark(left, baseline(style.size), Mark::Text(style, text));
        line
    };
    let lines = style.wrap(text, right - left);
    lines.into_iter().map(line).collect()
}

/// With the same room above it as below.
pub fn rule(length: f32, room: f32) -> Block {
    let mut block = Block::blank(2.0 * room);
    block.mark(0.0, room, Mark::Rule(length));
    block
}

/// The frame stands outside the `width`, so that the text keeps its margin.
pub fn framed(passage: Passage, width: f32) -> Block {
    let mut block = Block::blank(height(&passage) + 2.0 * FRAME_RADIUS);
    let frame = Mark::Frame {
        width: width + 2.0 * FRAME_RADIUS,
        height: block.height,
    };
    block.mark(-FRAME_RADIUS, 0.0, frame);
    block.place(0.0, FRAME_RADIUS, Block::stacked(passage));
    block
}

pub fn height(passage: &[Block]) -> f32 {
    passage.iter().map(|line| line.height).sum()
}

/// Fills pages `room` high. `heading` gives the top of each, from whether it is the first.
pub fn paginate(passages: Vec<Passage>, room: f32, heading: impl Fn(bool) -> Block) -> Vec<Block> {
    let mut pages = Vec::new();
    let mut page = heading(true);
    let room_on_a_new_page = room - heading(false).height;
    for passage in passages {
        let unbroken = if height(&passage) <= room_on_a_new_page {
            vec![Block::stacked(passage)]
        } else {
            passage
        };
        for block in unbroken {
            if page.height + block.height > room {
                pages.push(std::mem::replace(&mut page, heading(false)));
            }
            page.append(block);
        }
    }
    pages.push(page);
    pages
}
