//! The specification's dialogue.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::Result;

use crate::answers::grid::{SavedPuzzle, is_half_played, save_progress};
use crate::cli::app::App;
use crate::cli::console::{tell, warn};
use crate::import::decode;
use crate::render::{self, grid};

const ASK_ROW: &str = "Ingrese un número de palabra o 0 para terminar: ";
const ASK_WORD: &str = "Ingrese la definición de la palabra: ";
const LONGEST_LINE: u64 = 1 << 16;

struct Dialogue<'d, 'a> {
    app: &'d mut App<'a>,
    game: SavedPuzzle,
    /// How many syllables of each row have been given as hints.
    hinted: Vec<usize>,
    has_warned: bool,
}

pub fn run(app: &mut App, game: SavedPuzzle, is_resumed: bool) -> Result<()> {
    let mut dialogue = Dialogue {
        app,
        hinted: vec![0; game.solved.len()],
        game,
        has_warned: false,
    };
    if dialogue.is_solved() {
        dialogue.app.out.text(dialogue.game.puzzle.title())?;
        return dialogue.show_solution();
    }
    dialogue.open(is_resumed)?;
    dialogue.play()
}

impl Dialogue<'_, '_> {
    fn is_solved(&self) -> bool {
        !self.game.solved.contains(&false)
    }

    fn open(&mut self, is_resumed: bool) -> Result<()> {
        self.app
            .out
            .text(grid::opening(&self.game.puzzle, &self.game.solved))?;
        self.app.out.flush()?;
        // Merely looking at a puzzle afresh must not wipe out the progress made on it.
        if !is_resumed && is_half_played(&self.app.database, &self.game)? {
            warn(
                "esta grilla está a medias; \
                 para retomarla, salga con 0 y repita la orden con --continuar",
            );
        } else {
            self.save();
        }
        if std::io::stdin().is_terminal() {
            tell("Si una palabra se le resiste, responda «?» para ver una sílaba.");
        }
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        while let Some(row) = self.ask_row()?
            && let Some(answer) = self.ask_word(row)?
        {
            if !self.game.puzzle.rows[row].is_answered_by(&answer) {
                self.app.out.text("¡Incorrecto!")?;
                continue;
            }
            self.game.solved[row] = true;
            self.save();
            self.app.out.text("¡Correcto!")?;
            if self.is_solved() {
                return self.show_solution();
            }
            self.app.out.text("")?;
            self.app
                .out
                .text(grid::progress(&self.game.puzzle, &self.game.solved))?;
        }
        Ok(())
    }

    /// `None` at the end of input.
    fn ask(&mut self, question: &str) -> Result<Option<String>> {
        self.app.out.writer().write_all(question.as_bytes())?;
        self.app.out.flush()?;
        let mut line = Vec::new();
        let mut input = std::io::stdin().lock().take(LONGEST_LINE);
        if input.read_until(b'\n', &mut line)? == 0 {
            self.app.out.text("")?;
            return Ok(None);
        }
        Ok(Some(decode(&line).trim().to_owned()))
    }

    /// The index of a row that is not solved yet, or `None` to leave.
    fn ask_row(&mut self) -> Result<Option<usize>> {
        let rows = self.game.solved.len();
        loop {
            self.app.out.text("")?;
            let Some(typed) = self.ask(ASK_ROW)? else {
                return Ok(None);
            };
            let complaint = match typed.parse::<usize>() {
                Ok(0) => return Ok(None),
                Ok(number) if number <= rows => {
                    if !self.game.solved[number - 1] {
                        return Ok(Some(number - 1));
                    }
                    format!("La palabra {number} ya está resuelta.")
                }
                _ => format!("Escriba un número del 1 al {rows}."),
            };
            self.app.out.text(complaint)?;
        }
    }

    fn ask_word(&mut self, row: usize) -> Result<Option<String>> {
        loop {
            match self.ask(ASK_WORD)? {
                Some(typed) if typed == "?" => self.hint(row)?,
                answer => return Ok(answer),
            }
        }
    }

    /// Shows one more syllable of a row.
    fn hint(&mut self, row: usize) -> Result<()> {
        let syllables = &self.game.puzzle.rows[row].syllables;
        self.hinted[row] += 1;
        let mut shown: Vec<&str> = syllables
            .iter()
            .take(self.hinted[row])
            .map(String::as_str)
            .collect();
        shown.resize(syllables.len(), "…");
        self.app.out.text(format!("Pista: {}", shown.join("-")))
    }

    fn show_solution(&mut self) -> Result<()> {
        self.app.out.text("")?;
        self.app.out.text(grid::solution(&self.game.puzzle))
    }

    /// A failure only warns, and only once.
    fn save(&mut self) {
        let database = &self.app.database;
        if let Err(error) = save_progress(database, &self.game)
            && let Some(path) = database.path()
            && !self.has_warned
        {
            warn(&format!(
                "no se puede guardar el progreso: {}",
                render::explain(&error, path)
            ));
            self.has_warned = true;
        }
    }
}
