//! A herd's inbreeding, generation by generation.

use crate::answers::family::{Generation, HerdReport};
use crate::family::Coefficient;
use crate::render::pdf::{self, Color, Drawing, Paint, Path, Size, Type};
use crate::text::counted;

const TITLE: &str = "Consanguinidad por generación";
const SIZE: Size = Size {
    width: 560.0,
    height: 360.0,
};
// The edges of the plot.
const LEFT: f32 = 56.0;
const RIGHT: f32 = 536.0;
const TOP: f32 = 64.0;
const BOTTOM: f32 = 300.0;
/// Keeps the first and the last generation off the edges.
const INSET: f32 = 18.0;
const MOST_TICKS: [f32; 2] = [14.0, 6.0];
const DOT: f32 = 3.0;

const LINE: Color = Color(0x1f, 0x5a, 0x96);
const BAND: Color = Color(0xdc, 0xe8, 0xf5);
const LABEL: Type = Type::regular(9.0).colored(Color::gray(70));
const COUNT: Type = Type::regular(7.5).colored(Color::gray(120));

pub fn herd_svg(herd: &HerdReport) -> String {
    pdf::svg(TITLE, &plot(herd))
}

pub fn herd_pdf(herd: &HerdReport) -> Vec<u8> {
    pdf::document(TITLE, &[plot(herd)])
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

fn plot(herd: &HerdReport) -> Drawing {
    let mut drawing = Drawing::new(SIZE);
    drawing.text(LEFT, 28.0, Type::bold(14.0), TITLE);
    let members = counted(herd.members, "individuo", "individuos");
    let legend =
        format!("{members}. La línea es la media, y la banda va de la mínima a la máxima.");
    drawing.text(LEFT, 45.0, LABEL, &legend);
    let caption = "Generaciones equivalentes y, debajo, individuos";
    drawing.centered(LEFT.midpoint(RIGHT), BOTTOM + 46.0, LABEL, caption);

    let generations = &herd.generations;
    let highest = generations
        .iter()
        .map(|it| percent(it.highest))
        .fold(1.0, f32::max);
    let step = round_step(highest, MOST_TICKS[1]);
    let ticks = (highest / step).ceil();
    let y = |percent: f32| BOTTOM - (BOTTOM - TOP) * percent / (ticks * step);
    let first = generations.first().map_or(0, |it| it.number);
    let span = generations.last().map_or(0, |it| it.number - first).max(1) as f32;
    let x = |it: &Generation| {
        LEFT + INSET + (RIGHT - LEFT - 2.0 * INSET) * (it.number - first) as f32 / span
    };

    let highs = generations.iter().map(|it| (x(it), y(percent(it.highest))));
    let lows = generations
        .iter()
        .rev()
        .map(|it| (x(it), y(percent(it.lowest))));
    drawing.path(through(highs.chain(lows)), Paint::fill(BAND));
    for tick in 0..=ticks as usize {
        let value = tick as f32 * step;
        let shade = Color::gray(if tick == 0 { 90 } else { 205 });
        drawing.line(
            (LEFT, y(value)),
            (RIGHT, y(value)),
            Paint::stroke(shade, 0.5),
        );
        let decimals = usize::from(step < 1.0);
        drawing.right_aligned(
            LEFT - 6.0,
            y(value) + 3.0,
            LABEL,
            &format!("{value:.decimals$} %"),
        );
    }
    let mean = |it: &Generation| (x(it), y(percent(it.mean)));
    drawing.path(
        through(generations.iter().map(mean)),
        Paint::stroke(LINE, 1.8),
    );
    let every = round_step(span, MOST_TICKS[0]).max(1.0) as usize;
    for generation in generations
        .iter()
        .filter(|it| (it.number - first).is_multiple_of(every))
    {
        let (x, y) = mean(generation);
        let dot = Path::rounded_rectangle(x - DOT, y - DOT, 2.0 * DOT, 2.0 * DOT, DOT);
        drawing.path(dot, Paint::fill(LINE));
        drawing.centered(x, BOTTOM + 15.0, LABEL, &generation.number.to_string());
        drawing.centered(x, BOTTOM + 27.0, COUNT, &generation.members.to_string());
    }
    drawing
}

fn through(mut points: impl Iterator<Item = (f32, f32)>) -> Path {
    let start = Path::start(points.next().unwrap_or_default());
    points.fold(start, Path::line)
}
