//! A breeder's answers, in words, plots, documents and workbooks.

mod certificate;
mod figures;
mod flow;
pub mod messages;
mod plot;
mod report_pdf;
mod text;
pub mod workbooks;

pub use certificate::certificate;
pub use figures::{
    CONTRIBUTION, INTERVAL, chosen_by, half_the_genes, herd_figures, interval_figures, per_cent,
};
pub use plot::{Width, herd_svg, plots};
pub use report_pdf::herd_pdf;
pub use text::{Written, contribution_figures, plan_founders, quotas_csv};
