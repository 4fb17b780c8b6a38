//! What a game's opening is called.

use std::fmt;

use serde::Serialize;

use super::Opening;
use crate::chess::game::Game;
use crate::chess::game::eco::Eco;
use crate::chess::game::mainline::Damaged;

/// The game's own `ECO` and `Opening` tags, and the table's for whichever of them it lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameOpening {
    pub eco: Option<Eco>,
    #[serde(rename = "nombre")]
    pub name: Option<String>,
}

impl GameOpening {
    /// `None` if it has neither tag and reaches no named position.
    pub fn of(game: &Game) -> Result<Option<GameOpening>, Damaged> {
        let reached = Opening::reached_by(&game.mainline)?;
        let tagged = game.tag("ECO").and_then(|tag| Eco::of_tag(tag.as_bytes()));
        let eco = tagged.or(reached.map(|it| it.eco));
        let name = game.tag("Opening").or(reached.map(|it| it.name));
        let name = name.map(str::to_owned);
        Ok((eco.is_some() || name.is_some()).then_some(GameOpening { eco, name }))
    }
}

impl From<Opening> for GameOpening {
    fn from(opening: Opening) -> GameOpening {
        GameOpening {
            eco: Some(opening.eco),
            name: Some(opening.name.to_owned()),
        }
    }
}

impl fmt::Display for GameOpening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = self.eco.map(|eco| eco.to_string());
        let parts: Vec<&str> = code.iter().chain(&self.name).map(String::as_str).collect();
        f.write_str(&parts.join(" "))
    }
}
