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

impl Font {
    const ALL: [Font; 3] = [Font::Regular, Font::Bold, Font::Italic];

    fn name(self) -> Name<'static> {
        match self {
            Font::Regular => Name(b"Helvetica"),
            Font::Bold => Name(b"Helvetica-Bold"),
            Font::Italic => Name(b"Helvetica-Oblique"),
        }
    }
}

/// Light enough to write on after photocopying.
const SHADED_GRAY: f32 = 0.85;
const WHITE: f32 = 1.0;
const LINE_WIDTH: f32 = 0.6;
/// Half of a pointer's base, as a share of its height.
const POINTER_SPREAD: f32 = 0.6;

pub struct Sheet {
    content: Content,
}

impl Sheet {
    pub fn new() -> Sheet {
        Sheet {
            content: Content::new(),
        }
    }

    /// `y` is the baseline.
    pub fn text(&mut self, x: f32, y: f32, font: Font, size: f32, text: &str) {
        self.content
            .begin_text()
            .set_font(font.name(), size)
            .next_line(x, HEIGHT - y)
            .show(Str(&helvetica::encode(text)))
            .end_text();
    }

    pub fn centered(&mut self, x: f32, y: f32, size: f32, text: &str) {
        let left = x - helvetica::width(text, size) / 2.0;
        self.text(left, y, Font::Regular, size, text);
    }

    pub fn square(&mut self, x: f32, y: f32, side: f32, is_shaded: bool) {
        self.content
            .save_state()
            .set_fill_gray(if is_shaded { SHADED_GRAY } else { WHITE })
            .set_line_width(LINE_WIDTH);
        self.content
            .rect(x, HEIGHT - y - side, side, side)
            .fill_nonzero_and_stroke()
            .restore_state();
    }

    /// A triangle that points down, with its tip at `x`, `y`.
    pub fn pointer(&mut self, x: f32, y: f32, size: f32) {
        let tip = HEIGHT - y;
        let half_base = size * POINTER_SPREAD;
        self.content
            .move_to(x, tip)
            .line_to(x - half_base, tip + size)
            .line_to(x + half_base, tip + size)
            .fill_nonzero();
    }
}

/// The objects that make up one page of the file.
struct PageIds {
    page: Ref,
    contents: Ref,
}

pub fn document(title: &str, sheets: Vec<Sheet>) -> Vec<u8> {
    let mut next = Ref::new(1);
    let catalog = next.bump();
    let tree = next.bump();
    let info = next.bump();
    let fonts = Font::ALL.map(|font| (font.name(), next.bump()));
    let mut pages = Vec::new();
    for _ in &sheets {
        pages.push(PageIds {
            page: next.bump(),
            contents: next.bump(),
        });
    }

    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree).lang(TextStr("es"));
    pdf.document_info(info).title(TextStr(title));
    pdf.pages(tree)
        .kids(pages.iter().map(|ids| ids.page))
        .count(pages.len() as i32);
    for (name, id) in fonts {
        pdf.type1_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for (ids, sheet) in pages.into_iter().zip(sheets) {
        let mut page = pdf.page(ids.page);
        page.parent(tree)
            .media_box(Rect::new(0.0, 0.0, WIDTH, HEIGHT))
            .contents(ids.contents);
        page.resources().fonts().pairs(fonts);
        page.finish();
        pdf.stream(ids.contents, &sheet.content.finish());
    }
    pdf.finish()
}
