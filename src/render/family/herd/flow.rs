//! Paragraphs, tables and drawings that flow down A4 pages.

use super::plot::{BAND, LINE};
use crate::render::Align;
use crate::render::pdf::{A4, Color, Drawing, Paint, Type};
use crate::text::shortened;

pub const MARGIN: f32 = 56.0;
pub const WIDTH: f32 = A4.width - 2.0 * MARGIN;
const BOTTOM: f32 = A4.height - 64.0;
const LEADING: f32 = 1.35;
const ROW: f32 = 15.0;
const PADDING: f32 = 5.0;

pub const BODY: Type = Type::regular(9.5);
pub const NOTE: Type = Type::regular(8.0).colored(Color::gray(85));
const HEADING: Type = Type::bold(12.0).colored(LINE);
const CELL: Type = Type::regular(8.5);
pub const RULE: Color = Color::gray(205);

/// A column's heading, its share of the width, and the side that its cells keep to.
pub type Column<'a> = (&'a str, f32, Align);

/// A text on one line of some room: a little smaller if need be, and then cut short.
pub fn write_within(
    drawing: &mut Drawing,
    (left, baseline): (f32, f32),
    room: f32,
    style: Type,
    text: &str,
) {
    const LEAST_SCALE: f32 = 0.75;
    /// More than any line has room for.
    const LONGEST: usize = 300;
    let mut style = style;
    let mut shown = shortened(text, LONGEST);
    style.size *= (room / style.width(&shown)).clamp(LEAST_SCALE, 1.0);
    let mut letters = shown.chars().count();
    while style.width(&shown) > room + 0.1 && letters > 0 {
        letters -= 1;
        shown = shortened(text, letters);
    }
    drawing.text(left, baseline, style, &shown);
}

pub struct Flow {
    full: Vec<Drawing>,
    pub page: Drawing,
    /// Where the next thing's top goes.
    pub top: f32,
}

impl Flow {
    pub fn new() -> Flow {
        Flow {
            full: Vec::new(),
            page: Drawing::new(A4),
            top: MARGIN,
        }
    }

    /// Starts a page, unless this one has so much room. Returns whether it did.
    pub fn make_room(&mut self, height: f32) -> bool {
        let is_full = self.top + height > BOTTOM;
        if is_full {
            self.full
                .push(std::mem::replace(&mut self.page, Drawing::new(A4)));
            self.top = MARGIN;
        }
        is_full
    }

    pub fn paragraph(&mut self, style: Type, text: &str) {
        for line in style.wrap(text, WIDTH) {
            self.make_room(LEADING * style.size);
            self.page.text(MARGIN, self.top + style.size, style, &line);
            self.top += LEADING * style.size;
        }
    }

    /// It stays with the start of what follows.
    pub fn heading(&mut self, text: &str) {
        self.top += 16.0;
        self.make_room(7.0 * ROW);
        self.paragraph(HEADING, text);
        self.top += 3.0;
    }

    pub fn rule(&mut self) {
        let paint = Paint::stroke(RULE, 0.5);
        self.page
            .line((MARGIN, self.top), (MARGIN + WIDTH, self.top), paint);
    }

    pub fn drawing(&mut self, drawing: Drawing) {
        let scale = WIDTH / drawing.size.width;
        let height = scale * drawing.size.height;
        self.top += 10.0;
        self.make_room(height);
        self.page.place(drawing, (MARGIN, self.top), scale);
        self.top += height;
    }

    /// Each page that it runs on to repeats the headings.
    pub fn table(&mut self, columns: &[Column], rows: impl Iterator<Item = Vec<String>>) {
        self.top += 5.0;
        for (place, cells) in rows.enumerate() {
            let is_first = place == 0;
            if self.make_room(if is_first { 3.0 * ROW } else { ROW }) || is_first {
                self.page
                    .rectangle(MARGIN, self.top, WIDTH, ROW, Paint::fill(BAND));
                self.row(
                    columns,
                    Type::bold(CELL.size),
                    columns.iter().map(|it| it.0),
                );
            }
            self.row(columns, CELL, cells.iter().map(String::as_str));
            self.rule();
        }
    }

    fn row<'a>(&mut self, columns: &[Column], style: Type, cells: impl Iterator<Item = &'a str>) {
        let baseline = self.top + ROW - 4.5;
        let mut left = MARGIN;
        for (&(_, share, align), cell) in columns.iter().zip(cells) {
            let width = share * WIDTH;
            match align {
                Align::Right => {
                    self.page
                        .right_aligned(left + width - PADDING, baseline, style, cell)
                }
                Align::Left => {
                    let room = width - 2.0 * PADDING;
                    write_within(
                        &mut self.page,
                        (left + PADDING, baseline),
                        room,
                        style,
                        cell,
                    );
                }
            }
            left += width;
        }
        self.top += ROW;
    }

    /// Each with a title and its number at the foot.
    pub fn into_pages(self, title: &str) -> Vec<Drawing> {
        let mut pages = self.full;
        pages.push(self.page);
        let (count, baseline) = (pages.len(), BOTTOM + 28.0);
        for (number, page) in (1..).zip(&mut pages) {
            write_within(page, (MARGIN, baseline), 0.8 * WIDTH, NOTE, title);
            let number = format!("Página {number} de {count}");
            page.right_aligned(MARGIN + WIDTH, baseline, NOTE, &number);
        }
        pages
    }
}
