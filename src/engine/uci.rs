//! The conversation with one engine.

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::Fault;
use super::process::Process;
use super::search::{Found, Search};
use crate::text::{clean, shortened};

const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// A search may be silent for this long, and for as long again as a very slow engine would need for its nodes.
const LEAST_SILENCE: Duration = Duration::from_secs(30);
const SLOWEST_NODES_A_SECOND: u64 = 20_000;
/// How often a wait looks whether it is still wanted.
const TICK: Duration = Duration::from_millis(50);
/// Engines count their nodes now and then, and may go this far past a limit that they heed.
const USUAL_OVERSHOOT: u64 = 50_000;
const LONGEST_NAME: usize = 80;

/// Says whether to stop waiting for the engine.
pub(super) type GivesUp<'a> = &'a dyn Fn() -> bool;

/// What an engine says of itself.
#[derive(Clone, Default)]
pub struct Identity {
    pub name: String,
    pub has_chess960: bool,
    pub has_multi_pv: bool,
    /// Whether it would use several unless told not to.
    has_threads: bool,
}

/// How the positions of one game are to be searched.
#[derive(Clone, Copy)]
pub struct Settings {
    pub nodes: u64,
    pub is_chess960: bool,
    pub wants_second: bool,
}

pub(super) struct Engine {
    process: Process,
    pub identity: Identity,
}

impl Engine {
    pub fn start(path: &Path, gives_up: GivesUp) -> Result<Engine, Fault> {
        let mut engine = Engine {
            process: Process::start(path).map_err(Fault::NotStarted)?,
            identity: Identity::default(),
        };
        let file_name = path.file_name().unwrap_or_default();
        engine.identity.name = file_name.to_string_lossy().into_owned();
        engine.greet(gives_up)?;
        // There is one engine for each core.
        if engine.identity.has_threads {
            engine.process.say("setoption name Threads value 1\n");
        }
        Ok(engine)
    }

    fn greet(&mut self, gives_up: GivesUp) -> Result<(), Fault> {
        let started = Instant::now();
        let is_late = || started.elapsed() > GREETING_TIMEOUT;
        self.process.say("uci\n");
        loop {
            match self.next_line(Duration::MAX, &|| is_late() || gives_up()) {
                Ok(line) if line == "uciok" => return Ok(()),
                Ok(line) => self.identity.learn(&line),
                Err(Fault::Abandoned) if is_late() => return Err(Fault::NotUci(GREETING_TIMEOUT)),
                Err(fault) => return Err(fault),
            }
        }
    }

    /// The engine forgets its earlier searches, so that results don't depend on which one got a game.
    pub fn new_game(&mut self, settings: Settings, gives_up: GivesUp) -> Result<(), Fault> {
        let mut orders = format!(
            "setoption name UCI_Chess960 value {}\n",
            settings.is_chess960
        );
        if self.identity.has_multi_pv {
            let lines = 1 + u8::from(settings.wants_second);
            orders += &format!("setoption name MultiPV value {lines}\n");
        }
        self.process.say(&(orders + "ucinewgame\nisready\n"));
        while self.next_line(LEAST_SILENCE, gives_up)? != "readyok" {}
        Ok(())
    }

    pub fn search(&mut self, fen: &str, nodes: u64, gives_up: GivesUp) -> Result<Found, Fault> {
        let silence = LEAST_SILENCE + Duration::from_secs(nodes / SLOWEST_NODES_A_SECOND);
        let mut most_nodes = Some(nodes.saturating_mul(2).saturating_add(USUAL_OVERSHOOT));
        let mut search = Search::default();
        self.process
            .say(&format!("position fen {fen}\ngo nodes {nodes}\n"));
        loop {
            let line = self
                .next_line(silence, gives_up)
                .map_err(|fault| match fault {
                    Fault::Died { .. } => Fault::Died {
                        position: Some(fen.to_owned()),
                    },
                    other => other,
                })?;
            if let Some(found) = search.hear(&line) {
                return Ok(found);
            }
            // An engine that knows no limit of nodes would think for ever.
            if most_nodes.take_if(|most| search.nodes > *most).is_some() {
                self.process.say("stop\n");
            }
        }
    }

    /// Silence is counted in ticks and not by the clock, so that a computer that has slept is no fault.
    fn next_line(&self, longest_silence: Duration, gives_up: GivesUp) -> Result<String, Fault> {
        let mut silence = Duration::ZERO;
        while silence < longest_silence {
            if gives_up() {
                return Err(Fault::Abandoned);
            }
            match self.process.hear(TICK) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => silence += TICK,
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Died { position: None }),
            }
        }
        Err(Fault::Hung(longest_silence))
    }
}

impl Identity {
    fn learn(&mut self, line: &str) {
        let line = clean(line);
        if let Some(name) = line.strip_prefix("id name ") {
            self.name = shortened(name, LONGEST_NAME);
        }
        let line = line.to_lowercase();
        let declares = |option: &str| line.starts_with(&format!("option name {option} type"));
        self.has_chess960 |= declares("uci_chess960");
        self.has_multi_pv |= declares("multipv");
        self.has_threads |= declares("threads") && !line.contains(" default 1 ");
    }
}
