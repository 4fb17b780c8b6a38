//! Explorador, Partidas and Jugadores.

mod board;
mod board_links;
mod explorer;
mod filter;
mod game;
mod games;
mod graph;
mod moves;
mod player;
mod rankings;

pub use board_links::after_move;
pub use explorer::{Explored, explorer};
pub use game::game;
pub use games::{GameList, MOST_IN_PGN, games};
pub use moves::Cursor;
pub use player::{EXERCISES, PlayerPage, player};
pub use rankings::{Ranking, Rankings, USUAL_FEWEST_GAMES, rankings};
