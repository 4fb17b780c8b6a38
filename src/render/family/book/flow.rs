//! Paragraphs of mixed type, poured into columns and pages.

use std::collections::{BTreeMap, BTreeSet};

use crate::family::PersonId;
use crate::render::pdf::{A4, Color, Drawing, Paint, Type};

pub(super) const INK: Color = Color(0x22, 0x22, 0x26);
pub(super) const ACCENT: Color = Color(0x7a, 0x2e, 0x22);
pub(super) const FAINT: Color = Color::gray(95);
pub(super) const RULE: Paint = Paint {
    fill: None,
    stroke: Some((Color(0xc4, 0xb5, 0x9a), 0.6)),
    dash: None,
};

pub(super) const LEFT: f32 = 76.0;
pub(super) const WIDTH: f32 = A4.width - 2.0 * LEFT;
pub(super) const TOP: f32 = 82.0;
pub(super) const BOTTOM: f32 = A4.height - 76.0;
const COLUMN_GAP: f32 = 20.0;
/// A line's height, in sizes of its paragraph's first type.
const LEADING: f32 = 1.42;
const ROUNDING_SLACK: f32 = 0.01;
const MARGINAL: Type = Type::serif_italic(8.5).colored(FAINT);

#[derive(Clone)]
pub(super) struct Span {
    pub text: String,
    pub style: Type,
    /// Whose name it is, for the index.
    pub names: Option<PersonId>,
    /// How far above the baseline it is.
    pub rise: f32,
}

#[derive(Default)]
pub(super) struct Paragraph {
    pub spans: Vec<Span>,
    pub space_before: f32,
    pub indent: f32,
    /// How much further in the lines after the first are.
    pub hanging: f32,
    /// The room that must be left below it, or else it starts the next column.
    pub keeps: f32,
}

/// A character, and the place of its span.
type Letter = (char, usize);

impl Paragraph {
    pub fn spaced(space_before: f32) -> Paragraph {
        Paragraph {
            space_before,
            ..Paragraph::default()
        }
    }

    pub fn add(&mut self, style: Type, text: impl Into<String>) -> &mut Span {
        let place = self.spans.len();
        self.spans.push(Span {
            text: text.into(),
            style,
            names: None,
            rise: 0.0,
        });
        &mut self.spans[place]
    }

    pub fn with(mut self, style: Type, text: impl Into<String>) -> Paragraph {
        self.add(style, text);
        self
    }

    /// Lines break at spaces. A word that is wider than a line is broken where it must be.
    fn lines(&self, width: f32) -> Vec<Vec<Letter>> {
        let spans = self.spans.iter().enumerate();
        let letters = spans.flat_map(|(place, span)| span.text.chars().map(move |c| (c, place)));
        let letters: Vec<Letter> = letters.collect();
        let advance = |&(c, place): &Letter| self.spans[place].style.advance(c);
        let mut lines = Vec::new();
        let mut line = Vec::new();
        let mut room = width - self.indent;
        for word in letters.split_inclusive(|&(c, _)| c == ' ') {
            let visible = word.iter().filter(|letter| letter.0 != ' ');
            let whole: f32 = visible.map(advance).sum();
            for (place, letter) in word.iter().enumerate() {
                let needed = if place == 0 { whole } else { advance(letter) };
                if needed > room + ROUNDING_SLACK && letter.0 != ' ' && !line.is_empty() {
                    lines.push(std::mem::take(&mut line));
                    room = width - self.indent - self.hanging;
                }
                line.push(*letter);
                room -= advance(letter);
            }
        }
        lines.push(line);
        lines
    }
}

/// The pages so far, and how far down the last one the text has come.
pub(super) struct Flow {
    pub pages: Vec<Drawing>,
    /// The pages that name each person.
    pub mentions: BTreeMap<PersonId, BTreeSet<usize>>,
    /// What heads the pages from now on, on the left and on the right.
    pub running_heads: [String; 2],
    first_number: usize,
    columns: usize,
    column: usize,
    column_top: f32,
    y: f32,
}

