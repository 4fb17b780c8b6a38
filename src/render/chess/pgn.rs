//! PGN in the standard's export format.

use crate::chess::{Damaged, Game};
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
    if game.play.start.is_some() && game.tag("SetUp").is_none() {
        write_tag(text, "SetUp", "1");
    }
    for (name, value) in &game.tags {
        if !is_in_roster(name) {
            write_tag(text, name, value);
        }
    }
}

fn is_in_roster(name: &str) -> bool {
    ROSTER
        .iter()
        .any(|(known, _)| known.eq_ignore_ascii_case(name))
}

fn write_tag(text: &mut String, name: &str, value: &str) {
    let escaped = inert(value).replace('\\', "\\\\").replace('"', "\\\"");
    text.push_str(&format!("[{name} \"{escaped}\"]\n"));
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
