use crate::chess::Situation;

const SQUARE: usize = 50;
const BORDER: usize = 22;

const BASE: &str = "M12 44v-3q0-2 3-2h20q3 0 3 2v3z";
/// Each piece's outline above the base, and the marks drawn on it, in a square of 50.
const SHAPES: [(u8, &str, &str); 6] = [
    (
        b'p',
        "M17 39q5-6 5.5-14h-4v-3h3.2a6 6 0 1 1 6.6 0h3.2v3h-4q.5 8 5.5 14z",
        "",
    ),
    (
        b'r',
        "M16 39l2-19-4-3v-8h5v4h3.5v-4h5v4h3.5v-4h5v8l-4 3 2 19z",
        "M19 20h12",
    ),
    (
        b'n',
        "M16 39q0-8 8-15-4 0-7 3.5-3 2.5-6-.5-1.5-2 0-4l7-10 1-6 4 4q14 1 13 28z",
        "M19.500 17h.1M27 15q6 5 6 18",
    ),
    (
        b'b',
        "M18 39l3-7h-3v-3h2q-9-8 3.5-18a2.8 2.8 0 1 1 3 0q12.5 10 3.5 18h2v3h-3l3 7z",
        "M28.5 16.5l-4 6M21 29h8",
    ),
    (
        b'q',
        "M16 39l-6.5-21a2.2 2.2 0 1 1 1.5-.5l7 9.5.5-14.5a2.2 2.2 0 1 1 1.7-.2l4.8 13.7 4.8-13.7a2.2 2.2 0 1 1 1.7.2l.5 14.5 7-9.5a2.2 2.2 0 1 1 1.5.5l-6.5 21z",
        "M18 34h14",
    ),
    (
        b'k',
        "M16 39q-1-6-5-11-3-8 5-9 4 0 7.2 3v-9h-3.7v-3.6h3.7v-3.9h3.6v3.9h3.7v3.6h-3.7v9q3.2-3 7.2-3 8 1 5 9-4 5-5 11z",
        "M18 34h14M25 24v7",
    ),
];

/// A board from White's side.
pub fn svg(situation: Situation) -> String {
    let side = 8 * SQUARE + 2 * BORDER;
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" role="img">"#
        ),
        format!("<title>{}</title>", situation.fen()),
        format!(r##"<rect width="{side}" height="{side}" fill="#fff"/>"##),
    ];
    for (square, symbol) in situation.board.symbols().into_iter().enumerate() {
        let (x, y) = (BORDER + square % 8 * SQUARE, BORDER + square / 8 * SQUARE);
        let shade = if (square + square / 8) % 2 == 0 {
            "#eedcb8"
        } else {
            "#b0865c"
        };
        parts.push(format!(
            r#"<rect x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}" fill="{shade}"/>"#
        ));
        if let Some((_, outline, marks)) = SHAPES
            .iter()
            .find(|shape| shape.0 == symbol.to_ascii_lowercase())
        {
            let (body, detail) = if symbol.is_ascii_uppercase() {
                ("#fff", "#1b1b1b")
            } else {
                ("#2c2c2c", "#e8e8e8")
            };
            parts.push(format!(
                r##"<g transform="translate({x} {y})" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"><path d="{outline}{BASE}" fill="{body}" stroke="#1b1b1b"/><path d="M18 39h14{marks}" fill="none" stroke="{detail}"/></g>"##
            ));
        }
    }
    parts.push(
        r##"<g font-family="sans-serif" font-size="13" text-anchor="middle" fill="#444">"##
            .to_owned(),
    );
    for (index, file) in ('a'..='h').enumerate() {
        let middle = BORDER + index * SQUARE + SQUARE / 2;
        parts.push(format!(
            r#"<text x="{middle}" y="{}">{file}</text>"#,
            side - 6
        ));
        parts.push(format!(
            r#"<text x="{}" y="{}">{}</text>"#,
            BORDER / 2,
            middle + 5,
            8 - index
        ));
    }
    parts.join("\n") + "\n</g>\n</svg>\n"
}
