//! Writes any number of different games as PGN, to try a large import.
//!
//!     cargo run --release --example make_collection 1000000 > games.pgn
//!
//! They are as long as masters' games, share openings and trade pieces, but the moves are random.

use std::io::{self, BufWriter, Write};

use rand::Rng;
use rand_pcg::Pcg32;
use shakmaty::san::San;
use shakmaty::{Chess, Move, Position};

const OPENING_PLIES: u32 = 12;
const PLAYERS: u32 = 50_000;
const GAMES_AN_EVENT: u32 = 90;

struct SeededRng(Pcg32);

impl SeededRng {
    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    /// Low numbers come far more often.
    fn skewed(&mut self, bound: u32) -> u32 {
        let smaller = self.below(bound) + 1;
        self.below(smaller)
    }

    fn choose(&mut self, position: &Chess, ply: u32) -> Option<Move> {
        let mut legal = position.legal_moves();
        if self.below(4) == 0 && legal.iter().any(|candidate| candidate.is_capture()) {
            legal.retain(|candidate| candidate.is_capture());
        }
        // In the opening, each choice is half as likely as the one before it.
        let choice = if ply < OPENING_PLIES {
            self.0.next_u32().trailing_zeros()
        } else {
            self.0.next_u32()
        };
        legal
            .get((choice as usize).checked_rem(legal.len())?)
            .copied()
    }
}

fn write_game(out: &mut impl Write, number: u32, rng: &mut SeededRng) -> io::Result<()> {
    let result = ["1-0", "0-1", "1/2-1/2"][rng.below(3) as usize];
    let event = number / GAMES_AN_EVENT;
    let date = format!(
        "{}.{:02}.{:02}",
        1990 + event % 35,
        1 + event % 12,
        1 + rng.below(28)
    );
    writeln!(
        out,
        "[Event \"Torneo {event}\"]\n[Site \"?\"]\n[Date \"{date}\"]\n[Round \"{number}\"]"
    )?;
    for side in ["White", "Black"] {
        let player = rng.skewed(PLAYERS);
        writeln!(
            out,
            "[{side} \"Jugador {player}\"]\n[{side}Elo \"{}\"]",
            2800 - player / 50
        )?;
    }
    writeln!(
        out,
        "[Result \"{result}\"]\n[ECO \"B{:02}\"]\n",
        rng.below(100)
    )?;
    let mut position = Chess::default();
    for ply in 0..30 + rng.below(110) {
        let Some(chosen) = rng.choose(&position, ply) else {
            break;
        };
        if ply % 2 == 0 {
            write!(out, "{}.", ply / 2 + 1)?;
        }
        write!(out, "{} ", San::from_move(&position, chosen))?;
        position.play_unchecked(chosen);
    }
    writeln!(out, "{result}\n")
}

fn main() -> io::Result<()> {
    let count = std::env::args().nth(1).and_then(|count| count.parse().ok());
    let count = count.ok_or_else(|| io::Error::other("give the number of games"))?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut rng = SeededRng(Pcg32::new(2026, 2));
    (0..count).try_for_each(|number| write_game(&mut out, number, &mut rng))?;
    out.flush()
}
