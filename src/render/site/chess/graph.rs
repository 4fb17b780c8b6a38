//! White's chances along a game, from its evaluations.

use maud::{Markup, html};

use super::moves::Cursor;
use crate::answers::chess::GameView;
use crate::render::site::Address;

/// The picture is a unit wide for each ply, and runs from White's win at −1 to Black's at 1.
pub fn graph(view: &GameView, game: &Address) -> Markup {
    let evaluated = view.moves.iter().zip(1..).filter_map(|(played, ply)| {
        let mover = played.number.mover;
        let chances = played.evaluation()?.chances(mover);
        Some((ply, mover.fold_wb(-chances, chances)))
    });
    let points: Vec<(usize, f64)> = evaluated.collect();
    let Some(&(_, last)) = points.last() else {
        return html! {};
    };
    let plies = view.moves.len();
    let curve: String = points
        .iter()
        .map(|(ply, height)| format!("L{ply} {height:.3}"))
        .collect();
    html! {
        figure.graph {
            svg viewBox={ "0 -1 " (plies) " 2" } preserveAspectRatio="none" aria-hidden="true" {
                path.white d={ "M0 1V0" (curve) (format!("L{plies} {last:.3}V1z")) } {}
                path.axis d={ "M0 0H" (plies) } {}
                path.now d={ "M" (view.ply) " -1V1" } {}
                @for ply in 1..=plies {
                    a href=(Cursor::main(ply).address(game)) data-step tabindex="-1" {
                        rect x=(ply as f64 - 0.5) y="-1" width="1" height="2" {}
                    }
                }
            }
            figcaption.faint { "Evaluación: cuanto más blanco, mejor están las blancas." }
        }
    }
}
