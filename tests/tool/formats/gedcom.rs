use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has};

/// Lines are separated by `;` here.
fn tree(records: &str) -> Sandbox {
    let file = format!("0 HEAD;{records};0 TRLR;").replace(';', "\n");
    Sandbox::with(&[("a.ged", &file)])
}

/// How the husband and the wife of a family are parents of its child.
fn kinds(in_child: &str, in_family: &str) -> String {
    let records = format!(
        "0 @I1@ INDI;0 @I2@ INDI;0 @I3@ INDI;{in_child};\
         0 @F1@ FAM;1 HUSB @I1@;1 WIFE @I2@;{in_family}"
    );
    tree(&records)
        .sql("SELECT kind FROM parent_links ORDER BY parent_id")
        .join(" ")
}

#[test]
fn the_kind_of_a_link_comes_from_either_side() {
    for (in_child, in_family, expected) in [
        ("", "1 CHIL @I3@", "birth birth"),
        ("1 FAMC @F1@", "", "birth birth"),
        (
            "1 FAMC @F1@;2 PEDI ADOPTED",
            "1 CHIL @I3@",
            "adoption adoption",
        ),
        ("1 FAMC @F1@;2 PEDI foster", "", "foster foster"),
        ("1 FAMC @F1@;2 PEDI sealing", "", "other other"),
        (
            "1 FAMC @F1@;2 PEDI OTHER;3 PHRASE Stepchild",
            "",
            "step step",
        ),
        ("1 FAMC @F1@;2 STAT disproven", "1 CHIL @I3@", "other other"),
        (
            "1 FAMC @F1@",
            "1 CHIL @I3@;2 _FREL step;2 _MREL Natural",
            "step birth",
        ),
        (
            "1 FAMC @F1@;1 ADOP;2 FAMC @F1@;3 ADOP HUSB",
            "",
            "adoption birth",
        ),
        ("1 ADOP;2 FAMC @F1@;3 ADOP WIFE", "", "step adoption"),
        ("1 ADOP;2 FAMC @F1@", "1 CHIL @I3@", "adoption adoption"),
    ] {
        assert_eq!(
            kinds(in_child, in_family),
            expected,
            "{in_child} / {in_family}"
        );
    }
}

#[test]
fn names_dates_and_marriages_are_kept() {
    let sandbox = tree(
        "0 @a@ INDI;1\u{a0}name Ana /Ib;2 CONC áñez/;1 NAME Otra;\
         1 SEX F;1 BIRT;2 DATE ABT 3 MAY 1700;1 FAMS @F@;\
         0 @b@ INDI;1 NAME;2 GIVN Luis;2 SURN Paz;1 _RARO x;1 FAMS @F@;\
         0 @F@ FAM;1 MARR;2 DATE 1722;1 DIV Y",
    );
    assert_eq!(
        sandbox.sql("SELECT name || ifnull(born, '') FROM people"),
        ["Ana IbáñezABT 3 MAY 1700", "Luis Paz"]
    );
    assert_eq!(
        sandbox.sql("SELECT date || divorced FROM named_marriages"),
        ["17221"]
    );
    assert_eq!(sandbox.json("parentesco a b")["relacion"], "cónyuge");
}

#[test]
fn dangling_pointers_and_repeated_ids_are_rejections() {
    let sandbox = tree(
        "0 @I1@ INDI;1 FAMC @F9@;1 FAMS @VOID@;0 @I1@ INDI;0 @I01@ INDI;\
         0 @F1@ FAM;1 HUSB @I1@;1 CHIL @I7@;1 CHIL @I01@",
    );
    assert_eq!(sandbox.column("rechazos", "linea"), json!([3, 5, 9]));
    assert_has(&sandbox.ok("rechazos"), &["«@F9@»", "«@I7@»"]);
    assert_eq!(sandbox.json("parentesco I1 I01")["grado"], 1);
}

