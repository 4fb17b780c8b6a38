//! How much to use each male, after Meuwissen: the next generation's mean kinship is c′Kc.
//!
//! The females' shares are fixed and equal, so they enter as one pooled animal with a share of ½. The least
//! kinship is then a quadratic programme, and a ceiling on it is a second-order cone.

use std::sync::Arc;

use clarabel::algebra::CscMatrix;
use clarabel::solver::{
    DefaultInfo, DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT,
};

use super::ceiling::Ceiling;
use crate::algo::merge_sort_by;
use crate::progress::Progress;

/// What each sex gives to the next generation.
const HALF: f64 = 0.5;
/// An interior-point solver leaves such shares to the males that it does not use.
const RESIDUE: f64 = 2e-7;
/// The solver aims this far under a ceiling, so that its own error does not pass it.
const MARGIN: f64 = 1e-7;
const TOLERANCE: f64 = 1e-10;

pub struct Candidates {
    /// Among the males and, in the last row and column, the pooled females.
    pub kinships: Vec<Vec<f64>>,
    pub progress: Arc<dyn Progress>,
}

/// Rows of `A x + s = b`, where `s` is in some cones.
#[derive(Default)]
struct Constraints {
    entries: Vec<(usize, usize, f64)>,
    bounds: Vec<f64>,
    cones: Vec<SupportedConeT<f64>>,
}

impl Constraints {
    /// The shares add up to a half, and none is negative.
    fn on_shares(males: usize) -> Constraints {
        let mut constraints = Constraints::default();
        constraints.add((0..males).map(|male| (male, 1.0)), HALF);
        constraints.cones.push(SupportedConeT::ZeroConeT(1));
        for male in 0..males {
            constraints.add([(male, -1.0)], 0.0);
        }
        constraints
            .cones
            .push(SupportedConeT::NonnegativeConeT(males));
        constraints
    }

    fn add(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, bound: f64) {
        let row = self.bounds.len();
        let terms = terms.into_iter();
        self.entries
            .extend(terms.map(|(male, factor)| (row, male, factor)));
        self.bounds.push(bound);
    }
}

impl Candidates {
    fn males(&self) -> usize {
        self.kinships.len() - 1
    }

    pub fn mean_kinship(&self, shares: &[f64]) -> f64 {
        let all = [shares, &[HALF]].concat();
        let weighed = self.kinships.iter().zip(&all);
        weighed.map(|(row, share)| share * dot(row, &all)).sum()
    }

    /// The males' shares. `None` if the solver fails or is stopped.
    pub fn least_kinship(&self) -> Option<Vec<f64>> {
        let males = self.males();
        // The solver's tolerances suit an objective near 1, and with many males this one is far less.
        let scale = self.mean_kinship(&vec![HALF / males as f64; males]).recip();
        let pairs = (0..males).flat_map(|one| (0..=one).map(move |other| (other, one)));
        let entries = pairs.map(|(other, one)| (other, one, scale * self.kinships[one][other]));
        let with_females = self.kinships[males][..males].iter();
        let linear: Vec<f64> = with_females.map(|it| scale * HALF * it).collect();
        self.solve(entries.collect(), &linear, Constraints::on_shares(males))
    }

    /// The shares with the highest mean of the males' values, under a ceiling that admits the `safest` shares.
    pub fn highest_value(
        &self,
        values: &[f64],
        ceiling: Ceiling,
        safest: &[f64],
    ) -> Option<Vec<f64>> {
        let highest = values.iter().copied().fold(f64::MIN, f64::max);
        let range = highest - values.iter().copied().fold(f64::MAX, f64::min);
        let least = self.mean_kinship(safest);
        let aim = ceiling.0 * (1.0 - MARGIN);
        if range == 0.0 || aim <= least * (1.0 + MARGIN) {
            return Some(safest.to_vec());
        }
        let losses: Vec<f64> = values
            .iter()
            .map(|value| (highest - value) / range)
            .collect();
        let shares = self.solve(Vec::new(), &losses, self.under(aim))?;
        let reached = self.mean_kinship(&shares);
        if reached <= ceiling.0 {
            return Some(shares);
        }
        // Kinship is convex, so this much of the safest shares is enough to bring it under.
        let mixed = (reached - aim) / (reached - least);
        let pairs = shares.iter().zip(safest);
        Some(
            pairs
                .map(|(share, safe)| share + mixed * (safe - share))
                .collect(),
        )
    }

