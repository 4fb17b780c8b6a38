//! Sosa's numbers: a person is 1, a father has twice his child's number, and a mother one more.

use std::fmt;

use crate::family::person::Sex;

/// Its decimal digits, the units first. It doubles with each generation, and so outgrows any integer.
#[derive(Clone)]
pub struct Sosa(Vec<u8>);

impl Sosa {
    pub fn first() -> Sosa {
        Sosa(vec![1])
    }

    /// Those of the father and of the mother.
    pub fn parents(&self) -> [Sosa; 2] {
        [0, 1].map(|mut carry| {
            let mut digits = self.0.clone();
            for digit in &mut digits {
                let doubled = 2 * *digit + carry;
                (*digit, carry) = (doubled % 10, doubled / 10);
            }
            digits.extend((carry > 0).then_some(carry));
            Sosa(digits)
        })
    }
}

impl fmt::Display for Sosa {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .rev()
            .try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// The places, among some parents, of the father and of the mother. Where the sexes don't say, the rest
/// fill the gaps in order.
pub fn father_and_mother_among(sexes: &[Option<Sex>]) -> [Option<usize>; 2] {
    let by_sex = [Sex::Male, Sex::Female].map(|sex| sexes.iter().position(|&it| it == Some(sex)));
    let mut others = (0..sexes.len()).filter(|&place| !by_sex.contains(&Some(place)));
    by_sex.map(|place| place.or_else(|| others.next()))
}
