//! Sheets as text: `--salida F.txt`, `--hoja`, `--alternativas` and `--cambiar`.

use serde_json::{Value, json};

use crate::grid::lesson::with_lesson;
use crate::support::pdf_text::texts;
use crate::support::{Sandbox, assert_has, column};

const TYPED: &str = "# Para 5.º B\nTítulo: Viajes\nFrase: Buen viaje\nColumnas: 2,5\n\n\
    1. abanico | Da aire\n2. quilate | Mide el oro\n3. debajo | No encima\n\
    4. encuesta | Sondeo\n5. ave | Tiene plumas\n";

fn with_sheet() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("h.txt", TYPED);
    sandbox
}

#[test]
fn a_saved_sheet_is_the_same_sheet_with_no_database() {
    let maker = with_lesson(Sandbox::with_examples());
    maker.write(
        "raras.txt",
        "subrayar|sub-ra-yar|Raya | línea; &amp;amp; más\nMar Muerto|Lago: muy salado\n",
    );
    for options in [
        "-n 7",
        "-n 2 --vocabulario v.txt --nivel facil --titulo 'Tema 1: # ríos'",
        "-n 3 --relleno primaria --letra-grande",
        "--vocabulario raras.txt --frase Sumu --autor 'A: B'",
    ] {
        let made = maker.json(&format!("grilla -s {options}"));
        maker.ok(&format!("grilla {options} --salida h.txt"));
        maker.ok(&format!("grilla {options} --salida h.pdf"));
        let reader = Sandbox::new();
        reader.write("h.txt", maker.read("h.txt"));
        assert_eq!(reader.json("grilla -s --hoja h.txt"), made, "{options}");
        reader.ok("grilla --hoja h.txt --salida h.pdf");
        assert!(reader.read("h.pdf") == maker.read("h.pdf"), "{options}");
        assert_eq!(reader.file_names(), ["h.pdf", "h.txt"]);
    }
}

#[test]
fn a_sheet_is_played_without_a_database_and_resumed_with_one() {
    let sandbox = with_sheet();
    let played = sandbox.feed("grilla --hoja h.txt", "1 abanico\n0\n");
    assert_has(&played.out, &["Viajes", "¡Correcto!", "1 aBanIco"]);
    sandbox.ok("import --ejemplos");
    sandbox.feed("grilla --hoja h.txt", "5 ave\n0\n");
    assert_has(
        &sandbox.ok("grilla --hoja h.txt --continuar"),
        &["1 .......\n", "5 aVe"],
    );
}

