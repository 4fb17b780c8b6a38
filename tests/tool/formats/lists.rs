//! Lists of words and phrases as teachers make them. An import and a lesson read each alike.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{Sandbox, WORDS, assert_has};

const GLOSSARY: [(&str, &str); 5] = [
    ("abeja", "Insecto que da miel, cera y jalea"),
    ("burro", "Animal de carga, de orejas largas"),
    ("ciervo", "Tiene astas que muda cada año"),
    ("delfín", "Mamífero del mar, muy listo"),
    ("erizo", "Se defiende con sus púas"),
];
const SAYINGS: [&str; 4] = [
    "Quien siembra vientos recoge tempestades",
    "Perro ladrador, poco mordedor",
    "Al que madruga, Dios lo ayuda",
    "No hay rosa sin espinas",
];

/// `{n}` is the line's number, `{L}` and `{l}` its letter, `{W}` its word with a capital.
fn glossary(top: &str, line: &str) -> String {
    let mut text = top.to_owned();
    for ((word, clue), number) in GLOSSARY.into_iter().zip(1..) {
        let initial = word[..1].to_uppercase();
        text += &line
            .replace("{n}", &number.to_string())
            .replace("{L}", &initial)
            .replace("{l}", &word[..1])
            .replace("{W}", &(initial + &word[1..]))
            .replace("{w}", word)
            .replace("{c}", clue);
        text.push('\n');
    }
    text
}

fn sayings(top: &str, line: &str) -> String {
    let lines = SAYINGS.map(|saying| line.replace("{p}", saying) + "\n");
    top.to_owned() + &lines.concat()
}

fn in_json(lines: &str, before: &str, after: &str) -> String {
    format!("{before}{}{after}", lines.trim().replace('\n', ",\n"))
}

fn imported(list: &str, query: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("l", list);
    let ran = sandbox.run("import l --estricto");
    assert_eq!(ran.status, Some(0), "{list}\n{}", ran.err);
    sandbox.sql(query)
}

/// The sheet whose rows can only be the glossary's words.
fn lesson(sandbox: &Sandbox, list: &str) -> (Value, String) {
    sandbox.write("l", list);
    let ran = sandbox
        .run("grilla -s --vocabulario l --frase 'Abcde buier' --columnas 1,2 --formato json");
    assert_eq!(ran.status, Some(0), "{list}\n{}", ran.err);
    (serde_json::from_str(&ran.out).unwrap(), ran.err)
}

fn entries(sheet: &Value) -> Vec<String> {
    let entry = |row: &Value| {
        let [word, clue] = ["palabra", "definicion"].map(|key| row[key].as_str().unwrap());
        format!("{}/{clue}", word.to_lowercase())
    };
    sheet["filas"]
        .as_array()
        .unwrap()
        .iter()
        .map(entry)
        .collect()
}

fn assert_is_the_glossary(lists: impl IntoIterator<Item = String>) {
    let expected = GLOSSARY.map(|(word, clue)| format!("{word}/{clue}"));
    let sandbox = Sandbox::with(&[("w", WORDS)]);
    for list in lists {
        let stored = imported(&list, "SELECT lower(word) || '/' || clue FROM words");
        assert_eq!(stored, expected, "{list}");
        let (sheet, warnings) = lesson(&sandbox, &list);
        assert_eq!(entries(&sheet), expected, "{list}");
        assert_eq!(sheet["sin_colocar"], json!([]), "{list}");
        assert!(!warnings.contains("--columnas"), "{list}\n{warnings}");
    }
}

