//! Engines at work: positions go to them, and their verdicts go to the database.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashSet;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, Setup};

use super::EngineChoice;
use crate::answers::chess::{AnalysisError, AnalysisNotice};
use crate::answers::{Answer, Database, DatabaseError, Error, Notice, Result};
use crate::changes::transaction::Transaction;
use crate::chess::{BestMove, BoardQuery, Effort, Evaluation, Verdict, legal_line};
use crate::engine::{Batch, Fault, Found, Pool, Score, Settings};
use crate::pipeline::cores;
use crate::progress::{Progress, Unwatched};

/// A batch starts with the engine clearing its memory, which costs next to nothing beside so many nodes.
const NODES_A_BATCH: u64 = 1_000_000;
/// A kill or a power cut loses no more work than this.
const BETWEEN_SAVES: Duration = Duration::from_secs(2);
/// While the engines have work, a busy database only puts a save off.
const BRIEF_BUSY_TIMEOUT: Duration = Duration::from_millis(100);
/// Hours of analysis should not end because someone has started a large import.
const LONG_BUSY_TIMEOUT: Duration = Duration::from_secs(3600);
/// The last save can't be cancelled, and someone is waiting for it.
const LAST_BUSY_TIMEOUT: Duration = Duration::from_secs(10);
const TICK: Duration = Duration::from_millis(50);

struct Task {
    position: Chess,
    settings: Settings,
}

enum Unsaved {
    Verdict(Verdict),
    BestMove(BestMove),
}

/// A save can be stopped while it waits, and its end must not clear the analysis's progress bar.
struct OnlyCancelling(Arc<dyn Progress>);

impl Progress for OnlyCancelling {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

pub(super) struct Session {
    pub database: Database,
    pool: Pool<Task>,
    /// Whether its verdicts are to take the place of the files' own evaluations.
    pub prevails: bool,
    /// Each position that has been sent, and whether that was for its two best moves.
    asked: HashSet<(BoardQuery, bool)>,
    unanswered: usize,
    unsaved: Vec<(BoardQuery, Unsaved)>,
    last_save: Instant,
    pub scored: u64,
    unscored: u64,
    /// Positions whose castling the engine would not understand.
    chess960_skipped: u64,
}

impl Session {
    /// However the work ends, no engine is left running, and all that they found is stored.
    pub fn run<T>(
        database: &Database,
        choice: &EngineChoice,
        work: impl FnOnce(&mut Session) -> Result<Answer<T>>,
    ) -> Result<Answer<T>> {
        let progress = &database.progress;
        progress.changing();
        let answer = Session::start(database, choice).and_then(|mut session| {
            let answer = work(&mut session);
            session.end(answer)
        });
        progress.changed();
        progress.finished();
        answer
    }

    fn start(database: &Database, choice: &EngineChoice) -> Result<Session> {
        let path = choice.path.as_ref().ok_or(AnalysisError::NoEngine)?;
        let size = choice.cores.unwrap_or(usize::MAX).min(cores());
        let pool = Pool::start(path, size, &|| database.progress.is_cancelled());
        Ok(Session {
            database: database.with_busy_timeout(LONG_BUSY_TIMEOUT),
            pool: pool.map_err(|error| database.unless_cancelled(error.into()))?,
            prevails: false,
            asked: HashSet::default(),
            unanswered: 0,
            unsaved: Vec::new(),
            last_save: Instant::now(),
            scored: 0,
            unscored: 0,
            chess960_skipped: 0,
        })
    }

    fn end<T>(mut self, answer: Result<Answer<T>>) -> Result<Answer<T>> {
        for (task, found) in self.pool.close() {
            self.take(&task, found);
        }
        self.save(LAST_BUSY_TIMEOUT, Arc::new(Unwatched))?;
        let saved = self.scored;
        let mut answer = match answer {
            Ok(answer) => answer,
            Err(_) if self.database.progress.is_cancelled() => {
                return Err(AnalysisError::Stopped { saved }.into());
            }
            Err(Error::Analysis(AnalysisError::Engine { error, .. })) => {
                return Err(AnalysisError::Engine { error, saved }.into());
            }
            Err(error) => return Err(error),
        };
        let mut note = |notice| answer.notices.push(Notice::Analysis(notice));
        if let positions @ 1.. = self.unscored {
            note(AnalysisNotice::Unscored { positions });
        }
        if let positions @ 1.. = self.chess960_skipped {
            note(AnalysisNotice::NoChess960 { positions });
        }
        Ok(answer)
    }

    pub fn engine_name(&self) -> &str {
        &self.pool.identity.name
    }

    pub fn engines(&self) -> usize {
        self.pool.size
    }

    pub fn unanswered(&self) -> usize {
        self.unanswered
    }

    pub fn has_asked_for_best_move(&self, position: BoardQuery) -> bool {
        self.asked.contains(&(position, true))
    }

    pub fn require_second_moves(&self) -> Result<()> {
        match self.pool.identity.has_multi_pv {
            true => Ok(()),
            false => Err(self.pool.error(Fault::NoMultiPv).into()),
        }
    }

