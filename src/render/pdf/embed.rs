//! A font inside a PDF, cut down to the characters that are used.
//! A character's code is its UTF-16 unit, so a page can be written before the font is cut.

use std::collections::BTreeSet;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::font::Font;
use super::stream::write_stream;

/// PDF measures glyphs in thousandths of the type's size.
const EM: f32 = 1000.0;
/// PDF requires this, and only uses it to imitate a font that is missing.
const STEM_WIDTH: f32 = 90.0;

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// Returns the font's object.
pub(super) fn embed(pdf: &mut Pdf, next: &mut Ref, font: Font, units: &BTreeSet<u16>) -> Ref {
    let [whole, glyphs, descriptor, file, glyph_map, to_unicode] = [(); 6].map(|()| next.bump());
    let subset = Subset::new(font, units);
    let name = format!("{}+{}", subset.tag(), font.name());
    let name = Name(name.as_bytes());

    pdf.type0_font(whole)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(to_unicode);

    let mut cid_font = pdf.cid_font(glyphs);
    cid_font
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor)
        .cid_to_gid_map_stream(glyph_map);
    let mut widths = cid_font.widths();
    for &unit in units {
        widths.consecutive(unit, [font.advance(unit) * EM]);
    }
    widths.finish();
    cid_font.finish();

    describe(pdf, descriptor, font, name, file);
    write_stream(pdf, file, &subset.file);
    write_stream(pdf, glyph_map, &subset.glyph_map);
    write_stream(pdf, to_unicode, &unicode_map(units));
    whole
}

struct Subset {
    file: Vec<u8>,
    /// For each code from 0, its glyph in `file`.
    glyph_map: Vec<u8>,
}

impl Subset {
    fn new(font: Font, units: &BTreeSet<u16>) -> Subset {
        let mut kept = GlyphRemapper::new();
        let mut glyph_map = Vec::new();
        for &unit in units {
            let glyph = kept.remap(font.glyph(unit).0);
            glyph_map.resize(usize::from(unit) * size_of::<u16>(), 0);
            glyph_map.extend(glyph.to_be_bytes());
        }
        let file = subsetter::subset(font.file(), 0, &kept).expect("the built-in fonts are sound");
        Subset { file, glyph_map }
    }

    /// Six capitals that tell this subset from others, should two files be merged.
    fn tag(&self) -> String {
        let hash = xxh3_64(&self.glyph_map).to_be_bytes();
        let capital = |byte: &u8| char::from(b'A' + byte % 26);
        hash.iter().take(6).map(capital).collect()
    }
}

fn describe(pdf: &mut Pdf, id: Ref, font: Font, name: Name, file: Ref) {
    let face = font.face();
    let scaled = |length: i16| f32::from(length) * EM / f32::from(face.units_per_em());
    let bounds = face.global_bounding_box();
    let [left, bottom, right, top] =
        [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
    pdf.font_descriptor(id)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(left, bottom, right, top))
        .italic_angle(0.0)
        .ascent(scaled(face.ascender()))
        .descent(scaled(face.descender()))
        .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
        .stem_v(STEM_WIDTH)
        .font_file2(file);
}

/// Lets a reader copy and search the text.
fn unicode_map(units: &BTreeSet<u16>) -> Vec<u8> {
    let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    for &unit in units {
        map.pair(unit, char::from_u32(unit.into()).unwrap_or_default());
    }
    map.finish().into_vec()
}
