//! Kinship and inbreeding coefficients, and the matings that keep them low.

pub mod ancestry;
pub mod calculator;
pub mod ceiling;
pub mod coefficient;
pub mod contributions;
pub mod depth;
pub mod known_share;
mod marginal;
pub mod mating;
mod pedigree;
mod tabular;
mod tracer;
