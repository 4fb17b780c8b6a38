//! Which address is which view, and the guards around them.

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};

use super::guard::{self, Guard};
use super::view::{not_found, page};
use super::{Data, assets, chess, family, grid, home, players, population};
use crate::render::site::Section::{
    Edits, Explorer, Family, Games, Grid, Home, Players, Population,
};

/// A layer covers only the routes above it.
pub fn router(data: Data, guard: Guard) -> Router {
    Router::new()
        .route("/", page(Home, home::contents))
        .route("/rechazos", page(Home, home::record_notes))
        .route("/grilla", page(Grid, grid::play))
        .route("/fichas", page(Grid, grid::booklet))
        .route("/explorador", page(Explorer, chess::explorer))
        .route("/partidas", page(Games, chess::games))
        .route("/partida", page(Games, chess::game))
        .route("/jugadores", page(Players, players::rankings))
        .route("/jugador", page(Players, players::player))
        .route("/familia", page(Family, family::person))
        .route("/familia/sugerencias", page(Family, family::suggestions))
        .route("/parentesco", page(Family, family::pair))
        .route("/poblacion", page(Population, population::report))
        .route("/cruces", page(Population, population::mating))
        .route("/cambios", page(Edits, home::edits))
        .merge(assets::router())
        .fallback(not_found)
        .layer(from_fn(guard::only_reads))
        .layer(from_fn_with_state(guard, guard::admit))
        .with_state(data)
}
