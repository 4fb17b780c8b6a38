use crate::support::Sandbox;

#[test]
fn a_slip_in_a_json_is_named_with_its_line() {
    let sandbox = Sandbox::new();
    for (rest, fault) in [
        (r#""Íñigo": ["Luz", ]}"#, "sobra la coma que precede a «]»"),
        ("}", "sobra la coma que precede a «}»"),
        ("// nietos\n}", "no admite comentarios"),
        (r#""Íñigo": [“Luz”]}"#, "comillas dobles y rectas"),
        (r#""Íñigo": ["Luz" "Sol"]}"#, r#"al llegar a «"Sol"]}»"#),
    ] {
        sandbox.write("a.json", format!("{{\"Ana\": [\"Íñigo\"],\n{rest}"));
        sandbox.fails("import a.json", &["a.json: línea 2", fault]);
    }
}

#[test]
fn what_comes_before_a_json_is_named() {
    let sandbox = Sandbox::new();
    for (before, fault) in [
        ("// familia", "comentarios"),
        ("```json", "sobran las marcas"),
    ] {
        sandbox.write("a.json", format!("{before}\n{{\"Ana\": [\"Luz\"]}}"));
        sandbox.fails("import a.json", &["a.json: línea 1", fault]);
    }
}

#[test]
fn a_repeated_link_counts_once() {
    let json = r#"{"A": ["B", "B", "C", "B"], "C": ["D"], "A": ["C", "E"]}"#;
    let sandbox = Sandbox::with(&[("a.json", json)]);
    assert_eq!(sandbox.json("estado")["fuentes"][0]["filas"], 4);
}
