//! A herd's inbreeding, year by year and generation by generation.

use crate::answers::family::{Cohort, HerdReport};
use crate::family::Coefficient;
use crate::render::pdf::{self, Color, Drawing, Paint, Path, Size, Type};

const HEIGHT: f32 = 320.0;
const LEFT: f32 = 48.0;
const RIGHT_MARGIN: f32 = 10.0;
const TOP: f32 = 72.0;
const BOTTOM: f32 = 264.0;
/// Keeps the first and the last cohort off the edges.
const INSET: f32 = 14.0;
const MOST_LEVELS: f32 = 6.0;
const DOT: f32 = 2.5;
/// With more, their dots would run together.
const MOST_DOTS: usize = 60;

pub(super) const LINE: Color = Color(0x1f, 0x5a, 0x96);
pub(super) const BAND: Color = Color(0xdc, 0xe8, 0xf5);
const INK: Color = Color::gray(70);
const LEGEND: &str = "La línea es la media, y la banda va de la mínima a la máxima.";

/// A phone shows a narrow plot at about its own size, so that its labels can be read.
#[derive(Clone, Copy)]
pub enum Width {
    Wide,
    Narrow,
}

pub struct Plot {
    pub title: &'static str,
    /// What the cohorts go by.
    pub key: &'static str,
    caption: &'static str,
    /// In ascending order.
    pub cohorts: Vec<(i32, Cohort)>,
}

/// That by year is left out if no member has a year of birth.
pub fn plots(herd: &HerdReport) -> Vec<Plot> {
    let by_year = Plot {
        title: "Consanguinidad por año de nacimiento",
        key: "Año",
        caption: "Año de nacimiento y, debajo, individuos",
        cohorts: herd.years.iter().map(|it| (it.number, it.cohort)).collect(),
    };
    let generations = herd.generations.iter();
    let by_generation = Plot {
        title: "Consanguinidad por generación",
        key: "Generación",
        caption: "Generación equivalente y, debajo, individuos",
        cohorts: generations
            .map(|it| (it.number as i32, it.cohort))
            .collect(),
    };
    let by_year = Some(by_year).filter(|plot| !plot.cohorts.is_empty());
    by_year.into_iter().chain([by_generation]).collect()
}

/// The plots, one over the other.
pub fn herd_svg(herd: &HerdReport) -> String {
    let plots = plots(herd);
    let drawings: Vec<Drawing> = plots.iter().map(|it| it.drawing(Width::Wide)).collect();
    let mut whole = Drawing::new(Size {
        width: drawings[0].size.width,
        height: HEIGHT * plots.len() as f32,
    });
    for (place, drawing) in drawings.into_iter().enumerate() {
        whole.place(drawing, (0.0, HEIGHT * place as f32), 1.0);
    }
    pdf::svg("Consanguinidad", &whole)
}

fn percent(value: Coefficient) -> f32 {
    value.approximate() as f32 * 100.0
}

