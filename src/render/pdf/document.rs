//! Drawings as the pages of a PDF file.

use std::collections::BTreeSet;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::color::Color;
use super::drawing::{Drawing, Label, Paint, Shape};
use super::embed::embed;
use super::font::Font;
use super::path::{Path, Segment};
use super::stream::write_stream;

/// The characters that each font has printed.
type Printed = [BTreeSet<u16>; Font::ALL.len()];

pub fn document(title: &str, pages: &[Drawing]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let [catalog, tree, info] = [(); 3].map(|()| next.bump());
    pdf.catalog(catalog).pages(tree).lang(TextStr("es"));
    pdf.document_info(info).title(TextStr(title));

    let mut printed = Printed::default();
    let mut page_ids = Vec::new();
    for drawing in pages {
        let [page, contents] = [(); 2].map(|()| next.bump());
        pdf.page(page)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, drawing.size.width, drawing.size.height))
            .contents(contents);
        write_stream(&mut pdf, contents, &operators(drawing, &mut printed));
        page_ids.push(page);
    }

    let mut fonts = Vec::new();
    for (font, units) in Font::ALL.into_iter().zip(&printed) {
        if !units.is_empty() {
            fonts.push((resource(font), embed(&mut pdf, &mut next, font, units)));
        }
    }
    let mut root = pdf.pages(tree);
    root.count(pages.len() as i32).kids(page_ids);
    root.resources().fonts().pairs(fonts);
    root.finish();
    pdf.finish()
}

fn resource(font: Font) -> Name<'static> {
    Name(font.name().as_bytes())
}

fn operators(drawing: &Drawing, printed: &mut Printed) -> Vec<u8> {
    let mut page = Page {
        content: Content::new(),
        height: drawing.size.height,
    };
    page.show(&drawing.shapes, printed);
    page.content.finish().into_vec()
}

struct Page {
    content: Content,
    /// A PDF measures from the bottom.
    height: f32,
}

impl Page {
    fn show(&mut self, shapes: &[Shape], printed: &mut Printed) {
        for shape in shapes {
            match shape {
                Shape::Path(path, paint) => self.draw(path, *paint),
                Shape::Text(label) => self.print(label, printed),
            }
        }
    }

    fn print(&mut self, label: &Label, printed: &mut Printed) {
        let font = label.style.font;
        let mut codes = Vec::new();
        for unit in label.text.chars().map(|c| font.unit(c)) {
            printed[font as usize].insert(unit);
            codes.extend(unit.to_be_bytes());
        }
        let [red, green, blue] = shares(label.style.color);
        self.content
            .set_fill_rgb(red, green, blue)
            .begin_text()
            .set_font(resource(font), label.style.size);
        let (x, y) = label.point(0.0, 0.0);
        if label.angle == 0.0 {
            self.content.next_line(x, self.height - y);
        } else {
            let (sin, cos) = label.angle.sin_cos();
            self.content
                .set_text_matrix([cos, -sin, sin, cos, x, self.height - y]);
        }
        self.content.show(Str(&codes)).end_text();
    }

    fn draw(&mut self, path: &Path, paint: Paint) {
        self.content.save_state();
        if let Some(color) = paint.fill {
            let [red, green, blue] = shares(color);
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some((color, width)) = paint.stroke {
            let [red, green, blue] = shares(color);
            self.content.set_stroke_rgb(red, green, blue);
            self.content.set_line_width(width);
        }
        if let Some(length) = paint.dash {
            self.content.set_dash_pattern([length], 0.0);
        }
        self.trace(path);
        match (paint.fill, paint.stroke) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
        self.content.restore_state();
    }

    fn trace(&mut self, path: &Path) {
        let up = |y: f32| self.height - y;
        for &segment in &path.segments {
            match segment {
                Segment::Move((x, y)) => self.content.move_to(x, up(y)),
                Segment::Line((x, y)) => self.content.line_to(x, up(y)),
                Segment::Curve((x1, y1), (x2, y2), (x, y)) => {
                    self.content.cubic_to(x1, up(y1), x2, up(y2), x, up(y))
                }
                Segment::Close => self.content.close_path(),
            };
        }
    }
}

fn shares(Color(red, green, blue): Color) -> [f32; 3] {
    [red, green, blue].map(|level| f32::from(level) / f32::from(u8::MAX))
}
