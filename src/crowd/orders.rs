//! Where units have been sent. A list of cells is kept once, however many are sent to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::geometry::{Pos, in_reading_order};

/// Orders are equal if they name the same cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    One(Pos),
    /// Any cell of the list with this number, which has no cell or several.
    Any(u64),
}

impl Order {
    pub fn only_cell(self) -> Option<Pos> {
        match self {
            Order::One(cell) => Some(cell),
            Order::Any(_) => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Orders {
    numbers: BTreeMap<Arc<[Pos]>, u64>,
    lists: BTreeMap<u64, List>,
    made: u64,
}

#[derive(Clone)]
struct List {
    cells: Arc<[Pos]>,
    users: usize,
}

impl Orders {
    /// The order for some `cells`, which must be [released](Orders::release) later.
    pub fn acquire(&mut self, cells: &[Pos]) -> Order {
        let cells = in_reading_order(cells);
        if let [cell] = cells[..] {
            return Order::One(cell);
        }
        let cells = Arc::<[Pos]>::from(cells);
        // No number is used twice, so nothing that is kept for an old list can be taken for a new one's.
        let number = *self.numbers.entry(cells.clone()).or_insert_with(|| {
            self.made += 1;
            self.made
        });
        let list = self.lists.entry(number).or_insert(List { cells, users: 0 });
        list.users += 1;
        Order::Any(number)
    }

    pub fn release(&mut self, order: Order) {
        if let Order::Any(number) = order
            && let Some(list) = self.lists.get_mut(&number)
        {
            list.users -= 1;
            if list.users == 0 {
                self.numbers.remove(&list.cells);
                self.lists.remove(&number);
            }
        }
    }

    /// An order's cells, in reading order and once each.
    pub fn cells<'a>(&'a self, order: &'a Order) -> &'a [Pos] {
        match order {
            Order::One(cell) => std::slice::from_ref(cell),
            Order::Any(number) => &self.lists[number].cells,
        }
    }

    pub fn includes(&self, order: Order, pos: Pos) -> bool {
        self.cells(&order).binary_search(&pos).is_ok()
    }
}
