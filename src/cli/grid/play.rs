//! The specification's dialogue.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::Result;

use crate::cli::app::App;
use crate::cli::errors::causes;
use crate::cli::output::{tell, warn};
use crate::import::decode;
use crate::render::grid as render;
use crate::store::{Access, Saved};

struct Game<'g, 'a> {
    app: &'g mut App<'a>,
    state: Saved,
    /// How many syllables of each row have been given as hints.
    hinted: Vec<usize>,
    has_warned: bool,
}

pub fn run(app: &mut App, state: Saved, is_resumed: bool) -> Result<()> {
    let puzzle = &state.puzzle.clone();
    let mut game = Game {
        app,
        hinted: vec![0; state.solved.len()],
        state,
        has_warned: false,
    };
    if !game.state.solved.contains(&false) {
        game.app.out.text(puzzle.title())?;
        return game.show_solution();
    }
    game.app
        .out
        .text(render::opening(puzzle, &game.state.solved))?;
    game.app.out.flush()?;
    // Merely looking at a puzzle afresh must not wipe out the progress made on it.
    let earlier = game
        .app
        .read()?
        .saved_puzzle(Some(puzzle.number), Some(&game.state.own_phrase))
        .ok()
        .flatten();
    if !is_resumed
        && earlier
            .is_some_and(|Saved { solved, .. }| solved.contains(&true) && solved.contains(&false))
    {
        warn(
            "esta grilla está a medias; para retomarla, salga con 0 y repita la orden con --continuar",
        );
    } else {
        game.save();
    }
    if std::io::stdin().is_terminal() {
        tell("Si una palabra se le resiste, responda «?» para ver una sílaba.");
    }
    while let Some(row) = game.ask_row()? {
        let Some(answer) = game.ask_word(row)? else {
            break;
        };
        if !puzzle.rows[row].is_answered_by(&answer) {
            game.app.out.text("¡Incorrecto!")?;
            continue;
        }
        game.state.solved[row] = true;
        game.save();
        game.app.out.text("¡Correcto!")?;
        if !game.state.solved.contains(&false) {
            return game.show_solution();
        }
        game.app.out.text("")?;
        game.app
            .out
            .text(render::progress(puzzle, &game.state.solved))?;
    }
    Ok(())
}

impl Game<'_, '_> {
    /// `None` at the end of input.
    fn ask(&mut self, question: &str) -> Result<Option<String>> {
        const LONGEST_LINE: u64 = 1 << 16;
        self.app.out.prompt(question)?;
        let mut line = Vec::new();
        if std::io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?
            == 0
        {
            return self.app.out.text("").map(|()| None);
        }
        Ok(Some(decode(&line).trim().to_owned()))
    }

    /// The index of a row that is not solved yet, or `None` to leave.
    fn ask_row(&mut self) -> Result<Option<usize>> {
        loop {
            self.app.out.text("")?;
            let Some(typed) = self.ask("Ingrese un número de palabra o 0 para terminar: ")? else {
                return Ok(None);
            };
            let complaint = match typed.parse::<usize>() {
                Ok(0) => return Ok(None),
                Ok(number) if self.state.solved.get(number - 1) == Some(&false) => {
                    return Ok(Some(number - 1));
                }
                Ok(number) if number <= self.state.solved.len() => {
                    format!("La palabra {number} ya está resuelta.")
                }
                _ => format!("Escriba un número del 1 al {}.", self.state.solved.len()),
            };
            self.app.out.text(complaint)?;
        }
    }

    fn ask_word(&mut self, row: usize) -> Result<Option<String>> {
        loop {
            match self.ask("Ingrese la definición de la palabra: ")? {
                Some(typed) if typed == "?" => {
                    let syllables = &self.state.puzzle.rows[row].syllables;
                    self.hinted[row] = syllables.len().min(self.hinted[row] + 1);
                    let shown = syllables
                        .iter()
                        .enumerate()
                        .map(|(at, text)| if at < self.hinted[row] { text } else { "…" });
                    self.app
                        .out
                        .text(format!("Pista: {}", shown.collect::<Vec<_>>().join("-")))?;
                }
                answer => return Ok(answer),
            }
        }
    }

    fn show_solution(&mut self) -> Result<()> {
        self.app.out.text("")?;
        self.app.out.text(render::solution(&self.state.puzzle))
    }

    /// A failure only warns, and only once.
    fn save(&mut self) {
        let wait_briefly = |attempts| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            attempts < 50
        };
        let store = self.app.open_waiting(Access::Write, wait_briefly);
        let saved =
            store.and_then(|store| store.save_puzzle(&self.state).and_then(|()| store.finish()));
        if let (Err(error), Some(path)) = (saved, self.app.path())
            && !std::mem::replace(&mut self.has_warned, true)
        {
            warn(&format!(
                "no se puede guardar el progreso: {}",
                causes(&error, path)
            ));
        }
    }
}
