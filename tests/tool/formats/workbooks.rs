//! Each sheet of a workbook is a table.

use serde_json::json;

use crate::support::{Sandbox, assert_has, column, zip};

const HERD: &str = "id,padre,madre\n1,#N/A,\n2,,\n3,1,2";
const GLOSSARY: &str = "Tema 3\n\npalabra,definición\nsol,Astro del día\nmal";

/// The rows of a sheet, with each cell written by `cell`.
fn rows(table: &str, row_tag: &str, cell: impl Fn(&str) -> String) -> String {
    let row = |line: &str| {
        let cells: String = line.split(',').map(&cell).collect();
        format!("<{row_tag}>{cells}</{row_tag}>")
    };
    table.lines().map(row).collect()
}

fn excel_cell(cell: &str) -> String {
    match cell {
        "" => "<c/>".into(),
        "#N/A" => "<c t=\"e\"><v>#N/A</v></c>".into(),
        _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
        _ => format!("<c t=\"inlineStr\"><is><t>{cell}</t></is></c>"),
    }
}

/// From each sheet's name and the XML of its rows. One called `Oculta` is hidden.
fn excel_of_rows(sheets: &[(&str, String)]) -> Vec<u8> {
    const SCHEMA: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id=\"{id}\" Type=\"{SCHEMA}/{kind}\" Target=\"{target}\"/>")
    };
    let mut members = Vec::new();
    let mut list = String::new();
    let mut relations = String::new();
    for (number, (name, rows)) in sheets.iter().enumerate() {
        let state = if *name == "Oculta" {
            "hidden"
        } else {
            "visible"
        };
        let path = format!("worksheets/{number}.xml");
        list += &format!("<sheet name=\"{name}\" state=\"{state}\" r:id=\"r{number}\"/>");
        relations += &relation(&format!("r{number}"), "worksheet", &path);
        members.push((
            format!("xl/{path}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = relation("r", "officeDocument", "xl/workbook.xml");
    members.extend([
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r=\"{SCHEMA}\"><sheets>{list}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{relations}</Relationships>"),
        ),
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
    ]);
    let members: Vec<_> = members
        .iter()
        .map(|(name, xml)| (name.as_str(), xml.as_str()))
        .collect();
    zip(&members)
}

fn excel(sheets: &[(&str, &str)]) -> Vec<u8> {
    let sheet = |&(name, table)| (name, rows(table, "row", excel_cell));
    excel_of_rows(&sheets.iter().map(sheet).collect::<Vec<_>>())
}

fn open_document(table: &str) -> Vec<u8> {
    let cell = |cell: &str| {
        format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{cell}</text:p></table:table-cell>"
        )
    };
    let rows = rows(table, "table:table-row", cell);
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!("<table:table table:name=\"Hoja1\">{rows}</table:table>"),
        ),
    ])
}

#[test]
fn a_workbook_with_one_table_stands_for_it() {
    let old_excel = include_bytes!("../../fixtures/herd.xls").to_vec();
    for workbook in [
        excel(&[("Hoja1", HERD), ("Hoja2", "")]),
        open_document(HERD),
        old_excel,
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("libro", workbook);
        assert!(
            sandbox
                .imported("libro", "ruta")
                .as_str()
                .unwrap()
                .ends_with("libro")
        );
        assert_eq!(sandbox.links(), ["1>3", "2>3"]);
        assert_eq!(sandbox.imported("libro", "estado"), "sin cambios");
    }
}

#[test]
fn each_sheet_is_a_source_whose_lines_are_its_rows() {
    let sandbox = Sandbox::new();
    let sheets = [
        ("Rebaño", HERD),
        ("Voces", GLOSSARY),
        ("Oculta", "padre,hijo\nA,B"),
    ];
    sandbox.write("l.xlsx", excel(&sheets));
    assert_has(
        &sandbox.run("import l.xlsx").err,
        &["l.xlsx/Oculta", "oculta"],
    );
    let kinds = || column(&sandbox.json("estado")["fuentes"], "tipo");
    assert_eq!(kinds(), json!(["parentesco", "palabras"]));
    assert_eq!(sandbox.column("rechazos", "linea"), json!([5]));

    sandbox.ok("import l.xlsx/Oculta");
    sandbox.write("l.xlsx", excel(&sheets[1..]));
    sandbox.ok("import l.xlsx");
    assert_eq!(sandbox.links(), ["A>B"]);
}

#[cfg(unix)]
#[test]
fn a_doubtful_sheet_is_settled_by_its_own_command() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "l.xlsx",
        excel(&[("Mi hoja", "Ana,Beto"), ("Gastos", "pan,2")]),
    );
    let refusal = sandbox.run("import l.xlsx").err;
    sandbox.shell(
        refusal
            .lines()
            .find(|line| line.starts_with("  tool"))
            .unwrap(),
    );
    assert_eq!(sandbox.imported("l.xlsx", "estado"), "sin cambios");
    assert_eq!(sandbox.links(), ["Ana>Beto"]);
}

#[test]
fn a_workbook_may_be_in_an_archive() {
    let sandbox = Sandbox::new();
    sandbox.write("a.zip", zip(&[("l.xlsx", excel(&[("Hoja1", HERD)]))]));
    sandbox.write("b.zip", zip(&[("texto.xls", "padre,hijo\nA,B\n")]));
    sandbox.ok("import a.zip b.zip");
    assert_eq!(sandbox.links(), ["1>3", "2>3", "A>B"]);
}

#[test]
fn a_cell_in_the_far_corner_is_refused() {
    let corner = "<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row>";
    let sandbox = Sandbox::new();
    sandbox.write(
        "l.xlsx",
        excel_of_rows(&[("Hoja1", rows(HERD, "row", excel_cell) + corner)]),
    );
    sandbox.fails("import l.xlsx", &["«Hoja1»", "CSV"]);
}
