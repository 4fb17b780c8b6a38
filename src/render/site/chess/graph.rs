//! White's chances along a game, from its evaluations, with its mistakes marked.

use maud::{Markup, html};

use super::moves::Cursor;
use crate::answers::chess::GameView;
use crate::render::chess::analysis::effort;
use crate::render::chess::move_caption;
use crate::render::site::Address;

/// A game with more has them marked on the curve, and not listed.
const MOST_MISTAKES_LISTED: usize = 20;

/// The picture is a unit wide for each ply, and runs from White's win at −1 to Black's at 1.
pub fn graph(view: &GameView, game: &Address) -> Markup {
    let heights = heights(view);
    let points = Vec::from_iter(
        (1..)
            .zip(&heights)
            .filter_map(|(ply, &it)| Some((ply, it?))),
    );
    let Some(&(last, _)) = points.last().filter(|_| view.evaluations.is_evaluated) else {
        return html! {};
    };
    let plies = view.moves.len();
    let curve = String::from_iter(
        points
            .iter()
            .map(|(ply, height)| format!("L{ply} {height:.3}")),
    );
    let mistakes = &view.evaluations.blunders;
    let dots = mistakes
        .iter()
        .filter_map(|it| Some(format!("M{} {:.3}h0", it.ply, heights[it.ply - 1]?)));
    let at = |ply| Cursor::main(ply).address(game);
    html! {
        figure.graph {
            svg viewBox={ "0 -1 " (plies) " 2" } preserveAspectRatio="none" aria-hidden="true" {
                path.white d={ "M0 1V0" (curve) "V1z" } {}
                @if last < plies { path.unknown d={ "M" (last) " -1H" (plies) "V1H" (last) "z" } {} }
                path.axis d={ "M0 0H" (plies) } {}
                path.now d={ "M" (view.ply) " -1V1" } {}
                path.mistakes d=(String::from_iter(dots)) {}
                @for (played, ply) in view.moves.iter().zip(1..) {
                    a href=(at(ply)) data-step tabindex="-1" {
                        title { (move_caption(played, ply, view.letters)) }
                        rect x=(ply as f64 - 0.5) y="-1" width="1" height="2" {}
                    }
                }
            }
            figcaption.faint {
                "Evaluación"
                @if let Some(used) = &view.evaluations.effort { " de " (effort(used)) }
                ": cuanto más blanco, mejor están las blancas."
                @if (1..=MOST_MISTAKES_LISTED).contains(&mistakes.len()) {
                    " Errores:"
                    @for mistake in mistakes {
                        @let san = view.moves[mistake.ply - 1].san.as_deref().unwrap_or_default();
                        " " a.whole id={ "error-" (mistake.ply) } href=(at(mistake.ply)) data-step {
                            (mistake.number) " " (view.letters.spell(san)) "?"
                        }
                    }
                }
            }
        }
    }
}

/// After each ply, if it is known. A mate needs no evaluation.
fn heights(view: &GameView) -> Vec<Option<f64>> {
    let heights = view.moves.iter().map(|played| {
        let mover = played.number.mover;
        let chances = match played.san.as_ref().is_some_and(|san| san.ends_with('#')) {
            true => 1.0,
            false => played.evaluation()?.chances(mover),
        };
        Some(mover.fold_wb(-chances, chances))
    });
    heights.collect()
}
