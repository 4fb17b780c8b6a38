//! One game, as a book would print it.

use std::io::Write;

use anyhow::{Result, bail};
use shakmaty::Color;

use super::analysis::effort;
use super::text::{diagram, evaluation};
use crate::answers::chess::{GameView, PlayedMove};
use crate::chess::{
    Evaluation, Item, Letters, Mark, glyph_symbol, judges_move, movetext, numbered, prose,
};
use crate::formats::pgn;
use crate::render::{Output, Render, Style, Text};

const LINE_WIDTH: usize = 79;
const INDENT: &str = "    ";
/// Deeper variations run on, between brackets.
const DEEPEST_INDENT: usize = 3;
/// The tags that say where a game was played, in the order shown.
const DETAILS: [&str; 2] = ["Event", "Site"];

impl Render for GameView {
    fn render(self, out: &mut Output) -> Result<()> {
        let game = &self.stored.game;
        let mut text = header(&self);
        let by_engine = self.evaluations.effort.as_ref();
        if let Some(used) = by_engine {
            text.line(format!("Evaluaciones de {}", effort(used)));
        }
        let sans: Vec<&str> = self
            .moves
            .iter()
            .map(|played| played.san.as_deref().unwrap_or("?"))
            .collect();
        let first = game.mainline.first_number()?;
        let mut page = Page {
            text: text.end(),
            indent: 0,
            width: 0,
            follows_bracket: false,
        };
        let evaluations = by_engine.map_or(&[][..], |_| &self.evaluations.by_ply[1..]);
        let items = movetext(first, &sans, &game.annotations);
        page.add_items(&items, evaluations, self.letters);
        page.word(Style::Strong, game.outcome.as_str());
        text.end().end();
        text.line(match self.moves[..self.ply].last() {
            Some(last) => move_caption(last, self.ply, self.letters),
            None => "Al empezar".to_owned(),
        });
        text.append(diagram(self.board_query, out.with_color));
        out.object(&self, text)
    }
}

/// Writes a game as PGN, with all its annotations.
pub fn write_game(view: &GameView, out: &mut dyn Write) -> Result<()> {
    let Some(text) = pgn::write(&view.stored.game, true)? else {
        bail!(
            "la partida {} no puede escribirse en PGN: sus tableros no siguen jugadas legales",
            view.number
        );
    };
    Ok(out.write_all(text.as_bytes())?)
}

fn header(view: &GameView) -> Text {
    let (number, game) = (view.number, &view.stored.game);
    let [white, black] = Color::ALL.map(|color| match game.rating(color) {
        Some(rating) => format!("{} ({rating})", game.player(color)),
        None => game.player(color).to_owned(),
    });
    let mut text = Text::default();
    text.heading(format!(
        "Partida {number}: {white} – {black}, {}",
        game.outcome.as_str()
    ));
    let details = game_details(view);
    if !details.is_empty() {
        text.line(details.join(" · "));
    }
    text
}

/// When and where it was played, and its opening.
pub fn game_details(view: &GameView) -> Vec<String> {
    let game = &view.stored.game;
    let round = game.tag("Round").filter(|&round| round != "-");
    let mut details = Vec::from_iter(game.day_played().map(str::to_owned));
    details.extend(round.map(|round| format!("ronda {round}")));
    let tags = DETAILS.into_iter().filter_map(|name| game.tag(name));
    details.extend(tags.map(str::to_owned));
    details.extend(view.opening.as_ref().map(ToString::to_string));
    details.extend(game.tag("Variation").map(str::to_owned));
    details.extend(game.has_bye().then(|| "descanso".to_owned()));
    details.extend(
        game.forfeit()
            .map(|result| format!("incomparecencia ({result})")),
    );
    details
}

pub fn move_caption(played: &PlayedMove, ply: usize, letters: Letters) -> String {
    let san = letters.spell(played.san.as_deref().unwrap_or("?"));
    let mut caption = format!("Tras {} {san} (jugada {ply})", played.number);
    if let Some(verdict) = played.evaluation() {
        caption += &format!(" · evaluación {}", evaluation(verdict));
    }
    if let Some(seconds) = played.clock {
        caption += &format!(" · reloj {}", clock(seconds));
    }
    caption
}

pub fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
}

/// Words that flow into lines.
struct Page<'a> {
    text: &'a mut Text,
    indent: usize,
    /// The width of the line so far.
    width: usize,
    /// Whether a `(` came last, which the next word is written against.
    follows_bracket: bool,
}

impl Page<'_> {
    /// `evaluations` are shown after the moves of the main line.
    fn add_items(&mut self, items: &[Item], evaluations: &[Option<Evaluation>], letters: Letters) {
        let mut evaluations = evaluations.iter();
        let mut follows_move = false;
        for (index, item) in items.iter().enumerate() {
            let style = if item.depth == 0 {
                Style::Strong
            } else {
                Style::Plain
            };
            match item.mark {
                Mark::Move(san) => {
                    let san = letters.spell(san) + &judgements(&items[index + 1..]);
                    self.word(style, &numbered(item.number, &san, follows_move));
                    if item.depth == 0
                        && let Some(&Some(reached)) = evaluations.next()
                    {
                        self.word(Style::Faint, &format!("[{}]", evaluation(reached)));
                    }
                    follows_move = true;
                }
                Mark::Glyph(glyph) if judges_move(glyph) => {}
                Mark::Glyph(glyph) => self.word(style, &glyph_symbol(glyph)),
                Mark::Comment(comment) => {
                    let words = prose(comment);
                    if !words.is_empty() {
                        format!("{{{words}}}")
                            .split(' ')
                            .for_each(|word| self.word(Style::Faint, word));
                        follows_move = false;
                    }
                }
                Mark::Open | Mark::Close => {
                    self.bracket(item);
                    follows_move = false;
                }
            }
        }
    }

    /// Opens or closes a variation.
    fn bracket(&mut self, item: &Item) {
        let opens = item.mark == Mark::Open;
        let has_own_lines = item.depth <= DEEPEST_INDENT;
        if opens && has_own_lines {
            self.break_line(item.depth);
        }
        if opens {
            self.word(Style::Plain, "(");
        } else {
            self.text.push(Style::Plain, ")");
            self.width += 1;
        }
        self.follows_bracket = opens;
        if !opens && has_own_lines {
            self.break_line(item.depth.saturating_sub(1));
        }
    }

    fn break_line(&mut self, indent: usize) {
        if self.width > 0 {
            self.text.end();
        }
        self.width = 0;
        self.indent = indent;
    }

    fn word(&mut self, style: Style, word: &str) {
        let length = word.chars().count();
        let is_joined = std::mem::take(&mut self.follows_bracket);
        if self.width + 1 + length > LINE_WIDTH && !is_joined {
            self.break_line(self.indent);
        }
        let gap = match self.width {
            0 => INDENT.repeat(self.indent),
            _ if is_joined => String::new(),
            _ => " ".to_owned(),
        };
        self.width += gap.len() + length;
        self.text.push(Style::Plain, gap).push(style, word);
    }
}

/// The symbols that are written against a move, from the items that follow it.
fn judgements(following: &[Item]) -> String {
    let marks = following.iter().map(|item| item.mark);
    let own = marks.take_while(|mark| matches!(mark, Mark::Glyph(_) | Mark::Comment(_)));
    let symbols = own.filter_map(|mark| match mark {
        Mark::Glyph(glyph) if judges_move(glyph) => Some(glyph_symbol(glyph)),
        _ => None,
    });
    symbols.collect()
}
