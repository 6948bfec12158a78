//! The jump points of a path's search, and the order in which they leave the queue.

use std::cmp::Reverse;

use super::Queued;
use crate::answer::{Hop, Path};
use crate::board::Travel;
use crate::geometry::{CellIndex, Moves, Pos};
use crate::queue::Buckets;
use crate::scratch::with_len;

/// One jump seldom adds more to a key than this many buckets.
const RING: usize = 64;

/// How a point is reached from its parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Jump {
    #[default]
    Rays,
    Seam,
    Link,
}

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: u32,
    pub y: u32,
    /// The index of the point that it is reached from, or 0 if the search began here.
    pub parent: u32,
    pub jump: Jump,
    pub length: u64,
    /// The key that it was last queued with.
    pub key: u64,
}

impl Point {
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x as usize, self.y as usize)
    }
}

#[derive(Default)]
pub struct Points {
    /// They are few, and stay in the cache if packed together. The first stands for every cell that
    /// has not been reached.
    pub list: Vec<Point>,
    /// By cell number, the cell's index in the list.
    ids: Vec<u32>,
    index: CellIndex,
    queue: Buckets<Queued>,
    /// A bucket of the queue spans half of the cheapest step.
    pub bucket_bits: u32,
}

impl Points {
    /// Forgets the last search. In the next, the cheapest step has this length.
    pub fn reset(&mut self, index: CellIndex, least_key: u64, step: u64) {
        for point in self.list.drain(..).skip(1) {
            self.ids[self.index.cell(point.pos())] = 0;
        }
        self.list.push(Point {
            length: u64::MAX,
            ..Point::default()
        });
        with_len(&mut self.ids, index.len());
        (self.index, self.bucket_bits) = (index, step.ilog2() - 1);
        self.queue
            .reset_with_ring(least_key >> self.bucket_bits, RING);
    }

    /// The least length at which a cell has been queued.
    #[inline(always)]
    pub fn length_to(&self, cell: usize) -> u64 {
        self.list[self.ids[cell] as usize].length
    }

    /// Queues some `rays` of a point, which takes the place of any other on its `cell`.
    ///
    /// The current bucket is kept in order, least key last. Of equal keys the newest comes first, which
    /// keeps the search on its course.
    #[inline(always)]
    pub fn push(&mut self, cell: usize, point: Point, rays: u8) {
        let (mut id, key) = (self.ids[cell], point.key);
        if id == 0 {
            id = self.list.len() as u32;
            self.ids[cell] = id;
            self.list.push(point);
        } else {
            self.list[id as usize] = point;
        }
        self.queue
            .push(key >> self.bucket_bits, Queued { key, id, rays });
        if key >> self.bucket_bits == self.queue.current() {
            let items = self.queue.items();
            let mut at = items.len() - 1;
            while at > 0 && items[at - 1].key < key {
                items.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Queued> {
        if self.queue.items().is_empty() {
            self.sort_next_bucket()?;
        }
        self.queue.items().pop()
    }

    fn sort_next_bucket(&mut self) -> Option<()> {
        self.queue.lowest()?;
        // Items that are equal in all this are alike, so the order does not depend on how Rust sorts.
        let order = |item: &Queued| (Reverse(item.key), item.id, item.rays);
        self.queue.items().sort_unstable_by_key(order);
        Some(())
    }

    /// Extends `path` by the cells from the `last` point back to where the search began.
    pub fn retrace(&self, last: usize, moves: Moves, path: &mut Path) {
        let mut point = &self.list[last];
        while point.parent > 0 {
            let parent = &self.list[point.parent as usize];
            let (from, to) = (point.pos(), parent.pos());
            if point.jump == Jump::Rays {
                let bend = bend_between(from, to, moves);
                path.extend(ray(from, bend));
                path.extend(ray(bend, to));
            } else {
                let is_link = point.jump == Jump::Link;
                path.extend_by_hops(from, std::iter::once(Hop { to, is_link }), Travel::Backward);
            }
            point = parent;
        }
    }
}

/// A jump is a ray that branches, and then a straight one. This is where they meet, on the way back `from` its end.
fn bend_between(from: Pos, to: Pos, moves: Moves) -> Pos {
    let (across, down) = from.span(to);
    let (dx, dy) = heading(to, from);
    match moves {
        Moves::Four => Pos::new(to.x, from.y),
        _ => to.offset(
            dx * across.min(down) as isize,
            dy * across.min(down) as isize,
        ),
    }
}

/// The cells of a straight or diagonal line, with both its ends.
fn ray(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let ((across, down), (dx, dy)) = (from.span(to), heading(from, to));
    (0..across.max(down) as isize + 1).map(move |steps| from.offset(dx * steps, dy * steps))
}

fn heading(from: Pos, to: Pos) -> (isize, isize) {
    (to.x.cmp(&from.x) as isize, to.y.cmp(&from.y) as isize)
}
