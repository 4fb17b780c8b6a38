//! A small UCI engine, which counts material two plies deep and can also play a faulty one.
//!
//! It is this test program, started through a script, so that no second program is built or installed.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Move, Position, Role};

use super::Sandbox;

const MANNER: &str = "TEST_ENGINE";
const LOG: &str = "engine.log";
const MATE: i32 = 100_000;
/// Each copy of an engine that is to die, or to get stuck, answers so many searches first.
pub const SEARCHES_BEFORE_FAILING: usize = 3;

impl Sandbox {
    /// Writes a script with the name of a manner: `sound`, `bounds`, `mute`, `dying`, `stuck`,
    /// `endless`, `rambling` or `plain`.
    pub fn engine(&self, manner: &str) {
        let tests = std::env::current_exe().unwrap();
        let arguments = "--exact support::engine::serve --ignored --nocapture --quiet";
        let command = format!("{MANNER}={manner} '{}' {arguments}", tests.display());
        self.script(manner, &command);
    }

    pub fn script(&self, name: &str, commands: &str) {
        self.write("script", format!("#!/bin/sh\n{commands}\n"));
        // A file that a thread of ours has had open for writing may be too busy to run.
        self.shell(&format!("cp script '{name}'"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// The rest of each line with some start that engines have been told, or that is `pid`.
    pub fn told_to_engines(&self, start: &str) -> Vec<String> {
        let log = fs::read_to_string(self.path(LOG)).unwrap_or_default();
        let lines = log.lines().filter_map(|line| line.strip_prefix(start));
        lines.map(|rest| rest.trim().to_owned()).collect()
    }
}

struct Engine {
    manner: String,
    position: Chess,
    mode: CastlingMode,
    lines: usize,
    searches: usize,
}

#[test]
#[ignore = "it is the engine that other tests run"]
fn serve() {
    let Ok(manner) = std::env::var(MANNER) else {
        return;
    };
    let mut log = File::options().create(true).append(true).open(LOG).unwrap();
    let mut note = |line: &str| log.write_all(format!("{line}\n").as_bytes()).unwrap();
    note(&format!("pid {}", std::process::id()));
    let mut engine = Engine {
        manner,
        position: Chess::default(),
        mode: CastlingMode::Standard,
        lines: 1,
        searches: 0,
    };
    for line in io::stdin().lines().map(Result::unwrap) {
        note(&line);
        engine.obey(&line);
    }
}

impl Engine {
    fn obey(&mut self, line: &str) {
        match Vec::from_iter(line.split(' ')).as_slice() {
            ["uci"] if self.manner == "plain" => println!("uciok"),
            ["uci"] => {
                println!("id name Prueba 1\r");
                println!("option name MultiPV type spin default 1 min 1 max 9");
                println!("option name UCI_Chess960 type check default false\nuciok");
            }
            ["isready"] => println!("readyok"),
            [.., "UCI_Chess960", _, value] => {
                self.mode = CastlingMode::from_chess960(*value == "true");
            }
            [.., "MultiPV", _, value] => self.lines = value.parse().unwrap(),
            ["position", "fen", fen @ ..] => {
                // As a real engine may, it dies of a position that is invalid or finished.
                let fen: Fen = fen.join(" ").parse().unwrap();
                self.position = fen.into_position(self.mode).unwrap();
                assert!(!self.position.is_game_over());
            }
            ["go", ..] if self.manner == "endless" => println!("info nodes 9000000000"),
            ["go" | "stop", ..] => self.search(),
            _ => {}
        }
    }

    fn search(&mut self) {
        self.searches += 1;
        match self.manner.as_str() {
            _ if self.searches <= SEARCHES_BEFORE_FAILING => {}
            "dying" => std::process::exit(1),
            "stuck" => std::thread::sleep(Duration::from_secs(600)),
            _ => {}
        }
        let lines = best_lines(&self.position);
        let written = |played: &Move| played.to_uci(self.mode).to_string();
        for (rank, (score, line)) in (1..=self.lines).zip(&lines) {
            let score = match *score {
                MATE => "mate 1".to_owned(),
                score if score == -MATE => "mate -1".to_owned(),
                score => format!("cp {score}"),
            };
            let line = Vec::from_iter(line.iter().map(written)).join(" ");
            match self.manner.as_str() {
                "mute" => println!("info depth 2 score {score} upperbound pv {line}"),
                "rambling" => {
                    println!("info pv {line} a1a1 e2e4 score {score} string score cp 777")
                }
                _ => println!("info depth 2 multipv {rank} score {score} nodes 9 pv {line}"),
            }
        }
        if self.manner == "bounds" {
            println!("info depth 3 multipv 1 score cp 5000 lowerbound nodes 12");
        }
        println!("bestmove {}", written(&lines[0].1[0]));
    }
}

/// Each move with the best reply to it, best first.
fn best_lines(position: &Chess) -> Vec<(i32, Vec<Move>)> {
    let mut lines = Vec::new();
    for own in position.legal_moves() {
        let next = position.clone().play(own).unwrap();
        let replies = next.legal_moves().into_iter();
        let worst = replies.map(|reply| (after_reply(&next, reply), reply));
        lines.push(match worst.min_by_key(|&(score, _)| score) {
            Some((score, reply)) => (score, vec![own, reply]),
            None => (if next.is_check() { MATE } else { 0 }, vec![own]),
        });
    }
    lines.sort_by_key(|&(score, _)| Reverse(score));
    lines
}

/// For the side that did not reply, which takes back a piece that has just captured, if it can.
fn after_reply(position: &Chess, reply: Move) -> i32 {
    let next = position.clone().play(reply).unwrap();
    if next.is_check() && next.is_checkmate() {
        return -MATE;
    }
    let (board, side) = (next.board(), next.turn());
    let is_attacked = board.attacks_to(reply.to(), side, board.occupied()).any();
    let regained = i32::from(reply.is_capture() && is_attacked) * value(reply.role());
    let count = |color, role: Role| board.by_piece(role.of(color)).count() as i32;
    let lead = Role::ALL.map(|role| (count(side, role) - count(!side, role)) * value(role));
    lead.iter().sum::<i32>() + regained
}

fn value(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 0][role as usize - 1]
}