#[test]
fn a_glossary_may_have_colons_dashes_numbers_letters_and_bullets() {
    let lines = [
        "{w}: {c}",
        "{W}:{c}",
        "{W} : {c}",
        "{w} - {c}",
        "{W} – {c}",
        "{w}—{c}",
        "{W}.- {c}",
        "{w} → {c}",
        "{W}:\t{c}",
        "{W} (m.): {c}",
        "**{W}**: {c}",
        "- **{W}:** {c}",
        "{W}-{c}",
        "{n}. {W}: {c}",
        "{n}) {w} - {c}",
        "{n}.- {W}: {c}",
        "{n}.\t{W} – {c}",
        "{n} - {w} - {c}",
        "({n}) {w} = {c}",
        "{n}. {W}. {c}",
        "{n}. {w}|{c}",
        "{n}.\t{w}\t{c}",
        "{n} {W}: {c}",
        "{l}) {w}: {c}",
        "{l}.\t{W}: {c}",
        "{l})\t{w}\t{c}",
        "• {w}: {c}",
        "\u{f0b7}\t{W}: {c}",
        "o\t{w} – {c}",
        "-{w}: {c}",
        "* {w} - {c}",
        "•\t{w}\t{c}",
        "{W}:\u{a0}{c}\n",
        "{W};{c}",
    ];
    assert_is_the_glossary(lines.map(|line| glossary("", line)));
}

#[test]
fn a_rosco_gives_an_initial_before_the_word() {
    let lines = [
        "{L};{w};{c}",
        "{L}\t{W}\t{c}",
        "{L}|{c}|{W}",
        "{L}: {w}: {c}",
        "{L} - {W} - {c}",
        "{L}. {W}: {c}",
        "{L} {W}: {c}",
        "Con la {L}: {w} - {c}",
        "Empieza por {L};{w};{c}",
        "{L};empieza;{w};{c}",
        "Con la {L}: {c} ({w})",
        "Empieza por {L}. {c}: {W}",
        "Empieza por {L}: {c}. {W}",
        "{L},{w},\"{c}\"",
        "{n};{L};{W};{c}",
    ];
    assert_is_the_glossary(lines.map(|line| glossary("", line)));
}

#[test]
fn the_answer_may_come_last() {
    let lines = [
        "{c}: {w}",
        "{c} - {W}",
        "{n}. {c} ({w})",
        "{c} = {w}",
        "{c}\t{W}",
        "{c};{w}",
        "{c} → {w}",
        "{n}) {c} Respuesta: {w}",
    ];
    assert_is_the_glossary(lines.map(|line| glossary("", line)));
}

#[test]
fn titles_and_headers_are_no_words() {
    let lists = [
        ("Tema 4: Los animales\n", "{W}: {c}"),
        ("Tema: Los animales\n", "{W}: {c}"),
        ("LOS ANIMALES\n\n", "{w} - {c}"),
        (
            "Ciencias - Tercero de primaria\nNombre: ______\n",
            "{n}. {W}: {c}",
        ),
        ("Vocabulario\n=====\n", "{w}: {c}"),
        ("# Animales\n\n", "- {w}: {c}"),
        ("Palabra: Definición\n", "{W}: {c}"),
        ("Concepto - Significado\n", "{W} - {c}"),
        ("Concepto;Definición\n", "{W};{c}"),
        ("Concepto;Definición del concepto en español\n", "{W};{c}"),
        ("Letra\tPregunta\tSolución\n", "{L}\t{c}\t{W}"),
        (
            "Animales\nNº|Concepto|Explicación|Imagen\n",
            "{n}|{W}|{c}|foto.png",
        ),
    ];
    assert_is_the_glossary(lists.map(|(top, line)| glossary(top, line)));
}

