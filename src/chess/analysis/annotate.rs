//! Writing what an engine has found among a game's own annotations.

use super::game_evaluations::GameEvaluations;
use crate::chess::game::annotations::{Notes, without_command};
use crate::chess::{Annotations, Damaged, Evaluation, Game, Mark, judges_move};

/// The NAG that shows as `?`.
const MISTAKE: u16 = 2;

/// What is to be added after one ply.
#[derive(Default)]
struct Additions {
    evaluation: Option<Evaluation>,
    is_mistake: bool,
    /// In SAN.
    better: Vec<String>,
}

impl GameEvaluations {
    /// Adds the engine's evaluations as `[%eval]`, and to each mistake a `?` and the better line.
    pub fn annotate(&self, game: &mut Game) -> Result<(), Damaged> {
        let added = self.by_ply.iter().zip(&self.are_added);
        let mut additions = Vec::from_iter(added.map(|(evaluation, &is_added)| Additions {
            evaluation: evaluation.filter(|_| is_added),
            ..Additions::default()
        }));
        let plies = self.blunders.iter().map(|blunder| blunder.ply);
        for (blunder, (line, _)) in self.blunders.iter().zip(game.mainline.lines_before(plies)?) {
            additions[blunder.ply].is_mistake = self.are_added[blunder.ply];
            additions[blunder.ply].better = line.sans(&blunder.better);
        }
        let notes = additions.iter().zip(game.annotations.by_ply());
        let lines = Vec::from_iter(notes.map(|(additions, notes)| additions.written_with(notes)));
        game.annotations = Annotations(lines.join("\n").trim_end().to_owned());
        Ok(())
    }
}

impl Additions {
    fn written_with(&self, notes: Notes) -> String {
        let mut items = notes.items().peekable();
        let mut words = Vec::new();
        while let Some(glyph) = items.next_if(|item| matches!(item.mark, Mark::Glyph(_))) {
            words.push(glyph.mark.to_string());
        }
        if self.is_mistake && !is_judged(notes) {
            words.push(Mark::Glyph(MISTAKE).to_string());
        }
        words.extend(self.evaluation.map(command));
        for item in items {
            match item.mark {
                Mark::Comment(text) if item.line == 0 && self.evaluation.is_some() => {
                    let rest = without_command(text, "eval");
                    words.extend((!rest.is_empty()).then(|| Mark::Comment(&rest).to_string()));
                }
                mark => words.push(mark.to_string()),
            }
        }
        if let Some(best) = self.better.first()
            && notes.alternative().first() != Some(&best.as_str())
        {
            words.push(format!("( {} )", self.better.join(" ")));
        }
        words.join(" ")
    }
}

fn is_judged(notes: Notes) -> bool {
    let mut own = notes.items().filter(|item| item.line == 0);
    own.any(|item| matches!(item.mark, Mark::Glyph(glyph) if judges_move(glyph)))
}

fn command(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Pawns(pawns) => format!("{{[%eval {pawns:.2}]}}"),
        Evaluation::Mate(moves) => format!("{{[%eval #{moves}]}}"),
    }
}
