use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Pdf, Ref};

/// Adds a compressed stream to a file.
pub(super) fn write_stream(pdf: &mut Pdf, id: Ref, bytes: &[u8]) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    // Writing to memory can't fail.
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    pdf.stream(id, &packed.unwrap_or_default())
        .filter(Filter::FlateDecode);
}
