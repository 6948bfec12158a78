//! Helpers for the arrays that searches keep and grow.

use std::collections::TryReserveError;

/// The first `len` entries of `array`. If it is too short, it is replaced by one of zeros.
/// Those are not written, so the system commits only the pages that a search touches.
#[inline]
pub(crate) fn with_len<T: Copy + Default>(array: &mut Vec<T>, len: usize) -> &mut [T] {
    if array.len() < len {
        *array = vec![T::default(); len];
    }
    &mut array[..len]
}

/// `Vec::push`, but running out of memory is an error.
#[inline]
pub(crate) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    if list.len() == list.capacity() {
        list.try_reserve(1)?;
    }
    list.push(item);
    Ok(())
}
