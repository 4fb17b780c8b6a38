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
    let result = game.outcome.as_str();
    let roster = ROSTER.map(|(name, unknown)| {
        (
            name,
            if name == "Result" {
                result
            } else {
                game.tag(name).unwrap_or(unknown)
            },
        )
    });
    let others = game
        .tags
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()));
    let others = others.filter(|(name, _)| {
        ROSTER
            .iter()
            .all(|(known, _)| !known.eq_ignore_ascii_case(name))
    });
    let setup =
        (game.play.start.is_some() && game.tag("SetUp").is_none()).then_some(("SetUp", "1"));

    let mut text = String::new();
    for (name, value) in roster.into_iter().chain(setup).chain(others) {
        text += &format!(
            "[{name} \"{}\"]\n",
            inert(value).replace('\\', "\\\\").replace('"', "\\\"")
        );
    }
    let mut width = LINE_WIDTH;
    for word in moves.iter().map(String::as_str).chain([result]) {
        let fits = width + 1 + word.len() <= LINE_WIDTH;
        text.extend([if fits { " " } else { "\n" }, word]);
        width = word.len() + if fits { width + 1 } else { 0 };
    }
    Ok(Some(text + "\n\n"))
}
