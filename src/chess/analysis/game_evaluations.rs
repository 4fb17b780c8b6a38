//! One game's evaluations: those of its file, and an engine's where the file has none.

use std::rc::Rc;

use shakmaty::Position;

use super::stage::{Ending, Stage};
use super::verdict::{Effort, Verdict};
use crate::chess::game::blunders::blunders;
use crate::chess::{Blunder, Damaged, Evaluation, Game, Ply, evaluations};

const DRAWN: Evaluation = Evaluation::Pawns(0.0);

pub struct GameEvaluations {
    /// That of the start, and then that after each ply.
    pub by_ply: Vec<Option<Evaluation>>,
    /// In the order that they were played.
    pub blunders: Vec<Blunder>,
    /// A game that only shares its opening with an analysed one has some evaluations, and does not count.
    pub is_evaluated: bool,
    /// Whether some of its moves can't be judged until an engine has seen them.
    pub needs_analysis: bool,
    /// The least effort among the verdicts that are used.
    pub effort: Option<Effort>,
    /// Whether each of `by_ply` is not the file's.
    pub(super) are_added: Vec<bool>,
}

/// What analysis says of one stage of a game.
struct Finding<'v> {
    evaluation: Evaluation,
    basis: Basis<'v>,
    played: Option<Ply>,
}

#[derive(Clone, Copy)]
enum Basis<'v> {
    Engine(&'v Verdict),
    /// The mover stands worse, and can draw with this move.
    Repetition(Ply),
    Drawn,
}

/// The findings from the start of a game, as far as there are any.
#[derive(Default)]
struct Findings<'v> {
    by_ply: Vec<Option<Finding<'v>>>,
    lacks_some: bool,
}

impl GameEvaluations {
    /// `verdicts` goes by the game's [positions](crate::chess::Mainline::positions), and may stop short.
    pub fn new(game: &Game, verdicts: &[Option<Rc<Verdict>>]) -> Result<GameEvaluations, Damaged> {
        let by_ply = evaluations(game)?;
        let has_own = by_ply.iter().any(Option::is_some);
        let findings = Findings::of(game, verdicts)?;
        let mut merged = GameEvaluations {
            are_added: vec![false; by_ply.len()],
            by_ply,
            blunders: Vec::new(),
            is_evaluated: has_own || !findings.lacks_some,
            needs_analysis: findings.lacks_some,
            effort: None,
        };
        // Games share positions, so a few that prevail say nothing of this game.
        let prevails = !findings.lacks_some && verdicts.iter().flatten().all(|it| it.prevails);
        // Files that evaluate every move leave out the usual start, and are whole without it.
        let is_start_left_out = has_own && !prevails && game.mainline.is_usual();
        // Nor does the start, which nearly all games share, say anything by itself.
        let first = usize::from(is_start_left_out || (!has_own && findings.at(1).is_none()));
        for (ply, finding) in findings.by_ply.iter().enumerate().skip(first) {
            if let Some(finding) = finding
                && (prevails || merged.by_ply[ply].is_none())
            {
                merged.add(ply, finding);
            }
        }
        // A file that evaluates every move may still leave out the start and the end.
        let mut between = merged.by_ply.iter().skip(1).rev().skip(1);
        merged.needs_analysis &= !has_own || between.any(Option::is_none);
        merged.find_blunders(game, &findings)?;
        merged.is_evaluated |= !merged.blunders.is_empty();
        Ok(merged)
    }

    fn add(&mut self, ply: usize, finding: &Finding) {
        self.by_ply[ply] = Some(finding.evaluation);
        self.are_added[ply] = true;
        if let Basis::Engine(Verdict { effort, .. }) = finding.basis
            && (self.effort.as_ref()).is_none_or(|least| effort.nodes < least.nodes)
        {
            self.effort = Some(effort.clone());
        }
    }

