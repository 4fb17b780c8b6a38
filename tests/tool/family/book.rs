//! The family book.

use serde_json::json;

use crate::support::server::Server;
use crate::support::{Sandbox, assert_has, pdf_text};

const FAMILY: &str = "0 HEAD
0 @I1@ INDI
1 NAME Luis /Paz Rey/
1 SEX M
1 BIRT
2 DATE 12 MAR 1850
2 PLAC Teruel
1 CHR
2 DATE 14 MAR 1850
2 SOUR @S1@
3 PAGE Folio 12
1 OCCU Herrero
1 RESI
2 DATE FROM 1880 TO 1890
2 PLAC La Habana
1 DEAT
2 DATE 4 JUL 1925
1 NOTE Volvió en el año del cometa
1 NOTE Secreto de familia
2 RESN confidential
0 @I2@ INDI
1 NAME Inés /de la Vega/
1 SEX F
1 BIRT
2 DATE ABT 1855
1 BURI
2 DATE BEF 3 MAY 1930
0 @I3@ INDI
1 NAME Eva /Paz Vega/
1 SEX F
1 BAPM
2 DATE MAY 1885
0 @I4@ INDI
1 NAME Cruz /Paz Vega/
1 BAPM
2 DATE 1882
0 @I5@ INDI
1 NAME Nora /Ñíguez Paz/
1 SEX F
1 BIRT
2 DATE 2001
1 NOTE Vive en Oslo
0 @F1@ FAM
1 HUSB @I1@
1 WIFE @I2@
1 MARR
2 DATE 1 JUN 1879
2 PLAC Alcañiz
1 CHIL @I3@
1 CHIL @I4@
0 @F2@ FAM
1 WIFE @I3@
1 CHIL @I5@
0 @S1@ SOUR
1 TITL Libro de bautismos
0 TRLR
";

/// The text of each page. Its pieces are printed one by one, so the spaces between them say nothing.
fn pages(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    sandbox.ok(&format!("familia libro {arguments} --salida libro.pdf"));
    let pages = pdf_text::texts(&sandbox.path("libro.pdf"));
    pages.iter().map(|page| page.replace(' ', "")).collect()
}

#[track_caller]
fn assert_tells(pages: &[String], sentences: &[&str]) {
    for sentence in sentences {
        assert_has(&pages.concat(), &[&sentence.replace(' ', "")]);
    }
}

#[test]
fn ancestors_are_numbered_and_told_in_words_that_agree() {
    let sandbox = Sandbox::with(&[("f.ged", FAMILY)]);
    let pages = pages(&sandbox, "I5");
    assert_tells(
        &pages,
        &[
            "Antepasados de Nora Ñíguez Paz",
            "Hija de Eva Paz Vega (n.º 3), nació en 2001.",
            "Hija de Luis Paz Rey (n.º 6) y de Inés de la Vega (n.º 7), fue bautizada en mayo de 1885.",
            "Nació el 12 de marzo de 1850 en Teruel, y fue bautizado el 14 de marzo de 1850.[1]",
            "Consta como herrero. Vivió desde 1880 hasta 1890 en La Habana.",
            "Murió el 4 de julio de 1925, a los 75 años.",
            "Volvió en el año del cometa",
            "Se casó con Inés de la Vega (n.º 7) el 1 de junio de 1879 en Alcañiz. Tuvieron dos hijos: – Cruz",
            "Nació hacia 1855. Fue enterrada antes del 3 de mayo de 1930.",
            "Tuvieron dos hijos, que figuran en el n.º 6.",
            "[1] Libro de bautismos; Folio 12",
        ],
    );
    assert_tells(&pages[2..3], &["El árbol", "Luis"]);
    let entry = pages
        .iter()
        .position(|it| it.contains("6LuisPazRey"))
        .unwrap()
        + 1;
    let luis = format!("Paz Rey, Luis (1850–1925), 3, {entry}");
    assert_tells(
        &pages[pages.len() - 1..],
        &["Ñ Ñíguez Paz, Nora", &luis, "V de la Vega, Inés"],
    );
}

