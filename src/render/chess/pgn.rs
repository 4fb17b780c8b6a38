//! PGN in the standard's export format.

use crate::algo::merge_sort_by_key;
use crate::chess::{Damaged, Game, USUAL_START};
use crate::text::inert;

/// The seven tags that every game has, each with its value when unknown.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const LINE_WIDTH: usize = 79;

/// `None` if the game's boards follow no legal moves, which PGN can't express.
pub fn pgn(game: &Game) -> Result<Option<String>, Damaged> {
    let Some(moves) = game.play.numbered_sans()? else {
        return Ok(None);
    };
    let mut text = String::new();
    write_tags(&mut text, game);
    write_moves(&mut text, &moves, game.outcome.as_str());
    Ok(Some(text))
}

fn write_tags(text: &mut String, game: &Game) {
    for (name, unknown) in ROSTER {
        let value = match name {
            "Result" => game.outcome.as_str(),
            _ => game.tag(name).unwrap_or(unknown),
        };
        write_tag(text, name, value);
    }
    for (name, value) in merge_sort_by_key(other_tags(game), |&(name, _)| name) {
        write_tag(text, name, value);
    }
}

/// Those outside the roster, with the start as the standard spells it, however the file did.
fn other_tags(game: &Game) -> Vec<(&str, &str)> {
    let is_written_apart = |name: &str| {
        let mut apart = ROSTER
            .iter()
            .map(|&(known, _)| known)
            .chain(["FEN", "SetUp"]);
        apart.any(|known| known.eq_ignore_ascii_case(name))
    };
    let tags = game
        .tags
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()));
    let mut tags: Vec<_> = tags.filter(|(name, _)| !is_written_apart(name)).collect();
    let usual_start = game.tag("FEN").map(|_| USUAL_START);
    match game.play.start.as_deref().or(usual_start) {
        Some(fen) => tags.extend([("FEN", fen), ("SetUp", "1")]),
        None => tags.extend(game.tag("SetUp").map(|_| ("SetUp", "0"))),
    }
    tags
}

fn write_tag(text: &mut String, name: &str, value: &str) {
    let escaped = inert(value).replace('\\', "\\\\").replace('"', "\\\"");
    text.push_str(&format!("[{} \"{escaped}\"]\n", inert(name)));
}

fn write_moves(text: &mut String, moves: &[String], result: &str) {
    // Starting on a full line leaves the blank one that must follow the tags.
    let mut width = LINE_WIDTH;
    for word in moves.iter().map(String::as_str).chain([result]) {
        if width + 1 + word.len() <= LINE_WIDTH {
            text.push(' ');
            width += 1;
        } else {
            text.push('\n');
            width = 0;
        }
        text.push_str(word);
        width += word.len();
    }
    text.push_str("\n\n");
}
