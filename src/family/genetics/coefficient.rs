use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul};

/// A probability that never rounds to zero: after 1,075 generations an `f64` would.
///
/// Its value is `scaled × 2^(−400 × shifts)`. NaN means that it is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coefficient {
    scaled: f64,
    shifts: i32,
}

/// Few enough that the product of two scaled values is still a normal `f64`.
const SHIFT_BITS: i32 = 400;
const EXPONENT_BIAS: u64 = 1023;
const FRACTION_BITS: u32 = 52;
/// `2^(−SHIFT_BITS)`, built from its bits because `powi` is not `const`.
const SHIFT: f64 = f64::from_bits((EXPONENT_BIAS - SHIFT_BITS as u64) << FRACTION_BITS);

impl Coefficient {
    fn normalized(mut scaled: f64, mut shifts: i32) -> Coefficient {
        while scaled > 0.0 && scaled < SHIFT {
            scaled /= SHIFT;
            shifts += 1;
        }
        while scaled >= 1.0 && shifts > 0 {
            scaled *= SHIFT;
            shifts -= 1;
        }
        Coefficient {
            scaled,
            shifts: if scaled > 0.0 { shifts } else { 0 },
        }
    }

    pub fn known(self) -> Option<Coefficient> {
        (!self.scaled.is_nan()).then_some(self)
    }

    pub fn is_zero(self) -> bool {
        self.scaled == 0.0
    }

    /// The nearest `f64`, which may be 0.
    pub fn approximate(self) -> f64 {
        self.scaled * SHIFT.powi(self.shifts)
    }

    /// The digits and the power of ten, for a value that is not zero.
    pub fn scientific(self) -> (f64, i64) {
        let bits_shifted = f64::from(self.shifts) * f64::from(SHIFT_BITS);
        let log = self.scaled.log10() - bits_shifted * std::f64::consts::LOG10_2;
        let exponent = log.floor();
        let digits = 10f64.powf(log - exponent);
        (digits, exponent as i64)
    }

    pub fn halved(self, times: usize) -> Coefficient {
        let (shifts, bits) = (times / SHIFT_BITS as usize, times % SHIFT_BITS as usize);
        Coefficient::normalized(
            self.scaled * 0.5f64.powi(bits as i32),
            self.shifts + shifts as i32,
        )
    }

    /// This over a greater one.
    pub fn share_of(self, whole: Coefficient) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        self.scaled_for(whole.shifts) / whole.scaled
    }

    /// Unknown if there are none.
    pub fn mean(values: &[Coefficient]) -> Coefficient {
        let sum: Coefficient = values.iter().copied().sum();
        Coefficient::normalized(sum.scaled / values.len() as f64, sum.shifts)
    }

    /// Unknown values come after all others.
    pub fn lowest_first(&self, other: &Coefficient) -> Ordering {
        let by_doubt = self.scaled.is_nan().cmp(&other.scaled.is_nan());
        by_doubt.then_with(|| self.compare(other))
    }

    /// Unknown values come before all others.
    pub fn compare(&self, other: &Coefficient) -> Ordering {
        let by_magnitude = self.magnitude().cmp(&other.magnitude());
        let by_scaled = self.scaled.partial_cmp(&other.scaled);
        by_magnitude.then(by_scaled.unwrap_or(Ordering::Equal))
    }

    /// What `scaled` would be with another number of shifts.
    fn scaled_for(self, shifts: i32) -> f64 {
        self.scaled * SHIFT.powi(self.shifts - shifts)
    }

    fn magnitude(self) -> Magnitude {
        if self.scaled.is_nan() {
            Magnitude::Unknown
        } else if self.scaled > 0.0 {
            Magnitude::Positive {
                exponent: -self.shifts,
            }
        } else {
            Magnitude::Zero
        }
    }
}

/// The coarse order of coefficients.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Magnitude {
    Unknown,
    Zero,
    Positive { exponent: i32 },
}

impl From<f64> for Coefficient {
    fn from(value: f64) -> Coefficient {
        Coefficient::normalized(value, 0)
    }
}

impl Add for Coefficient {
    type Output = Coefficient;

    fn add(self, other: Coefficient) -> Coefficient {
        if self.is_zero() {
            return other;
        }
        if other.is_zero() {
            return self;
        }
        let shifts = self.shifts.min(other.shifts);
        let sum = self.scaled_for(shifts) + other.scaled_for(shifts);
        Coefficient::normalized(sum, shifts)
    }
}

impl Sum for Coefficient {
    fn sum<I: Iterator<Item = Coefficient>>(values: I) -> Coefficient {
        values.fold(Coefficient::default(), Add::add)
    }
}

impl Mul for Coefficient {
    type Output = Coefficient;

    fn mul(self, other: Coefficient) -> Coefficient {
        Coefficient::normalized(self.scaled * other.scaled, self.shifts + other.shifts)
    }
}

/// As a JSON number.
impl fmt::Display for Coefficient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_zero() || self.approximate().is_normal() {
            return write!(f, "{:?}", self.approximate());
        }
        let (digits, exponent) = self.scientific();
        write!(f, "{digits:.8}e{exponent}")
    }
}

/// A JSON number, however small; `null` if it is unknown.
impl serde::Serialize for Coefficient {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = self.known().map(|known| known.to_string());
        let number: Option<serde_json::Number> = digits.and_then(|digits| digits.parse().ok());
        number.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_thousand_halvings_are_not_zero() {
        let tiny = (0..2000).fold(Coefficient::from(1.0), |value, _| value * 0.5.into());
        assert_eq!(tiny.to_string(), "8.70980982e-603");
        assert_eq!((tiny + tiny).compare(&tiny), Ordering::Greater);
        assert_eq!(tiny.compare(&0.0.into()), Ordering::Greater);
        assert_eq!((tiny + 0.25.into()).to_string(), "0.25");
    }
}
