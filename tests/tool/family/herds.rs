//! One herd in several tables, and the link that a cycle loses.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has};

const BOOK: &str = "S1,,,macho\nD1,,,hembra\nD2,,,hembra\nA,S1,D1,macho\nB,S1,D2,hembra\n";
const BIRTHS: &str = "C,A,B,hembra\n";

fn table(rows: &str) -> String {
    format!("id,padre,madre,sexo\n{rows}")
}

fn with_book() -> Sandbox {
    Sandbox::with(&[("book.csv", &table(BOOK))])
}

fn animals(sandbox: &Sandbox) -> Value {
    sandbox.json("estado")["personas"].take()
}

fn inbreeding(sandbox: &Sandbox, animal: &str) -> Value {
    sandbox.json(&format!("familia consanguinidad {animal}"))[0]["consanguinidad"].take()
}

#[test]
fn next_years_book_and_a_file_of_births_are_the_same_herd_in_either_order() {
    for later in [format!("{BOOK}{BIRTHS}"), BIRTHS.to_owned()] {
        for order in ["book.csv later.csv", "later.csv book.csv"] {
            let sandbox = Sandbox::new();
            sandbox.write("book.csv", table(BOOK));
            sandbox.write("later.csv", table(&later));
            let import = sandbox.run(&format!("import {order}"));
            assert_has(&import.err, &["mismo rebaño", "--rebano otro"]);
            assert_eq!(animals(&sandbox), 6);
            assert_eq!(sandbox.json("estado")["vinculos"], 6);
            assert_eq!(inbreeding(&sandbox, "C"), 0.125);

            sandbox.ok("quitar later.csv");
            assert_eq!(animals(&sandbox), 5);
        }
    }
}

#[test]
fn founders_may_have_a_table_of_their_own_with_their_names() {
    let founders = "id,nombre,padre,madre\nS,Trueno,,\nD,Lucera,,\nE,Perla,S,\n";
    let sandbox = Sandbox::with(&[
        ("young.csv", &table("A,S,D,macho\n")),
        ("old.csv", founders),
    ]);
    assert_eq!(animals(&sandbox), 4);
    let parents = &sandbox.json("familia ficha A")["padres"];
    assert_eq!(
        [&parents[0]["nombre"], &parents[1]["nombre"]],
        ["Trueno", "Lucera"]
    );
}

#[test]
fn herds_that_merely_share_ids_stay_apart_in_silence() {
    for other in [
        // Only founders, and an animal whose parents one table leaves blank.
        "S1,,,macho\nD1,,,hembra\nA,,,macho\nX,S1,D1,macho\n",
        "P,,,macho\nQ,,,hembra\nA,P,Q,macho\nB,P,Q,hembra\n",
        // The sire that has no row here is a female in the book.
        "X,B,,macho\n",
    ] {
        let sandbox = with_book();
        sandbox.write("other.csv", table(other));
        let import = sandbox.run("import other.csv");
        assert_eq!(
            (import.status, import.err.as_str()),
            (Some(0), ""),
            "{other}"
        );
        assert_eq!(sandbox.sql("SELECT 'joined' FROM joined_people"), [""; 0]);
    }
}

#[test]
fn mixed_evidence_is_refused_until_the_user_settles_it() {
    let corrected = table(&(BOOK.replace("B,S1,D2", "B,S1,D1") + BIRTHS));
    let sandbox = with_book();
    sandbox.write("next.csv", &corrected);
    sandbox.fails(
        "import next.csv",
        &[
            "next.csv",
            "book.csv",
            "«B»",
            "--rebano mismo",
            "--rebano otro",
        ],
    );
    assert_eq!(animals(&sandbox), 5);

    sandbox.ok("import next.csv --rebano otro");
    assert_eq!(animals(&sandbox), 11);
    sandbox.ok("import next.csv --rebano mismo");
    assert_eq!(animals(&sandbox), 6);
    // The later table's dam counts, so the parents of C are full siblings.
    assert_eq!(inbreeding(&sandbox, "C"), 0.25);
    assert_eq!(
        sandbox.json("familia ficha B")["padres"]
            .as_array()
            .unwrap()
            .len(),
        2
    );

    sandbox.write("next.csv", corrected + "E,A,B,macho\n");
    sandbox.ok("import next.csv");
    assert_eq!(animals(&sandbox), 7);
    sandbox.ok("quitar next.csv");
    assert_eq!(sandbox.json("parentesco B D2")["grado"], 1);
    sandbox.fails("import next.csv", &["--rebano"]);
}

