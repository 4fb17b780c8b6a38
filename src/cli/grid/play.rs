//! The specification's dialogue. A terminal too low for its layout gets a [`Screen`] instead.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::Result;

use super::typed::Typed;
use super::{terminal_size, text_width};
use crate::answers::grid::{EarlierGame, SavedPuzzle, earlier_game};
use crate::changes::save_progress;
use crate::cli::app::App;
use crate::cli::console::{tell, warn};
use crate::formats::bytes::encoding::decode;
use crate::render::grid::Screen;
use crate::render::{self, grid};

const ASK_ROW: &str = "Ingrese un número de palabra o 0 para terminar: ";
const ASK_WORD: &str = "Ingrese la definición de la palabra: ";
const TIP: &str = "Puede responder en una línea, como «2 casa»; «2 ?» muestra una sílaba.";
const HALF_PLAYED: &str =
    "esta grilla está a medias: sus aciertos se suman; véalos con --continuar";
const OTHER_SAVED: &str = "no se guardará: este número tiene otra grilla a medias; use --continuar";
const LONGEST_LINE: u64 = 1 << 16;
/// The tip, a blank line and the question.
const LINES_AFTER_OPENING: usize = 3;

struct Dialogue<'d, 'a> {
    app: &'d mut App<'a>,
    game: SavedPuzzle,
    /// How many syllables of each row have been given as hints.
    hinted: Vec<usize>,
    /// The row that a low terminal has in view.
    in_view: usize,
    has_warned: bool,
}

pub fn run(app: &mut App, game: SavedPuzzle, is_resumed: bool) -> Result<()> {
    let mut dialogue = Dialogue {
        app,
        hinted: vec![0; game.solved.len()],
        in_view: game.solved.iter().position(|solved| !solved).unwrap_or(0),
        game,
        has_warned: false,
    };
    if dialogue.is_solved() {
        let heading = grid::heading(&dialogue.game.puzzle, text_width());
        dialogue.app.out.text(heading)?;
        return dialogue.show_solution();
    }
    dialogue.open(is_resumed)?;
    dialogue.play()
}

impl Dialogue<'_, '_> {
    fn is_solved(&self) -> bool {
        !self.game.solved.contains(&false)
    }

    /// `None` if there is room for the specification's layout.
    fn screen(&self) -> Option<Screen<'_>> {
        let (width, height) = terminal_size()?;
        let SavedPuzzle { puzzle, solved, .. } = &self.game;
        let unplayed = grid::opening(puzzle, &vec![false; solved.len()], width);
        (unplayed.line_count() + LINES_AFTER_OPENING > height).then_some(Screen {
            puzzle,
            solved,
            width,
            height,
        })
    }

    fn open(&mut self, is_resumed: bool) -> Result<()> {
        let warning = match earlier_game(&self.app.database, &self.game)? {
            EarlierGame::Same(solved) if !is_resumed && solved.contains(&false) => {
                Some(HALF_PLAYED)
            }
            EarlierGame::Other => Some(OTHER_SAVED),
            _ => None,
        };
        let remark = warning.unwrap_or(TIP);
        if self.screen().is_some() {
            self.say(remark)?;
        } else {
            let opening = grid::opening(&self.game.puzzle, &self.game.solved, text_width());
            self.app.out.text(opening)?;
            self.app.out.flush()?;
            if warning.is_some() {
                warn(remark);
            } else if std::io::stdin().is_terminal() {
                tell(remark);
            }
        }
        // Last, so that the puzzle does not push a warning out of view.
        self.app.out.flush()?;
        self.save();
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        while !self.is_solved() {
            if self.screen().is_none() {
                self.app.out.text("")?;
            }
            let Some(line) = self.ask(ASK_ROW)? else {
                return Ok(());
            };
            let rows = self.game.solved.len();
            match Typed::parse(&line) {
                Typed::Row(0, None) => return Ok(()),
                Typed::Row(number, word) if (1..=rows).contains(&number) => {
                    if !self.take_turn(number - 1, word)? {
                        return Ok(());
                    }
                }
                Typed::Nothing if let Some(screen) = self.screen() => {
                    self.in_view = screen.rows_around(self.in_view).end % rows;
                    self.say(TIP)?;
                }
                _ => self.say(&format!("Escriba un número del 1 al {rows}."))?,
            }
        }
        self.show_solution()
    }

    /// False if the input ended.
    fn take_turn(&mut self, row: usize, word: Option<&str>) -> Result<bool> {
        if self.game.solved[row] {
            self.say(&format!("La palabra {} ya está resuelta.", row + 1))?;
            return Ok(true);
        }
        if word.is_none() {
            self.show_if_out_of_view(row)?;
        }
        self.in_view = row;
        match word {
            Some("?") => {
                let hint = self.hint(row);
                self.say(&hint)?;
            }
            Some(word) => self.judge(row, word)?,
            None => match self.ask_word(row)? {
                Some(word) => self.judge(row, &word)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    fn show_if_out_of_view(&mut self, row: usize) -> Result<()> {
        match self.screen() {
            Some(screen) if !screen.rows_around(self.in_view).contains(&row) => {
                let text = grid::chosen_row(screen.puzzle, row, screen.width);
                self.app.out.text(text)
            }
            _ => Ok(()),
        }
    }

    fn judge(&mut self, row: usize, word: &str) -> Result<()> {
        if !self.game.puzzle.rows[row].entry.is_answered_by(word) {
            return self.say("¡Incorrecto!");
        }
        self.game.solved[row] = true;
        self.save();
        if self.is_solved() {
            return self.app.out.text("¡Correcto!");
        }
        self.say("¡Correcto!")?;
        if self.screen().is_none() {
            let progress = grid::progress(&self.game.puzzle, &self.game.solved, text_width());
            self.app.out.text("")?;
            self.app.out.text(progress)?;
        }
        Ok(())
    }

    /// On a low terminal every remark comes under the puzzle, which it would otherwise push away.
    fn say(&mut self, remark: &str) -> Result<()> {
        let Some(screen) = self.screen() else {
            return self.app.out.text(remark);
        };
        let text = screen.text(self.in_view, remark);
        self.app.out.text("")?;
        self.app.out.text(text)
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

    fn ask_word(&mut self, row: usize) -> Result<Option<String>> {
        loop {
            match self.ask(ASK_WORD)? {
                Some(typed) if typed == "?" => {
                    let hint = self.hint(row);
                    self.say(&hint)?;
                }
                answer => return Ok(answer),
            }
        }
    }

    /// With one more syllable of a row.
    fn hint(&mut self, row: usize) -> String {
        let syllables = &self.game.puzzle.rows[row].entry.syllables;
        self.hinted[row] += 1;
        let known = syllables.iter().take(self.hinted[row]);
        let mut shown: Vec<&str> = known.map(String::as_str).collect();
        shown.resize(syllables.len(), "…");
        format!("Pista: {}", shown.join("-"))
    }

    fn show_solution(&mut self) -> Result<()> {
        self.app.out.text("")?;
        self.app
            .out
            .text(grid::solution(&self.game.puzzle, text_width()))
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
                render::explain(&error, path, render::Front::Terminal)
            ));
            self.has_warned = true;
        }
    }
}
