use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul};

/// A probability that never rounds to zero: after 1,075 generations an `f64` would.
///
/// Its value is `scaled × 2^(−400 × shifts)`. NaN means that it is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coefficient {
    scaled: f64,
    shifts: i32,
}

const SHIFT_BITS: i32 = 400;
const SHIFT: f64 = f64::from_bits((1023 - SHIFT_BITS as u64) << 52);

impl Coefficient {
    fn normalized(mut scaled: f64, mut shifts: i32) -> Coefficient {
        while scaled > 0.0 && scaled < SHIFT {
            (scaled, shifts) = (scaled / SHIFT, shifts + 1);
        }
        while scaled >= 1.0 && shifts > 0 {
            (scaled, shifts) = (scaled * SHIFT, shifts - 1);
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
        let log = self.scaled.log10()
            - f64::from(self.shifts) * f64::from(SHIFT_BITS) * std::f64::consts::LOG10_2;
        (10f64.powf(log - log.floor()), log.floor() as i64)
    }

    /// Unknown values come before all others.
    pub fn compare(&self, other: &Coefficient) -> Ordering {
        let class =
            |value: &Coefficient| (value.known().is_some(), value.scaled > 0.0, -value.shifts);
        class(self).cmp(&class(other)).then(
            self.scaled
                .partial_cmp(&other.scaled)
                .unwrap_or(Ordering::Equal),
        )
    }
}

impl From<f64> for Coefficient {
    fn from(value: f64) -> Coefficient {
        Coefficient::normalized(value, 0)
    }
}

impl Add for Coefficient {
    type Output = Coefficient;

    fn add(self, other: Coefficient) -> Coefficient {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let shifts = self.shifts.min(other.shifts);
        let aligned = |value: Coefficient| value.scaled * SHIFT.powi(value.shifts - shifts);
        Coefficient::normalized(aligned(self) + aligned(other), shifts)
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
