use crate::support::Sandbox;

#[test]
fn numbers_get_a_comma_and_text_is_left_alone() {
    let links = r#"{"A": ["B", "C"], "B": ["1.5", "=1;2"], "C": ["1.5"]}"#;
    let sandbox = Sandbox::with(&[("a.json", links)]);
    let file = sandbox.json("estado")["fuentes"][0]["ruta"].clone();
    let file = file.as_str().unwrap();
    assert_eq!(
        sandbox.ok("familia consanguinidad --limite 2 --formato excel"),
        format!(
            "\u{feff}id;nombre;fuente;consanguinidad\n\
             1.5;1.5;{file};0,125\n\
             \"'=1;2\";\"'=1;2\";{file};0,0\n"
        )
    );
}

#[test]
fn every_kind_of_answer_has_the_rows_of_its_csv() {
    let sandbox = Sandbox::with_examples();
    let table = |text: &str, delimiter| {
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.delimiter(delimiter).has_headers(false);
        let rows = reader.from_reader(text.as_bytes()).into_records();
        let cells = |row: csv::StringRecord| -> Vec<String> {
            row.iter().map(|cell| cell.replace(',', ".")).collect()
        };
        rows.map(Result::unwrap).map(cells).collect::<Vec<_>>()
    };
    for command in [
        "estado",
        "rechazos",
        "grilla -n 7",
        "ajedrez ordenar --limite 50",
        "ajedrez media-victorias",
        "parentesco A17 A31",
    ] {
        let excel = sandbox.ok(&format!("{command} --formato excel"));
        let excel = excel.strip_prefix('\u{feff}').unwrap();
        let csv = sandbox.ok(&format!("{command} --formato csv"));
        assert_eq!(table(excel, b';'), table(&csv, b','), "{command}");
    }
}