#[test]
fn births_whose_parents_two_herds_have_are_not_guessed_into_one() {
    let other = table("P,,,macho\nQ,,,hembra\nA,P,Q,macho\nB,P,Q,hembra\n");
    let sandbox = Sandbox::with(&[("book.csv", &table(BOOK)), ("other.csv", &other)]);
    sandbox.write("births.csv", table(BIRTHS));
    sandbox.fails("import births.csv", &["other.csv", "--rebano"]);
    sandbox.ok("import births.csv --rebano mismo");
    assert_eq!(animals(&sandbox), 10);
    assert_eq!(inbreeding(&sandbox, "C"), 0.25);
}

const CYCLE: &str = "id,madre,nacimiento\nOld,Young,1976\nMid,Old,1987\nYoung,Mid,2004\n";

#[test]
fn a_cycle_loses_the_link_that_its_dates_refute_or_else_the_last() {
    let undated = CYCLE.replace("1976", "");
    for (herd, line) in [(CYCLE, 2), (&undated, 4)] {
        let sandbox = Sandbox::with(&[("f.csv", herd)]);
        assert_eq!(sandbox.column("rechazos", "linea"), json!([line]));
    }
}

#[test]
fn a_stored_cycle_is_cut_again_when_its_tables_are_rebuilt() {
    let sandbox = Sandbox::with(&[("f.csv", &CYCLE.replace("1976", ""))]);
    let as_an_old_release_left_it =
        "UPDATE people SET born = '1976' WHERE xref = 'Old'; DELETE FROM family_graph";
    sandbox
        .database()
        .execute_batch(as_an_old_release_left_it)
        .unwrap();
    assert_eq!(sandbox.column("rechazos", "linea"), json!([2]));
    assert_eq!(sandbox.json("parentesco Young Old")["grado"], 2);
}

#[test]
fn files_that_share_names_say_which() {
    let sandbox = Sandbox::with(&[("a.csv", "padre,hijo\nAna,Beto\nBeto,Eva\n")]);
    sandbox.write("b.csv", "padre,hijo\nEva,Noa\nLuis,Beto\n");
    assert_has(
        &sandbox.run("import b.csv").err,
        &["b.csv y ", "a.csv nombran a «Eva» y «Beto»"],
    );
    assert_eq!(sandbox.run("import b.csv").err, "");
}

#[test]
fn parents_with_no_row_do_not_outweigh_a_herd_of_conflicts() {
    let young = |parents: &str| String::from_iter((10..22).map(|id| format!("{id},{parents},\n")));
    let book = table(&format!("1,,,\n2,,,\n3,,,\n4,,,\n{}", young("1,2")));
    let sandbox = Sandbox::with(&[("book.csv", &book)]);
    sandbox.write("other.csv", table(&young("3,4")));
    assert_eq!(sandbox.run("import other.csv").err, "");
    assert_eq!(animals(&sandbox), 30);
}

#[test]
fn an_animal_of_two_tables_has_the_data_of_both_and_is_parted_by_importing() {
    let births = "id,padre,madre,defuncion\nA,S1,D1,2020\nC,A,B,\n";
    let sandbox = Sandbox::with(&[("book.csv", &table(BOOK)), ("births.csv", births)]);
    assert_eq!(
        sandbox.column("familia parejas D2", "id"),
        json!(["S1", "C"])
    );
    sandbox.fails("familia separar A", &["births.csv con --rebano otro"]);
}

#[test]
fn a_books_own_slip_does_not_part_its_years() {
    let header = "id,madre,nacimiento\n";
    let dams = String::from_iter((0..10).map(|n| format!("D{n},,1990\n")));
    let calves = String::from_iter((0..10).map(|n| format!("C{n},D{n},2000\n")));
    let sandbox = Sandbox::with(&[
        ("a.csv", &format!("{header}{dams}Late,,2015\n")),
        ("b.csv", &format!("{header}{calves}X,Late,2000\n")),
        // Against the first table it has only the slip, and the second bears it out.
        ("c.csv", &format!("{header}Y,Late,2005\nZ,C0,2005\n")),
    ]);
    assert_eq!(animals(&sandbox), 24);
}

#[test]
fn a_cycle_through_two_tables_loses_the_link_that_its_dates_refute() {
    let old = "id,madre,nacimiento\nOld,Young,1976\nMid,Old,1987\n";
    let young = "id,madre,nacimiento\nYoung,Mid,2004\n";
    for order in ["old.csv young.csv", "young.csv old.csv"] {
        let sandbox = Sandbox::new();
        sandbox.write("old.csv", old);
        sandbox.write("young.csv", young);
        let import = sandbox.run(&format!("import {order} --rebano mismo"));
        assert_has(&import.err, &["old.csv: línea 2", "ciclo"]);
        assert_eq!(sandbox.json("parentesco Young Old")["grado"], 2);
        assert_eq!(sandbox.json("familia ficha Old")["padres"], json!([]));
    }
}
