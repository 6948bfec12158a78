use crate::geometry::Pos;

/// Where keys and doors stand, for [`Searcher::unlock`](crate::Searcher::unlock)
/// and [`collect_keys`](crate::Searcher::collect_keys).
///
/// Stepping on a key takes it for good, and a door can be entered only with a key
/// of its kind. A kind is any `u32`. It may have several keys or doors, or lack
/// one or the other. A cell with several doors needs a key for each. A walk may
/// start on a door, and takes a key that it starts on.
///
/// Until its key is held, a door is a wall for the [corner rule](crate::Moves) too. After that it is floor.
///
/// Leave the cells of keys and doors open on the map. One on a wall, or off the
/// map, is never reached. Such a key's kind still counts toward
/// [`MAX_KINDS`](Locks::MAX_KINDS), and cannot be collected unless it has another key.
#[derive(Clone, Debug, Default)]
pub struct Locks {
    pub(crate) keys: Vec<(Pos, u32)>,
    pub(crate) doors: Vec<(Pos, u32)>,
}

impl Locks {
    /// The most kinds of key that a query can take.
    pub const MAX_KINDS: usize = 32;

    /// No keys and no doors.
    pub const fn new() -> Locks {
        Locks {
            keys: Vec::new(),
            doors: Vec::new(),
        }
    }

    /// Puts a key of a `kind` at `pos`.
    pub fn add_key(&mut self, pos: Pos, kind: u32) {
        self.keys.push((pos, kind));
    }

    /// Puts a door that needs a key of a `kind` at `pos`.
    pub fn add_door(&mut self, pos: Pos, kind: u32) {
        self.doors.push((pos, kind));
    }
}
