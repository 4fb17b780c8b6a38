//! What one person is to another: the degree, the common ancestors, and the Spanish name of the relation.

pub mod affinity;
pub mod ancestors;
pub mod completeness;
pub mod degree;
mod forks;
pub mod lines;
pub mod names;
mod ordinals;
pub mod relatives;
pub mod sosa;
pub mod wanted_relation;
