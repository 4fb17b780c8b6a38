use crate::support::{Sandbox, assert_has, game};

const MIB: usize = 1 << 20;

#[test]
fn a_file_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    let frame = |text: &str| zstd::encode_all(text.as_bytes(), 1).unwrap();
    // Frames of one zstd file, so that the test itself stays small.
    let packed = |start: &str, filler: &str, mebibytes| {
        let one_mebibyte = frame(&filler.repeat(MIB / filler.len()));
        [frame(start), one_mebibyte.repeat(mebibytes)].concat()
    };
    for (content, refusal) in [
        (
            packed("padre,hijo\nA,", "b", 17),
            "línea 2: una línea pasa del límite de 16 MiB",
        ),
        (
            packed("[White \"A\"]\n\n1. e4 {", &format!("{:>999}\n", "."), 17),
            "una partida pasa del límite de 16 MiB",
        ),
        (
            packed("{\"A\": [", " ", 129),
            "el JSON pasa del límite de 128 MiB",
        ),
        (
            packed("0 HEAD\n", &format!("0 NOTE .{:>9000}\n", "."), 300),
            "al descomprimirlo pasa del límite",
        ),
        (packed("padre,hijo\n", "solo\n", 2), "registros rechazados"),
    ] {
        sandbox.write("f", content);
        sandbox.fails("import f", &[refusal]);
    }
}

#[test]
fn a_record_past_a_limit_is_rejected() {
    let deep = |levels: usize| {
        let moves = format!("e4 {}{}", "(d4 ".repeat(levels), ")".repeat(levels));
        game("A", "B", &moves, "*")
    };
    let long = game("A", "B", &"Nf3 Nf6 Ng1 Ng8 ".repeat(5001), "*");
    let pgn = deep(1000) + &deep(100_000) + &long;
    let json = format!(
        "{{\"A\": [\"B\", {}{}]}}",
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    let sandbox = Sandbox::with(&[("a.pgn", &pgn), ("b.json", &json)]);
    assert_has(
        &sandbox.ok("rechazos"),
        &[
            "1000 variantes anidadas",
            "20000 jugadas",
            "no es un nombre",
        ],
    );
    let status = sandbox.json("estado");
    assert_eq!([&status["partidas"], &status["vinculos"]], [1, 1]);
}
