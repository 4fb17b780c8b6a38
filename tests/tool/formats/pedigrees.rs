//! Herd books as breeders keep them.

use serde_json::json;

use crate::support::{Sandbox, assert_has};

fn with(table: &str) -> Sandbox {
    Sandbox::with(&[("t", table)])
}

/// `Sandbox::links` gives names, which namesakes share.
fn links_by_id(sandbox: &Sandbox) -> Vec<String> {
    sandbox.sql(
        "SELECT parent.xref || '>' || child.xref FROM parent_links
         JOIN people AS parent ON parent.id = parent_id
         JOIN people AS child ON child.id = child_id ORDER BY 1",
    )
}

#[test]
fn namesakes_are_told_apart_by_their_tags() {
    let rows = "R1;Luna;;\nR2;Toro;;\nR3;Perla;Luna;Toro\nR4;Perla;Luna;Toro\nR5;Sol;R4;Toro\n";
    for tag in ["Nº registro", "id", "Chip", "LOE"] {
        let sandbox = with(&format!("{tag};Nombre;Madre;Padre\n{rows}"));
        let links = ["R1>R3", "R1>R4", "R2>R3", "R2>R4", "R2>R5", "R4>R5"];
        assert_eq!(links_by_id(&sandbox), links, "{tag}");
        assert_eq!(
            sandbox.column("familia buscar Perla", "id"),
            json!(["R3", "R4"])
        );
    }
}

#[test]
fn a_parents_name_is_that_of_the_only_namesake_who_fits() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t",
        "nombre,sexo,nacimiento,padre,madre\nCruz,H,2010,,\nCruz,M,2011,,\nSol,M,2014,Cruz,Cruz\n\
         Cruz,H,2018,Sol,Cruz\nMar,H,2022,Sol,Cruz\nMar,H,2022,Sol,Cruz\n",
    );
    let warnings = sandbox.run("import t").err;
    assert_has(
        &warnings,
        &["«Cruz_1» y «Cruz_2»", "línea 6: «Cruz» puede ser"],
    );
    assert_eq!(
        links_by_id(&sandbox),
        [
            "Cruz_1>Cruz_3",
            "Cruz_1>Sol",
            "Cruz_2>Sol",
            "Sol>Cruz_3",
            "Sol>Mar"
        ]
    );
    assert_eq!(sandbox.json("estado")["personas"], 5);
}

#[test]
fn a_phrase_for_nobody_is_no_parent() {
    for parents in [
        "no father,no mother",
        "Padre desconocido,MADRE DESCONOCIDA",
        "(not recorded),sin identificar",
        "Carnero desconocido,nadie",
        "not in the book,N/C",
        "Forastero,Forastero",
        "—,¿?",
        "s/p,S/M",
    ] {
        let rows = format!("A,{parents},M\nB,{parents},F\nC,A,B,F\n");
        let sandbox = with(&format!("id,padre,madre,sexo\n{rows}"));
        assert_eq!(sandbox.links(), ["A>C", "B>C"], "{parents}");
        assert_eq!(sandbox.json("estado")["personas"], 3, "{parents}");
    }
    let horses = with("id,padre,madre\nNadie,,\nC,No Way Back,Nadie\n");
    assert_eq!(horses.links(), ["Nadie>C", "No Way Back>C"]);
}

#[test]
fn five_digits_in_a_column_of_dates_are_a_date() {
    let sandbox = with(
        "id;padre;madre;nacimiento;muerte\n40000;;;36526;43831,75\nB;;;-29147;1900\nC;40000;B;;\n",
    );
    assert_eq!(
        sandbox.sql("SELECT xref || ' ' || born || ' ' || died FROM people WHERE born <> ''"),
        ["40000 2000-01-01 2020-01-01", "B 1820-03-12 1900"]
    );
}

#[cfg(unix)]
#[test]
fn the_warning_about_an_id_in_two_families_gives_its_cure() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t",
        "familia,id,padre,madre\nx,A,,\nx,B,A,\ny,A,,\ny,C,A,\n",
    );
    let warning = sandbox.run("import t").err;
    let cure = warning
        .lines()
        .find_map(|line| line.split_once("«familia»: "));
    sandbox.shell(cure.unwrap().1);
    assert_eq!(sandbox.links(), ["A>B", "A>C"]);
}