#[test]
fn in_laws_have_their_names() {
    let mut people = String::new();
    for person in "Am Bf Cm Df Ef Gm Hf Im Jf".split(' ') {
        let (id, sex) = person.split_at(1);
        people += &format!("0 @{id}@ INDI;1 SEX {sex};");
    }
    let families = "0 @1@ FAM;1 HUSB @A@;1 WIFE @H@;1 CHIL @C@;1 CHIL @E@;\
                    0 @2@ FAM;1 HUSB @G@;1 CHIL @B@;\
                    0 @3@ FAM;1 HUSB @C@;1 WIFE @B@;1 CHIL @D@;\
                    0 @4@ FAM;1 HUSB @C@;1 CHIL @I@;\
                    0 @5@ FAM;1 WIFE @J@;1 CHIL @A@";
    let sandbox = tree(&(people + families));
    for (pair, relation) in [
        ("B H", "suegra"),
        ("A B", "nuera"),
        ("G C", "yerno"),
        ("B E", "cuñada"),
        ("E B", "cuñada"),
        ("G H", "consuegra"),
        ("I B", "madrastra"),
        ("B I", "hijastro"),
        ("B J", "abuela política"),
        ("B D", "hija"),
    ] {
        let answer = sandbox.json(&format!("parentesco {pair}"));
        assert_eq!(answer["relacion"], relation, "{pair}");
    }
    assert_eq!(sandbox.json("parentesco B D")["afinidad"], Value::Null);
}

#[test]
fn a_damaged_record_gives_nothing_to_the_one_before() {
    let sandbox = tree(
        "0 @I1@ INDI;1 NOTE Dijo que;0 hijos tuvo;1 SEX F;@I2@ INDI;1 SEX M;0 @I3 INDI;1 SEX M",
    );
    assert_eq!(sandbox.sql("SELECT sex FROM people"), ["F"]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([6, 8]));
}

#[test]
fn what_is_disproven_is_not_restored_by_another_line() {
    let disproven = "1 FAMC @F1@;2 STAT DISPROVEN";
    for (in_child, in_family, expected) in [
        ("1 BIRT;2 FAMC @F1@", "", "other other"),
        ("1 FAMC @F1@;2 PEDI BIRTH", "", "other other"),
        ("", "1 CHIL @I3@;2 _FREL Natural", "other other"),
        ("1 ADOP;2 FAMC @F1@", "", "adoption adoption"),
        ("2 PEDI ADOPTED;1 ADOP;2 FAMC @F1@", "", "other other"),
        ("2 PEDI ADOPTED;1 BIRT;2 FAMC @F1@", "", "birth birth"),
    ] {
        let kinds = kinds(&format!("{disproven};{in_child}"), in_family);
        assert_eq!(kinds, expected, "{in_child} / {in_family}");
    }
}

#[test]
fn a_name_takes_the_pieces_that_it_lacks() {
    for (lines, expected) in [
        ("1 NAME /Paz/;2 GIVN Luis", "Luis Paz"),
        ("1 NAME /Martín/ hijo;2 GIVN Martín", "Martín Martín hijo"),
        ("1 NAME Luis //;2 GIVN Luis;2 SURN Paz", "Luis Paz"),
        ("1 NAME Luis;2 SPFX de;2 SURN Paz, Gil", "Luis de Paz Gil"),
        ("1 NAME //;2 GIVN Ana;2 SURN Paz;2 SURN Gil", "Ana Paz Gil"),
        ("1 NAME;2 GIVN Ana;1 NAME Otra /Rey/", "Ana"),
        ("1 NAME Luis Perez;2 GIVN Luis;2 SURN Pérez", "Luis Perez"),
        ("1 NAME /Wang/ Wei;2 GIVN Wei", "Wang Wei"),
        ("1 NAME Pepe /Paz/;2 GIVN José;2 SURN Pax", "Pepe Paz"),
    ] {
        let sandbox = tree(&format!("0 @I1@ INDI;{lines}"));
        assert_eq!(sandbox.sql("SELECT name FROM people"), [expected]);
    }
}

