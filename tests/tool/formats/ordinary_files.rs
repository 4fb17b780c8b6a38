//! Each kind of file, saved in all the ordinary ways, gives what the clean one gives.

use unicode_normalization::UnicodeNormalization;

use crate::support::{Sandbox, WORDS, game};

const CONTENT: &str = "SELECT word || '/' || syllables || '/' || clue FROM words
    UNION ALL SELECT phrase || '/' || label || '/' || author || '/' || ifnull(left_column || right_column, '') FROM phrases
    UNION ALL SELECT name || ifnull(sex, '') FROM people UNION ALL SELECT parent || '>' || child FROM named_links
    UNION ALL SELECT white || black || moves FROM games UNION ALL SELECT reason FROM rejections ORDER BY 1";

#[track_caller]
fn content(bytes: &[u8]) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("f", bytes);
    let ran = sandbox.run("import f");
    assert_eq!(
        ran.status,
        Some(0),
        "{}\n{}",
        ran.err,
        String::from_utf8_lossy(bytes)
    );
    sandbox.sql(CONTENT)
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let with_bom = format!("\u{feff}{text}");
    vec![
        with_bom.clone().into(),
        text.nfd().collect::<String>().into(),
        encoding_rs::WINDOWS_1252
            .encode(&text.replace('\n', "\r\n"))
            .0
            .into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{}", text.replace('\n', "  \n").trim_end()).into(),
        utf16(&with_bom.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ]
}

fn check_encodings(text: &str) {
    let expected = content(text.as_bytes());
    assert!(expected.concat().contains(['ñ', 'ó']));
    for (variant, bytes) in encodings(text).iter().enumerate() {
        assert_eq!(content(bytes), expected, "encoding {variant}");
    }
}

/// `table` has a header, and `|` between fields.
fn check_table(table: &str) {
    check_encodings(table);
    let expected = content(table.as_bytes());
    let rows: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split('|').collect())
        .collect();
    for separator in ["|", ";", ",", "\t"] {
        let write = |rows: &[Vec<&str>], quotes_all: bool, glue: &str| -> String {
            let field =
                |field: &&str| match quotes_all || field.contains(separator) || field.contains('"')
                {
                    true => format!("\"{}\"", field.replace('"', "\"\"")),
                    false => field.to_string(),
                };
            rows.iter()
                .map(|row| row.iter().map(field).collect::<Vec<_>>().join(glue) + "\n")
                .collect()
        };
        let reversed: Vec<Vec<&str>> = rows
            .iter()
            .map(|row| row.iter().rev().copied().collect())
            .collect();
        let (plain, headless) = (
            write(&rows, false, separator),
            write(&rows[1..], false, separator),
        );
        for variant in [
            write(&rows, true, separator),
            write(&rows[1..], true, separator),
            write(&reversed, false, separator),
            write(&rows, false, &format!(" {separator} ")),
            write(&rows[..1], false, separator).to_uppercase() + &headless,
            format!("Lista de la clase{separator}{separator}\n\n{plain}"),
            format!("Lista de la clase\n{headless}"),
            plain.replace('\n', &format!("{separator}\n{separator}{separator}\n")),
            headless
                .lines()
                .map(|line| format!("{separator}{line}\n"))
                .collect(),
        ] {
            assert_eq!(content(variant.as_bytes()), expected, "\n{variant}");
        }
    }
}

#[test]
fn words() {
    check_table(&format!(
        "palabra|sílabas|definición\n{WORDS}año|a-ño|Doce meses; dicho \"así\"\n"
    ));
}

#[test]
fn words_without_syllables() {
    check_table(
        "palabra|definición\nniño|Persona de pocos años\nogro|Monstruo feo, de cuento\nsol|Astro\n",
    );
}

#[test]
fn phrases() {
    check_table(
        "frase|columnas|autor\n\"Año de nieves, año...\" (Primera parte)|2,5|Refrán, de León\nMás vale maña que fuerza|1,4|Anónimo\n",
    );
}

#[test]
fn phrases_without_columns() {
    check_table(
        "frase|autor\nAño de nieves, año de bienes|Refrán\nMás vale maña que fuerza|Anónimo\n",
    );
}

#[test]
fn links() {
    check_table("padre|hijo\nÍñigo Gil|Gil, Begoña\nÍñigo Gil|Andrés\nGil, Begoña|Sofía\n");
}

#[test]
fn pedigrees() {
    check_table(
        "id|padre|madre|sexo\nÍñigo|0|0|M\nBegoña|NA||F\nAndrés|Íñigo|Begoña|M\nSofía|Andrés|0|F\n",
    );
}

#[test]
fn the_kinds_that_are_no_tables() {
    check_encodings(&game("Muñoz", "León", "1. e4 {¿ñ?}\ne5", "1-0"));
    check_encodings(
        "https://example.org/1\nMuñoz\nLeón\n1500\n?\nrnbqkbnrpppppppp....................P...........PPPP.PPPRNBQKBNR\n",
    );
    check_encodings("{\n\"Muñoz\": [\"León\"]\n}\n");
    check_encodings("0 HEAD\n0 @I1@ INDI\n1 NAME José /Muñoz/\n1 SEX M\n0 TRLR\n");
}
