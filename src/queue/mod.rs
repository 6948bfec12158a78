//! The queues that the searches share.

mod buckets;
mod ring;

pub use buckets::Buckets;
pub use ring::Ring;