#[test]
fn a_couple_is_married_unless_the_file_denies_it() {
    for (in_person, in_family, expected) in [
        ("", "1 NO MARR", "pareja"),
        ("", "1 _NMR", "pareja"),
        ("", "1 MARR;2 NOTE Sin datos;1 _NMR Y", "pareja"),
        ("", "1 _STAT NEVER MARRIED", "pareja"),
        ("", "1 MARR;2 DATE 1990;2 TYPE not married", "pareja"),
        ("1 NO MARR", "", "pareja"),
        ("", "1 NO DIV", "cónyuge"),
        ("", "1 NO MARR;2 DATE TO 1900", "cónyuge"),
        ("", "1 _NMR;2 DATE 1890;1 MARR;2 DATE 1900", "cónyuge"),
        ("1 NO MARR", "1 MARR Y", "cónyuge"),
    ] {
        let sandbox = tree(&format!(
            "0 @A@ INDI;{in_person};0 @B@ INDI;0 @F@ FAM;1 HUSB @A@;1 WIFE @B@;{in_family}"
        ));
        let answer = sandbox.json("parentesco A B");
        assert_eq!(answer["relacion"], expected, "{in_person} / {in_family}");
    }
}

/// B and C are siblings, and so are D and E. B is with D, and C is married to F.
fn two_couples(of_first_couple: &str) -> Sandbox {
    tree(&format!(
        "0 @A@ INDI;0 @B@ INDI;0 @C@ INDI;0 @D@ INDI;1 SEX F;0 @E@ INDI;0 @F@ INDI;0 @G@ INDI;\
         0 @1@ FAM;1 HUSB @A@;1 CHIL @B@;1 CHIL @C@;0 @2@ FAM;1 HUSB @G@;1 CHIL @D@;1 CHIL @E@;\
         0 @3@ FAM;1 HUSB @B@;1 WIFE @D@;{of_first_couple};0 @4@ FAM;1 HUSB @F@;1 WIFE @C@"
    ))
}

#[test]
fn spouses_of_siblings_and_siblings_of_spouses() {
    let sandbox = two_couples("1 MARR");
    for (pair, relation) in [
        ("D F", json!("concuñado")),
        ("F D", json!("concuñada")),
        ("C E", json!("concuñado")),
        ("E F", Value::Null),
    ] {
        let answer = sandbox.json(&format!("parentesco {pair}"));
        assert_eq!(answer["afinidad"], relation, "{pair}");
    }
    sandbox.ok("parentesco D F --salida f.svg");
    assert_eq!(sandbox.read("f.svg").matches("matrimonio").count(), 2);
}

#[test]
fn an_unmarried_couple_makes_no_in_laws() {
    let sandbox = two_couples("1 NO MARR");
    for pair in ["D A", "D C", "D F", "C E", "A G"] {
        let answer = sandbox.json(&format!("parentesco {pair}"));
        assert_eq!(answer["afinidad"], Value::Null, "{pair}");
    }
    sandbox.ok("parentesco B D --salida f.dot");
    assert_has(&sandbox.read("f.dot"), &[r#"label="pareja""#]);
}

#[test]
fn years_say_how_sure_they_are_and_json_keeps_the_text() {
    let sandbox = tree(
        "0 @I1@ INDI;1 NAME Luis Paz;1 BIRT;2 DATE BEF 1700;1 DEAT;2 DATE ABT 1760;\
         0 @I2@ INDI;1 NAME Cayo Paz;1 BIRT;2 DATE 100 B.C.;1 DEAT;2 DATE -44",
    );
    assert_has(
        &sandbox.ok("familia buscar Paz"),
        &["n. antes de 1700, m. hacia 1760", "100 a. C.–44 a. C."],
    );
    let deaths = sandbox.column("familia buscar Paz", "defuncion");
    assert_eq!(deaths, json!(["-44", "ABT 1760"]));
}

#[test]
fn mended_lines_are_listed() {
    let sandbox = tree("0 @I1@ INDI;1 name Ana;1 NOTE Dijo;que no");
    let listing = "rechazos --reparadas";
    assert_eq!(sandbox.column(listing, "linea"), json!([3, 5]));
    assert_has(&sandbox.ok(listing), &["«1 NAME Ana»", "«que no»"]);
}
