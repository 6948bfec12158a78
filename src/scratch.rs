//! Arrays that are reused from one search to the next.

/// The first `len` entries of `array`. If it is too short, it is replaced by one of zeros.
/// Those are not written, so the system commits only the pages that a search touches.
#[inline]
pub(crate) fn with_len<T: Copy + Default>(array: &mut Vec<T>, len: usize) -> &mut [T] {
    if array.len() < len {
        *array = vec![T::default(); len];
    }
    &mut array[..len]
}
