//! The living stay at home, and so does whatever is restricted.

use serde_json::json;

use super::{assert_lacks, assert_lines, exported, file, lines, reimported};
use crate::family::genealogy::gedcom;
use crate::support::pdf_text::texts;
use crate::support::server::Server;
use crate::support::{Sandbox, assert_has};

const FAMILY: &str = "0 HEAD|1 SOUR PROGRAMA|2 _TREE Los de Nora|1 FILE nora-oculta.ged|1 SUBM @U1@|1 LANG Spanish
    0 @U1@ SUBM|1 NAME Quique Remitente|1 EMAIL quique@example.org
    0 @I1@ INDI|1 NAME Abel /Paz/|1 SEX M|1 BIRT|2 DATE 1930|1 DEAT|2 DATE 1999|2 CAUS Sífilis|2 RESN privacy
    1 OCCU Herrero|1 NOTE @N2@|1 NOTE Abuelo de Nora Oculta|1 OBJE @O1@|1 OBJE @O2@|1 OBJE @O3@|1 SUBM @U1@
    1 OBJE|2 FILE fotos/ConNoraBebe.jpg|1 OBJE|2 FILE fotonora1.png
    1 ASSO @NORA@|2 RELA Ahijada|1 FAMS @F1@|2 NOTE Se conocieron en Cádiz
    0 @I2@ INDI|1 NAME Vera /Viuda/|1 SEX F|1 BIRT|2 DATE 1945|1 FAMS @F1@
    0 @NORA@ INDI|1 NAME Nora /Oculta/|1 SEX F|1 BIRT|2 DATE 3 MAY 2019|1 NOTE @N1@|1 NOTE @N2@|1 SOUR @S1@
    1 OBJE @O4@|1 _UID 4711|1 FAMC @F1@|2 PEDI adopted|2 NOTE En Etiopía
    0 @I4@ INDI|1 NAME Olga /Reservada/|1 DEAT|2 DATE 1960|1 RESN confidential
    0 @I5@ INDI|1 NAME Celia /Amante/|1 SEX F|1 DEAT Y|1 RESN locked|1 FAMS @F2@
    0 @I6@ INDI|1 NAME Tito /Natural/|1 DEAT Y|1 FAMC @F2@
    0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I2@|1 CHIL @NORA@|2 NOTE La pequeña|1 CHIL @I4@|1 MARR|2 DATE 1966|2 PLAC Alcañiz
    0 @F2@ FAM|1 RESN privacy|1 HUSB @I1@|1 MARR|2 PLAC Gibraltar
    0 @N1@ NOTE Alérgica|0 @N2@ NOTE Casa solariega|0 @N3@ NOTE Apunte suelto
    0 @S1@ SOUR|1 TITL Cartilla|1 REPO @R1@|0 @R1@ REPO|1 NAME Clínica
    0 @O1@ OBJE|1 FILE abel.jpg|0 @O2@ OBJE|1 FILE carta.jpg|1 RESN confidential
    0 @O3@ OBJE|1 FILE abel_y_vera.jpg|0 @O4@ OBJE|1 FILE ecografia.jpg|0 TRLR";

fn family() -> Sandbox {
    Sandbox::with(&[("a.ged", &lines(FAMILY))])
}

#[test]
fn an_export_with_anyone_living_or_anything_restricted_must_be_asked_for() {
    let sandbox = family();
    let both = [
        "2 personas que pueden estar vivas",
        "reservados",
        "--sin-vivos",
        "--todos",
    ];
    sandbox.fails("familia exportar --salida sale.ged", &both);
    assert!(!sandbox.path("sale.ged").exists());
    assert_has(
        &exported(&sandbox, "--todos"),
        &["Nora /Oculta/", "Sífilis", "Quique", "Gibraltar"],
    );
    assert_eq!(
        sandbox
            .run("familia exportar --salida s.ged --todos --sin-vivos")
            .status,
        Some(2)
    );

    for restricted in [
        "1 RESN Privacy",
        "1 OCCU Espía|2 RESN confidential",
        "1 OBJE @O1@|0 @O1@ OBJE|1 RESN CONFIDENTIAL, LOCKED",
        "1 FAMS @F1@|0 @F1@ FAM|1 RESN privacy",
    ] {
        let sandbox = Sandbox::with(&[(
            "a.ged",
            &file(&format!("0 @I1@ INDI|1 DEAT Y|{restricted}")),
        )]);
        sandbox.fails(
            "familia exportar --salida sale.ged",
            &["llevaría datos marcados como reservados"],
        );
    }
}

