//! Figures that open just the games that they count. A link adds to the filter, and never replaces any of it.

use maud::Markup;

use crate::chess::Outcome;
use crate::filter_options::CONDITIONS;
use crate::render::site::Address;
use crate::render::site::parts::{cell, figure, link};

/// The list of the games that a page's filter picks.
pub fn games_of(address: &Address) -> Address {
    address.at("/partidas", &CONDITIONS)
}

/// A zero is no link, because the filter itself may be why there are none.
pub fn count_link(count: u64, games: &Address) -> Markup {
    match count {
        0 => cell(0),
        _ => link(games, figure(count)),
    }
}

pub fn in_group(games: &Address, kind: &str, name: &str) -> Address {
    games.and("grupo", format!("{kind}:{name}"))
}

/// Those of a player's games that they won, drew and lost.
pub fn by_result(games: &Address) -> [Address; 3] {
    let winner = match games
        .get("resultado")
        .and_then(|it| Outcome::parse(it.trim()))
    {
        Some(Outcome::WhiteWins) => Some(["blancas", "negras"]),
        Some(Outcome::BlackWins) => Some(["negras", "blancas"]),
        _ => None,
    };
    match winner {
        // The filter says which side won, so the player's colour tells a win from a loss.
        Some([winner, loser]) => [
            games.with("color", winner),
            games.clone(),
            games.with("color", loser),
        ],
        None => ["gana", "tablas", "pierde"].map(|result| games.with("resultado", result)),
    }
}