    fn find_blunders(&mut self, game: &Game, findings: &Findings) -> Result<(), Damaged> {
        let mut notes = game.annotations.by_ply().enumerate();
        for mut blunder in blunders(game, &self.by_ply)? {
            // Some programs note a mate as 0.00.
            let is_last = blunder.ply + 1 == self.by_ply.len();
            if is_last && game.mainline.ends_in_mate()? {
                continue;
            }
            if let Some(before) = findings.at(blunder.ply - 1) {
                let is_ours = self.are_added[blunder.ply - 1];
                if is_ours && before.excuses(findings.at(blunder.ply)) {
                    continue;
                }
                let own_notes = notes.find(|&(ply, _)| ply == blunder.ply);
                if is_ours || own_notes.is_none_or(|(_, notes)| notes.alternative().is_empty()) {
                    blunder.better = before.better();
                }
            }
            self.blunders.push(blunder);
        }
        Ok(())
    }
}

/// For each of a game's positions, whether its file leaves an engine something to add: the evaluation
/// or, before a mistake, the better move.
pub fn gaps_in_file(game: &Game) -> Result<Vec<bool>, Damaged> {
    let own = evaluations(game)?;
    let mut gaps = Vec::from_iter(own.iter().map(Option::is_none));
    gaps[0] &= !game.mainline.is_usual() || own.iter().all(Option::is_none);
    let notes = Vec::from_iter(game.annotations.by_ply().take(own.len()));
    for blunder in blunders(game, &own)? {
        gaps[blunder.ply - 1] = notes[blunder.ply].alternative().is_empty();
    }
    Ok(gaps)
}

impl<'v> Findings<'v> {
    fn of(game: &Game, verdicts: &'v [Option<Rc<Verdict>>]) -> Result<Findings<'v>, Damaged> {
        let mut findings = Findings::default();
        let last = verdicts.iter().rposition(Option::is_some);
        let Some(last) = last.filter(|_| verdicts.len() > 1) else {
            findings.lacks_some = true;
            return Ok(findings);
        };
        for (ply, (stage, verdict)) in game.mainline.stages()?.zip(verdicts).enumerate() {
            let follows_one = matches!(findings.by_ply.last(), Some(Some(_)));
            let finding = match (stage.ending, verdict) {
                (Some(Ending::Draw), _) if follows_one => {
                    Some(Finding::drawn(&stage, Basis::Drawn))
                }
                (None, Some(verdict)) => Some(Finding::by_engine(&stage, verdict)),
                _ => None,
            };
            findings.lacks_some =
                findings.lacks_some || (finding.is_none() && stage.suits_an_engine());
            // Most games have only their first positions in common with those that were analysed.
            if ply > last && findings.lacks_some && finding.is_none() {
                break;
            }
            findings.by_ply.push(finding);
        }
        Ok(findings)
    }

    fn at(&self, ply: usize) -> Option<&Finding<'v>> {
        self.by_ply.get(ply)?.as_ref()
    }
}

impl<'v> Finding<'v> {
    fn drawn(stage: &Stage, basis: Basis<'v>) -> Finding<'v> {
        Finding {
            evaluation: DRAWN,
            basis,
            played: stage.played,
        }
    }

    /// The engine was given the position alone, so it knew nothing of repetitions.
    fn by_engine(stage: &Stage, verdict: &'v Verdict) -> Finding<'v> {
        match stage.repetition {
            Some(ply) if verdict.evaluation.chances(stage.position.turn()) < 0.0 => {
                Finding::drawn(stage, Basis::Repetition(ply))
            }
            _ => Finding {
                evaluation: verdict.evaluation,
                basis: Basis::Engine(verdict),
                played: stage.played,
            },
        }
    }

    /// Whether a fall in the evaluation is no fault of the move that was played from here. If the
    /// engine would have played it too, the fall only shows that it saw further afterwards.
    fn excuses(&self, next: Option<&Finding>) -> bool {
        let is_drawn_next = next.is_some_and(|next| !matches!(next.basis, Basis::Engine(_)));
        match self.basis {
            _ if self.played == Some(Ply::NULL) => true,
            Basis::Engine(verdict) => {
                !is_drawn_next && verdict.line.first() == self.played.as_ref()
            }
            Basis::Repetition(_) => false,
            Basis::Drawn => true,
        }
    }

    /// The best line, unless it starts with the move that was played.
    fn better(&self) -> Vec<Ply> {
        let line = match &self.basis {
            Basis::Engine(verdict) => verdict.line.as_slice(),
            Basis::Repetition(ply) => std::slice::from_ref(ply),
            Basis::Drawn => &[],
        };
        match line.first() == self.played.as_ref() {
            true => Vec::new(),
            false => line.to_vec(),
        }
    }
}
