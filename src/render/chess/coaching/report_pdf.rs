//! A player's report to print: its figures, the rating's plot, and a diagram of each of the worst moves.

use anyhow::Result;
use serde::Serialize;

use super::report::{Table, openings, phases, results, summary, title, worst_heading};
use crate::answers::chess::{Mistake, Report};
use crate::chess::{BoardQuery, Letters, numbered_line};
use crate::render::chess::rating_plot::rating_plot;
use crate::render::chess::text::evaluation;
use crate::render::chess::worksheet::{BOARD, draw_board};
use crate::render::pdf::{A4, Color, Drawing, Paint, Size, Type, document};
use crate::render::{Output, Render};
use crate::text::inert;

const MARGIN: f32 = 48.0;
const WIDTH: f32 = A4.width - 2.0 * MARGIN;
const RIGHT: f32 = MARGIN + WIDTH;
const LINE_HEIGHT: f32 = 14.0;
const SECTION_GAP: f32 = 16.0;
const FIGURE_COLUMN: f32 = 54.0;
const PLOT: Size = Size {
    width: WIDTH,
    height: 230.0,
};

const DIAGRAMS_A_ROW: usize = 3;
const DIAGRAM_COLUMN: f32 = WIDTH / DIAGRAMS_A_ROW as f32;
const DIAGRAM_SCALE: f32 = 0.75;
/// Room for the ranks' numbers, left of a board.
const DIAGRAM_INSET: f32 = 8.0;
/// From the top of a diagram to the baseline of its caption.
const CAPTION_DROP: f32 = BOARD * DIAGRAM_SCALE + 19.0;
const CAPTION_LINE: f32 = 10.0;
const CAPTION_LINES: usize = 4;
const DIAGRAM_HEIGHT: f32 = CAPTION_DROP + (CAPTION_LINES + 1) as f32 * CAPTION_LINE;
/// Of a better line, enough to show its point.
const BETTER_PLIES: usize = 3;

const TITLE: Type = Type::bold(17.0);
const HEADING: Type = Type::bold(10.5);
const BODY: Type = Type::regular(9.5);
const FAINT: Type = Type::regular(8.0).colored(Color::gray(90));
const MOVE: Type = Type::bold(8.5);
const CAPTION: Type = Type::regular(7.5);

/// Pages that are filled from top to bottom.
struct Flow {
    full: Vec<Drawing>,
    page: Drawing,
    /// How far down the page has been filled.
    top: f32,
}

pub fn report_pdf(report: &Report) -> Vec<u8> {
    let title = title(report);
    let mut flow = Flow {
        full: Vec::new(),
        page: Drawing::new(A4),
        top: MARGIN,
    };
    flow.paragraph(TITLE, &title);
    for line in summary(report) {
        flow.paragraph(BODY, &line);
    }
    for table in results(report).into_iter().chain(phases(&report.review)) {
        flow.table(&table);
    }
    if let Some(plot) = rating_plot(&report.ratings, PLOT) {
        let top = flow.take(SECTION_GAP + PLOT.height);
        flow.page.place(plot, (MARGIN, top + SECTION_GAP), 1.0);
    }
    for table in openings(report) {
        flow.table(&table);
    }
    flow.diagrams(report);
    document(&title, &flow.into_numbered_pages())
}

impl Flow {
    /// Turns the page unless it has so much room left.
    fn ensure(&mut self, height: f32) {
        if self.top + height > A4.height - MARGIN && self.top > MARGIN {
            self.full
                .push(std::mem::replace(&mut self.page, Drawing::new(A4)));
            self.top = MARGIN;
        }
    }

    /// Gives the top of a strip of that height.
    fn take(&mut self, height: f32) -> f32 {
        self.ensure(height);
        self.top += height;
        self.top - height
    }

    fn paragraph(&mut self, style: Type, text: &str) {
        for line in style.wrap(&inert(text), WIDTH) {
            let top = self.take(style.size * 1.5);
            self.page.text(MARGIN, top + style.size, style, &line);
        }
    }

    fn table(&mut self, table: &Table) {
        const ROWS_KEPT_TOGETHER: usize = 12;
        self.top += SECTION_GAP;
        self.ensure((table.rows.len().min(ROWS_KEPT_TOGETHER) + 1) as f32 * LINE_HEIGHT);
        let headings = Vec::from_iter(table.columns.iter().map(|it| it.0.to_owned()));
        self.row(&headings, [HEADING, FAINT], Color::gray(60));
        for row in &table.rows {
            self.row(row, [BODY, BODY], Color::gray(220));
        }
    }

