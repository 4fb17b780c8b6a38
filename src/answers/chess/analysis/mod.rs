//! Questions that draw on what an engine has found. None of them runs one.

mod evaluator;
mod exercises;
mod games;
mod messages;
mod solving;

pub use evaluator::Evaluator;
pub use exercises::*;
pub use games::*;
pub use messages::*;
pub use solving::SolvingStep;
