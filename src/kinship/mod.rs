//! The rules of kinship.

mod affinity;
mod ancestors;
mod calculator;
mod chart;
mod coefficient;
mod cycles;
mod date;
mod degree;
mod graph;
mod name_list;
mod names;
mod ordinals;
mod pedigree;
mod person;
mod sweep;
mod tracer;
mod tree;

pub use affinity::{Household, InLaw, in_law};
pub use ancestors::{Kin, Lineage};
pub use calculator::KinshipCalculator;
pub use chart::{Branch, Chart, Couple, Direction, branches};
pub use coefficient::Coefficient;
pub use cycles::{Cycle, cycle_reason, without_cycles};
#[cfg(any(fuzzing, test))]
pub use date::Date;
pub use degree::{DegreeError, degree_of_separation, shortest_path};
pub use graph::{Graph, PersonId};
pub use name_list::NameList;
pub use names::{Relation, blood_name};
pub use person::{Person, Sex};
pub use tree::{Link, LinkKind, Marriage, People, Tree};
