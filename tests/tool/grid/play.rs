use crate::support::{PHRASE, Sandbox, WORDS, assert_has};

const ASK_ROW: &str = "Ingrese un número de palabra o 0 para terminar: ";
const ASK_WORD: &str = "Ingrese la definición de la palabra: ";

fn sandbox() -> Sandbox {
    Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)])
}

#[test]
fn a_solved_word_fills_its_row_and_takes_its_clue_and_syllables() {
    let played = sandbox()
        .feed("grilla -n 5", "3\nIMPAR\n4\nboreal\n0\n")
        .out;
    let (before, after) = played
        .split_once(&format!("{ASK_ROW}{ASK_WORD}¡Correcto!\n\n"))
        .unwrap();
    assert!(before.starts_with("ALGOGRILLA NÚMERO 5\n\n   *  *\n1 ........\n"));
    assert!(before.ends_with("rí, te, va\n\nAl finalizar leerá una frase de Alan Turing.\n\n"));
    assert_has(
        after,
        &[
            "2 .........\n3 iMpaR\n4 .......\n",
            "escala\n4 Sueco",
            "gro, i, le, llo, lón, nór, o, po, rar",
        ],
    );
    assert!(after.ends_with(&format!("\n\n{ASK_ROW}{ASK_WORD}¡Incorrecto!\n\n{ASK_ROW}")));
}

#[test]
fn solving_every_word_shows_the_phrase() {
    let answers = [
        "evaporar",
        "CATEGORIA",
        " impar",
        "nordico",
        "escalón",
        "cabello",
        "ilegal",
        "ogro",
    ];
    let input: String = answers
        .iter()
        .zip(1..)
        .map(|(word, row)| format!("{row}\n{word}\n"))
        .collect();
    let played = sandbox().feed("grilla", input).out;
    assert!(played.ends_with("8 oGro\n\n¡Vamos Algogrilla!\n— Alan Turing\n"));
}

#[test]
fn nonsense_asks_again_and_the_end_of_input_leaves_quietly() {
    let played = sandbox().feed("grilla -n 5", b"9\n-1\n\xff\n\n1\n?\n?\n");
    assert_eq!(played.status, Some(0));
    assert_eq!(played.err, "");
    assert_eq!(played.out.matches(ASK_ROW).count(), 5);
    assert_has(&played.out, &["Pista: e-…-…-…", "Pista: e-va-…-…"]);
}

#[test]
fn a_game_resumes_whatever_was_imported_or_looked_at_since() {
    let sandbox = sandbox();
    sandbox.feed("grilla -n 5", "8\nogro\n0\n");
    assert_has(&sandbox.feed("grilla -n 5", "0\n").err, &["--continuar"]);
    sandbox.ok("quitar w.csv");
    sandbox.ok("import --ejemplos");
    for line in ["grilla -n 5 --continuar", "grilla --continuar"] {
        assert_has(&sandbox.ok(line), &["8 oGro", "Sueco o noruego"]);
    }
}

#[test]
fn a_game_with_ones_own_phrase_is_saved_apart() {
    let sandbox = sandbox();
    sandbox.feed("grilla -n 5", "8\nogro\n0\n");
    sandbox.feed(
        "grilla -n 5 --frase 'Va, og' --columnas 2,5",
        "1\nevaporar\n0\n",
    );
    assert_has(
        &sandbox.ok("grilla -n 5 --continuar"),
        &["1 ........\n", "8 oGro"],
    );
    assert_has(
        &sandbox.ok("grilla --frase 'Va, og' --continuar"),
        &["1 eVapOrar\n2 .........\n\n"],
    );
}

#[test]
fn a_number_and_its_word_on_one_line_are_an_answer() {
    let played = sandbox().feed(
        "grilla -n 5",
        "2 categoría\n3. boreal\n1 ?\n2 otra\n9 ogro\n0\n",
    );
    let replies = [
        "2 cAteGoría",
        "¡Incorrecto!",
        "Pista: e-…-…-…",
        "2 ya está resuelta",
        "del 1 al 8",
    ];
    assert_has(&played.out, &replies);
    assert!(!played.out.contains(ASK_WORD));
}

#[test]
fn playing_a_number_again_adds_to_its_saved_game() {
    let sandbox = sandbox();
    sandbox.feed("grilla -n 7", "8 ogro\n0\n");
    sandbox.feed("grilla -n 7", "3 impar\n0\n");
    let resumed = sandbox.ok("grilla -n 7 --continuar");
    assert_has(&resumed, &["3 iMpaR", "8 oGro"]);
}

#[test]
fn another_puzzle_of_the_same_number_leaves_a_half_played_one_alone() {
    let sandbox = sandbox();
    sandbox.feed("grilla -n 7", "8 ogro\n0\n");
    sandbox.write("w.csv", WORDS.replace("ogro|o-gro", "agro|a-gro"));
    sandbox.ok("import w.csv");
    let played = sandbox.feed("grilla -n 7", "3 impar\n0\n");
    assert_has(&played.err, &["no se guardará", "--continuar"]);
    let resumed = sandbox.ok("grilla -n 7 --continuar");
    assert_has(&resumed, &["3 .....\n", "8 oGro"]);
}