/// The least of 1, 2, 5, 10, 20… and their tenths that parts a length into no more than so many.
fn round_step(length: f32, most: f32) -> f32 {
    let power = 10f32.powf((length / most).log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    steps
        .find(|step| length / step <= most)
        .unwrap_or(10.0 * power)
}

/// Where the values of a plot go.
struct Axes {
    right: f32,
    first: i32,
    span: i32,
    /// The percentage between two level lines, and how many there are above the axis.
    step: f32,
    levels: f32,
    label: Type,
}

impl Axes {
    fn x(&self, number: i32) -> f32 {
        let along = match self.span {
            0 => 0.5,
            span => (number - self.first) as f32 / span as f32,
        };
        LEFT + INSET + (self.right - LEFT - 2.0 * INSET) * along
    }

    fn y(&self, percent: f32) -> f32 {
        BOTTOM - (BOTTOM - TOP) * percent / (self.levels * self.step)
    }

    fn draw_levels(&self, drawing: &mut Drawing) {
        for level in 0..=self.levels as usize {
            let value = level as f32 * self.step;
            let y = self.y(value);
            let shade = Color::gray(if level == 0 { 90 } else { 205 });
            drawing.line((LEFT, y), (self.right, y), Paint::stroke(shade, 0.5));
            let decimals = usize::from(self.step < 1.0);
            drawing.right_aligned(
                LEFT - 6.0,
                y + 3.0,
                self.label,
                &format!("{value:.decimals$} %"),
            );
        }
    }
}

impl Plot {
    pub fn svg(&self, width: Width) -> String {
        pdf::svg(self.title, &self.drawing(width))
    }

    pub(super) fn drawing(&self, width: Width) -> Drawing {
        let (width, label, title) = match width {
            Width::Wide => (560.0, 11.0, 14.0),
            Width::Narrow => (290.0, 11.5, 12.0),
        };
        let cohorts = || {
            let all = self.cohorts.iter();
            all.filter(|(_, cohort)| cohort.mean.known().is_some())
        };
        let highest = cohorts()
            .map(|(_, it)| percent(it.highest))
            .fold(1.0, f32::max);
        let step = round_step(highest, MOST_LEVELS);
        let first = self.cohorts.first().map_or(0, |it| it.0);
        let axes = Axes {
            right: width - RIGHT_MARGIN,
            first,
            span: self.cohorts.last().map_or(0, |it| it.0 - first),
            step,
            levels: (highest / step).ceil(),
            label: Type::regular(label).colored(INK),
        };
        let mut drawing = Drawing::new(Size {
            width,
            height: HEIGHT,
        });
        drawing.text(RIGHT_MARGIN, 24.0, Type::bold(title), self.title);
        for (line, text) in axes
            .label
            .wrap(LEGEND, width - 2.0 * RIGHT_MARGIN)
            .iter()
            .enumerate()
        {
            drawing.text(RIGHT_MARGIN, 42.0 + 14.0 * line as f32, axes.label, text);
        }
        drawing.centered(width / 2.0, BOTTOM + 46.0, axes.label, self.caption);

        let at = |number: i32, value| (axes.x(number), axes.y(percent(value)));
        let highs = cohorts().map(|&(number, it)| at(number, it.highest));
        let lows = cohorts().rev().map(|&(number, it)| at(number, it.lowest));
        drawing.path(through(highs.chain(lows)), Paint::fill(BAND));
        axes.draw_levels(&mut drawing);
        let means = || cohorts().map(|&(number, it)| at(number, it.mean));
        drawing.path(through(means()), Paint::stroke(LINE, 1.8));
        for (x, y) in means().filter(|_| self.cohorts.len() <= MOST_DOTS) {
            let dot = Path::rounded_rectangle(x - DOT, y - DOT, 2.0 * DOT, 2.0 * DOT, DOT);
            drawing.path(dot, Paint::fill(LINE));
        }
        self.draw_ticks(&mut drawing, &axes);
        drawing
    }

    /// Round numbers, as many as have room.
    fn draw_ticks(&self, drawing: &mut Drawing, axes: &Axes) {
        let widths = self.cohorts.iter().map(|&(number, cohort)| {
            let widest = cohort.members.max(number.unsigned_abs() as usize);
            axes.label.width(&format!("{widest}00"))
        });
        let most = (axes.right - LEFT - 2.0 * INSET) / widths.fold(1.0, f32::max);
        let every = round_step(axes.span.max(1) as f32, most).max(1.0) as i32;
        let count = Type::regular(axes.label.size - 1.0).colored(Color::gray(105));
        for number in (axes.first..=axes.first + axes.span).filter(|it| it % every == 0) {
            let cohort = self.cohorts.iter().find(|it| it.0 == number);
            let members = cohort.map_or(0, |(_, cohort)| cohort.members);
            let x = axes.x(number);
            drawing.line(
                (x, BOTTOM),
                (x, BOTTOM + 3.0),
                Paint::stroke(Color::gray(90), 0.5),
            );
            drawing.centered(x, BOTTOM + 15.0, axes.label, &number.to_string());
            drawing.centered(x, BOTTOM + 28.0, count, &members.to_string());
        }
    }
}

fn through(mut points: impl Iterator<Item = (f32, f32)>) -> Path {
    let start = Path::start(points.next().unwrap_or_default());
    points.fold(start, Path::line)
}
