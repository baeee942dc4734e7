//! Numbers as JSON Schema compares them.

/// A JSON number. Floats and 64-bit integers compare exactly, by the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Number {
    nearest: f64,
    /// What a large integer loses when it is rounded to `nearest`.
    rest: i16,
}

impl Number {
    /// Whether a float of this size stands for one integer only.
    pub(crate) fn is_safe(self) -> bool {
        self.nearest.abs() < 9_007_199_254_740_992.0
    }

    pub(crate) fn is_integer(self) -> bool {
        self.nearest.fract() == 0.0
    }

    pub(crate) fn is_multiple_of(self, step: Self) -> bool {
        if step.is_integer() && step.is_safe() {
            return self.is_integer() && self.remainder(step.nearest as i64) == Some(0);
        }
        // Decimal steps such as 0.01 have no exact float, so the quotient is a little off.
        let quotient = (self.nearest / step.nearest).abs();
        (quotient - quotient.round_ties_even()).abs() <= quotient * 2.0 * f64::EPSILON
    }

    /// An integer's remainder, without the float `%` that wasm must link a routine for.
    fn remainder(self, step: i64) -> Option<i64> {
        let (mut halved, mut halvings) = (self.nearest, 0);
        while !Self::from(halved).is_safe() {
            (halved, halvings) = (halved / 2.0, halvings + 1);
        }
        let mut remainder = (halved as i64).checked_rem(step)?;
        for _ in 0..halvings {
            remainder = remainder * 2 % step;
        }
        Some((remainder + i64::from(self.rest)) % step)
    }

    /// Appends bytes that are equal exactly when the numbers are.
    pub(crate) fn write_key(self, key: &mut Vec<u8>) {
        // Adding zero turns -0 into 0.
        key.extend_from_slice(&(self.nearest + 0.0).to_le_bytes());
        key.extend_from_slice(&self.rest.to_le_bytes());
    }

    #[cfg(feature = "typed")]
    pub(crate) fn exact(integer: i128) -> Self {
        let nearest = integer as f64;
        let rest = (integer - nearest as i128) as i16;
        Self { nearest, rest }
    }
}

impl From<f64> for Number {
    fn from(nearest: f64) -> Self {
        Self { nearest, rest: 0 }
    }
}