    /// Queues those positions of one game that have not been sent before, in at least so many parts.
    /// Returns how many they are.
    pub fn submit(
        &mut self,
        mut positions: Vec<Chess>,
        settings: Settings,
        parts: usize,
    ) -> Result<usize> {
        positions.retain(|it| self.asked.insert((it.into(), settings.wants_second)));
        if !self.pool.identity.has_chess960 {
            let skipped = positions.extract_if(.., |position| has_chess960_castling(position));
            self.chess960_skipped += skipped.count() as u64;
        }
        let by_effort = NODES_A_BATCH.div_ceil(settings.nodes) as usize;
        let batch_size = by_effort.min(positions.len().div_ceil(parts)).max(1);
        for batch in positions.chunks(batch_size) {
            // Going backwards, the engine remembers what came of the move that was played.
            let tasks = batch.iter().rev().cloned();
            let tasks = tasks.map(|position| (bare_fen(&position), Task { position, settings }));
            let positions = tasks.collect();
            self.pool.submit(Batch {
                settings,
                positions,
            })?;
        }
        self.unanswered += positions.len();
        Ok(positions.len())
    }

    /// A stored verdict needs no search, but may have yet to take the place of the files' own evaluations.
    pub fn reuse(&mut self, position: &Chess, verdict: &Verdict) {
        if self.prevails && !verdict.prevails {
            let mut verdict = verdict.clone();
            verdict.prevails = true;
            self.unsaved
                .push((position.into(), Unsaved::Verdict(verdict)));
        }
    }

    /// Takes results, and stores them now and then, until no more than so many are to come.
    pub fn wait_until_left(&mut self, most: usize) -> Result<()> {
        loop {
            self.database.progress.go_on()?;
            if self.unanswered <= most {
                return Ok(());
            }
            if let Some((task, found)) = self.pool.next_result(TICK)? {
                self.take(&task, found);
            }
            if self.last_save.elapsed() >= BETWEEN_SAVES {
                match self.save(BRIEF_BUSY_TIMEOUT, self.only_cancelling()) {
                    Err(Error::Database(DatabaseError::Busy)) => {}
                    saved => saved?,
                }
            }
        }
    }

    /// Waits for all the results, and stores them.
    pub fn finish_queue(&mut self) -> Result<()> {
        self.wait_until_left(0)?;
        self.save(LONG_BUSY_TIMEOUT, self.only_cancelling())
    }

    fn only_cancelling(&self) -> Arc<dyn Progress> {
        Arc::new(OnlyCancelling(Arc::clone(&self.database.progress)))
    }

    fn take(&mut self, Task { position, settings }: &Task, found: Found) {
        self.unanswered -= 1;
        self.database.progress.advanced(1);
        let Some(best) = found.best else {
            self.unscored += 1;
            return;
        };
        let mover = position.turn();
        let verdict = Verdict {
            evaluation: evaluation(best.score).seen_by(mover),
            line: legal_line(position, &best.moves),
            effort: Effort {
                engine: self.engine_name().into(),
                nodes: settings.nodes,
            },
            prevails: self.prevails,
        };
        let chances = |score| evaluation(score).seen_by(mover).chances(mover);
        let margin = (found.second).map_or(0.0, |second| chances(best.score) - chances(second));
        let unsaved = match settings.wants_second {
            true => Unsaved::BestMove(BestMove { verdict, margin }),
            false => Unsaved::Verdict(verdict),
        };
        self.unsaved.push((position.into(), unsaved));
        self.scored += 1;
    }

    fn save(&mut self, busy_timeout: Duration, progress: Arc<dyn Progress>) -> Result<()> {
        self.last_save = Instant::now();
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let mut database = self.database.with_busy_timeout(busy_timeout);
        database.progress = progress;
        Transaction::on(&database).run(|snapshot| {
            for (position, unsaved) in &self.unsaved {
                match unsaved {
                    Unsaved::Verdict(verdict) => snapshot.store.save_verdict(position, verdict)?,
                    Unsaved::BestMove(best) => snapshot.store.save_best_move(position, best)?,
                }
            }
            Ok(())
        })?;
        self.unsaved.clear();
        Ok(())
    }
}

/// Still from the mover's side.
fn evaluation(score: Score) -> Evaluation {
    match score {
        Score::Centipawns(centipawns) => Evaluation::Pawns(f64::from(centipawns) / 100.0),
        Score::Mate(moves) => Evaluation::Mate(moves.clamp(-i32::from(u16::MAX), u16::MAX.into())),
    }
}

/// Without the counts of moves, which would make the verdict hold for one game only.
fn bare_fen(position: &Chess) -> String {
    let setup = Setup {
        halfmoves: 0,
        fullmoves: std::num::NonZeroU32::MIN,
        ..position.to_setup(EnPassantMode::Legal)
    };
    let fen = Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore());
    fen.to_string()
}

fn has_chess960_castling(position: &Chess) -> bool {
    CastlingMode::detect(&position.to_setup(EnPassantMode::Legal)).is_chess960()
}
