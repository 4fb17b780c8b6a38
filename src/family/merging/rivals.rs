//! Choosing pairs out of two short lists, where each person may fit several of the other.

use super::Bits;

/// A pair must be so much likelier than any other way to match its two people.
const MARGIN: Bits = 2.5;

/// The odds of each pair, with a row for each person of the first list.
pub(super) struct Odds {
    pub bits: Vec<Bits>,
    pub columns: usize,
}

impl Odds {
    fn at(&self, row: usize, column: usize) -> Bits {
        self.bits[row * self.columns + column]
    }

    /// The rows and columns of the pairs that reach `least` and have no close rival. No two share a person.
    pub fn clear_winners(&self, least: Bits) -> Vec<[usize; 2]> {
        let rows = self.bits.len() / self.columns;
        let straight = |row, column| self.at(row, column);
        let turned = |column, row| self.at(row, column);
        let mut winners: Vec<[usize; 2]> = Vec::new();
        for row in 0..rows {
            let wins = |&column: &usize| {
                self.at(row, column) >= least
                    && winners.iter().all(|&[_, taken]| taken != column)
                    && is_unrivalled(straight, [row, column], [rows, self.columns])
                    && is_unrivalled(turned, [column, row], [self.columns, rows])
            };
            let winner = (0..self.columns).find(wins);
            winners.extend(winner.map(|column| [row, column]));
        }
        winners
    }
}

/// Whether the row is clearly better off with this column than with any other. One that has a good match
/// of its own is less of a rival: the two pairs would have to swap.
fn is_unrivalled(
    at: impl Fn(usize, usize) -> Bits,
    [row, column]: [usize; 2],
    [rows, columns]: [usize; 2],
) -> bool {
    let with_rival = |rival: usize| {
        let others = (0..rows).filter(|&other| other != row);
        let displaced = others.max_by(|&a, &b| at(a, rival).total_cmp(&at(b, rival)));
        let displaced = displaced.filter(|&other| at(other, rival) > 0.0);
        let loss = displaced.map_or(0.0, |it| at(it, rival) - at(it, column).max(0.0));
        at(row, rival) - loss
    };
    let mut rivals = (0..columns).filter(|&rival| rival != column && at(row, rival) > 0.0);
    rivals.all(|rival| at(row, column) >= with_rival(rival) + MARGIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rival_counts_unless_it_has_a_better_match_of_its_own() {
        let winners = |bits: &[Bits], columns| {
            let bits = bits.to_vec();
            Odds { bits, columns }.clear_winners(3.0)
        };
        assert_eq!(winners(&[9.0, 8.0], 2), [[0; 2]; 0]);
        assert_eq!(winners(&[9.0, 9.0, 9.0, 9.0], 2), [[0; 2]; 0]);
        assert_eq!(winners(&[9.0, 7.0, 7.0, 9.0], 2), [[0, 0], [1, 1]]);
        assert_eq!(winners(&[2.0, -5.0, -5.0, 4.0], 2), [[1, 1]]);
    }
}
