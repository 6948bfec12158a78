use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

/// A cost of 1 in the fixed point that the engines count in.
pub(crate) const ONE: u64 = 1 << 32;
/// √2, to the nearest 2⁻³².
pub(crate) const SQRT_2: u64 = 6_074_001_000;

/// The total cost of a walk. It is a whole number unless the rules are
/// [octile](crate::Rules::octile).
///
/// It is an integer inside, with 32 fraction bits, so sums are exact and the same
/// on every machine. Only √2 itself is rounded, and that first puts two paths in
/// the wrong order when they differ by 275,807 diagonals of cost 1.
///
/// Totals never wrap. One past [`Cost::MAX`] is
/// [`Cause::OverLimit`](crate::Cause::OverLimit), or is left out of a field, which then says that
/// it has [`overflowed`](crate::Field::overflowed).
///
/// ```
/// use gridwalk::{Board, Moves, Pos, Rules, Searcher};
///
/// let board = Board::from_fn(3, 2, |_| true);
/// let rules = Rules::new(Moves::Eight).octile();
/// let cost = Searcher::new().distance(&board, rules, Pos::new(0, 0), Pos::new(2, 1))?;
/// assert!(cost > 2 && cost < 3);
/// assert_eq!(cost.round(), 2);
/// assert_eq!(format!("{cost} {cost:.1}"), "2.414 2.4");
/// # Ok::<(), gridwalk::Unreachable>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(crate) u64);

impl Cost {
    /// The cost of standing still.
    pub const ZERO: Cost = Cost(0);
    /// The greatest cost, `u32::MAX`, which bounds every walk, limit or none.
    pub const MAX: Cost = Cost(u32::MAX as u64 * ONE);

    /// The nearest whole number.
    #[inline]
    pub const fn round(self) -> u32 {
        ((self.0 + ONE / 2) / ONE) as u32
    }

    /// The cost as a float.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    /// The sum, unless it is past [`Cost::MAX`].
    #[inline]
    pub fn checked_add(self, other: Cost) -> Option<Cost> {
        self.0
            .checked_add(other.0)
            .map(Cost)
            .filter(|&sum| sum <= Cost::MAX)
    }

    /// What is left after paying `other`, unless that is more.
    ///
    /// ```
    /// use gridwalk::Cost;
    ///
    /// assert_eq!(Cost::from(5).checked_sub(3.into()), Some(2.into()));
    /// assert_eq!(Cost::from(2).checked_sub(3.into()), None);
    /// assert_eq!(Cost::from(2).checked_add(3.into()), Some(5.into()));
    /// assert_eq!(Cost::MAX.checked_add(1.into()), None);
    /// ```
    #[inline]
    pub fn checked_sub(self, other: Cost) -> Option<Cost> {
        self.0.checked_sub(other.0).map(Cost)
    }

    #[inline]
    pub(crate) const fn is_whole(self) -> bool {
        self.0.is_multiple_of(ONE)
    }

    #[inline]
    pub(crate) const fn floor(self) -> u32 {
        (self.0 / ONE) as u32
    }
}

impl From<u32> for Cost {
    #[inline]
    fn from(whole: u32) -> Cost {
        Cost(u64::from(whole) * ONE)
    }
}

/// Panics past [`Cost::MAX`], in every build profile. [`Cost::checked_add`] does not.
impl Add for Cost {
    type Output = Cost;

    #[inline]
    #[track_caller]
    fn add(self, other: Cost) -> Cost {
        self.checked_add(other)
            .expect("the sum of costs is past Cost::MAX")
    }
}

/// Panics as `+` does.
impl AddAssign for Cost {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, other: Cost) {
        *self = *self + other;
    }
}

/// Panics as `+` does.
impl Sum for Cost {
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Cost {
        costs.fold(Cost::ZERO, Add::add)
    }
}

/// Panics as `+` does.
impl<'a> Sum<&'a Cost> for Cost {
    fn sum<I: Iterator<Item = &'a Cost>>(costs: I) -> Cost {
        costs.copied().sum()
    }
}

impl PartialEq<u32> for Cost {
    #[inline]
    fn eq(&self, whole: &u32) -> bool {
        *self == Cost::from(*whole)
    }
}

impl PartialOrd<u32> for Cost {
    #[inline]
    fn partial_cmp(&self, whole: &u32) -> Option<Ordering> {
        Some(self.cmp(&Cost::from(*whole)))
    }
}

/// A whole cost has no decimals and any other has three, unless the format sets a precision.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(if self.is_whole() { 0 } else { 3 });
        f.pad_integral(true, "", &format!("{:.decimals$}", self.to_f64()))
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({})", self.to_f64())
    }
}
