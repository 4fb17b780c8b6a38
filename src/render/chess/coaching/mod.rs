//! A player's report, and their games against a repertoire.

mod repertoire;
mod report;
mod report_pdf;

pub use repertoire::{
    planned_answer, played_after, repertoire_heading, spelled_move, spelled_options,
};
pub use report::{mistake_rate, move_kind_name, weakest_phase, worst_heading};
pub use report_pdf::{ReportFile, report_pdf};