#[test]
fn descendants_go_by_order_of_birth_with_their_partners() {
    let sandbox = Sandbox::with(&[("f.ged", FAMILY)]);
    assert_tells(
        &pages(&sandbox, "I1 --descendientes"),
        &[
            "Inés de la Vega nació hacia 1855.",
            "1.1 Cruz Paz Vega",
            "Descendiente de Luis Paz Rey (n.º 1) y de Inés de la Vega, recibió el bautismo en 1882.",
            "Tuvo una hija: – Nora Ñíguez Paz (n. 2001), n.º 1.2.1",
        ],
    );
    let book = sandbox.json("familia libro I1 --descendientes --generaciones 1 --salida l.pdf");
    assert_eq!(
        [&book["personas"], &book["generaciones"]],
        [&json!(3), &json!(1)]
    );
}

#[test]
fn the_restricted_is_hidden_by_default_and_the_living_on_request() {
    let sandbox = Sandbox::with(&[("f.ged", FAMILY)]);
    assert_has(
        &sandbox.run("familia libro I1 --salida l.pdf").err,
        &["--con-reservado"],
    );
    assert!(!pages(&sandbox, "I1").concat().contains("Secreto"));
    assert_tells(
        &pages(&sandbox, "I1 --con-reservado"),
        &["Secreto de familia"],
    );
    for whose in ["I5", "I1 --descendientes"] {
        let pages = pages(&sandbox, &format!("{whose} --sin-vivos"));
        assert_tells(&pages, &["persona viva", "Cruz Paz Vega"]);
        let all = pages.concat() + &sandbox.read("libro.pdf");
        for secret in ["Nora", "Ñíguez", "n.2001", "Oslo", "Secreto"] {
            assert!(!all.contains(secret), "{secret}");
        }
    }
}

#[test]
fn a_joined_life_has_both_versions_and_an_ancestor_of_two_lines_one_entry() {
    let sandbox = Sandbox::with(&[
        ("f.ged", FAMILY),
        (
            "g.ged",
            "0 HEAD\n0 @X1@ INDI\n1 NAME Luis /Paz/\n1 DEAT\n2 DATE 1931\n0 TRLR\n",
        ),
    ]);
    sandbox.ok("familia unir I1 X1");
    assert_tells(
        &pages(&sandbox, "I1"),
        &["Otro registro sitúa su defunción en 1931."],
    );

    let rows = "id,padre,madre,nacimiento\nLeo,Noé,Eva,05/06/1931\nNoé,Abel,,\nEva,Abel,,\n";
    let sandbox = Sandbox::with(&[("f.csv", rows)]);
    assert_tells(
        &pages(&sandbox, "Leo"),
        &[
            "nació el 05/06/1931",
            "Hija de Abel (n.º 4)",
            "también el número 6.",
        ],
    );
}

#[test]
fn a_book_that_is_too_large_says_how_many_generations_fit() {
    let calves = (0..10_000).map(|calf| format!("Hijo,Nieto{calf}\n"));
    let sandbox = Sandbox::with(&[(
        "f.csv",
        &format!("padre,hijo\nToro,Hijo\n{}", String::from_iter(calves)),
    )]);
    sandbox.fails(
        "familia libro Toro --descendientes --salida l.pdf",
        &["10002", "--generaciones 1"],
    );
    assert_eq!(
        sandbox.run("familia libro Toro --salida l.svg").status,
        Some(2)
    );
    assert!(!sandbox.path("l.pdf").exists());
}

#[test]
fn the_site_gives_the_same_book() {
    let sandbox = Sandbox::with(&[("f.ged", FAMILY)]);
    let server = Server::start(&sandbox, "");
    assert_has(
        &server.get("/libro?persona=I5").body,
        &["tendrá 4 personas"],
    );
    sandbox.ok("familia libro I5 --sin-vivos --salida l.pdf");
    let download = server.get("/libro?persona=I5&privacidad=sin-vivos&salida=pdf");
    assert_eq!(download.body, sandbox.read("l.pdf"));
}
