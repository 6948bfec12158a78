//! An array that is filled when it is first read.

use std::sync::{Mutex, OnceLock, PoisonError};

/// It keeps its memory when it is forgotten, so that a warm searcher allocates nothing.
#[derive(Default)]
pub struct OnDemand {
    filled: OnceLock<Vec<u32>>,
    spare: Mutex<Vec<u32>>,
}

impl OnDemand {
    /// The array. If it is not yet filled, `fill` gets it with whatever it held before.
    #[inline]
    pub fn get(&self, fill: impl FnOnce(&mut Vec<u32>)) -> &[u32] {
        self.filled.get_or_init(|| {
            let mut array =
                std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            fill(&mut array);
            array
        })
    }

    #[inline]
    pub fn forget(&mut self) {
        if let Some(array) = self.filled.take() {
            self.spare = Mutex::new(array);
        }
    }
}

/// A copy is not filled, since it can fill itself.
impl Clone for OnDemand {
    fn clone(&self) -> OnDemand {
        OnDemand::default()
    }
}