#[test]
fn words_may_be_in_json() {
    let lists = [
        (r#"{"palabra": "{w}", "definición": "{c}"}"#, "[", "]"),
        (
            r#"{"id": {n}, "clue": "{c}", "answer": "{W}", "tags": ["a"]}"#,
            "[",
            "]",
        ),
        (
            r#"{"letra": "{L}", "pregunta": "{c}", "respuesta": "{w}"}"#,
            r#"{"titulo": "Fauna", "rosco": ["#,
            "]}",
        ),
        (r#"{"q": "{c}", "a": "{w}"}"#, "[", "]"),
        (r#"{"word": "{w}", "desc": "{c}"}"#, "[", "]"),
        (r#"["{w}", "{c}"]"#, "[", "]"),
        (r#""{w}": "{c}""#, "{", "}"),
    ];
    assert_is_the_glossary(
        lists.map(|(line, before, after)| in_json(&glossary("", line), before, after)),
    );
}

#[test]
fn a_json_longer_than_a_files_head_is_read_whole() {
    let lines = glossary("", r#"{"palabra": "{w}", "pista": "{c}"}"#).repeat(1200);
    let list = in_json(&lines, r#"{"palabras": ["#, "]}").replace('\n', "");
    assert_eq!(
        imported(&list, "SELECT count(*) || '' FROM words"),
        ["6000"]
    );
}

#[test]
fn a_lessons_words_may_stand_alone_or_in_a_sentence() {
    let sandbox = Sandbox::with(&[("w", &glossary("", "{w}|{c}"))]);
    for list in [
        "abeja, burro, ciervo, delfín y erizo.".to_owned(),
        "Vocabulario: abeja, burro, ciervo, delfín, erizo".to_owned(),
        "Tema 4\nAbeja; burro; ciervo\ndelfín, erizo, abeja".to_owned(),
        "abeja, burro, ciervo,\ndelfín y erizo.".to_owned(),
        "1. abeja 2. burro 3. ciervo 4. delfín 5. erizo".to_owned(),
        "abeja burro ciervo delfín erizo".to_owned(),
        r#"["abeja", "burro", "ciervo", "delfín", "erizo"]"#.to_owned(),
        glossary("Los animales\n", "{w}"),
        glossary("Palabra\n", "{W}"),
        glossary("Animales del bosque\n", "{n}. {W}"),
        glossary("Aprende estas palabras:\n", "•\t{w}."),
    ] {
        let (sheet, _) = lesson(&sandbox, &list);
        assert_eq!(sheet["vocabulario"]["filas"], 5, "{list}");
        assert_eq!(sheet["sin_colocar"], json!([]), "{list}");
    }
    sandbox.write("l", "abeja, burro, ciervo, delfín y erizo.");
    sandbox.fails("import l", &["sin definiciones", "--vocabulario"]);
}

#[test]
fn one_bad_line_costs_only_itself() {
    for (line, bad) in [
        ("{w}: {c}", "H2O: El agua"),
        ("{w}|{c}", "H2O|El agua"),
        ("{n}. {w} - {c}", "6. ¿Y esta, qué era?"),
    ] {
        let list = glossary("", line).replacen('\n', &format!("\n{bad}\n"), 1);
        let sandbox = Sandbox::with(&[("w", &list)]);
        assert_eq!(sandbox.json("estado")["palabras"], 5);
        assert_eq!(sandbox.column("rechazos", "linea"), json!([2]));
        let (sheet, warnings) = lesson(&sandbox, &list);
        assert_eq!(sheet["vocabulario"]["filas"], 5);
        assert_has(&warnings, &["l: se omite la línea 2"]);
    }
    let objects = glossary("7\n", r#"{"palabra": "{w}", "pista": "{c}"}"#);
    let sandbox = Sandbox::with(&[("w", &in_json(&objects, "[{\"palabra\": \"sol\"},\n", "]"))]);
    assert_eq!(sandbox.json("estado")["palabras"], 5);
    assert_eq!(
        sandbox.sql("SELECT line || '' FROM rejections ORDER BY 1"),
        ["1", "2"]
    );
}

#[test]
fn phrases_come_with_their_author_and_with_nothing_else() {
    let json = |line, before, after| in_json(&sayings("", line), before, after);
    let sandbox = Sandbox::with_examples();
    sandbox.write("v", "isla\n");
    for (list, author) in [
        (sayings("", "{p}"), ""),
        (sayings("Refranes de mi pueblo\n", "1. {p}"), ""),
        (sayings("Sabiduría popular\n\n", "• {p}"), ""),
        (sayings("", "{p} - Mi tía"), "Mi tía"),
        (
            sayings("Frase - Autor\n", "{p} — Ana Gil, maestra"),
            "Ana Gil, maestra",
        ),
        (sayings("", "«{p}» –Anónimo"), "Anónimo"),
        (sayings("", "“{p}” (Ana Gil)"), "Ana Gil"),
        (sayings("", "{p}\n— Ana Gil\n"), "Ana Gil"),
        (sayings("", "{p}, Ana Gil"), "Ana Gil"),
        (sayings("", "Ana Gil: \"{p}\""), "Ana Gil"),
        (sayings("", "\"{p}\", \"Mi tía\", 1990"), "Mi tía"),
        (
            sayings("frase, autor, tema\n", "\"{p}\", Ana Gil, vida"),
            "Ana Gil",
        ),
        (sayings("frase, autor\n", "{p}, Ana Gil"), "Ana Gil"),
        (sayings("", "{p};Ana Gil;1990"), "Ana Gil"),
        (sayings("", "{p}|Vida|Ana Gil"), "Ana Gil"),
        (sayings("", "vida|\"{p}\"|2,5|Ana Gil"), "Ana Gil"),
        (sayings("", "«{p}»|vida"), ""),
        (sayings("Refrán|Significado\n", "{p}|Lo dice mi tía"), ""),
        (sayings("Refrán popular|Tema\n", "{p}|Vida"), ""),
        (json("\"{p}\"", "[", "]"), ""),
        (json("\"{p}\"", r#"{"de la abuela": ["#, "]}"), ""),
        (
            json(
                r#"{"tema": "Vida", "text": "{p}", "author": "Ana"}"#,
                "[",
                "]",
            ),
            "Ana",
        ),
    ] {
        let stored = imported(&list, "SELECT phrase || '/' || author FROM phrases");
        assert_eq!(stored, SAYINGS.map(|it| format!("{it}/{author}")), "{list}");
        sandbox.write("f", &list);
        let sheet = sandbox.json("grilla -s --vocabulario v --frases f");
        assert!(
            SAYINGS.contains(&sheet["frase"].as_str().unwrap()),
            "{list}"
        );
        assert_eq!(sheet["autor"], author, "{list}");
    }
}

#[test]
fn bare_lines_are_phrases_only_in_a_named_file() {
    let sandbox = Sandbox::new();
    sandbox.write("d/sueltas.txt", sayings("", "{p}"));
    sandbox.write("d/firmadas.txt", sayings("", "{p} - Anónimo"));
    assert_has(&sandbox.run("import d").err, &["tool import d/sueltas.txt"]);
    assert_eq!(sandbox.json("estado")["frases"], 4);
    assert_eq!(sandbox.imported("d/sueltas.txt", "filas"), 4);
}

#[test]
fn prose_other_tables_and_other_json_are_refused() {
    let sandbox = Sandbox::with_examples();
    let puzzle = sandbox.ok("grilla -s -n 1 --formato json");
    sandbox.ok("grilla -n 1 --salida g.ipuz");
    for content in [
        "El lunes salimos temprano hacia la sierra, con las mochilas\nllenas de comida y muchas ganas de \
         andar, pero a mediodía\nempezó a llover y tuvimos que volver al pueblo\nsin haber visto el lago.\n",
        "Hoy no hay clase. La maestra está enferma.\nMañana habrá examen. Traed un lápiz.\n\
         El viernes vamos al museo. Hace falta permiso.\n",
        "Producto;Cantidad;Precio\nLeche entera;2;1,10\nPan de molde;1;0,80\n",
        "Ana: 7\nLuis: 5\nEva: 9\n",
        r#"[{"name": "tornillo", "description": "Pieza de acero con rosca"}]"#,
        r#"{"name": "web", "version": "1.0.0", "keywords": ["sol", "mar"]}"#,
        r#"{"frase": "Sal y sol", "columnas": [2, 3], "silabas": ["ca", "sa", "me", "sa"]}"#,
        &puzzle,
        &sandbox.read("g.ipuz"),
    ] {
        sandbox.write("x", content);
        sandbox.fails("import x", &["x: "]);
        sandbox.fails("grilla -s --vocabulario x", &["x: ", "definici"]);
    }
}

#[test]
fn the_site_reads_a_pasted_list_alike() {
    let sandbox = Sandbox::with_examples();
    let list = glossary("Tema 4\n", "{n}.\t{W} – {c}") + "6.\tH2O – El agua\n";
    let encoded = String::from_iter(list.bytes().map(|byte| format!("%{byte:02X}")));
    let page =
        Server::start(&sandbox, "").get(&format!("/fichas?cantidad=1&vocabulario={encoded}"));
    assert_has(
        &page.body,
        &[
            "palabras son de la lista",
            "se toma por un título",
            "se omite la línea 7",
        ],
    );
}
