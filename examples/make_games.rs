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

fn value(role: Option<Role>) -> u32 {
    role.map_or(0, |role| [0, 100, 300, 300, 500, 900, 0][usize::from(role)])
}

/// Takes what it can, gives check, and minds the best capture in reply.
fn choose(position: &Chess, rating: u32, random: &mut Pcg32) -> Option<Move> {
    let merit = |&candidate: &Move| {
        let mut after = position.clone();
        after.play_unchecked(candidate);
        let threat = after
            .capture_moves()
            .iter()
            .map(|reply| value(reply.capture()))
            .max()
            .unwrap_or(0);
        let attack = if after.is_checkmate() {
            100_000
        } else {
            60 * u32::from(after.is_check())
        };
        let gain = value(candidate.capture()) + value(candidate.promotion());
        1000 + attack + gain - threat + random.next_u32() % ((2200 - rating) / 2)
    };
    position.legal_moves().into_iter().max_by_key(merit)
}

/// The boards after each ply, if the game ends in mate soon enough.
fn play(ratings: [u32; 2], random: &mut Pcg32) -> Option<Vec<String>> {
    let mut opening = OPENINGS[random.next_u32() as usize % OPENINGS.len()].split(' ');
    let (mut position, mut boards) = (Chess::default(), Vec::new());
    while !position.is_checkmate() {
        let chosen = match opening.next() {
            Some(san) => san.parse::<San>().ok()?.to_move(&position).ok()?,
            None => choose(&position, ratings[boards.len() % 2], random)
                .filter(|_| boards.len() < LONGEST)?,
        };
        position.play_unchecked(chosen);
        let symbol = |square: Square| {
            position
                .board()
                .piece_at(square.flip_vertical())
                .map_or('.', |piece| piece.char())
        };
        boards.push(Square::ALL.into_iter().map(symbol).collect());
    }
    Some(boards)
}

fn main() {
    let mut random = Pcg32::new(2026, 1);
    let mut written = 0;
    while written < GAMES {
        let [white, black] = [(); 2].map(|()| PLAYERS[random.next_u32() as usize % PLAYERS.len()]);
        if let Some(boards) = play([white.1, black.1], &mut random).filter(|_| white != black) {
            written += 1;
            println!(
                "https://example.org/partidas/{written}\n{}\n{}\n{}\n{}",
                white.0, black.0, white.1, black.1
            );
            println!("{}\n", boards.join("\n"));
        }
    }
}