    /// A name, which takes as many lines as it needs, and figures at its right.
    fn row(&mut self, cells: &[String], [of_name, of_figures]: [Type; 2], rule: Color) {
        const MOST_LINES: usize = 3;
        const RULE_DROP: f32 = 4.0;
        let Some((name, figures)) = cells.split_first() else {
            return;
        };
        let mut lines = of_name.wrap(&inert(name), WIDTH - figures.len() as f32 * FIGURE_COLUMN);
        lines.truncate(MOST_LINES);
        let baseline = self.take(lines.len() as f32 * LINE_HEIGHT) + LINE_HEIGHT - RULE_DROP;
        for (index, line) in lines.iter().enumerate() {
            self.page
                .text(MARGIN, baseline + index as f32 * LINE_HEIGHT, of_name, line);
        }
        for (from_right, figure) in figures.iter().rev().enumerate() {
            let right = RIGHT - from_right as f32 * FIGURE_COLUMN;
            self.page.right_aligned(right, baseline, of_figures, figure);
        }
        self.page.line(
            (MARGIN, self.top),
            (RIGHT, self.top),
            Paint::stroke(rule, 0.5),
        );
    }

    fn diagrams(&mut self, report: &Report) {
        if report.worst.is_empty() {
            return;
        }
        self.top += SECTION_GAP;
        self.ensure(3.0 * LINE_HEIGHT + DIAGRAM_HEIGHT);
        self.paragraph(HEADING, worst_heading(report.worst_among));
        self.paragraph(
            FAINT,
            "Cada tablero es el de antes de la jugada. Las evaluaciones son las de las blancas.",
        );
        self.top += LINE_HEIGHT / 2.0;
        for row in report.worst.chunks(DIAGRAMS_A_ROW) {
            let top = self.take(DIAGRAM_HEIGHT);
            for (column, mistake) in row.iter().enumerate() {
                let left = MARGIN + column as f32 * DIAGRAM_COLUMN + DIAGRAM_INSET;
                draw_mistake(&mut self.page, mistake, report.profile.letters, (left, top));
            }
        }
    }

    fn into_numbered_pages(mut self) -> Vec<Drawing> {
        self.full.push(self.page);
        for (page, number) in self.full.iter_mut().zip(1..) {
            page.right_aligned(RIGHT, A4.height - MARGIN / 2.0, FAINT, &format!("{number}"));
        }
        self.full
    }
}

fn draw_mistake(page: &mut Drawing, mistake: &Mistake, letters: Letters, (left, top): (f32, f32)) {
    if let Ok(position) = mistake.fen.parse::<BoardQuery>() {
        let mut diagram = Drawing::new(A4);
        draw_board(
            &mut diagram,
            &position.board,
            mistake.number.mover,
            0.0,
            0.0,
        );
        page.place(diagram, (left, top), DIAGRAM_SCALE);
    }
    let spelled = |sans: &[String]| letters.spell(&numbered_line(mistake.number, sans));
    let played = spelled(std::slice::from_ref(&mistake.san));
    page.text(left, top + CAPTION_DROP, MOVE, &format!("{played}?"));
    if let Some([before, after]) = mistake.evaluations.map(|both| both.map(evaluation)) {
        let right = left + BOARD * DIAGRAM_SCALE;
        page.right_aligned(
            right,
            top + CAPTION_DROP,
            CAPTION,
            &format!("de {before} a {after}"),
        );
    }

    let mut caption = Vec::new();
    if !mistake.better.is_empty() {
        let better = &mistake.better[..mistake.better.len().min(BETTER_PLIES)];
        caption.push(format!("Mejor: {}", spelled(better)));
    }
    let date = mistake
        .date
        .as_deref()
        .map(|date| format!(", {}", date.trim_end_matches(['?', '.'])));
    caption.push(format!(
        "Partida {}{}",
        mistake.game,
        date.unwrap_or_default()
    ));
    caption.push(format!("Contra {}", mistake.rival));
    let room = DIAGRAM_COLUMN - 2.0 * DIAGRAM_INSET;
    let lines = caption
        .iter()
        .flat_map(|text| CAPTION.wrap(&inert(text), room));
    for (line, place) in lines.take(CAPTION_LINES).zip(1_u8..) {
        page.text(
            left,
            top + CAPTION_DROP + f32::from(place) * CAPTION_LINE,
            CAPTION,
            &line,
        );
    }
}

/// A report that has been written to a file. With no games, there is no file.
#[derive(Serialize)]
pub struct ReportFile {
    #[serde(rename = "salida")]
    pub path: Option<String>,
    #[serde(rename = "partidas")]
    pub games: u64,
}

impl Render for ReportFile {
    fn render(self, out: &mut Output) -> Result<()> {
        let text = match &self.path {
            Some(path) => format!("Informe escrito en {path}."),
            None => "Ninguna partida, y no se escribe el informe.".to_owned(),
        };
        out.object(&self, text)
    }
}
