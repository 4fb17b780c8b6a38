use std::io::read_to_string;

use calamine::{Data, Reader, Xlsx, open_workbook};
use serde_json::json;

use super::{FARMS, farms};
use crate::support::{Sandbox, assert_has, column, pdf_text};

fn sheet(sandbox: &Sandbox, name: &str) -> Vec<Vec<Data>> {
    let mut book: Xlsx<_> = open_workbook(sandbox.path("a.xlsx")).unwrap();
    assert!(book.worksheet_formula(name).unwrap().is_empty());
    book.worksheet_range(name)
        .unwrap()
        .rows()
        .map(Vec::from)
        .collect()
}

fn text(cell: &str) -> Data {
    Data::String(cell.into())
}

#[test]
fn the_animals_sheet_has_typed_cells_under_a_frozen_header() {
    let book = "id;padre;madre;sexo;nacimiento;Chip;Peso;Nota;Baja\n\
                007;;;macho;2010;724000000000001;12,5;=1+1;\n\
                724000000000009;007;;hembra;01/06/2011;12;3;@x;12/03/2020\n";
    let sandbox = Sandbox::with(&[("f.csv", book)]);
    sandbox.ok("familia resumen --salida a.xlsx");
    let rows = sheet(&sandbox, "Animales");
    let cell = |row: usize, header| {
        rows[row][rows[0].iter().position(|it| *it == text(header)).unwrap()].clone()
    };
    for (row, header, expected) in [
        (1, "id", text("007")),
        (2, "id", text("724000000000009")),
        (2, "padre", text("007")),
        (1, "nacimiento", Data::Float(2010.0)),
        (1, "Chip", text("724000000000001")),
        (1, "Peso", Data::Float(12.5)),
        (1, "Nota", text("=1+1")),
        (2, "consanguinidad", Data::Float(0.0)),
        (2, "coancestria_media", Data::Float(0.375)),
    ] {
        assert_eq!(cell(row, header), expected, "{header}");
    }
    for (header, serial) in [("nacimiento", 40695.0), ("Baja", 43902.0)] {
        assert!(matches!(cell(2, header), Data::DateTime(day) if day.as_f64() == serial));
    }
    let file = std::fs::File::open(sandbox.path("a.xlsx")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let xml = read_to_string(archive.by_name("xl/worksheets/sheet2.xml").unwrap()).unwrap();
    assert_has(&xml, &["ySplit=\"1\"", "state=\"frozen\""]);
}

#[test]
fn the_animals_sheet_imports_back() {
    let plants = "id,progenitor,progenitor2\nA,,\nB,A,A\nC,B,B\nD,C,A\n";
    // These two files use one id for two animals.
    let twins = [
        ("1.csv", "id,padre,madre\n1,2,3\n"),
        ("2.csv", "id,padre,madre\n1,4,5\n"),
    ];
    for files in [&[("f.csv", FARMS)][..], &[("f.csv", plants)], &twins] {
        let sandbox = Sandbox::with(files);
        let figures = |options: &str| {
            let mut report = sandbox.json(&format!("familia resumen --vivos {options}"));
            report["ancestros"] = column(&report["ancestros"], "aporte");
            report
        };
        let before = figures("");
        sandbox.ok("familia resumen --salida a.xlsx");
        for (path, database) in [("a.xlsx/Animales", "b.db"), ("a.xlsx", "c.db")] {
            let imported = sandbox.imported(&format!("{path} --db {database}"), "rechazadas");
            assert_eq!(imported, json!(0), "{path}");
            assert_eq!(figures(&format!("--db {database}")), before);
        }
    }
}

#[test]
fn the_rankings_and_the_plan_are_workbooks_too() {
    let sandbox = farms();
    for (command, name, rows, last) in [
        (
            "consanguinidad --limite 2",
            "Consanguinidad",
            2,
            Data::Float(0.0),
        ),
        (
            "coancestria --donde Ganadería=Sur",
            "Coancestría",
            2,
            Data::Float(0.375),
        ),
        ("parejas V1", "Parejas", 2, Data::Float(0.25)),
        ("cruces --misma Ganadería", "Cruces", 2, text("V2")),
        (
            "cruces --misma Ganadería",
            "Sin cruce",
            1,
            text("no hay ningún macho con «Peñón» en «Ganadería»"),
        ),
    ] {
        assert_has(
            &sandbox.ok(&format!("familia {command} --salida a.xlsx")),
            &["Libro escrito en a.xlsx."],
        );
        let sheet = sheet(&sandbox, name);
        assert_eq!(
            (sheet.len() - 1, sheet[rows].last()),
            (rows, Some(&last)),
            "{command}"
        );
    }
    assert_eq!(sandbox.run("familia cruces --salida a.pdf").status, Some(2));
}

#[test]
fn a_certificate_has_three_generations_and_the_inbreeding() {
    let book = "id,nombre,padre,madre,Capa\n1,Remoto,,,\n2,Viejo,1,,\n3,Toro,2,,\n4,Rayo,3,,\n\
                5,Brisa,3,,\n6,Canela,4,5,roja\n";
    let sandbox = Sandbox::with(&[("f.csv", book)]);
    sandbox.ok("familia ficha Canela --salida c.pdf");
    let [page] = &pdf_text::texts(&sandbox.path("c.pdf"))[..] else {
        panic!("a certificate is one page");
    };
    assert_has(
        page,
        &[
            "Canela",
            "Capa: roja",
            "0.125 (12.5 %)",
            "Padre Rayo",
            "Madre Brisa",
        ],
    );
    assert_has(page, &["Abuelo Toro", "Bisabuelo Viejo", "No consta"]);
    assert!(!page.contains("Remoto"));
}

#[test]
fn a_certificate_withholds_what_a_chart_does() {
    let tree = "0 HEAD\n0 @I1@ INDI\n1 NAME Ana\n1 DEAT Y\n0 @I2@ INDI\n1 NAME Secreto\n1 RESN confidential\n\
                0 @F1@ FAM\n1 HUSB @I2@\n1 CHIL @I1@\n0 TRLR\n";
    let sandbox = Sandbox::with(&[("a.ged", tree)]);
    for (option, is_shown) in [("", false), ("--con-reservado", true)] {
        sandbox.ok(&format!("familia ficha Ana --salida c.pdf {option}"));
        let page = pdf_text::texts(&sandbox.path("c.pdf")).concat();
        assert_eq!(page.contains("Secreto"), is_shown, "{page}");
    }
}

#[test]
fn the_report_defines_each_figure_and_says_whom_it_is_about() {
    let sandbox = Sandbox::with_examples();
    let command = "familia resumen --vivos --donde Índice>100";
    sandbox.ok(&format!("{command} --salida r.pdf"));
    let printed = pdf_text::texts(&sandbox.path("r.pdf")).join(" ");
    for line in sandbox.ok(command).lines().take(9) {
        let (name, value) = line.split_once(": ").unwrap();
        assert_has(&printed, &[&format!("{value} {name}")]);
    }
    assert_has(
        &printed,
        &[
            "Libro: vacas.csv",
            "siguen vivos en el rebaño y cumplen «Índice>100»",
        ],
    );
    assert_has(
        &printed,
        &[
            "1 / (2 × la coancestría media)",
            "explican la mitad",
            "por año de nacimiento",
        ],
    );
}

#[test]
fn the_whole_report_imports_with_no_warning() {
    let sandbox = farms();
    sandbox.ok("familia resumen --salida a.xlsx");
    let ran = sandbox.run("import a.xlsx --db b.db");
    assert_has(&ran.out, &["a.xlsx/Animales"]);
    assert_eq!(ran.err, "");
    sandbox.fails("import a.xlsx/Resumen --db b.db", &["cada columna"]);
}

#[test]
fn no_answer_is_written_over_a_list_that_it_reads() {
    let sandbox = farms();
    sandbox.write("g.csv", "T1\nV2\n");
    sandbox.ok("familia contribuciones --salida c.xlsx");
    for command in [
        "contribuciones --grupo g.csv --salida ./g.csv",
        "cruces --cupos c.xlsx --salida c.xlsx",
        "resumen --grupo c.xlsx --salida c.xlsx",
        "coancestria --grupo c.xlsx --salida c.xlsx",
    ] {
        assert_has(
            &sandbox.run(&format!("familia {command}")).err,
            &["no se sobrescribe"],
        );
    }
    assert_eq!(sandbox.read("g.csv"), "T1\nV2\n");
}
