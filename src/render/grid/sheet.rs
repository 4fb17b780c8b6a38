//! A4 pages, drawn from the top left in points, and the PDF file that holds them.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::helvetica;

pub const WIDTH: f32 = 595.28;
pub const HEIGHT: f32 = 841.89;

#[derive(Clone, Copy)]
pub enum Font {
    Regular,
    Bold,
    Italic,
}

const FONTS: [&[u8]; 3] = [b"Helvetica", b"Helvetica-Bold", b"Helvetica-Oblique"];

pub struct Sheet(Content);

impl Sheet {
    pub fn new() -> Sheet {
        Sheet(Content::new())
    }

    /// `y` is the baseline.
    pub fn text(&mut self, x: f32, y: f32, font: Font, size: f32, text: &str) {
        let font = Name(FONTS[font as usize]);
        self.0
            .begin_text()
            .set_font(font, size)
            .next_line(x, HEIGHT - y)
            .show(Str(&helvetica::encode(text)))
            .end_text();
    }

    pub fn centered(&mut self, x: f32, y: f32, size: f32, text: &str) {
        self.text(
            x - helvetica::width(text, size) / 2.0,
            y,
            Font::Regular,
            size,
            text,
        );
    }

    /// Shading is light enough to write on after photocopying.
    pub fn square(&mut self, x: f32, y: f32, side: f32, is_shaded: bool) {
        self.0
            .save_state()
            .set_fill_gray(if is_shaded { 0.85 } else { 1.0 })
            .set_line_width(0.6);
        self.0
            .rect(x, HEIGHT - y - side, side, side)
            .fill_nonzero_and_stroke()
            .restore_state();
    }

    /// A triangle that points down, with its tip at `x`, `y`.
    pub fn pointer(&mut self, x: f32, y: f32, size: f32) {
        let tip = HEIGHT - y;
        self.0
            .move_to(x, tip)
            .line_to(x - size * 0.6, tip + size)
            .line_to(x + size * 0.6, tip + size)
            .fill_nonzero();
    }
}

pub fn document(title: &str, sheets: Vec<Sheet>) -> Vec<u8> {
    let mut next = Ref::new(1);
    let [catalog, tree, info] = std::array::from_fn(|_| next.bump());
    let fonts = FONTS.map(|name| (Name(name), next.bump()));
    let pages: Vec<[Ref; 2]> = sheets.iter().map(|_| [next.bump(), next.bump()]).collect();

    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree).lang(TextStr("es"));
    pdf.document_info(info).title(TextStr(title));
    pdf.pages(tree)
        .kids(pages.iter().map(|[page, _]| *page))
        .count(pages.len() as i32);
    for (name, id) in fonts {
        pdf.type1_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for ([id, contents], Sheet(content)) in pages.into_iter().zip(sheets) {
        let mut page = pdf.page(id);
        page.parent(tree)
            .media_box(Rect::new(0.0, 0.0, WIDTH, HEIGHT))
            .contents(contents);
        page.resources().fonts().pairs(fonts);
        page.finish();
        pdf.stream(contents, &content.finish());
    }
    pdf.finish()
}
