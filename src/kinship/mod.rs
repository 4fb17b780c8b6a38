//! The rules of kinship.

mod affinity;
mod ancestors;
mod calculator;
mod chart;
mod coefficient;
mod cycles;
mod degree;
mod graph;
mod names;
mod ordinals;
mod pedigree;
mod sweep;
mod tracer;
mod tree;

pub use affinity::{Household, InLaw, in_law};
pub use ancestors::{Kin, Lineage};
pub use calculator::KinshipCalculator;
pub use chart::{Branch, Chart, Direction, branches};
pub use coefficient::Coefficient;
pub use cycles::{Cycle, without_cycles};
pub use degree::{DegreeError, degree_of_separation, shortest_path};
pub use graph::{Edge, Graph, PersonId};
pub use names::{Relation, blood_name};
pub use tree::{Identity, Link, LinkKind, Marriage, Person, Sex, Tree};
