//! A value that is worked out when it is first read.

use std::sync::{Mutex, OnceLock, PoisonError};

/// It keeps its memory when it is forgotten, so that a warm searcher allocates nothing.
#[derive(Default)]
pub struct OnDemand<T> {
    filled: OnceLock<T>,
    spare: Mutex<T>,
}

impl<T: Default> OnDemand<T> {
    /// The value. If it is not yet filled, `fill` gets it with whatever it held before.
    pub fn get(&self, fill: impl FnOnce(&mut T)) -> &T {
        self.filled.get_or_init(|| {
            let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
            fill(&mut spare);
            std::mem::take(&mut *spare)
        })
    }

    pub fn forget(&mut self) {
        if let Some(value) = self.filled.take() {
            self.spare = Mutex::new(value);
        }
    }
}
