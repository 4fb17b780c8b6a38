//! The course's games: URL, White, Black, two ratings, and one board a ply.

use anyhow::Result;
use compact_str::CompactString;
use shakmaty::Color;

use super::encoding::decode;
use super::limits;
use super::lines::Lines;
use super::notes::Notes;
use crate::chess::{Board, Game, NOBODY, Outcome, Piece, Play};
use crate::source::{Numbered, Rejection};
use crate::text::{clean, quoted};

const HEADER_LINES: usize = 5;
const GAMES_A_BATCH: usize = 500;

/// Also true of a board that is damaged.
pub fn looks_like_board(line: &[u8]) -> bool {
    let symbols = line
        .iter()
        .filter(|byte| b".KQRBNPkqrbnp".contains(byte))
        .count();
    (48..=80).contains(&line.len()) && symbols + 4 >= line.len()
}

pub fn read(
    lines: &mut Lines,
    notes: &mut Notes,
    mut store: impl FnMut(Vec<Numbered<Game>>) -> Result<()>,
) -> Result<()> {
    let mut games = Vec::new();
    let mut is_first = true;
    let mut close = |held: &mut Vec<Numbered<String>>, is_last: bool| -> Result<()> {
        let is_title = || {
            !held
                .iter()
                .any(|(_, line)| is_url(line) || looks_like_board(line.as_bytes()))
        };
        let is_skipped = held.is_empty() || (std::mem::take(&mut is_first) && is_title());
        if !is_skipped {
            match game(held) {
                Ok(game) => games.push((held[0].0, game)),
                Err(Rejection { line, reason }) => notes.reject(line, reason)?,
            }
        }
        held.clear();
        if is_last || games.len() == GAMES_A_BATCH {
            store(std::mem::take(&mut games))
        } else {
            Ok(())
        }
    };

    let (mut held, mut follows_blank) = (Vec::new(), false);
    while let Some(block) = lines.next_block()? {
        for (number, bytes) in block.lines() {
            let line = field(&decode(bytes));
            if line.is_empty() {
                follows_blank = true;
                continue;
            }
            // Blank lines may be missing between games, or stray within one.
            let is_past_header = held.len() >= HEADER_LINES && !looks_like_board(line.as_bytes());
            if is_url(&line) || (follows_blank && is_past_header) {
                close(&mut held, false)?;
            }
            follows_blank = false;
            if held.len() <= HEADER_LINES + limits::PLIES {
                held.push((number, line));
            }
        }
    }
    close(&mut held, true)
}

/// A line's text, without what a spreadsheet adds to a table of one column.
fn field(line: &str) -> String {
    let line = line.trim().trim_end_matches([';', ',']);
    let unquoted = line
        .strip_prefix('"')
        .and_then(|inside| inside.strip_suffix('"'));
    clean(&unquoted.map_or_else(|| line.to_owned(), |inside| inside.replace("\"\"", "\"")))
        .into_owned()
}

fn is_url(line: &str) -> bool {
    line.starts_with("http://") || line.starts_with("https://")
}

fn game(lines: &[Numbered<String>]) -> Result<Game, Rejection> {
    let fault = |&(line, _): &Numbered<String>, reason: String| Rejection { line, reason };
    let [
        (_, url),
        (_, white),
        (_, black),
        white_elo,
        black_elo,
        plies @ ..,
    ] = lines
    else {
        let reason = format!(
            "la partida {} está incompleta: lleva URL, blancas, negras, dos Elos y sus tableros",
            quoted(&lines[0].1)
        );
        return Err(fault(&lines[0], reason));
    };
    for rating in [white_elo, black_elo] {
        if rating.1 != NOBODY && rating.1.parse::<u16>().is_err() {
            return Err(fault(
                rating,
                format!(
                    "{} no es un Elo: escriba un número o «?»",
                    quoted(&rating.1)
                ),
            ));
        }
    }
    if plies.is_empty() || plies.len() > limits::PLIES {
        let reason = format!(
            "la partida {} debe tener entre 1 y {} tableros",
            quoted(url),
            limits::PLIES
        );
        return Err(fault(&lines[0], reason));
    }
    let boards = plies
        .iter()
        .map(|ply| board(&ply.1).map_err(|reason| fault(ply, reason)))
        .collect::<Result<Vec<_>, _>>()?;

    let outcome = Outcome::won_by(Color::from_white(boards.len() % 2 == 1));
    let tags = [
        (if is_url(url) { "Site" } else { "Link" }, url.as_str()),
        ("White", white),
        ("Black", black),
        ("Result", outcome.as_str()),
        ("WhiteElo", &white_elo.1),
        ("BlackElo", &black_elo.1),
    ];
    let tags = tags
        .map(|(name, value)| (CompactString::from(name), value.into()))
        .to_vec();
    Ok(Game {
        tags,
        outcome,
        play: Play::from_boards(&boards),
    })
}

fn board(line: &str) -> Result<Board, String> {
    let board = Board::from_symbols(line.as_bytes()).ok_or_else(|| {
        format!(
            "{} no es un tablero: debe tener 64 caracteres, de entre KQRBNP, kqrbnp y «.»",
            quoted(line)
        )
    })?;
    match Color::ALL
        .map(Piece::king)
        .into_iter()
        .find(|&king| !board.has(king))
    {
        Some(king) => Err(format!(
            "al tablero {} le falta el {}",
            quoted(line),
            king.name()
        )),
        None => Ok(board),
    }
}