#[test]
fn a_branch_is_refused_only_for_what_it_holds() {
    let tree = gedcom(
        "I1 Abel|M||1999\nI2 Vera|F|1945\nI3 Luis|M||2001\nI4 Ada|F|1800\nF1 HUSB I1|WIFE I2|CHIL I3|MARR;2 DATE 1966",
    );
    let sandbox = Sandbox::with(&[("a.ged", &tree)]);
    assert_has(&exported(&sandbox, "I4"), &["Ada"]);
    // She is left out, but her wedding would not be.
    sandbox.fails(
        "familia exportar I1 --descendientes --salida sale.ged",
        &["1 persona que puede estar viva"],
    );
    assert_lacks(
        &exported(&sandbox, "I1 --descendientes --sin-vivos"),
        &["1966"],
    );
}

#[test]
fn the_hidden_keep_only_their_sex_and_their_links() {
    let sandbox = family();
    let warning = sandbox
        .run("familia exportar --salida sale.ged --sin-vivos")
        .err;
    assert_has(&warning, &["se quitan 4 notas, fuentes o fotos"]);
    let text = exported(&sandbox, "--sin-vivos");
    let secrets = "nora oculta 2019 alérgica 4711 etiopía pequeña ahijada cartilla clínica ecografia vera viuda 1945 \
                   1966 alcañiz cádiz olga reservada 1960 sífilis 1999 carta.jpg gibraltar quique programa suelto";
    assert_lacks(
        &text.to_lowercase(),
        &Vec::from_iter(secrets.split_whitespace()),
    );
    assert_lines(
        &text,
        &[
            "1 LANG Spanish",
            "1 BIRT|2 DATE 1930|1 OCCU Herrero|1 NOTE @N2@|1 OBJE @O1@|1 FAMS @F1@",
            "0 @I2@ INDI|1 SEX F|1 FAMS @F1@|0 @I3@ INDI|1 SEX F|1 FAMC @F1@|2 PEDI adopted|0 @I4@ INDI|0 @I5@ INDI",
            "0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I2@|1 CHIL @I3@|1 CHIL @I4@|0 @N2@ NOTE Casa solariega",
            "1 NAME Celia /Amante/|1 SEX F|1 DEAT Y|1 RESN locked|0 @I6@ INDI|1 NAME Tito /Natural/|1 DEAT Y|0 @F1@ FAM",
        ],
    );
    let counts = reimported(&sandbox, "--sin-vivos").json("estado");
    assert_eq!(
        json!([counts["personas"], counts["vinculos"]]),
        json!([6, 4])
    );
}

#[test]
fn a_hidden_name_that_is_also_a_word_takes_nothing_else_with_it() {
    let dead = "0 @I1@ INDI|1 NAME Abel /Paz/|1 TITL Conde Rey|1 DEAT|2 DATE 3 JAN 1900|2 PLAC Santa Rosa|1 NOTE Cuidaba una rosa";
    let living = "0 @I2@ INDI|1 NAME Jan|0 @I3@ INDI|1 NAME Rosa|0 @I4@ INDI|1 NAME Conde /Rey/";
    let sandbox = Sandbox::with(&[(
        "a.ged",
        &file(&format!("{dead}|1 NOTE Abuelo de Rosa|{living}")),
    )]);
    assert_lines(
        &exported(&sandbox, "--sin-vivos"),
        &[&format!("{dead}|0 @I2@ INDI|0 @I3@ INDI")],
    );
}

