//! Files that we recognise and don't read, each with how to export it.

const WORKBOOK: &str =
    "es un libro de hoja de cálculo en un formato que no se lee; guárdelo como .xlsx, .ods o CSV";
const PACKED_OFFICE_FILE: &str = "es un libro o un documento de Office comprimido; extráigalo";
const DOCUMENT: &str =
    "es un documento con formato; guarde su contenido como texto sin formato o como CSV";
const SCID: &str = "es una base de datos de Scid; expórtela a PGN desde Scid";
const CHESSBASE: &str = "es una base de datos de ChessBase; expórtela a PGN desde ChessBase";
const GENEALOGY: &str =
    "es el fichero propio de un programa de genealogía; exporte el árbol a GEDCOM desde él";

fn archive(format: &str) -> String {
    format!(
        "es un archivo {format}, que no se lee directamente; extráigalo, o comprima su contenido como .gz, .zst o .zip"
    )
}

/// By the first bytes.
pub fn by_signature(start: &[u8]) -> Option<String> {
    Some(match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => PACKED_OFFICE_FILE.into(),
        [b'%', b'P', b'D', b'F', b'-', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => DOCUMENT.into(),
        [b'S', b'c', b'i', b'd', b'.', b's', ..] => SCID.into(),
        [b'7', b'z', 0xbc, 0xaf, ..] => archive("7z"),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => archive("RAR"),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => archive("bzip2"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => archive("xz"),
        [b'P', b'K', 3, 4, ..] => archive("zip dentro de otro comprimido"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "está en UTF-32; guárdelo como UTF-8".into(),
        _ if start.get(257..262) == Some(b"ustar") && start.contains(&0) => archive("tar"),
        _ if start.starts_with(b"SQLite format 3\0") => {
            "es una base de datos SQLite; si es de tool, úsela con --db, y si no, exporte sus datos a CSV o GEDCOM"
                .into()
        }
        _ => return None,
    })
}

/// For formats without a signature, once the content has proved to be of no known kind.
pub fn by_extension(name: &str) -> Option<String> {
    Some(
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "fods" | "numbers" => WORKBOOK.into(),
            "si3" | "si4" | "si5" | "sg3" | "sg4" | "sg5" | "sn3" | "sn4" | "sn5" => SCID.into(),
            "cbh" | "cbg" | "cbv" | "cbz" | "cbf" | "cba" | "cbp" | "cbone" | "2cbh" | "2cbg" => {
                CHESSBASE.into()
            }
            "gramps" | "gpkg" | "ftm" | "ftmb" | "ftb" | "rmtree" | "paf" | "gw" => {
                GENEALOGY.into()
            }
            "md" => "parece documentación; si son datos, indique --tipo".into(),
            extension @ ("7z" | "rar" | "bz2" | "xz" | "tar") => archive(extension),
            _ => return None,
        },
    )
}

/// Office formats are zip archives, told by what they hold.
pub fn by_members(archive: &str, members: &[String]) -> Option<String> {
    let holds = |start: &str| members.iter().any(|member| member.starts_with(start));
    let is_document = [".odt", ".odp", ".epub"]
        .iter()
        .any(|ending| archive.ends_with(ending));
    if is_document || holds("word/document") || holds("ppt/presentation") {
        return Some(DOCUMENT.into());
    }
    holds("Index/Tables").then(|| WORKBOOK.into())
}
