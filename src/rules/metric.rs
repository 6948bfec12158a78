use crate::grid::Pos;
use crate::rules::ONE;

/// Distance on an empty map without costs.
#[derive(Clone, Copy)]
pub(crate) struct Metric {
    /// The cost of getting one cell across and one cell down.
    pub diagonal: u64,
}

impl Metric {
    pub fn has_fractions(self) -> bool {
        !self.diagonal.is_multiple_of(ONE)
    }

    /// Both cells must be on a map.
    #[inline]
    pub fn between(self, a: Pos, b: Pos) -> u64 {
        let (dx, dy) = a.span(b);
        dx.max(dy) as u64 * ONE + dx.min(dy) as u64 * (self.diagonal - ONE)
    }

    /// For any two positions, however far off the map.
    pub fn between_any(self, a: Pos, b: Pos) -> u128 {
        let (dx, dy) = a.span(b);
        dx.max(dy) as u128 * u128::from(ONE) + dx.min(dy) as u128 * u128::from(self.diagonal - ONE)
    }
}