#[test]
fn a_sheet_is_read_as_people_type_and_save_it() {
    let sandbox = with_sheet();
    let clean = sandbox.json("grilla -s --hoja h.txt");
    let utf16 = TYPED.encode_utf16().flat_map(u16::to_le_bytes);
    let variants = [
        format!("\u{feff}{}", TYPED.replace('\n', "  \r\n")).into_bytes(),
        [0xff, 0xfe].into_iter().chain(utf16).collect(),
        TYPED.chars().map(|c| c as u8).collect(),
        TYPED
            .replace(" | ", ": ")
            .replace("Título", "TITULO ")
            .into_bytes(),
        TYPED
            .replace(" | ", "\t")
            .replace("2,5", "2 y 5")
            .into_bytes(),
        TYPED.replace("1. ", "").replace("3. ", "9) ").into_bytes(),
    ];
    for variant in variants {
        sandbox.write("v.txt", variant);
        assert_eq!(sandbox.json("grilla -s --hoja v.txt"), clean);
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_its_remedy() {
    let sandbox = with_sheet();
    let faults: [(&str, &str, &[&str]); 9] = [
        (
            "quilate",
            "perro",
            &[
                "línea 7",
                "«perro»",
                "«u» en la letra 2 y «a» en la 5",
                "_u__a",
            ],
        ),
        (
            "ave |",
            "avestruz |",
            &["línea 10", "menos de 5 letras", "«v»"],
        ),
        (
            "Da aire",
            "El abanico",
            &["línea 6", "su propia definición"],
        ),
        (" | Sondeo", "", &["línea 9", "falta la definición"]),
        (
            "5. ave | Tiene plumas\n",
            "",
            &["línea 9", "da 5 filas", "tiene 4", "_v"],
        ),
        (
            "plumas\n",
            "plumas\nsol | Astro\n",
            &["línea 11", "sobra «sol»"],
        ),
        ("2,5", "5,2", &["línea 4", "crecientes"]),
        ("Columnas: 2,5\n", "", &["línea 2", "Columnas: 2,5"]),
        ("Frase: Buen viaje\n", "", &["no parece una hoja"]),
    ];
    for (old, new, parts) in faults {
        sandbox.write("mal.txt", TYPED.replace(old, new));
        sandbox.fails("grilla -s --hoja mal.txt", &[&["mal.txt"], parts].concat());
    }
    sandbox.write(
        "mal.txt",
        "Frase: ssoo\nColumnas: 1,2\nsol|Astro\nSol|Nota\n",
    );
    sandbox.fails(
        "grilla -s --hoja mal.txt",
        &["línea 4", "ya está en la fila 1"],
    );
}

#[test]
fn a_change_touches_its_line_and_no_other() {
    let sandbox = with_sheet();
    let change = |text: &str| format!("grilla --hoja h.txt --cambiar '{text}' --salida h.txt");
    sandbox.fails(&change("5=perro"), &["«perro» no cabe en la fila 5"]);
    sandbox.fails(&change("6=uva|Fruta"), &["van de la 1 a la 5"]);
    sandbox.fails(&change("5=uva"), &["«uva»", "palabra|definición"]);
    assert_eq!(sandbox.read("h.txt"), TYPED);

    sandbox.ok("import --ejemplos");
    sandbox.ok(&format!(
        "{} --cambiar '1=|Se abre en verano'",
        change("5=UVA")
    ));
    let expected = TYPED.replace("ave | Tiene plumas", "uva | Fruta de la vid");
    assert_eq!(
        sandbox.read("h.txt"),
        expected.replace("Da aire", "Se abre en verano")
    );
    let unsaved = sandbox.run("grilla -s --hoja h.txt --cambiar '5=ave'");
    assert_has(&unsaved.err, &["no se guarda"]);
}

#[test]
fn alternatives_put_the_lesson_and_the_easiest_first() {
    let words = "palabra|definición\nuve|Letra\nuva|Fruta\nave|Vuela\novni|Platillo\nova|Alga\navena|Cereal\nivo|Nombre\nsol|Astro\n";
    let sandbox = Sandbox::with(&[("w.csv", words)]);
    sandbox.write("h.txt", format!("{TYPED}Lección: Eva | Primera mujer\n"));
    sandbox.write("x.txt", "ivo\n");
    let listed =
        |options: &str| sandbox.json(&format!("grilla --hoja h.txt --alternativas 5 {options}"));
    assert_eq!(
        column(&listed(""), "palabra"),
        json!(["Eva", "uva", "ovni", "uve", "ivo", "ova"])
    );
    assert_eq!(
        listed("")[1],
        json!({"palabra": "uva", "definicion": "Fruta"})
    );
    assert_eq!(
        column(&listed("--relleno primaria"), "palabra"),
        json!(["Eva", "uva", "ovni"])
    );
    assert!(!listed("--excluir x.txt").to_string().contains("ivo"));
    let csv = sandbox.ok("grilla --hoja h.txt --alternativas 5 --formato csv");
    assert!(csv.starts_with("palabra,definicion\nEva,Primera mujer\n"));
}

#[test]
fn every_alternative_of_an_indented_sheet_can_be_taken() {
    let sandbox = with_lesson(Sandbox::with_examples());
    let made = sandbox.json("grilla -s --vocabulario v.txt --salida h.txt");
    let offered = sandbox.json("grilla --hoja h.txt --alternativas 2");
    let offered = offered.as_array().unwrap();
    for word in [&offered[0], &offered[offered.len() - 1]] {
        let change = format!("--cambiar '2={}'", word["palabra"].as_str().unwrap());
        let mut changed = sandbox.json(&format!("grilla -s --hoja h.txt {change}"));
        assert_eq!(changed["filas"][1]["definicion"], word["definicion"]);
        crate::grid::lesson::assert_spells_its_phrase(&changed);
        changed["filas"][1] = made["filas"][1].clone();
        assert_eq!(
            (&changed["filas"], &changed["columnas"]),
            (&made["filas"], &made["columnas"])
        );
    }
}

#[test]
fn a_booklet_is_one_text_whose_sheets_are_changed_one_by_one() {
    let sandbox = Sandbox::with_examples();
    let made = sandbox.json("grilla cuaderno --cantidad 3 -n 7 --salida c.txt");
    let singles = [7, 8, 9].map(|number| sandbox.json(&format!("grilla -s -n {number}")));
    assert_eq!(made["hojas"], Value::from_iter(singles));
    sandbox.fails("grilla -s --hoja c.txt", &["varias hojas", "-n 8"]);
    sandbox.fails("grilla -s --hoja c.txt -n 3", &["no tiene esa hoja"]);

    sandbox.ok("grilla --hoja c.txt -n 8 --cambiar '1=|Otra pista' --salida c.txt");
    sandbox.ok("grilla --hoja c.txt -n 9 --titulo Nueve --salida c.txt");
    let mut expected = made["hojas"].clone();
    expected[1]["filas"][0]["definicion"] = json!("Otra pista");
    expected[2]["titulo"] = json!("Nueve");
    assert_eq!(
        sandbox.json("grilla cuaderno --hoja c.txt --salida c.pdf")["hojas"],
        expected
    );
    assert_has(&texts(&sandbox.path("c.pdf"))[1], &["Otra pista"]);
}

#[test]
fn a_sheet_is_never_imported_but_serves_as_a_list() {
    let sandbox = Sandbox::with_examples();
    sandbox.write("h.txt", TYPED);
    sandbox.fails("import h.txt", &["es una hoja de algogrilla"]);
    let line = "grilla -s -n 1 --vocabulario h.txt --frase 'Buen viaje' --columnas 2,5";
    assert_eq!(sandbox.json(line)["vocabulario"]["filas"], 5);
}
