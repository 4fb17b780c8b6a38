//! A tree as a fan. Each ring is as thick as its names need, whether they run along it or across it.

use std::f32::consts::{FRAC_PI_2, PI};

use super::sheets::{INK, PAPERS, Poster, SMALLEST_TYPE};
use super::text::{chart_name, union_sign};
use crate::answers::family::{MOST_PARTNERS_IN_FAN, Wedge};
use crate::render::pdf::{Color, Drawing, Paint, Path, Size, Type};
use crate::text::counted;

/// In degrees. On paper each is tried.
const SPREADS: [f32; 4] = [220.0, 180.0, 270.0, 330.0];
/// From the centre out. Further rings take the smallest.
const NAME_SIZES: [f32; 4] = [9.0, 8.0, 7.5, 7.5];
const YEARS: Type = Type::regular(SMALLEST_TYPE).colored(Color::gray(85));
/// Of a line, in sizes of its type.
const LEADING: f32 = 1.12;
const PADDING: f32 = 3.0;
const THINNEST_RING: f32 = 26.0;
/// How much a ring grows at each try.
const GROWTH: f32 = 1.04;
/// Of a line that runs along a ring, in radians. A longer one would stray from its curve.
const WIDEST_CHORD: f32 = 1.25;
/// For the quarters of the fan, which among ancestors are the four grandparents.
const HUES: [Color; 4] = [
    Color(0xb4, 0xcd, 0xe8),
    Color(0xbd, 0xdd, 0xc0),
    Color(0xf2, 0xdc, 0xa4),
    Color(0xef, 0xbf, 0xb4),
];
const CENTRE: Color = Color(0xf6, 0xf0, 0xe2);

type Caption = Vec<(Type, String)>;

struct Ring {
    inner: f32,
    outer: f32,
    /// The names run outwards, and not along the ring.
    is_radial: bool,
    /// One for each of its wedges.
    captions: Vec<Caption>,
}

pub(super) fn sheets(title: &str, wedges: &[Wedge]) -> Vec<Drawing> {
    let posters = SPREADS.into_iter().flat_map(|spread| {
        let chart = chart(wedges, spread);
        PAPERS.map(|paper| Poster {
            chart: chart.clone(),
            paper,
        })
    });
    Poster::best(posters).map_or(Vec::new(), |poster| poster.centred().sheets(title))
}

pub(super) fn for_screen(wedges: &[Wedge]) -> Drawing {
    chart(wedges, SPREADS[0])
}

pub(super) fn chart(wedges: &[Wedge], spread: f32) -> Drawing {
    let spread = spread.to_radians();
    let mut rings: Vec<(Vec<&Wedge>, Ring)> = Vec::new();
    for number in 0..=wedges.iter().map(|wedge| wedge.ring).max().unwrap_or(0) {
        let members: Vec<&Wedge> = wedges.iter().filter(|it| it.ring == number).collect();
        let inner = rings.last().map_or(0.0, |(_, ring)| ring.outer);
        let ring = Ring::fitted(&members, inner, spread);
        rings.push((members, ring));
    }
    let radius = rings.last().map_or(0.0, |(_, ring)| ring.outer) + 1.0;
    let below = (-(spread / 2.0).cos() * radius).max(rings[0].1.outer + 1.0);
    let mut drawing = Drawing::new(Size {
        width: 2.0 * radius,
        height: radius + below,
    });
    let fan = Fan { radius, spread };
    for (members, ring) in &rings[1..] {
        let band = fan.sector(ring, 0.0, 1.0);
        drawing.path(
            band,
            Paint::fill(Color::gray(248)).outlined(Color::WHITE, 1.0),
        );
        for (wedge, caption) in members.iter().zip(&ring.captions) {
            fan.draw(&mut drawing, ring, wedge, caption);
        }
    }
    let (_, centre) = &rings[0];
    let (corner, side) = (radius - centre.outer, 2.0 * centre.outer);
    let disc = Path::rounded_rectangle(corner, corner, side, side, centre.outer);
    drawing.path(disc, Paint::fill(CENTRE).outlined(Color::WHITE, 1.0));
    write(&mut drawing, &centre.captions[0], (radius, radius), 0.0);
    drawing
}

impl Ring {
    /// The thinnest that holds every name whole.
    fn fitted(members: &[&Wedge], inner: f32, spread: f32) -> Ring {
        let mut thickness = THINNEST_RING;
        loop {
            for is_radial in [false, true] {
                let mut ring = Ring {
                    inner,
                    outer: inner + thickness,
                    is_radial,
                    captions: Vec::new(),
                };
                let captions = members.iter().map(|wedge| ring.caption(wedge, spread));
                if let Some(captions) = captions.collect() {
                    ring.captions = captions;
                    return ring;
                }
            }
            thickness *= GROWTH;
        }
    }

    /// `None` if it does not fit. The years go on a line of their own where there is room.
    fn caption(&self, wedge: &Wedge, spread: f32) -> Option<Caption> {
        let angle = (wedge.end - wedge.start) * spread;
        let thickness = self.outer - self.inner;
        let middle = self.inner.midpoint(self.outer);
        let fits = |caption: &Caption| {
            let (width, height) = (width(caption), height(caption));
            if wedge.ring == 0 {
                width.hypot(height) / 2.0 + PADDING <= self.outer
            } else if self.is_radial {
                height <= (self.outer - PADDING - width) * angle
            } else {
                let is_within_ring = (middle + height / 2.0).hypot(width / 2.0) + 1.0 <= self.outer;
                let chord = 2.0 * (middle - height / 2.0) * (angle.min(WIDEST_CHORD) / 2.0).tan();
                is_within_ring && width + PADDING <= chord
            }
        };
        let widest = match wedge.ring {
            0 => 1.7 * thickness,
            _ if self.is_radial => thickness - 2.0 * PADDING,
            _ => middle * angle.min(WIDEST_CHORD) - 2.0 * PADDING,
        };
        let ways = [(1.0, false), (0.8, false), (0.6, false), (1.0, true)].into_iter();
        let mut captions =
            ways.filter_map(|(share, is_run_on)| wrapped(wedge, share * widest, is_run_on));
        captions.find(fits)
    }
}