#[test]
fn a_given_name_alone_gives_someone_away_unless_it_is_another_s() {
    let kept = "0 @I1@ INDI|1 NAME Abel /Paz/|1 DEAT Y|1 NOTE Bautizado en Sta. Inés|1 NOTE Testigo: Inés Mora\
                |1 NOTE Abel era herrero|1 OCCU Estibador en Rosario|1 SOUR Registro Civil de Rosario";
    let dropped = "1 NOTE Lo cuidó su nieta Inés.|1 NOTE Para Ine\u{301}s, con cariño|1 NOTE SU NIETA INES VIVE\
                   |1 NOTE Vivía con Inés. Murió en casa|1 NOTE Padrino de Rosario";
    let living = "0 @I2@ INDI|1 NAME Inés Rosario /Paz/|0 @I3@ INDI|1 NAME Abel /Rey/";
    let sandbox = Sandbox::with(&[("a.ged", &file(&format!("{kept}|{dropped}|{living}")))]);
    assert_lines(
        &exported(&sandbox, "--sin-vivos"),
        &[&format!("{kept}|0 @I2@ INDI|0 @I3@ INDI")],
    );
}

#[test]
fn a_book_says_that_it_hides_a_restricted_note_that_also_names_someone_hidden() {
    let tree = "0 @I1@ INDI|1 NAME Abel /Paz/|1 DEAT Y|1 NOTE Padrino de Inés Rey|2 RESN privacy\
                |0 @I2@ INDI|1 NAME Inés /Rey/|1 RESN privacy";
    let sandbox = Sandbox::with(&[("a.ged", &file(tree))]);
    let book = sandbox.run("familia libro I1 --salida l.pdf");
    assert_has(&book.err, &["--con-reservado"]);
}

#[test]
fn someone_is_living_unless_a_death_or_some_date_proves_otherwise() {
    let tree = gedcom(
        "I1 Muerta;1 DEAT Y|F|2001\nI2 Enterrada;1 BURI|F\nI3 Antigua|F|1790\nI4 Padre de antigua|M
         I5 Hermana de antigua|F\nI6 Marido de antigua|M\nI7 Censado;1 CENS;2 DATE 1857|M
         I8 Casado|M\nI9 Casada|F\nI10 Padre muerto|M||1890\nI11 Huérfana|F\nI12 Bautizada;1 CHR;2 DATE 1850|F
         I20 Viva sin fechas|F\nI21 Viva reciente|F|1990\nI22 Viva tras 1800|F|AFT 1800\nI23 Viva en duda;1 DEAT|F
         I24 Viva hija de muerta|F\nI25 Viva con errata|F|1890\nI26 Viva su madre|F|1960\nI27 Viva sin siglo|F|3/4/05
         I13 Padre errado|M|1700\nI28 Viva su nuera|F\nI29 Viva su nieta|F|2019
         F1 HUSB I4|CHIL I3|CHIL I5\nF2 HUSB I6|WIFE I3\nF3 HUSB I8|WIFE I9|MARR;2 DATE 1900\nF4 HUSB I10|CHIL I11
         F5 WIFE I2|CHIL I24\nF6 WIFE I26|CHIL I25\nF7 HUSB I13|CHIL I28\nF8 WIFE I28|CHIL I29",
    );
    let text = exported(&Sandbox::with(&[("a.ged", &tree)]), "--sin-vivos");
    let shown = text
        .lines()
        .filter_map(|line| line.strip_prefix("1 NAME "))
        .skip(1);
    let dead = tree.lines().filter_map(|line| line.strip_prefix("1 NAME "));
    assert_eq!(
        Vec::from_iter(shown),
        Vec::from_iter(dead.filter(|it| !it.starts_with("Viva")))
    );
}

