//! A player's rating over time, with a line for each speed.

use std::ops::RangeInclusive;

use super::text::speed_name;
use crate::answers::chess::{RatingHistory, RatingSeries};
use crate::chess::{Day, Pace, Speed};
use crate::render::pdf::{self, Color, Drawing, Paint, Path, Size, Type};

const SIZE: Size = Size {
    width: 640.0,
    height: 340.0,
};
const LEFT: f32 = 52.0;
const RIGHT: f32 = SIZE.width - 28.0;
const TOP: f32 = 66.0;
const BOTTOM: f32 = SIZE.height - 34.0;
const TITLE_BASELINE: f32 = 26.0;
const LEGEND_BASELINE: f32 = 48.0;
const SWATCH: f32 = 16.0;
const GAP: f32 = 6.0;
/// A line with no more days than this has a dot on each.
const MOST_DOTS: usize = 60;
const DOT_RADIUS: f32 = 2.0;
const MOST_TICKS: u32 = 8;
const MONTHS_A_YEAR: u32 = 12;

const LABEL: Type = Type::regular(10.0).colored(Color::gray(70));
const GRID: Color = Color::gray(224);

/// They can be told apart without seeing red and green.
fn color(pace: Option<Pace>) -> Color {
    match pace {
        Some(Pace::Ultrabullet) => Color(86, 180, 233),
        Some(Pace::Usual(Speed::Bullet)) => Color(213, 94, 0),
        Some(Pace::Usual(Speed::Blitz)) => Color(0, 114, 178),
        Some(Pace::Usual(Speed::Rapid)) => Color(0, 158, 115),
        Some(Pace::Usual(Speed::Classical)) => Color(204, 121, 167),
        Some(Pace::Usual(Speed::Correspondence)) => Color(230, 159, 0),
        None => Color::gray(60),
    }
}

/// Round numbers that take in some values.
struct Axis {
    range: RangeInclusive<u64>,
    step: u64,
}

impl Axis {
    /// With the first of some steps, or of the last one's multiples by ten, that gives few enough ticks.
    fn around(values: impl Iterator<Item = u64> + Clone, steps: &[u64]) -> Axis {
        let low = values.clone().min().unwrap_or(0);
        let high = values.max().unwrap_or(0) + 1;
        let larger = std::iter::successors(steps.last().copied(), |step| step.checked_mul(10));
        let mut steps = steps.iter().copied().chain(larger);
        let step = steps
            .find(|step| (high - low) / step < MOST_TICKS.into())
            .unwrap_or(1);
        Axis {
            range: low / step * step..=high.next_multiple_of(step),
            step,
        }
    }

    fn ticks(&self) -> impl Iterator<Item = u64> {
        self.range.clone().step_by(self.step as usize)
    }

    /// Where a value falls between the two ends of the axis.
    fn place(&self, value: f32, from: f32, to: f32) -> f32 {
        let (low, high) = (*self.range.start() as f32, *self.range.end() as f32);
        from + (to - from) * (value - low) / (high - low)
    }
}

/// Months since the year 0.
fn month_of(day: Day) -> u64 {
    (u32::from(day.year) * MONTHS_A_YEAR + u32::from(day.month) - 1).into()
}

/// `None` if no game has both a date and a rating.
pub fn rating_svg(history: &RatingHistory) -> Option<String> {
    history.series.first()?;
    let points = history.series.iter().flat_map(|series| &series.days);
    let months = Axis::around(
        points.clone().map(|&(day, _)| month_of(day)),
        &[1, 2, 3, 6, 12, 24, 60, 120],
    );
    let ratings = Axis::around(
        points.map(|&(_, rating)| rating.into()),
        &[10, 25, 50, 100, 200, 500],
    );

    let title = format!("Elo de {}", history.name);
    let mut plot = Drawing::new(SIZE);
    plot.text(LEFT, TITLE_BASELINE, Type::bold(14.0), &title);
    draw_grid(&mut plot, &months, &ratings);
    let mut legend = LEFT;
    for series in &history.series {
        draw_series(&mut plot, series, &months, &ratings);
        let name = match series.pace {
            Some(Pace::Ultrabullet) => "ultrabala",
            Some(Pace::Usual(speed)) => speed_name(speed),
            None => "sin ritmo",
        };
        let middle = LEGEND_BASELINE - LABEL.size / 3.0;
        plot.line(
            (legend, middle),
            (legend + SWATCH, middle),
            Paint::stroke(color(series.pace), 3.0),
        );
        plot.text(legend + SWATCH + GAP, LEGEND_BASELINE, LABEL, name);
        legend += 2.0 * SWATCH + GAP + LABEL.width(name);
    }
    Some(pdf::svg(&title, &plot))
}

fn draw_grid(plot: &mut Drawing, months: &Axis, ratings: &Axis) {
    let pen = Paint::stroke(GRID, 0.8);
    for rating in ratings.ticks() {
        let y = ratings.place(rating as f32, BOTTOM, TOP);
        plot.line((LEFT, y), (RIGHT, y), pen);
        plot.right_aligned(LEFT - GAP, y + LABEL.size / 3.0, LABEL, &rating.to_string());
    }
    let a_year = u64::from(MONTHS_A_YEAR);
    for month in months.ticks() {
        let x = months.place(month as f32, LEFT, RIGHT);
        plot.line((x, TOP), (x, BOTTOM), pen);
        let label = match month / a_year {
            year if months.step >= a_year => year.to_string(),
            year => format!("{year}-{:02}", month % a_year + 1),
        };
        plot.centered(x, BOTTOM + GAP + LABEL.size, LABEL, &label);
    }
}

fn draw_series(plot: &mut Drawing, series: &RatingSeries, months: &Axis, ratings: &Axis) {
    const DAYS_A_MONTH: f32 = 31.0;
    let color = color(series.pace);
    let mut line: Option<Path> = None;
    for &(day, rating) in &series.days {
        let month = month_of(day) as f32 + f32::from(day.day - 1) / DAYS_A_MONTH;
        let (x, y) = (
            months.place(month, LEFT, RIGHT),
            ratings.place(rating as f32, BOTTOM, TOP),
        );
        line = Some(line.map_or_else(|| Path::start((x, y)), |line| line.line((x, y))));
        if series.days.len() <= MOST_DOTS {
            let side = 2.0 * DOT_RADIUS;
            let dot =
                Path::rounded_rectangle(x - DOT_RADIUS, y - DOT_RADIUS, side, side, DOT_RADIUS);
            plot.path(dot, Paint::fill(color));
        }
    }
    plot.path(line.unwrap_or_default(), Paint::stroke(color, 1.4));
}
