//! Putting a chart on A4: on one sheet if its smallest type stays readable, and else on several.

use crate::render::pdf::{A4, Color, Drawing, Paint, Size, Type};
use crate::text::shortened;

/// No chart sets any smaller, and none is ever shrunk.
pub const SMALLEST_TYPE: f32 = 7.0;
/// A chart of three people should not fill the sheet.
const MOST_ENLARGED: f32 = 1.8;
const MARGIN: f32 = 24.0;
/// Above the chart, for the title.
const HEAD: f32 = 30.0;
const TITLE_SIZE: f32 = 15.0;
const NOTE: Type = Type::regular(SMALLEST_TYPE).colored(Color::gray(110));
pub const INK: Color = Color(0x2b, 0x2b, 0x33);

pub const PAPERS: [Size; 2] = [
    A4,
    Size {
        width: A4.height,
        height: A4.width,
    },
];

/// What a sheet has for the chart.
pub fn room(paper: Size) -> Size {
    Size {
        width: paper.width - 2.0 * MARGIN,
        height: paper.height - 2.0 * MARGIN - HEAD,
    }
}

/// A chart, and the paper that it is meant for.
pub struct Poster {
    pub chart: Drawing,
    pub paper: Size,
}

impl Poster {
    /// Across and down.
    fn grid(&self) -> [f32; 2] {
        // Keeps a chart that is as wide as its sheets, give or take a rounding, from needing one more.
        const SLACK: f32 = 0.001;
        let (room, size) = (room(self.paper), self.chart.size);
        [size.width / room.width, size.height / room.height].map(|it| (it - SLACK).ceil().max(1.0))
    }

    /// How much it can be enlarged on as many sheets.
    fn scale(&self) -> f32 {
        let (room, size, [across, down]) = (room(self.paper), self.chart.size, self.grid());
        let to_fit = (across * room.width / size.width).min(down * room.height / size.height);
        to_fit.clamp(1.0, MOST_ENLARGED)
    }

    pub fn is_one_sheet(&self) -> bool {
        self.grid() == [1.0; 2]
    }

    /// That on the fewest sheets, and then with the largest type. Of equals, the first.
    pub fn best(posters: impl Iterator<Item = Poster>) -> Option<Poster> {
        let sheets = |poster: &Poster| poster.grid().iter().product::<f32>();
        posters.min_by(|a, b| {
            sheets(a)
                .total_cmp(&sheets(b))
                .then(b.scale().total_cmp(&a.scale()))
        })
    }

    /// Enlarged to fill its sheets, and in the middle of them.
    pub fn centred(self) -> Poster {
        let (room, [across, down], scale) = (room(self.paper), self.grid(), self.scale());
        let whole = Size {
            width: across * room.width,
            height: down * room.height,
        };
        let left = (whole.width - scale * self.chart.size.width) / 2.0;
        let top = (whole.height - scale * self.chart.size.height) / 2.0;
        let mut chart = Drawing::new(whole);
        chart.place(self.chart, (left, top), scale);
        Poster { chart, ..self }
    }

    /// Row by row, less those that would be blank.
    pub fn sheets(self, title: &str) -> Vec<Drawing> {
        let (paper, room, [across, down]) = (self.paper, room(self.paper), self.grid());
        let is_tiled = !self.is_one_sheet();
        let mut sheets = Vec::new();
        for ([row, column], tile) in self.chart.tiles(room) {
            let mut sheet = Drawing::new(paper);
            sheet.place(tile, (MARGIN, MARGIN + HEAD), 1.0);
            if is_tiled {
                trim(&mut sheet);
                let (row, column) = (row + 1, column + 1);
                let place = format!("Fila {row} de {down}, columna {column} de {across}");
                sheet.centered(
                    paper.width / 2.0,
                    paper.height - MARGIN + 10.0,
                    NOTE,
                    &place,
                );
            }
            add_title(&mut sheet, title);
            sheets.push(sheet);
        }
        sheets
    }
}

/// Covers what spills into the margins, and marks the corners to cut by.
fn trim(sheet: &mut Drawing) {
    const MARK: f32 = 8.0;
    let Size { width, height } = sheet.size;
    let (top, right, bottom) = (MARGIN + HEAD, width - MARGIN, height - MARGIN);
    let white = Paint::fill(Color::WHITE);
    sheet.rectangle(0.0, 0.0, width, top, white);
    sheet.rectangle(0.0, bottom, width, MARGIN, white);
    sheet.rectangle(0.0, 0.0, MARGIN, height, white);
    sheet.rectangle(right, 0.0, MARGIN, height, white);
    let pen = Paint::stroke(NOTE.color, 0.3);
    for (x, outwards) in [(MARGIN, -MARK), (right, MARK)] {
        for (y, away) in [(top, -MARK), (bottom, MARK)] {
            sheet.line((x, y), (x + outwards, y), pen);
            sheet.line((x, y), (x, y + away), pen);
        }
    }
}

/// Smaller if it is long, and then cut short.
fn add_title(sheet: &mut Drawing, title: &str) {
    let room = sheet.size.width - 2.0 * MARGIN;
    let size = (room / Type::bold(1.0).width(title)).clamp(SMALLEST_TYPE, TITLE_SIZE);
    let title = shortened(title, (room / SMALLEST_TYPE * 1.4) as usize);
    sheet.centered(
        sheet.size.width / 2.0,
        MARGIN + 14.0,
        Type::bold(size).colored(INK),
        &title,
    );
}

/// One drawing of any size, for a screen.
pub fn titled(chart: Drawing, title: &str) -> Drawing {
    let width = chart
        .size
        .width
        .max(Type::bold(TITLE_SIZE).width(title).min(A4.width));
    let mut whole = Drawing::new(Size {
        width: width + 2.0 * MARGIN,
        height: chart.size.height + 2.0 * MARGIN + HEAD,
    });
    let left = (whole.size.width - chart.size.width) / 2.0;
    whole.place(chart, (left, MARGIN + HEAD), 1.0);
    add_title(&mut whole, title);
    whole
}
