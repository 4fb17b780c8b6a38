//! Playing in a terminal of 80 by 24.

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::ptr::{null, null_mut};

use crate::support::{Sandbox, assert_has};

const ASK_ROW: &str = "Ingrese un número de palabra o 0 para terminar: ";
const LONG: &str = "grilla -n 1 --frase 'A caballo regalado no se le miran los dientes'";

/// The side that shows what is printed, and the side that a program prints to.
pub fn terminal() -> (File, File) {
    let size = libc::winsize {
        ws_row: 24,
        ws_col: 80,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    let (mut shown, mut printed_to) = (0, 0);
    // SAFETY: the pointers are null or to live locals, and nothing else owns the new descriptors.
    unsafe {
        assert_eq!(
            libc::openpty(&mut shown, &mut printed_to, null_mut(), null(), &size),
            0
        );
        (File::from_raw_fd(shown), File::from_raw_fd(printed_to))
    }
}

/// What is printed before each question. The input is a file, so nothing is echoed.
fn screens(sandbox: &Sandbox, line: &str, input: &str) -> Vec<String> {
    sandbox.write("input", input);
    let input = File::open(sandbox.path("input")).unwrap();
    let (mut shown, printed_to) = terminal();
    let mut command = sandbox.command(line);
    let mut child = command
        .env("NO_COLOR", "1")
        .stdin(input)
        .stdout(printed_to)
        .spawn()
        .unwrap();
    drop(command);
    let mut bytes = Vec::new();
    // A terminal ends in an error once its other side is closed.
    let _ = shown.read_to_end(&mut bytes);
    assert!(child.wait().unwrap().success());

    let text = String::from_utf8(bytes).unwrap().replace('\r', "");
    assert!(
        text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
    text.split(ASK_ROW)
        .map(|it| it.trim_start().to_owned())
        .collect()
}

#[test]
fn a_tall_puzzle_is_paged_with_its_syllables_in_view() {
    let sandbox = Sandbox::with_examples();
    let puzzle = sandbox.json(&format!("{LONG} -s"));
    let text = |row: usize, key: &str| puzzle["filas"][row][key].as_str().unwrap();
    let screens = screens(
        &sandbox,
        LONG,
        &format!("\n1 no\n19 {}\n0\n", text(18, "palabra")),
    );
    for screen in &screens {
        assert!(screen.lines().count() < 24, "{screen}");
    }
    let syllables: Vec<String> = serde_json::from_value(puzzle["silabas"].clone()).unwrap();
    for screen in &screens[..3] {
        assert_has(&screen.replace('\n', " "), &[&syllables.join(", ")]);
    }
    for row in 0..19 {
        assert_has(&screens[..2].concat(), &[text(row, "definicion")]);
    }
    assert_has(&screens[2], &[text(0, "definicion"), "¡Incorrecto!"]);
    assert_has(&screens[3], &[text(17, "definicion"), "¡Correcto!"]);
}

#[test]
fn a_puzzle_that_fits_keeps_the_specifications_layout() {
    let sandbox = Sandbox::with_examples();
    let screens = screens(&sandbox, "grilla -n 1 --frase 'Buen viaje'", "0\n");
    assert_has(&screens[0], &["5 ...\n\nDEFINICIONES\n"]);
}
