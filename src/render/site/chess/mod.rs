//! Explorador, Partidas and Jugadores.

mod board;
mod explorer;
mod filter;
mod game;
mod games;
mod graph;
mod moves;
mod player;
mod rankings;
mod way;

pub use explorer::{Explored, explorer};
pub use filter::CONDITIONS;
pub use game::game;
pub use games::{GameList, MOST_IN_PGN, games};
pub use player::{Dossier, EXERCISES, player};
pub use rankings::{Ranking, Rankings, USUAL_FEWEST_GAMES, rankings};
pub use way::after_move;
