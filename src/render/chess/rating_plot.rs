//! A player's rating over time, with a line for each speed.

use std::ops::RangeInclusive;

use super::text::speed_name;
use crate::answers::chess::{RatingHistory, RatingSeries};
use crate::chess::{Day, Pace, Speed};
use crate::render::pdf::{self, Color, Drawing, Paint, Path, Size, Type};
use crate::text::inert;

const FILE_SIZE: Size = Size {
    width: 640.0,
    height: 340.0,
};
/// On a phone and in a card, these are shown at about the size that they were drawn.
const SCREEN_SIZES: [Size; 2] = [
    Size {
        width: 260.0,
        height: 250.0,
    },
    Size {
        width: 420.0,
        height: 270.0,
    },
];
const LEFT: f32 = 40.0;
const RIGHT_MARGIN: f32 = 26.0;
const BOTTOM_MARGIN: f32 = 28.0;
/// From the legend's last baseline down to the grid.
const LEGEND_GAP: f32 = 18.0;
const LEGEND_LINE: f32 = 14.0;
/// The room that a month's label needs, and a rating's.
const TICK_ROOM: (f32, f32) = (62.0, 24.0);
const TITLE_BASELINE: f32 = 26.0;
const LEGEND_BASELINE: f32 = 48.0;
const SWATCH: f32 = 16.0;
const GAP: f32 = 6.0;
/// A line with no more days than this has a dot on each.
const MOST_DOTS: usize = 60;
const DOT_RADIUS: f32 = 2.0;
const MOST_TICKS: u64 = 8;
const MONTHS_A_YEAR: u32 = 12;
const MONTH_STEPS: [u64; 10] = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600];
const RATING_STEPS: [u64; 7] = [10, 25, 50, 100, 200, 500, 1000];

const TITLE: Type = Type::bold(14.0);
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
    /// With the first of some steps, or of the last one's multiples by ten, that gives no more ticks
    /// than there is `room` for.
    fn around(values: impl Iterator<Item = u64> + Clone, steps: &[u64], room: f32) -> Axis {
        let most_ticks = (room as u64).clamp(2, MOST_TICKS);
        let low = values.clone().min().unwrap_or(0);
        let high = values.max().unwrap_or(0) + 1;
        let larger = std::iter::successors(steps.last().copied(), |step| step.checked_mul(10));
        let mut steps = steps.iter().copied().chain(larger);
        let step = steps
            .find(|step| (high - low) / step < most_ticks)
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
    svg_of_size(history, FILE_SIZE)
}

/// One for a narrow screen, and one for a wide one.
pub fn rating_svgs_for_screens(history: &RatingHistory) -> Option<[String; 2]> {
    let [narrow, wide] = SCREEN_SIZES.map(|size| svg_of_size(history, size));
    Some([narrow?, wide?])
}

fn svg_of_size(history: &RatingHistory, size: Size) -> Option<String> {
    Some(pdf::svg(&title(history), &rating_plot(history, size)?))
}

fn title(history: &RatingHistory) -> String {
    format!("Elo de {}", inert(&history.name))
}

/// The part of a plot that the lines are drawn in.
struct Grid {
    top: f32,
    right: f32,
    bottom: f32,
    months: Axis,
    ratings: Axis,
}

pub(super) fn rating_plot(history: &RatingHistory, size: Size) -> Option<Drawing> {
    history.series.first()?;
    let mut plot = Drawing::new(size);
    let named = Some(title(history)).filter(|title| LEFT + TITLE.width(title) <= size.width);
    plot.text(
        LEFT,
        TITLE_BASELINE,
        TITLE,
        named.as_deref().unwrap_or("Elo"),
    );
    let top = draw_legend(&mut plot, &history.series) + LEGEND_GAP;
    let (right, bottom) = (size.width - RIGHT_MARGIN, size.height - BOTTOM_MARGIN);

    let points = history.series.iter().flat_map(|series| &series.days);
    let months = points.clone().map(|&(day, _)| month_of(day));
    let ratings = points.map(|&(_, rating)| rating.into());
    let grid = Grid {
        months: Axis::around(months, &MONTH_STEPS, (right - LEFT) / TICK_ROOM.0),
        ratings: Axis::around(ratings, &RATING_STEPS, (bottom - top) / TICK_ROOM.1),
        top,
        right,
        bottom,
    };
    grid.draw(&mut plot);
    for series in &history.series {
        grid.draw_series(&mut plot, series);
    }
    Some(plot)
}

/// Gives the baseline of its last line.
fn draw_legend(plot: &mut Drawing, all: &[RatingSeries]) -> f32 {
    let (mut left, mut baseline) = (LEFT, LEGEND_BASELINE);
    for series in all {
        let name = match series.pace {
            Some(Pace::Ultrabullet) => "ultrabala",
            Some(Pace::Usual(speed)) => speed_name(speed),
            None => "sin ritmo",
        };
        let width = SWATCH + GAP + LABEL.width(name);
        if left + width > plot.size.width {
            (left, baseline) = (LEFT, baseline + LEGEND_LINE);
        }
        let middle = baseline - LABEL.size / 3.0;
        let pen = Paint::stroke(color(series.pace), 3.0);
        plot.line((left, middle), (left + SWATCH, middle), pen);
        plot.text(left + SWATCH + GAP, baseline, LABEL, name);
        left += width + SWATCH;
    }
    baseline
}

impl Grid {
    fn x(&self, month: f32) -> f32 {
        self.months.place(month, LEFT, self.right)
    }

    fn y(&self, rating: f32) -> f32 {
        self.ratings.place(rating, self.bottom, self.top)
    }

    fn draw(&self, plot: &mut Drawing) {
        let pen = Paint::stroke(GRID, 0.8);
        for rating in self.ratings.ticks() {
            let y = self.y(rating as f32);
            plot.line((LEFT, y), (self.right, y), pen);
            plot.right_aligned(LEFT - GAP, y + LABEL.size / 3.0, LABEL, &rating.to_string());
        }
        let a_year = u64::from(MONTHS_A_YEAR);
        for month in self.months.ticks() {
            let x = self.x(month as f32);
            plot.line((x, self.top), (x, self.bottom), pen);
            let label = match month / a_year {
                year if self.months.step >= a_year => year.to_string(),
                year => format!("{year}-{:02}", month % a_year + 1),
            };
            plot.centered(x, self.bottom + GAP + LABEL.size, LABEL, &label);
        }
    }

    fn draw_series(&self, plot: &mut Drawing, series: &RatingSeries) {
        const DAYS_A_MONTH: f32 = 31.0;
        let color = color(series.pace);
        let mut line: Option<Path> = None;
        for &(day, rating) in &series.days {
            let month = month_of(day) as f32 + f32::from(day.day - 1) / DAYS_A_MONTH;
            let (x, y) = (self.x(month), self.y(rating as f32));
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
}