    /// With K = LL′, the kinship is the squared length of L′c.
    fn under(&self, ceiling: f64) -> Constraints {
        let males = self.males();
        let lower = cholesky(&self.kinships);
        let radius = ceiling.sqrt();
        let mut constraints = Constraints::on_shares(males);
        constraints.add([], 1.0);
        for (column, of_females) in lower[males].iter().enumerate() {
            let terms = (column..males).map(|male| (male, -lower[male][column] / radius));
            constraints.add(terms, HALF * of_females / radius);
        }
        constraints
            .cones
            .push(SupportedConeT::SecondOrderConeT(males + 2));
        constraints
    }

    fn solve(
        &self,
        quadratic: Vec<(usize, usize, f64)>,
        linear: &[f64],
        constraints: Constraints,
    ) -> Option<Vec<f64>> {
        let males = self.males();
        let Constraints {
            entries,
            bounds,
            cones,
        } = constraints;
        let settings = DefaultSettings {
            verbose: false,
            tol_gap_abs: TOLERANCE,
            tol_gap_rel: TOLERANCE,
            ..DefaultSettings::default()
        };
        let p = sparse(males, males, quadratic);
        let a = sparse(bounds.len(), males, entries);
        let mut solver = DefaultSolver::new(&p, linear, &a, &bounds, &cones, settings).ok()?;
        let progress = Arc::clone(&self.progress);
        solver.set_termination_callback(move |_: &DefaultInfo<f64>| progress.is_cancelled());
        solver.solve();
        let status = solver.solution.status;
        let is_solved = matches!(status, SolverStatus::Solved | SolverStatus::AlmostSolved);
        is_solved.then(|| without_residue(solver.solution.x))
    }
}

fn sparse(rows: usize, columns: usize, mut entries: Vec<(usize, usize, f64)>) -> CscMatrix {
    entries.retain(|&(.., value)| value != 0.0);
    let (row_of, column_of, values) = entries.into_iter().collect();
    CscMatrix::new_from_triplets(rows, columns, row_of, column_of, values)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The rows of the lower triangle. Wholly inbred relatives leave a pivot of zero, and so a column.
fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    const LEAST_PIVOT: f64 = 1e-7;
    let mut lower: Vec<Vec<f64>> = Vec::new();
    for (place, given) in matrix.iter().enumerate() {
        let mut row = Vec::with_capacity(place + 1);
        for (column, earlier) in lower.iter().enumerate() {
            let (rest, pivot) = (given[column] - dot(&row, earlier), earlier[column]);
            row.push(if pivot > LEAST_PIVOT {
                rest / pivot
            } else {
                0.0
            });
        }
        row.push((given[place] - dot(&row, &row)).max(0.0).sqrt());
        lower.push(row);
    }
    lower
}

fn without_residue(mut shares: Vec<f64>) -> Vec<f64> {
    for share in shares.iter_mut().filter(|share| **share < RESIDUE) {
        *share = 0.0;
    }
    let total: f64 = shares.iter().sum();
    shares.iter().map(|share| HALF * share / total).collect()
}

/// Whole females for each share, by the largest remainders. They add up to all the females.
pub fn quotas(shares: &[f64], females: usize) -> Vec<usize> {
    let exact: Vec<f64> = shares.iter().map(|it| it / HALF * females as f64).collect();
    let mut quotas: Vec<usize> = exact.iter().map(|&it| it as usize).collect();
    let left = females.saturating_sub(quotas.iter().sum());
    let by_remainder = |&a: &usize, &b: &usize| exact[b].fract().total_cmp(&exact[a].fract());
    let males = merge_sort_by((0..shares.len()).collect(), by_remainder);
    for &male in males.iter().take(left) {
        quotas[male] += 1;
    }
    quotas
}
