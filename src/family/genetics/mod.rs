//! Kinship and inbreeding coefficients, and the matings that keep them low.

pub mod ancestry;
pub mod calculator;
pub mod coefficient;
pub mod depth;
pub mod known_share;
pub mod mating;
mod pedigree;
mod tabular;
mod tracer;
