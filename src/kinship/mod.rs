//! The rules of kinship.

mod affinity;
mod ancestors;
mod ancestry;
mod calculator;
mod census;
mod chart;
mod coefficient;
mod cycles;
mod date;
mod degree;
mod details;
mod duplicates;
mod faults;
mod forks;
mod graph;
mod joins;
mod lines;
mod mating;
mod name_list;
mod name_search;
mod names;
mod ordinals;
mod pedigree;
mod period;
mod person;
#[cfg(test)]
mod properties;
mod relatives;
mod spouses;
mod sweep;
mod tracer;
mod tree;
mod wanted_relation;

pub use affinity::{Household, InLaw, in_law};
pub use ancestors::{Kin, Lineage};
pub use ancestry::{Ancestry, inbreeding_rate};
pub use calculator::KinshipCalculator;
pub use census::Census;
pub use chart::{Branch, Chart, Couple, Direction, branches};
pub use coefficient::Coefficient;
pub use cycles::{Cycle, cycle_reason, without_cycles};
pub use date::Date;
pub use degree::{DegreeError, degree_of_separation, shortest_path};
pub use details::{Details, Role};
pub use duplicates::{Agreement, Evidence, Likeness, Register, are_alike};
pub use faults::{
    Fault, FaultKind, LONGEST_LIFE, OLDEST_MOTHER, YOUNGEST_PARENT, faults, wedding_fault,
};
pub use graph::{Edge, Graph, PersonId};
pub use joins::Joins;
pub use lines::lines;
pub use mating::best_matings;
pub use name_list::NameList;
pub use name_search::{NameBlock, NamePacker, NameSearch, NearNames, TypedWords};
pub use names::{Distance, Relation, blood_name};
pub use period::Period;
pub use person::{Person, Sex};
pub use relatives::{blood_relatives, kinships_with};
pub use spouses::Spouses;
pub use tree::{Link, LinkKind, Marriage, People, Tree};
pub use wanted_relation::WantedRelation;
