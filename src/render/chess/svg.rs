//! A board as an SVG file, with pieces of our own drawing.

use shakmaty::Color;

use crate::chess::BoardQuery;
use crate::render::svg::Element;

const SQUARE: usize = 50;
const BORDER: usize = 22;
const SIDE: usize = 8 * SQUARE + 2 * BORDER;
/// From the bottom of the picture up to the baseline of the files' letters.
const FILE_LABEL_RISE: usize = 6;
/// From the middle of a rank down to the baseline of its number.
const RANK_LABEL_DROP: usize = 5;

const LIGHT_SQUARE: &str = "#eedcb8";
const DARK_SQUARE: &str = "#b0865c";
const OUTLINE: &str = "#1b1b1b";

/// Every piece stands on this, in a square of 50.
const BASE: &str = "M12 44v-3q0-2 3-2h20q3 0 3 2v3z";

/// A piece above its base, as SVG paths.
struct Shape {
    outline: &'static str,
    /// Lines drawn on the body.
    marks: &'static str,
}

const PAWN: Shape = Shape {
    outline: "M17 39q5-6 5.5-14h-4v-3h3.2a6 6 0 1 1 6.6 0h3.2v3h-4q.5 8 5.5 14z",
    marks: "",
};
const ROOK: Shape = Shape {
    outline: "M16 39l2-19-4-3v-8h5v4h3.5v-4h5v4h3.5v-4h5v8l-4 3 2 19z",
    marks: "M19 20h12",
};
const KNIGHT: Shape = Shape {
    outline: "M16 39q0-8 8-15-4 0-7 3.5-3 2.5-6-.5-1.5-2 0-4l7-10 1-6 4 4q14 1 13 28z",
    marks: "M19.500 17h.1M27 15q6 5 6 18",
};
const BISHOP: Shape = Shape {
    outline: "M18 39l3-7h-3v-3h2q-9-8 3.5-18a2.8 2.8 0 1 1 3 0q12.5 10 3.5 18h2v3h-3l3 7z",
    marks: "M28.5 16.5l-4 6M21 29h8",
};
const QUEEN: Shape = Shape {
    outline: "M16 39l-6.5-21a2.2 2.2 0 1 1 1.5-.5l7 9.5.5-14.5a2.2 2.2 0 1 1 1.7-.2\
              l4.8 13.7 4.8-13.7a2.2 2.2 0 1 1 1.7.2l.5 14.5 7-9.5a2.2 2.2 0 1 1 1.5.5l-6.5 21z",
    marks: "M18 34h14",
};
const KING: Shape = Shape {
    outline: "M16 39q-1-6-5-11-3-8 5-9 4 0 7.2 3v-9h-3.7v-3.6h3.7v-3.9h3.6v3.9h3.7v3.6h-3.7v9\
              q3.2-3 7.2-3 8 1 5 9-4 5-5 11z",
    marks: "M18 34h14M25 24v7",
};

fn shape_of(symbol: u8) -> Option<Shape> {
    match symbol.to_ascii_lowercase() {
        b'p' => Some(PAWN),
        b'r' => Some(ROOK),
        b'n' => Some(KNIGHT),
        b'b' => Some(BISHOP),
        b'q' => Some(QUEEN),
        b'k' => Some(KING),
        _ => None,
    }
}

/// A board with one side at the bottom.
pub fn svg(board_query: BoardQuery, side: Color) -> String {
    let mut svg = Element::svg(SIDE, SIDE, "")
        .set("role", "img")
        .line(Element::title(&board_query.fen()))
        .line(Element::new("rect").size(SIDE, SIDE).set("fill", "#fff"));
    for (square_index, symbol) in board_query.board.symbols().into_iter().enumerate() {
        let index = side.fold_wb(square_index, 63 - square_index);
        let (column, row) = (index % 8, index / 8);
        let x = BORDER + column * SQUARE;
        let y = BORDER + row * SQUARE;
        let is_light = (column + row).is_multiple_of(2);
        let shade = if is_light { LIGHT_SQUARE } else { DARK_SQUARE };
        let square = Element::new("rect").at(x, y).size(SQUARE, SQUARE);
        svg = svg.line(square.set("fill", shade));
        svg = svg.lines(piece_svg(x, y, symbol));
    }
    svg.line(coordinates(side)).into_file()
}

/// The piece fills a square of 50. `None` for an empty square.
pub fn piece_svg(x: usize, y: usize, symbol: u8) -> Option<Element> {
    let Shape { outline, marks } = shape_of(symbol)?;
    let is_white = symbol.is_ascii_uppercase();
    let fill = if is_white { "#fff" } else { "#2c2c2c" };
    let ink = if is_white { OUTLINE } else { "#e8e8e8" };
    let body = Element::path(format!("{outline}{BASE}"));
    let detail = Element::path(format!("M18 39h14{marks}"));
    let piece = Element::new("g")
        .set("transform", format!("translate({x} {y})"))
        .set("stroke-width", 1.5)
        .set("stroke-linejoin", "round")
        .set("stroke-linecap", "round")
        .child(body.set("fill", fill).set("stroke", OUTLINE))
        .child(detail.set("fill", "none").set("stroke", ink));
    Some(piece)
}

fn coordinates(side: Color) -> Element {
    let label = |x, y, name: char| Element::new("text").at(x, y).text(&name.to_string());
    let mut labels = Element::new("g")
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("text-anchor", "middle")
        .set("fill", "#444");
    let files = 'a'..='h';
    let ranks = ('1'..='8').rev();
    for (index, (file, rank)) in files.zip(ranks).enumerate() {
        let middle = BORDER + side.fold_wb(index, 7 - index) * SQUARE + SQUARE / 2;
        labels = labels.line(label(middle, SIDE - FILE_LABEL_RISE, file));
        labels = labels.line(label(BORDER / 2, middle + RANK_LABEL_DROP, rank));
    }
    labels
}
