use std::fmt;
use std::str::FromStr;

use crate::text::quoted;

/// The most that a coefficient may be, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ceiling(pub f64);

impl Ceiling {
    /// A coefficient that only rounding puts over it is within it.
    pub fn admits(self, coefficient: f64) -> bool {
        const ROUNDING: f64 = 1e-9;
        coefficient <= self.0 * (1.0 + ROUNDING)
    }

    /// The lowest of six decimals that admits a coefficient.
    pub fn just_over(coefficient: f64) -> Ceiling {
        const MILLION: f64 = 1e6;
        let millionths = (coefficient * MILLION).floor();
        let below = Ceiling(millionths / MILLION);
        if below.admits(coefficient) {
            return below;
        }
        Ceiling((millionths + 1.0) / MILLION)
    }
}

impl FromStr for Ceiling {
    type Err = String;

    fn from_str(text: &str) -> Result<Ceiling, String> {
        let (number, whole) = match text.trim().strip_suffix('%') {
            Some(percent) => (percent, 100.0),
            None => (text, 1.0),
        };
        let number = number.trim().replace(',', ".").parse::<f64>();
        match number.map(|number| number / whole) {
            Ok(ceiling @ 0.0..=1.0) => Ok(Ceiling(ceiling)),
            _ => Err(format!(
                "{} debe ser un número de 0 a 1, como 0.0625, o un porcentaje, como 6.25%",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for Ceiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
