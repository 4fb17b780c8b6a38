//! Writes `data/partidas.txt`: games among invented players, played by a small program until mate.
//!
//!     cargo run --release --example make_games > data/partidas.txt

use rand::Rng;
use rand_pcg::Pcg32;
use shakmaty::san::San;
use shakmaty::{Chess, Move, Position, Role, Square};

const GAMES: usize = 120;
const LONGEST: usize = 90;
/// A lower rating makes a player blunder more.
const PLAYERS: [(&str, u32); 12] = [
    ("AlfilVeloz", 1820),
    ("CaballoLoco", 1450),
    ("DamaDeHierro", 2050),
    ("Enroque77", 1610),
    ("Fianchetto", 1900),
    ("GambitoSur", 1530),
    ("JaqueMatilde", 1980),
    ("PeónPasado", 1380),
    ("ReyAhogado", 1240),
    ("TorreÑandú", 1700),
    ("Trebejo", 1320),
    ("Zugzwang", 1760),
];
const OPENINGS: [&str; 10] = [
    "e4 e5 Nf3 Nc6 Bb5 a6",
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "e4 e5 Nf3 Nf6",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4",
    "e4 c5 Nc3 Nc6",
    "e4 e6 d4 d5",
    "e4 c6 d4 d5",
    "d4 d5 c4 e6 Nc3 Nf6",
    "d4 Nf6 c4 g6 Nc3 Bg7",
    "c4 e5 Nc3 Nf6",
];

/// Above every player's rating. The further below it, the more a choice is left to chance.
const FLAWLESS_RATING: u32 = 2200;

/// In hundredths of a pawn.
fn value(role: Option<Role>) -> u32 {
    match role {
        Some(Role::Pawn) => 100,
        Some(Role::Knight | Role::Bishop) => 300,
        Some(Role::Rook) => 500,
        Some(Role::Queen) => 900,
        Some(Role::King) | None => 0,
    }
}

/// Takes what it can, gives check, and minds the best capture in reply.
fn merit(position: &Chess, candidate: Move) -> u32 {
    /// More than any threat, so that a merit is never negative.
    const BASE: u32 = 1000;
    const CHECK: u32 = 60;
    const MATE: u32 = 100_000;
    let mut after = position.clone();
    after.play_unchecked(candidate);
    let replies = after.capture_moves();
    let threat = replies.iter().map(|reply| value(reply.capture())).max();
    let attack = if after.is_checkmate() {
        MATE
    } else if after.is_check() {
        CHECK
    } else {
        0
    };
    let gain = value(candidate.capture()) + value(candidate.promotion());
    BASE + attack + gain - threat.unwrap_or(0)
}

fn choose(position: &Chess, rating: u32, random: &mut Pcg32) -> Option<Move> {
    let noise = (FLAWLESS_RATING - rating) / 2;
    let candidates = position.legal_moves().into_iter();
    candidates.max_by_key(|&candidate| merit(position, candidate) + random.next_u32() % noise)
}

fn pick<T: Copy>(choices: &[T], random: &mut Pcg32) -> T {
    choices[random.next_u32() as usize % choices.len()]
}

/// A board as 64 characters, from a8 to h1.
fn symbols(position: &Chess) -> String {
    let symbol = |square: Square| {
        let piece = position.board().piece_at(square.flip_vertical());
        piece.map_or('.', |piece| piece.char())
    };
    Square::ALL.into_iter().map(symbol).collect()
}

/// The boards after each ply, if the game ends in mate soon enough.
fn play(ratings: [u32; 2], random: &mut Pcg32) -> Option<Vec<String>> {
    let mut opening = pick(&OPENINGS, random).split(' ');
    let mut position = Chess::default();
    let mut boards = Vec::new();
    while !position.is_checkmate() {
        let chosen = match opening.next() {
            Some(san) => san.parse::<San>().ok()?.to_move(&position).ok()?,
            None => choose(&position, ratings[boards.len() % 2], random)?,
        };
        if boards.len() == LONGEST {
            return None;
        }
        position.play_unchecked(chosen);
        boards.push(symbols(&position));
    }
    Some(boards)
}

fn main() {
    let mut random = Pcg32::new(2026, 1);
    let mut written = 0;
    while written < GAMES {
        let (white, white_rating) = pick(&PLAYERS, &mut random);
        let (black, black_rating) = pick(&PLAYERS, &mut random);
        let Some(boards) = play([white_rating, black_rating], &mut random) else {
            continue;
        };
        if white == black {
            continue;
        }
        written += 1;
        println!("https://example.org/partidas/{written}");
        println!("{white}\n{black}\n{white_rating}\n{black_rating}");
        println!("{}\n", boards.join("\n"));
    }
}