/// `None` if a word would have to be broken.
fn wrapped(wedge: &Wedge, width: f32, is_run_on: bool) -> Option<Caption> {
    let size = *NAME_SIZES.get(wedge.ring).unwrap_or(&SMALLEST_TYPE);
    let style = if wedge.ring == 0 {
        Type::bold(size)
    } else {
        Type::regular(size)
    };
    let style = style.colored(INK);
    let (name, years) = (chart_name(&wedge.who.person), wedge.who.person.years());
    let mut texts = vec![(style, name), (YEARS, years)];
    if is_run_on {
        texts = vec![(style, format!("{} {}", texts[0].1, texts[1].1))];
    }
    let partners = wedge.partners.iter().take(MOST_PARTNERS_IN_FAN);
    texts.extend(partners.map(|it| {
        (
            YEARS,
            format!("{}{}", union_sign(it), chart_name(&it.who.person)),
        )
    }));
    if let more @ 1.. = wedge.partners.len().saturating_sub(MOST_PARTNERS_IN_FAN) {
        texts.push((
            YEARS,
            format!("y {}", counted(more, "pareja más", "parejas más")),
        ));
    }
    let mut caption = Vec::new();
    for (style, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        if text.split(' ').any(|word| style.width(word) > width) {
            return None;
        }
        caption.extend(
            style
                .wrap(&text, width)
                .into_iter()
                .map(|line| (style, line)),
        );
    }
    Some(caption)
}

fn width(caption: &Caption) -> f32 {
    let widths = caption.iter().map(|(style, line)| style.width(line));
    widths.fold(0.0, f32::max)
}

fn height(caption: &Caption) -> f32 {
    caption.iter().map(|(style, _)| style.size * LEADING).sum()
}

/// Around a point, and turned clockwise by an angle.
fn write(drawing: &mut Drawing, caption: &Caption, (x, y): (f32, f32), angle: f32) {
    /// Where the baseline is in a line's height.
    const BASELINE: f32 = 0.8;
    let mut top = -height(caption) / 2.0;
    for (style, line) in caption {
        let down = top + BASELINE * style.size * LEADING;
        drawing.turned(
            (x - down * angle.sin(), y + down * angle.cos()),
            angle,
            *style,
            line,
        );
        top += style.size * LEADING;
    }
}

/// Its centre is at `radius` from the left and from the top. Angles go clockwise from straight up.
struct Fan {
    radius: f32,
    spread: f32,
}

impl Fan {
    fn angle(&self, share: f32) -> f32 {
        (share - 0.5) * self.spread
    }

    fn point(&self, distance: f32, angle: f32) -> (f32, f32) {
        (
            self.radius + distance * angle.sin(),
            self.radius - distance * angle.cos(),
        )
    }

    fn sector(&self, ring: &Ring, start: f32, end: f32) -> Path {
        let (start, end) = (self.angle(start), self.angle(end));
        let outer = self.arc(
            Path::start(self.point(ring.outer, start)),
            ring.outer,
            start,
            end,
        );
        self.arc(
            outer.line(self.point(ring.inner, end)),
            ring.inner,
            end,
            start,
        )
        .close()
    }

    /// In pieces short enough for a Bézier curve to pass for a circle's.
    fn arc(&self, path: Path, distance: f32, from: f32, to: f32) -> Path {
        let pieces = ((to - from).abs() / (PI / 4.0)).ceil().max(1.0);
        let step = (to - from) / pieces;
        let handle = 4.0 / 3.0 * (step / 4.0).tan();
        let (reach, turn) = (distance * handle.hypot(1.0), handle.atan());
        (0..pieces as usize).fold(path, |path, piece| {
            let start = from + piece as f32 * step;
            let end = start + step;
            path.curve(
                self.point(reach, start + turn),
                self.point(reach, end - turn),
                self.point(distance, end),
            )
        })
    }

    fn draw(&self, drawing: &mut Drawing, ring: &Ring, wedge: &Wedge, caption: &Caption) {
        let Color(red, green, blue) = HUES[wedge.branch % HUES.len()];
        let paleness = (0.11 * wedge.ring as f32).min(0.7);
        let pale = |level: u8| level + (f32::from(u8::MAX - level) * paleness) as u8;
        let paint = Paint::fill(Color(pale(red), pale(green), pale(blue)));
        drawing.path(
            self.sector(ring, wedge.start, wedge.end),
            paint.outlined(Color::WHITE, 1.0),
        );

        let angle = self.angle(wedge.start.midpoint(wedge.end));
        // No name is left upside down.
        let turn = match ring.is_radial {
            true => angle - FRAC_PI_2.copysign(angle),
            false if angle.abs() > FRAC_PI_2 + 0.1 => angle + PI,
            false => angle,
        };
        let mut distance = ring.inner.midpoint(ring.outer);
        if ring.is_radial {
            // In a narrow wedge, the name goes out to where there is room for its height.
            let opening = (wedge.end - wedge.start) * self.spread;
            distance = distance.max(height(caption) / opening + width(caption) / 2.0);
        }
        write(drawing, caption, self.point(distance, angle), turn);
    }
}
