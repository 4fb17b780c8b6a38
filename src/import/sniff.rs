//! Telling a file's kind from its first lines.

use super::lines::split_lines;
use super::notes::Unusable;
use super::table::Layout;
use super::{course_games, foreign, pgn};
use crate::source::Kind;

pub enum Format {
    Table(Layout),
    Json,
    CourseGames,
    Pgn,
    Gedcom,
}

impl Format {
    pub fn kind(&self) -> Kind {
        match self {
            Format::Table(layout) => layout.kind(),
            Format::Json => Kind::Links,
            Format::CourseGames => Kind::CourseGames,
            Format::Pgn => Kind::Pgn,
            Format::Gedcom => Kind::Gedcom,
        }
    }
}

/// `forced` is the user's `--tipo`. The name only helps to explain a refusal.
pub fn sniff(head: &[u8], name: &str, forced: Option<Kind>) -> Result<Format, Unusable> {
    let lines: Vec<&[u8]> = split_lines(head)
        .map(<[u8]>::trim_ascii)
        .filter(|line| !line.is_empty())
        .collect();
    let unknown =
        |what: &str| Unusable(foreign::by_extension(name).unwrap_or_else(|| what.to_owned()));
    if lines.is_empty() {
        return Err(Unusable("está vacío".to_owned()));
    }
    if head.iter().take(1024).filter(|&&byte| byte == 0).count() > 2 {
        return Err(unknown(
            "no es un fichero de texto; exporte sus datos a CSV, PGN o GEDCOM",
        ));
    }
    let boards = lines
        .iter()
        .filter(|line| course_games::looks_like_board(line))
        .count();
    let format = match forced {
        Some(Kind::Gedcom) => Format::Gedcom,
        Some(Kind::Pgn) => Format::Pgn,
        Some(Kind::CourseGames) => Format::CourseGames,
        Some(Kind::Links) | None if is_json(head) => Format::Json,
        None if lines.iter().take(10).any(|line| opens_gedcom(line)) => Format::Gedcom,
        None if pgn::is_pgn(&lines) => Format::Pgn,
        None if boards == lines.len() => {
            return Err(unknown("es una lista de tableros, sin partidas; úsela con «tool ajedrez ordenar --tableros FICHERO»"));
        }
        None if boards > 0 && boards * 10 >= lines.len() => Format::CourseGames,
        _ => Format::Table(Layout::find(head, forced).map_err(|doubt| {
            let told = |kind: Kind| format!("no es una tabla de {}; compruebe el fichero, o pruebe sin --tipo", kind.as_str());
            unknown(doubt.or(forced.map(told)).as_deref().unwrap_or(
                "no es de ningún tipo conocido; si lo es, indíquelo con --tipo palabras, frases, partidas, pgn, parentesco o gedcom",
            ))
        })?),
    };
    Ok(format)
}

fn is_json(head: &[u8]) -> bool {
    let mut marks = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}') | None) | (Some(b'['), Some(b'{' | b'[' | b'"' | b']'))
    )
}

fn opens_gedcom(line: &[u8]) -> bool {
    let mut words = line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    words.next() == Some(b"0")
        && words
            .take(2)
            .any(|tag| tag.eq_ignore_ascii_case(b"HEAD") || tag == b"INDI")
}
