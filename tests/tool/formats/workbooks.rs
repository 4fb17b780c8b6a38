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
        "=" => "<c><f>A2</f><v/></c>".into(),
        "=\"\"" => "<c t=\"str\"><f>A2</f><v></v></c>".into(),
        _ if let Some(day) = cell.strip_prefix("día ") => format!("<c s=\"1\"><v>{day}</v></c>"),
        _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
        _ => format!("<c t=\"inlineStr\"><is><t>{cell}</t></is></c>"),
    }
}

/// From each sheet's name and the XML of its rows. One called `Oculta` is hidden.
fn excel_of_rows(sheets: &[(&str, String)], merged: &[&str]) -> Vec<u8> {
    const STYLES: &str =
        "<styleSheet><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"14\"/></cellXfs></styleSheet>";
    let merge = |range| format!("<mergeCell ref=\"{range}\"/>");
    let merged: String = merged.iter().map(merge).collect();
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
            format!("<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"),
        ));
    }
    let root = relation("r", "officeDocument", "xl/workbook.xml");
    members.extend([
        ("xl/styles.xml".into(), STYLES.into()),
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
    excel_of_rows(&sheets.iter().map(sheet).collect::<Vec<_>>(), &[])
}

fn open_document(table: &str) -> Vec<u8> {
    // A cell is `text`, `text@attributes` or `@attributes`.
    let cell = |cell: &str| {
        let (text, attributes) = cell.split_once('@').unwrap_or((cell, ""));
        let content = match text {
            "" => String::new(),
            _ => format!("<text:p>{text}</text:p>"),
        };
        let note = "<office:annotation><text:p>Nota</text:p></office:annotation>";
        format!("<table:table-cell {attributes}>{note}{content}</table:table-cell>")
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

fn with(workbook: Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("libro", workbook);
    sandbox.ok("import libro");
    sandbox
}

#[test]
fn a_far_cell_costs_no_record() {
    let far = "<row r=\"60000\"><c r=\"XFD60000\"><v>1</v></c></row>";
    let noted = format!("{HERD},,,Pesar en mayo");
    let sheet = ("Hoja1", rows(&noted, "row", excel_cell) + far);
    let open = open_document(&format!("{HERD}\n@table:number-columns-repeated='16383',1"));
    for (workbook, line) in [(excel_of_rows(&[sheet], &[]), 60000), (open, 5)] {
        let sandbox = with(workbook);
        assert_eq!(sandbox.links(), ["1>3", "2>3"]);
        assert_eq!(sandbox.column("rechazos", "linea"), json!([line]));
    }
}

#[test]
fn merged_cells_fill_their_range_and_titles_stay_titles() {
    let table = "Rebaño\nid,padre,madre,Peso\n,,,al nacer\nCamada 1\nC,A,B\nD\nE,,G";
    let merged = [
        "A1:D1",
        "A2:A3",
        "B2:B3",
        "C2:C3",
        "A4:D4",
        "B5:B1048576",
        "C5:C6",
    ];
    let excel = excel_of_rows(&[("Hoja1", rows(table, "row", excel_cell))], &merged);
    let open = open_document(
        "id,padre,madre\nC,A@table:number-rows-spanned='3',B@table:number-rows-spanned='2'\nD\nE,,G",
    );
    for sandbox in [excel, open].map(with) {
        assert_eq!(sandbox.links(), ["A>C", "A>D", "A>E", "B>C", "B>D", "G>E"]);
        assert_eq!(sandbox.json("estado")["personas"], 6);
        assert_eq!(sandbox.json("rechazos"), json!([]));
    }
}

#[test]
fn dates_before_1900_are_dates() {
    let table = "id,padre,madre,nacimiento\nA,,,día -29147\nB,A,,día 36526\nC,A,,43831";
    let open = open_document(
        "id,padre,madre,nacimiento\nA,,,x@office:date-value='1820-03-12'\n\
         B,A,,@office:date-value='2000-01-01T10:00:00'\nC,A,,43.831@office:value='43831'",
    );
    for sandbox in [excel(&[("Hoja1", table)]), open].map(with) {
        let births = sandbox.sql("SELECT born FROM people ORDER BY xref");
        assert_eq!(births, ["1820-03-12", "2000-01-01", "2020-01-01"]);
    }
}

#[test]
fn an_id_or_a_parent_that_is_an_unsaved_formula_rejects_its_row() {
    let table = "id,padre,madre,sexo\nB,=,A\n=,A\nC,=\"\",A,=,=";
    let open = table.replace("=\"\"", "=  office:string-value=''");
    let open = open
        .replace(",=", ",@table:formula='A2'")
        .replace("\n=", "\n@table:formula='A2'");
    for sandbox in [excel(&[("Hoja1", table)]), open_document(&open)].map(with) {
        assert_eq!(sandbox.links(), ["A>C"]);
        assert_eq!(sandbox.column("rechazos", "linea"), json!([2, 3]));
        assert_has(&sandbox.ok("rechazos"), &["columna 2 tiene una fórmula"]);
    }
}

#[test]
fn a_group_may_be_a_workbook() {
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    let group = "Vivos\nFinca,Crotal\nNorte,3\nSur &amp; Este,2";
    let excel = excel(&[
        ("Notas", "Pesar en mayo"),
        ("Vivos", group),
        ("Oculta", "1"),
    ]);
    for workbook in [zip(&[("g.xlsx", &excel)]), excel, open_document(group)] {
        sandbox.write("g", workbook);
        let ids = sandbox.column("familia consanguinidad --grupo g", "id");
        assert_eq!(ids, json!(["2", "3"]));
    }
}

#[test]
fn a_far_cell_beside_the_header_is_no_column() {
    let far = "<c r=\"XFD1\"><v>1</v></c></row>";
    let in_header = rows(HERD, "row", excel_cell).replacen("</row>", far, 1);
    let sandbox = Sandbox::new();
    sandbox.write("libro", excel_of_rows(&[("Hoja1", in_header)], &[]));
    assert!(!sandbox.run("import libro").out.contains("Otros datos"));
    assert_eq!(sandbox.links(), ["1>3", "2>3"]);
}

#[test]
fn a_group_may_be_one_sheet_of_a_workbook() {
    let sheets = [("Libro", HERD), ("Lote", "id\n3")];
    let sheets = sheets.map(|(name, table)| (name, rows(table, "row", excel_cell)));
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    sandbox.write("l.xlsx", excel_of_rows(&sheets, &[]));
    let question = "familia consanguinidad --grupo l.xlsx";
    assert_eq!(
        sandbox.column(&format!("{question}/Lote"), "id"),
        json!(["3"])
    );
    sandbox.fails(&format!("{question}/Otra"), &["no contiene «Otra»"]);
}
