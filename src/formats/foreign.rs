//! Formats that we recognise and don't read, so that a refusal can say how to convert them.

use super::bytes::archive::Member;

#[derive(Debug)]
pub enum Foreign {
    Workbook,
    /// A workbook or a document, inside a packed file.
    PackedOffice,
    Document,
    Markdown,
    Scid,
    ChessBase,
    /// A genealogy program's own file.
    Genealogy,
    /// An archive that we can't unpack, with the name of its format.
    Archive(String),
    NestedZip,
    Utf32,
    Sqlite,
}

/// The format that a content's first bytes show.
pub fn by_signature(start: &[u8]) -> Option<Foreign> {
    let archive = |format: &str| Foreign::Archive(format.to_owned());
    Some(match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Foreign::PackedOffice,
        [b'%', b'P', b'D', b'F', b'-', ..] => Foreign::Document,
        [b'{', b'\\', b'r', b't', b'f', ..] => Foreign::Document,
        [b'S', b'c', b'i', b'd', b'.', b's', ..] => Foreign::Scid,
        [b'7', b'z', 0xbc, 0xaf, ..] => archive("7z"),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => archive("RAR"),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => archive("bzip2"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => archive("xz"),
        [b'P', b'K', 3, 4, ..] => Foreign::NestedZip,
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Foreign::Utf32,
        _ if start.get(257..262) == Some(b"ustar") && start.contains(&0) => archive("tar"),
        _ if start.starts_with(b"SQLite format 3\0") => Foreign::Sqlite,
        _ => return None,
    })
}

/// Formats without a signature are known by name, once the content has proved to be of no known kind.
pub fn by_extension(name: &str) -> Option<Foreign> {
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    Some(match extension.as_str() {
        "fods" | "numbers" => Foreign::Workbook,
        "si3" | "si4" | "si5" | "sg3" | "sg4" | "sg5" | "sn3" | "sn4" | "sn5" => Foreign::Scid,
        "cbh" | "cbg" | "cbv" | "cbz" | "cbf" | "cba" | "cbp" | "cbone" | "2cbh" | "2cbg" => {
            Foreign::ChessBase
        }
        "gramps" | "gpkg" | "ftm" | "ftmb" | "ftb" | "rmtree" | "paf" | "gw" => Foreign::Genealogy,
        "md" => Foreign::Markdown,
        "7z" | "rar" | "bz2" | "xz" | "tar" => Foreign::Archive(extension),
        _ => return None,
    })
}

/// Office formats are zip archives, known by what they hold.
pub fn by_members(archive: &str, members: &[Member]) -> Option<Foreign> {
    let holds = |start: &str| members.iter().any(|(name, _)| name.starts_with(start));
    let is_document = [".odt", ".odp", ".epub"]
        .iter()
        .any(|ending| archive.ends_with(ending));
    if is_document || holds("word/document") || holds("ppt/presentation") {
        return Some(Foreign::Document);
    }
    holds("Index/Tables").then_some(Foreign::Workbook)
}
