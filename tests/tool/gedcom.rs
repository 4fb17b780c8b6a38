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