impl Flow {
    /// It has no page until one is turned.
    pub fn starting_at(first_number: usize, title: &str) -> Flow {
        Flow {
            pages: Vec::new(),
            mentions: BTreeMap::new(),
            running_heads: [title.to_owned(), String::new()],
            first_number,
            columns: 1,
            column: 0,
            column_top: TOP,
            y: TOP,
        }
    }

    pub fn page_number(&self) -> usize {
        self.first_number + self.pages.len() - 1
    }

    pub fn page(&mut self) -> &mut Drawing {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    pub fn y(&self) -> f32 {
        self.y
    }

    pub fn turn_page(&mut self) {
        let mut page = Drawing::new(A4);
        let [left, right] = self
            .running_heads
            .each_ref()
            .map(|it| fitted(it, 0.6 * WIDTH));
        page.text(LEFT, TOP - 30.0, MARGINAL, &left);
        page.right_aligned(LEFT + WIDTH, TOP - 30.0, MARGINAL, &right);
        page.line((LEFT, TOP - 24.0), (LEFT + WIDTH, TOP - 24.0), RULE);
        let number = (self.first_number + self.pages.len()).to_string();
        page.centered(
            A4.width / 2.0,
            BOTTOM + 34.0,
            Type::serif(9.5).colored(FAINT),
            &number,
        );
        self.pages.push(page);
        (self.column, self.column_top, self.y) = (0, TOP, TOP);
    }

    /// From here on down.
    pub fn split_into(&mut self, columns: usize) {
        (self.columns, self.column, self.column_top) = (columns, 0, self.y);
    }

    pub fn make_room(&mut self, height: f32) {
        if self.y + height <= BOTTOM || self.y == self.column_top {
            return;
        }
        if self.column + 1 == self.columns {
            return self.turn_page();
        }
        (self.column, self.y) = (self.column + 1, self.column_top);
    }

    pub fn skip(&mut self, height: f32) {
        self.y += height;
    }

    /// Returns the number of the page on which it starts.
    pub fn add(&mut self, paragraph: &Paragraph) -> usize {
        let width = (WIDTH + COLUMN_GAP) / self.columns as f32 - COLUMN_GAP;
        let lines = paragraph.lines(width);
        let height = LEADING * paragraph.spans.first().map_or(0.0, |it| it.style.size);
        // No line is left by itself at the foot or at the head of a page.
        let together = if lines.len() <= 3 { lines.len() } else { 2 };
        self.make_room(paragraph.space_before + together as f32 * height + paragraph.keeps);
        if self.y > self.column_top {
            self.y += paragraph.space_before;
        }
        let first_page = self.page_number();
        for (place, line) in lines.iter().enumerate() {
            let is_last_but_one = place > 0 && place + 2 == lines.len();
            self.make_room(if is_last_but_one {
                2.0 * height
            } else {
                height
            });
            let hanging = if place == 0 { 0.0 } else { paragraph.hanging };
            let left = LEFT + self.column as f32 * (width + COLUMN_GAP);
            self.y += height;
            self.write(
                paragraph,
                line,
                left + paragraph.indent + hanging,
                self.y - 0.3 * height,
            );
        }
        first_page
    }

    fn write(&mut self, paragraph: &Paragraph, line: &[Letter], mut x: f32, baseline: f32) {
        let number = self.page_number();
        for run in line.chunk_by(|a, b| a.1 == b.1) {
            let span = &paragraph.spans[run[0].1];
            let text: String = run
                .iter()
                .map(|&(c, _)| if c == '\u{a0}' { ' ' } else { c })
                .collect();
            self.page().text(x, baseline - span.rise, span.style, &text);
            x += span.style.width(&text);
            if let Some(person) = span.names {
                self.mentions.entry(person).or_default().insert(number);
            }
        }
    }
}

fn fitted(head: &str, room: f32) -> String {
    match &MARGINAL.wrap(head, room)[..] {
        [first, _, ..] => format!("{first}…"),
        _ => head.to_owned(),
    }
}