#[test]
fn one_record_s_death_or_restriction_counts_for_the_joined_person() {
    let other = file(
        "0 @P1@ INDI|1 NAME Vera /Viuda/|1 DEAT Y|0 @P2@ INDI|1 NAME Olga /Otra/|1 DEAT Y|1 OCCU Monja",
    );
    let sandbox = Sandbox::with(&[("b.ged", &other), ("a.ged", &lines(FAMILY))]);
    sandbox.ok("familia unir I2 P1");
    sandbox.ok("familia unir I4 P2");
    let text = exported(&sandbox, "--sin-vivos");
    assert_has(&text, &["Vera /Viuda/", "Alcañiz"]);
    assert_lacks(&text, &["Olga", "Monja"]);
}

#[test]
fn charts_hide_what_is_restricted_and_if_asked_the_living() {
    let sandbox = family();
    for (command, name) in [
        ("familia arbol I1 --descendientes --conyuges", "a.svg"),
        ("familia arbol I1 --descendientes --conyuges", "a.dot"),
        ("familia arbol I1 --descendientes --conyuges", "a.pdf"),
        (
            "familia arbol I1 --descendientes --conyuges --abanico",
            "a.svg",
        ),
        (
            "familia arbol I1 --descendientes --conyuges --abanico",
            "a.pdf",
        ),
        ("familia ficha I1", "a.svg"),
        ("parentesco NORA I4", "a.dot"),
    ] {
        let drawn = |options: &str| {
            sandbox.ok(&format!("{command} --salida {name} {options}"));
            match name {
                "a.pdf" => texts(&sandbox.path(name)).join(" "),
                _ => sandbox.read(name),
            }
        };
        assert_has(&drawn("--con-reservado"), &["Nora", "Olga", "1999"]);
        assert_has(&drawn(""), &["Nora", "Abel"]);
        assert_lacks(&drawn(""), &["Olga", "1960", "1999", "Celia", "Tito"]);
        assert_has(&drawn("--sin-vivos"), &["Abel"]);
        assert_lacks(
            &drawn("--sin-vivos"),
            &["Nora", "NORA", "2019", "Vera", "1966", "Olga"],
        );
    }
    let ran = sandbox.run("familia arbol I1 --descendientes --conyuges --sin-vivos --formato json");
    assert_lacks(&ran.out, &["Nora", "NORA", "Vera", "1966", "Olga"]);
    assert_has(&sandbox.run("familia arbol I1").err, &["--con-reservado"]);
    assert_eq!(sandbox.run("parentesco I1 I2 --sin-vivos").status, Some(2));

    sandbox.ok("parentesco I1 I6 --salida a.dot");
    assert_lacks(&sandbox.read("a.dot"), &["hijo", "->"]);
}

#[test]
fn the_site_refuses_and_hides_as_the_commands_do() {
    let sandbox = family();
    let server = Server::start(&sandbox, "");
    let refusal = server.get("/gedcom?salida=ged");
    assert_eq!(refusal.status, 400);
    assert_has(
        &refusal.body,
        &[
            "2 personas que pueden estar vivas",
            "«Sin vivos ni reservado»",
        ],
    );
    for (parameters, options) in [
        ("privacidad=todos", "--todos"),
        (
            "privacidad=sin-vivos&persona=I1&descendientes=si",
            "I1 --descendientes --sin-vivos",
        ),
    ] {
        assert_eq!(
            server.get(&format!("/gedcom?salida=ged&{parameters}")).body,
            exported(&sandbox, options)
        );
    }
    for chart in [
        "/familia?persona=I1&descendientes=si",
        "/parentesco?a=NORA&b=I4",
    ] {
        let drawn = |privacy| {
            server
                .get(&format!("{chart}&salida=svg&privacidad={privacy}"))
                .body
        };
        assert_lacks(&drawn(""), &["Olga"]);
        assert_lacks(&drawn("sin-vivos"), &["Olga", "Nora"]);
        assert_has(&drawn("con-reservado"), &["Olga", "Nora"]);
    }
}
